//! Eight lanes: two rows of a block.

use super::{Lanes, Quad};
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub struct Avx2;

type F = __m256;
type I = __m256i;

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    type F = F;
    type I = I;

    enter_with!("avx2,bmi1,bmi2,popcnt");

    intrinsics! { F:
        add_floats = _mm256_add_ps, sub_floats = _mm256_sub_ps,
        mul_floats = _mm256_mul_ps, div_floats = _mm256_div_ps,
        min = _mm256_min_ps, max = _mm256_max_ps,
    }

    intrinsics! { I:
        add = _mm256_add_epi32, sub = _mm256_sub_epi32,
        and = _mm256_and_si256, or = _mm256_or_si256, xor = _mm256_xor_si256,
        add16 = _mm256_add_epi16, sub16 = _mm256_sub_epi16, saturating_sub16 = _mm256_subs_epu16,
        signed_min16 = _mm256_min_epi16, signed_max16 = _mm256_max_epi16,
        mul_low16 = _mm256_mullo_epi16, mul_high16 = high_products,
         dot16 = _mm256_madd_epi16,
    }

    intrinsics! {
        fn splat(value: u32) -> I { _mm256_set1_epi32(value as i32) }
        fn load(from: &[u32]) -> I { _mm256_loadu_si256(from[..8].as_ptr().cast()) }
        fn store(to: &mut [u32], value: I) { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), value) }
        fn to_bits(a: F) -> I { _mm256_castps_si256(a) }
        fn from_bits(a: I) -> F { _mm256_castsi256_ps(a) }
        fn truncate(a: F) -> I { _mm256_cvttps_epi32(a) }
        fn to_float(a: I) -> F { _mm256_cvtepi32_ps(a) }
        fn sqrt(a: F) -> F { _mm256_sqrt_ps(a) }
        fn shl(a: I, bits: i32) -> I { _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits)) }
        fn shr(a: I, bits: i32) -> I { _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits)) }
        fn shl16(a: I, bits: i32) -> I { _mm256_sll_epi16(a, _mm_cvtsi32_si128(bits)) }
        fn shr16(a: I, bits: i32) -> I { _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits)) }
        fn less(a: F, b: F) -> u32 { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LT_OQ>(a, b)) as u32 }
        fn signs(a: I) -> u32 { _mm256_movemask_ps(Self::from_bits(a)) as u32 }

        fn select(mask: u32, set: I, clear: I) -> I {
            let to_sign = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
            blend(clear, set, _mm256_sllv_epi32(Self::splat(mask), to_sign))
        }

        fn mix_bytes16(pairs: I, weight: I) -> I {
            // Adding 255 times the weight moves it from the low byte to the high one.
            let moved = Self::mul_low16(weight, Self::splat(0x00ff_00ff));
            _mm256_maddubs_epi16(pairs, Self::add16(moved, Self::splat(0x0040_0040)))
        }

        fn saturating_join16(low: I, high: I) -> I {
            let both = _mm256_packs_epi32(low, high);
            _mm256_unpacklo_epi16(both, _mm256_srli_si256::<8>(both))
        }

        fn look_up(index: I, table: &[u32; 16]) -> I {
            let low = _mm256_permutevar8x32_ps(Self::from_bits(Self::load(table)), index);
            let high = _mm256_permutevar8x32_ps(Self::from_bits(Self::load(&table[8..])), index);
            Self::to_bits(_mm256_blendv_ps(low, high, Self::from_bits(Self::shl(index, 28))))
        }

        fn load_words(word: impl Fn(usize) -> u32) -> I {
            side_by_side([word(0), word(1), word(2), word(3)], [word(4), word(5), word(6), word(7)])
        }

        fn load_quads(quad: impl Fn(usize) -> Quad) -> [I; 4] {
            transpose([
                side_by_side(quad(0), quad(4)),
                side_by_side(quad(1), quad(5)),
                side_by_side(quad(2), quad(6)),
                side_by_side(quad(3), quad(7)),
            ])
        }

        fn store_quads(to: &mut [Quad], words: [I; 4]) {
            for (lane, both) in transpose(words).into_iter().enumerate() {
                [to[lane], to[lane + 4]] = std::mem::transmute::<I, [Quad; 2]>(both);
            }
        }
    }
}

intrinsics! {
    fn side_by_side(low: Quad, high: Quad) -> I {
        _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast())
    }

    fn transpose(rows: [I; 4]) -> [I; 4] {
        let [a, b, c, d] = rows;
        let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
        [
            _mm256_unpacklo_epi64(ab_low, cd_low),
            _mm256_unpackhi_epi64(ab_low, cd_low),
            _mm256_unpacklo_epi64(ab_high, cd_high),
            _mm256_unpackhi_epi64(ab_high, cd_high),
        ]
    }
}

exact_instruction!(high_products(a, b), "avx2", ymm_reg, "vpmulhuw {a}, {a}, {b}");
exact_instruction!(blend(a, b, signs), "avx2", ymm_reg, "vblendvps {a}, {a}, {b}, {signs}");
