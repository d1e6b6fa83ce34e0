//! Sixteen lanes: a whole block.

use super::common::arch::*;
use crate::simd::lanes::{Lanes, Quad};

#[derive(Clone, Copy)]
pub struct Avx512;

type F = __m512;
type I = __m512i;

impl Lanes for Avx512 {
    const COUNT: usize = 16;
    type F = F;
    type I = I;

    target_features!("avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt");

    common_operations!(_mm512, si512);

    intrinsics! {
        fn count_bits(byte: u8) -> usize { byte.count_ones() as usize }
        fn equal(a: I, b: I) -> I { _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b)) }
        fn mul(a: I, b: I) -> I { _mm512_mullo_epi32(a, b) }
        fn less(a: F, b: F) -> u32 { _mm512_cmp_ps_mask::<_CMP_LT_OQ>(a, b).into() }
        fn sign_mask(a: I) -> u32 { _mm512_movepi32_mask(a).into() }

        fn select_negative(signs: I, set: I, clear: I) -> I {
            _mm512_mask_mov_epi32(clear, _mm512_movepi32_mask(signs), set)
        }

        fn mix_bytes16(pairs: I, weight: I) -> I {
            // Adding 255 times the weight moves it from the low byte to the high one.
            let moved = Self::mul_low16(weight, Self::splat(0x00ff_00ff));
            _mm512_maddubs_epi16(pairs, Self::add16(moved, Self::splat(0x0040_0040)))
        }

        fn from_bytes(bytes: u64) -> I { _mm512_cvtepu8_epi32(_mm_set_epi64x(0, bytes as i64)) }

        fn saturating_join16(low: I, high: I) -> I {
            let both = _mm512_packs_epi32(low, high);
            _mm512_unpacklo_epi16(both, _mm512_bsrli_epi128::<8>(both))
        }

        fn load_words(word: impl Fn(usize) -> u32) -> I {
            side_by_side([
                [word(0), word(1), word(2), word(3)],
                [word(4), word(5), word(6), word(7)],
                [word(8), word(9), word(10), word(11)],
                [word(12), word(13), word(14), word(15)],
            ])
        }

        fn load_quads(quad: impl Fn(usize) -> Quad) -> [I; 4] {
            transpose([
                side_by_side([quad(0), quad(4), quad(8), quad(12)]),
                side_by_side([quad(1), quad(5), quad(9), quad(13)]),
                side_by_side([quad(2), quad(6), quad(10), quad(14)]),
                side_by_side([quad(3), quad(7), quad(11), quad(15)]),
            ])
        }

        fn store_quads(to: &mut [Quad], words: [I; 4]) {
            for (lane, four) in transpose(words).into_iter().enumerate() {
                [to[lane], to[lane + 4], to[lane + 8], to[lane + 12]] =
                    std::mem::transmute::<I, [Quad; 4]>(four);
            }
        }
    }
}

intrinsics! {
    fn side_by_side(quads: [Quad; 4]) -> I {
        let [a, b, c, d] = std::mem::transmute::<[Quad; 4], [__m128i; 4]>(quads);
        _mm512_inserti64x4::<1>(_mm512_castsi256_si512(_mm256_set_m128i(b, a)), _mm256_set_m128i(d, c))
    }
}

define_transpose!(_mm512);

exact_instruction!(high_products(a, b), "avx512bw", zmm_reg, "vpmulhuw {a}, {a}, {b}");
