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
        fn count_bits(byte: u8) -> usize { byte.count_ones() as usize }
        fn equal(a: I, b: I) -> I { _mm256_cmpeq_epi32(a, b) }
        fn mul(a: I, b: I) -> I { _mm256_mullo_epi32(a, b) }
        fn select_negative(signs: I, set: I, clear: I) -> I { blend(clear, set, signs) }
        fn less(a: F, b: F) -> u32 { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LT_OQ>(a, b)) as u32 }
        fn sign_mask(a: I) -> u32 { signs(a) }

        fn mix_bytes16(pairs: I, weight: I) -> I {
            // Adding 255 times the weight moves it from the low byte to the high one.
            let moved = Self::mul_low16(weight, Self::splat(0x00ff_00ff));
            _mm256_maddubs_epi16(pairs, Self::add16(moved, Self::splat(0x0040_0040)))
        }

        fn pack_pixels(blue_red: I, green_alpha: I) -> I {
            let order = _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
            _mm256_shuffle_epi8(_mm256_packus_epi16(blue_red, green_alpha), _mm256_broadcastsi128_si256(order))
        }

        fn from_bytes(bytes: u64) -> I { _mm256_cvtepu8_epi32(_mm_set_epi64x(0, bytes as i64)) }

        fn saturating_join16(low: I, high: I) -> I {
            let both = _mm256_packs_epi32(low, high);
            _mm256_unpacklo_epi16(both, _mm256_srli_si256::<8>(both))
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

/// The compiler would merge two of these into seven instructions.
#[inline]
#[target_feature(enable = "avx2")]
fn signs(a: I) -> u32 {
    let mask;
    // SAFETY: it touches its registers alone, and sets one bit for each of eight lanes.
    unsafe {
        std::arch::asm!("vmovmskps {:e}, {}", lateout(reg) mask, in(ymm_reg) a, options(pure, nomem, nostack, preserves_flags));
        std::hint::assert_unchecked(mask <= Avx2::ALL);
    }
    mask
}
