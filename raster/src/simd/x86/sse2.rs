//! Four lanes: one row of a block.

use super::common::arch::*;
use crate::simd::lanes::{Lanes, Quad};

#[derive(Clone, Copy)]
pub struct Sse2;

type F = __m128;
type I = __m128i;

impl Lanes for Sse2 {
    const COUNT: usize = 4;
    type F = F;
    type I = I;

    target_features!("sse2");

    common_operations!(_mm, si128);

    intrinsics! {
        fn equal(a: I, b: I) -> I { _mm_cmpeq_epi32(a, b) }
        fn less(a: F, b: F) -> u32 { _mm_movemask_ps(_mm_cmplt_ps(a, b)) as u32 }
        fn sign_mask(a: I) -> u32 { _mm_movemask_ps(Self::from_bits(a)) as u32 }

        fn group_sign_mask(part: impl Fn(usize) -> I) -> u32 {
            let (low, high) = (_mm_packs_epi32(part(0), part(1)), _mm_packs_epi32(part(2), part(3)));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
        }

        fn spread_low16(a: I) -> I { _mm_shufflehi_epi16::<0xa0>(_mm_shufflelo_epi16::<0xa0>(a)) }
        fn spread_high16(a: I) -> I { _mm_shufflehi_epi16::<0xf5>(_mm_shufflelo_epi16::<0xf5>(a)) }

        fn from_bytes(bytes: u64) -> I {
            let zero = _mm_setzero_si128();
            _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(bytes as i32), zero), zero)
        }

        fn saturating_join16(low: I, high: I) -> I {
            let both = _mm_packs_epi32(low, high);
            _mm_unpacklo_epi16(both, _mm_srli_si128::<8>(both))
        }

        fn mul(a: I, b: I) -> I {
            let even = _mm_mul_epu32(a, b);
            let odd = _mm_mul_epu32(_mm_srli_epi64::<32>(a), _mm_srli_epi64::<32>(b));
            _mm_unpacklo_epi32(_mm_shuffle_epi32::<0b1000>(even), _mm_shuffle_epi32::<0b1000>(odd))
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

define_transpose!(_mm);

exact_instruction!(high_products(a, b), "sse2", xmm_reg, "pmulhuw {a}, {b}");
