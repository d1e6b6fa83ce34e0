//! Four lanes on ARM64: one row of a block.

use super::lanes::{Lanes, Quad};
use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub struct Neon;

type F = float32x4_t;
type I = uint32x4_t;

const LANE_BITS: Quad = [1, 2, 4, 8];

/// Defines operations on halves, which NEON gives a type of their own.
macro_rules! on_halves {
    ($to:ident, $from:ident: $($name:ident = $intrinsic:ident),* $(,)?) => {
        intrinsics! { $(fn $name(a: I, b: I) -> I { $from($intrinsic($to(a), $to(b))) })* }
    };
}

impl Lanes for Neon {
    const COUNT: usize = 4;
    type F = F;
    type I = I;

    target_features!("neon");

    intrinsics! { F:
        add_floats = vaddq_f32, sub_floats = vsubq_f32, mul_floats = vmulq_f32, div_floats = vdivq_f32,
    }

    intrinsics! { I:
        add = vaddq_u32, sub = vsubq_u32, mul = vmulq_u32, equal = vceqq_u32,
        and = vandq_u32, or = vorrq_u32, xor = veorq_u32,
    }

    on_halves! { vreinterpretq_u16_u32, vreinterpretq_u32_u16:
        add16 = vaddq_u16, sub16 = vsubq_u16, saturating_sub16 = vqsubq_u16, mul_low16 = vmulq_u16,
        mul_high16 = high_products,
    }

    on_halves! { vreinterpretq_s16_u32, vreinterpretq_u32_s16:
        signed_min16 = vminq_s16, signed_max16 = vmaxq_s16,
    }

    intrinsics! {
        fn splat(value: u32) -> I { vdupq_n_u32(value) }
        fn load(from: &[u32]) -> I { vld1q_u32(from[..4].as_ptr()) }
        fn store(to: &mut [u32], value: I) { vst1q_u32(to[..4].as_mut_ptr(), value) }
        fn to_bits(a: F) -> I { vreinterpretq_u32_f32(a) }
        fn from_bits(a: I) -> F { vreinterpretq_f32_u32(a) }
        fn to_float(a: I) -> F { vcvtq_f32_s32(vreinterpretq_s32_u32(a)) }
        fn sqrt(a: F) -> F { vsqrtq_f32(a) }
        fn min(a: F, b: F) -> F { vbslq_f32(vcltq_f32(a, b), a, b) }
        fn max(a: F, b: F) -> F { vbslq_f32(vcgtq_f32(a, b), a, b) }
        fn less(a: F, b: F) -> u32 { mask_of(vcltq_f32(a, b)) }
        fn sign_mask(a: I) -> u32 { mask_of(vcltzq_s32(vreinterpretq_s32_u32(a))) }
        fn shl(a: I, bits: i32) -> I { vshlq_u32(a, vdupq_n_s32(bits)) }
        fn shr(a: I, bits: i32) -> I { Self::shl(a, -bits) }
        fn shr16(a: I, bits: i32) -> I { Self::shl16(a, -bits) }

        fn signed_shr(a: I, bits: i32) -> I {
            vreinterpretq_u32_s32(vshlq_s32(vreinterpretq_s32_u32(a), vdupq_n_s32(-bits)))
        }

        fn shl16(a: I, bits: i32) -> I {
            vreinterpretq_u32_u16(vshlq_u16(vreinterpretq_u16_u32(a), vdupq_n_s16(bits as i16)))
        }

        fn truncate(a: F) -> I {
            let fits = vcaltq_f32(a, vdupq_n_f32(2_147_483_648.0));
            vbslq_u32(fits, vreinterpretq_u32_s32(vcvtq_s32_f32(a)), Self::splat(i32::MIN as u32))
        }

        fn dot16(a: I, b: I) -> I {
            let (a, b) = (vreinterpretq_s16_u32(a), vreinterpretq_s16_u32(b));
            let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
            vreinterpretq_u32_s32(vpaddq_s32(low, vmull_high_s16(a, b)))
        }

        fn saturating_join16(low: I, high: I) -> I {
            let low = vqmovn_s32(vreinterpretq_s32_u32(low));
            let high = vqmovn_s32(vreinterpretq_s32_u32(high));
            vreinterpretq_u32_s16(vzip1q_s16(vcombine_s16(low, low), vcombine_s16(high, high)))
        }

        fn load_words(word: impl Fn(usize) -> u32) -> I {
            vld1q_u32([word(0), word(1), word(2), word(3)].as_ptr())
        }

        fn load_quads(quad: impl Fn(usize) -> Quad) -> [I; 4] {
            let rows = [quad(0), quad(1), quad(2), quad(3)];
            let [a, b, c, d] = std::mem::transmute::<[Quad; 4], [I; 4]>(rows);
            let (low, high) = (vzipq_u32(a, c), vzipq_u32(b, d));
            let (first, last) = (vzipq_u32(low.0, high.0), vzipq_u32(low.1, high.1));
            [first.0, first.1, last.0, last.1]
        }

        fn store_quads(to: &mut [Quad], words: [I; 4]) {
            let [a, b, c, d] = words;
            vst4q_u32(to[..4].as_mut_ptr().cast(), uint32x4x4_t(a, b, c, d))
        }
    }
}

intrinsics! {
    fn mask_of(lanes: I) -> u32 { vaddvq_u32(vandq_u32(lanes, Neon::load(&LANE_BITS))) }

    fn high_products(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t {
        let low = vmull_u16(vget_low_u16(a), vget_low_u16(b));
        vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(vmull_high_u16(a, b)))
    }
}
