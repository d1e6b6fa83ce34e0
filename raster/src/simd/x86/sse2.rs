//! Four lanes: one row of a block.

use super::common::arch::*;
use crate::simd::lanes::{Lanes, Quad};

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

    target_features!("sse2");

    common_operations!(_mm, si128);

    intrinsics! {
        fn less(a: F, b: F) -> u32 { _mm_movemask_ps(_mm_cmplt_ps(a, b)) as u32 }
        fn sign_mask(a: I) -> u32 { _mm_movemask_ps(Self::from_bits(a)) as u32 }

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

define_transpose!(_mm);

exact_instruction!(high_products(a, b), "sse2", xmm_reg, "pmulhuw {a}, {b}");
