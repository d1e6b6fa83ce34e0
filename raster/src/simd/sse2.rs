//! Four lanes: one row of a block.

use super::{Lanes, Quad};
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub struct Sse2;

type F = __m128;
type I = __m128i;

static LANES_OF_MASK: [Quad; 16] =
    table!(16, |mask| table!(4, |lane| (mask >> lane & 1) as u32 * u32::MAX));

impl Lanes for Sse2 {
    const COUNT: usize = 4;
    type F = F;
    type I = I;

    enter_with!("sse2");

    intrinsics! { F:
        add_floats = _mm_add_ps, sub_floats = _mm_sub_ps,
        mul_floats = _mm_mul_ps, div_floats = _mm_div_ps,
        min = _mm_min_ps, max = _mm_max_ps,
    }

    intrinsics! { I:
        add = _mm_add_epi32, sub = _mm_sub_epi32,
        and = _mm_and_si128, or = _mm_or_si128, xor = _mm_xor_si128,
        add16 = _mm_add_epi16, sub16 = _mm_sub_epi16, saturating_sub16 = _mm_subs_epu16,
        signed_min16 = _mm_min_epi16, signed_max16 = _mm_max_epi16,
        mul_low16 = _mm_mullo_epi16, mul_high16 = high_products,
         dot16 = _mm_madd_epi16,
    }

    intrinsics! {
        fn splat(value: u32) -> I { _mm_set1_epi32(value as i32) }
        fn load(from: &[u32]) -> I { _mm_loadu_si128(from[..4].as_ptr().cast()) }
        fn store(to: &mut [u32], value: I) { _mm_storeu_si128(to[..4].as_mut_ptr().cast(), value) }
        fn to_bits(a: F) -> I { _mm_castps_si128(a) }
        fn from_bits(a: I) -> F { _mm_castsi128_ps(a) }
        fn truncate(a: F) -> I { _mm_cvttps_epi32(a) }
        fn to_float(a: I) -> F { _mm_cvtepi32_ps(a) }
        fn sqrt(a: F) -> F { _mm_sqrt_ps(a) }
        fn shl(a: I, bits: i32) -> I { _mm_sll_epi32(a, _mm_cvtsi32_si128(bits)) }
        fn shr(a: I, bits: i32) -> I { _mm_srl_epi32(a, _mm_cvtsi32_si128(bits)) }
        fn shl16(a: I, bits: i32) -> I { _mm_sll_epi16(a, _mm_cvtsi32_si128(bits)) }
        fn shr16(a: I, bits: i32) -> I { _mm_srl_epi16(a, _mm_cvtsi32_si128(bits)) }
        fn less(a: F, b: F) -> u32 { _mm_movemask_ps(_mm_cmplt_ps(a, b)) as u32 }
        fn signs(a: I) -> u32 { _mm_movemask_ps(Self::from_bits(a)) as u32 }

        fn select(mask: u32, set: I, clear: I) -> I {
            let lanes = Self::load(&LANES_OF_MASK[mask as usize % 16]);
            _mm_or_si128(_mm_and_si128(lanes, set), _mm_andnot_si128(lanes, clear))
        }

        fn saturating_join16(low: I, high: I) -> I {
            let both = _mm_packs_epi32(low, high);
            _mm_unpacklo_epi16(both, _mm_srli_si128::<8>(both))
        }

        fn look_up(index: I, table: &[u32; 16]) -> I {
            let index = std::mem::transmute::<I, Quad>(index);
            Self::load_words(|lane| table[index[lane] as usize % 16])
        }

        fn load_words(word: impl Fn(usize) -> u32) -> I {
            _mm_setr_epi32(word(0) as i32, word(1) as i32, word(2) as i32, word(3) as i32)
        }

        fn load_quads(quad: impl Fn(usize) -> Quad) -> [I; 4] {
            transpose(std::mem::transmute::<[Quad; 4], [I; 4]>([quad(0), quad(1), quad(2), quad(3)]))
        }

        fn store_quads(to: &mut [Quad], words: [I; 4]) {
            to[..4].as_mut_ptr().cast::<[I; 4]>().write_unaligned(transpose(words))
        }
    }
}

intrinsics! {
    fn transpose(rows: [I; 4]) -> [I; 4] {
        let [a, b, c, d] = rows;
        let (ab_low, ab_high) = (_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (_mm_unpacklo_epi32(c, d), _mm_unpackhi_epi32(c, d));
        [
            _mm_unpacklo_epi64(ab_low, cd_low),
            _mm_unpackhi_epi64(ab_low, cd_low),
            _mm_unpacklo_epi64(ab_high, cd_high),
            _mm_unpackhi_epi64(ab_high, cd_high),
        ]
    }
}

exact_instruction!(high_products(a, b), "sse2", xmm_reg, "pmulhuw {a}, {b}");
