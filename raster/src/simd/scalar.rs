//! One lane in plain Rust: the back end that runs everywhere, and the definition of the others.

use super::lanes::{Lanes, Quad};

#[derive(Clone, Copy)]
pub struct Scalar;

/// Rounds toward zero. NaN and what does not fit give `i32::MIN`. On x86 that is one instruction,
/// where `as` is seven.
#[inline(always)]
pub fn truncate(a: f32) -> i32 {
    cfg_select! {
        all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse") => {
            #[cfg(target_arch = "x86")]
            use std::arch::x86::{_mm_cvttss_si32, _mm_set_ss};
            #[cfg(target_arch = "x86_64")]
            use std::arch::x86_64::{_mm_cvttss_si32, _mm_set_ss};
            // SAFETY: the whole build assumes SSE.
            unsafe { _mm_cvttss_si32(_mm_set_ss(a)) }
        }
        _ => if a.abs() < 2_147_483_648.0 { a as i32 } else { i32::MIN },
    }
}

#[inline(always)]
fn halves(a: u32, b: u32, operation: impl Fn(u16, u16) -> u16) -> u32 {
    let high = operation((a >> 16) as u16, (b >> 16) as u16);
    u32::from(operation(a as u16, b as u16)) | u32::from(high) << 16
}

#[inline(always)]
fn signed_product(a: u16, b: u16) -> u32 {
    (i32::from(a as i16) * i32::from(b as i16)) as u32
}

#[inline(always)]
fn saturated(a: u32) -> u32 {
    (a as i32).clamp(i16::MIN.into(), i16::MAX.into()) as u32 & 0xffff
}

impl Lanes for Scalar {
    const COUNT: usize = 1;
    type F = f32;
    type I = u32;

    portable! {
        splat(value: u32) -> u32 = value;
        load(from: &[u32]) -> u32 = from[0];
        store(to: &mut [u32], value: u32) -> () = to[0] = value;
        load_quads(quad: impl Fn(usize) -> Quad) -> Quad = quad(0);
        store_quads(to: &mut [Quad], words: Quad) -> () = to[0] = words;
        load_words(word: impl Fn(usize) -> u32) -> u32 = word(0);
        sign_mask(a: u32) -> u32 = a >> 31;

        to_bits(a: f32) -> u32 = a.to_bits();
        from_bits(a: u32) -> f32 = f32::from_bits(a);
        truncate(a: f32) -> u32 = truncate(a) as u32;
        to_float(a: u32) -> f32 = a as i32 as f32;

        add_floats(a: f32, b: f32) -> f32 = a + b;
        sub_floats(a: f32, b: f32) -> f32 = a - b;
        mul_floats(a: f32, b: f32) -> f32 = a * b;
        div_floats(a: f32, b: f32) -> f32 = a / b;
        min(a: f32, b: f32) -> f32 = if a < b { a } else { b };
        max(a: f32, b: f32) -> f32 = if a > b { a } else { b };
        sqrt(a: f32) -> f32 = a.sqrt();
        less(a: f32, b: f32) -> u32 = u32::from(a < b);

        add(a: u32, b: u32) -> u32 = a.wrapping_add(b);
        sub(a: u32, b: u32) -> u32 = a.wrapping_sub(b);
        equal(a: u32, b: u32) -> u32 = if a == b { u32::MAX } else { 0 };
        mul(a: u32, b: u32) -> u32 = a.wrapping_mul(b);
        and(a: u32, b: u32) -> u32 = a & b;
        or(a: u32, b: u32) -> u32 = a | b;
        xor(a: u32, b: u32) -> u32 = a ^ b;
        shl(a: u32, bits: i32) -> u32 = a << bits;
        shr(a: u32, bits: i32) -> u32 = a >> bits;
        signed_shr(a: u32, bits: i32) -> u32 = (a as i32 >> bits) as u32;

        add16(a: u32, b: u32) -> u32 = halves(a, b, u16::wrapping_add);
        sub16(a: u32, b: u32) -> u32 = halves(a, b, u16::wrapping_sub);
        saturating_sub16(a: u32, b: u32) -> u32 = halves(a, b, u16::saturating_sub);
        signed_min16(a: u32, b: u32) -> u32 = halves(a, b, |a, b| (a as i16).min(b as i16) as u16);
        signed_max16(a: u32, b: u32) -> u32 = halves(a, b, |a, b| (a as i16).max(b as i16) as u16);
        mul_low16(a: u32, b: u32) -> u32 = halves(a, b, u16::wrapping_mul);
        mul_high16(a: u32, b: u32) -> u32 =
            halves(a, b, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16);
        dot16(a: u32, b: u32) -> u32 = signed_product(a as u16, b as u16)
            .wrapping_add(signed_product((a >> 16) as u16, (b >> 16) as u16));
        saturating_join16(low: u32, high: u32) -> u32 = saturated(low) | saturated(high) << 16;
        shl16(a: u32, bits: i32) -> u32 = halves(a, 0, |a, _| a << bits);
        shr16(a: u32, bits: i32) -> u32 = halves(a, 0, |a, _| a >> bits);
    }
}
