//! Eight lanes: two rows of a block.

use super::common::arch::*;
use crate::simd::lanes::{Lanes, Quad};

#[derive(Clone, Copy)]
pub struct Avx2;

type F = __m256;
type I = __m256i;

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    type F = F;
    type I = I;

    target_features!("avx2,bmi1,bmi2,popcnt");

    common_operations!(_mm256, si256);

    intrinsics! {
        fn less(a: F, b: F) -> u32 { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LT_OQ>(a, b)) as u32 }
        fn sign_mask(a: I) -> u32 { _mm256_movemask_ps(Self::from_bits(a)) as u32 }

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
}

define_transpose!(_mm256);

exact_instruction!(high_products(a, b), "avx2", ymm_reg, "vpmulhuw {a}, {a}, {b}");
exact_instruction!(blend(a, b, sign_mask), "avx2", ymm_reg, "vblendvps {a}, {a}, {b}, {sign_mask}");
