//! What the x86 back ends share. Their intrinsics differ only in a prefix `$mm`, such as `_mm256`,
//! and a suffix `$si`, such as `si256`.

#[cfg(target_arch = "x86")]
pub use std::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
pub use std::arch::x86_64 as arch;

/// Defines the methods of `Lanes` that are the same instruction at every width.
macro_rules! common_operations {
    ($mm:ident, $si:ident) => { pastey::paste! {
        intrinsics! { F:
            add_floats = [<$mm _add_ps>], sub_floats = [<$mm _sub_ps>],
            mul_floats = [<$mm _mul_ps>], div_floats = [<$mm _div_ps>],
            min = [<$mm _min_ps>], max = [<$mm _max_ps>],
        }

        intrinsics! { I:
            add = [<$mm _add_epi32>], sub = [<$mm _sub_epi32>],
            and = [<$mm _and_ $si>], or = [<$mm _or_ $si>], xor = [<$mm _xor_ $si>],
            add16 = [<$mm _add_epi16>], sub16 = [<$mm _sub_epi16>],
            saturating_sub16 = [<$mm _subs_epu16>],
            signed_min16 = [<$mm _min_epi16>], signed_max16 = [<$mm _max_epi16>],
            mul_low16 = [<$mm _mullo_epi16>], mul_high16 = high_products, dot16 = [<$mm _madd_epi16>],
        }

        intrinsics! {
            fn splat(value: u32) -> I { [<$mm _set1_epi32>](value as i32) }
            fn load(from: &[u32]) -> I { [<$mm _loadu_ $si>](from[..Self::COUNT].as_ptr().cast()) }
            fn store(to: &mut [u32], a: I) { [<$mm _storeu_ $si>](to[..Self::COUNT].as_mut_ptr().cast(), a) }
            fn to_bits(a: F) -> I { [<$mm _castps_ $si>](a) }
            fn from_bits(a: I) -> F { [<$mm _cast $si _ps>](a) }
            fn truncate(a: F) -> I { [<$mm _cvttps_epi32>](a) }
            fn to_float(a: I) -> F { [<$mm _cvtepi32_ps>](a) }
            fn sqrt(a: F) -> F { [<$mm _sqrt_ps>](a) }
            fn shl(a: I, bits: i32) -> I { [<$mm _sll_epi32>](a, _mm_cvtsi32_si128(bits)) }
            fn shr(a: I, bits: i32) -> I { [<$mm _srl_epi32>](a, _mm_cvtsi32_si128(bits)) }
            fn signed_shr(a: I, bits: i32) -> I { [<$mm _sra_epi32>](a, _mm_cvtsi32_si128(bits)) }
            fn shl16(a: I, bits: i32) -> I { [<$mm _sll_epi16>](a, _mm_cvtsi32_si128(bits)) }
            fn shr16(a: I, bits: i32) -> I { [<$mm _srl_epi16>](a, _mm_cvtsi32_si128(bits)) }
        }
    }};
}

/// Defines `transpose`, which transposes the 4x4 words in each 128 bits of four vectors.
macro_rules! define_transpose {
    ($mm:ident) => { pastey::paste! { intrinsics! {
        fn transpose(rows: [I; 4]) -> [I; 4] {
            let [a, b, c, d] = rows;
            let (ab_low, ab_high) = ([<$mm _unpacklo_epi32>](a, b), [<$mm _unpackhi_epi32>](a, b));
            let (cd_low, cd_high) = ([<$mm _unpacklo_epi32>](c, d), [<$mm _unpackhi_epi32>](c, d));
            [
                [<$mm _unpacklo_epi64>](ab_low, cd_low),
                [<$mm _unpackhi_epi64>](ab_low, cd_low),
                [<$mm _unpacklo_epi64>](ab_high, cd_high),
                [<$mm _unpackhi_epi64>](ab_high, cd_high),
            ]
        }
    }}};
}

/// Defines a function that is one instruction, with its result in the first operand.
///
/// For the few intrinsics that the compiler makes worse: it turns a high product by a constant into
/// seven instructions, and a blend before a store into a masked store, which AMD runs slowly.
macro_rules! exact_instruction {
    ($name:ident($first:ident, $($other:ident),*), $features:literal, $register:ident, $text:literal) => {
        #[inline]
        #[target_feature(enable = $features)]
        fn $name(mut $first: I, $($other: I),*) -> I {
            // SAFETY: it touches its registers alone, and this function has its features.
            unsafe {
                std::arch::asm!(
                    $text,
                    $first = inout($register) $first,
                    $($other = in($register) $other,)*
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            $first
        }
    };
}
