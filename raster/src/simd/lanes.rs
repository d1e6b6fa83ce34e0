//! What a back end must provide. Kernels use it through [`Floats`](super::Floats) and
//! [`Ints`](super::Ints).

use bytemuck::{Pod, Zeroable};
use std::ops::{Deref, DerefMut};

/// The lane count of the widest back end. Data comes in groups of this size on all of them.
pub const MAX_LANES: usize = 16;

/// Four words that are loaded together.
pub type Quad = [u32; 4];

/// One group of values, which a narrow back end works through in several parts.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
#[repr(C, align(64))]
pub struct Group<T>(pub [T; MAX_LANES]);

// SAFETY: sixteen words fill its 64 bytes, and any bits make them.
unsafe impl Pod for Group<u32> {}

impl<T> Deref for Group<T> {
    type Target = [T; MAX_LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Group<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// An instruction set. A mask has one bit per lane. Names that end in 16 treat each lane as two
/// 16-bit halves. Slices must hold at least `COUNT` elements.
pub trait Lanes: Copy {
    const COUNT: usize;
    /// False if it works on words one at a time.
    const HAS_INTEGER_VECTORS: bool = true;
    const PARTS: usize = MAX_LANES / Self::COUNT;
    const ALL: u32 = (1 << Self::COUNT) - 1;
    type F: Copy;
    type I: Copy;

    /// Runs `work` in a function of its own that is compiled for this instruction set.
    #[inline(never)]
    fn run_with_features<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn count_bits(byte: u8) -> usize {
        // SSE2 has no instruction for it.
        static COUNTS: [u8; 256] = table!(256, |byte| byte.count_ones() as u8);
        COUNTS[usize::from(byte)].into()
    }

    /// A byte in each lane, lowest first, as far as they go.
    #[inline(always)]
    fn from_bytes(bytes: u64) -> Self::I {
        Self::load_words(|lane| bytes.to_le_bytes()[lane % 8].into())
    }

    fn splat(value: u32) -> Self::I;
    fn load(from: &[u32]) -> Self::I;
    fn store(to: &mut [u32], value: Self::I);
    /// Word `n` of each lane's quad goes to vector `n`.
    fn load_quads(quad: impl Fn(usize) -> Quad) -> [Self::I; 4];
    /// The reverse of `load_quads`.
    fn store_quads(to: &mut [Quad], words: [Self::I; 4]);
    fn load_words(word: impl Fn(usize) -> u32) -> Self::I;
    fn sign_mask(a: Self::I) -> u32;

    /// That of a whole group, given each of its parts.
    #[inline(always)]
    fn group_sign_mask(part: impl Fn(usize) -> Self::I) -> u32 {
        let mut mask = 0;
        for index in 0..Self::PARTS {
            mask |= Self::sign_mask(part(index)) << (index * Self::COUNT);
        }
        mask
    }

    /// `set` in the lanes where `signs` is negative, and `clear` in the rest.
    #[inline(always)]
    fn select_negative(signs: Self::I, set: Self::I, clear: Self::I) -> Self::I {
        Self::xor(clear, Self::and(Self::xor(set, clear), Self::signed_shr(signs, 31)))
    }

    fn to_bits(a: Self::F) -> Self::I;
    fn from_bits(a: Self::I) -> Self::F;
    /// Rounds toward zero. NaN and what does not fit give `i32::MIN`.
    fn truncate(a: Self::F) -> Self::I;
    fn to_float(a: Self::I) -> Self::F;

    fn add_floats(a: Self::F, b: Self::F) -> Self::F;
    fn sub_floats(a: Self::F, b: Self::F) -> Self::F;
    fn mul_floats(a: Self::F, b: Self::F) -> Self::F;
    fn div_floats(a: Self::F, b: Self::F) -> Self::F;
    /// `b` unless `a < b`.
    fn min(a: Self::F, b: Self::F) -> Self::F;
    /// `b` unless `a > b`.
    fn max(a: Self::F, b: Self::F) -> Self::F;
    fn sqrt(a: Self::F) -> Self::F;
    fn less(a: Self::F, b: Self::F) -> u32;

    fn add(a: Self::I, b: Self::I) -> Self::I;
    fn sub(a: Self::I, b: Self::I) -> Self::I;
    /// All ones where they are equal, and else zero.
    fn equal(a: Self::I, b: Self::I) -> Self::I;
    fn mul(a: Self::I, b: Self::I) -> Self::I;
    fn and(a: Self::I, b: Self::I) -> Self::I;
    fn or(a: Self::I, b: Self::I) -> Self::I;
    fn xor(a: Self::I, b: Self::I) -> Self::I;
    fn shl(a: Self::I, bits: i32) -> Self::I;
    fn shr(a: Self::I, bits: i32) -> Self::I;
    fn signed_shr(a: Self::I, bits: i32) -> Self::I;

    fn add16(a: Self::I, b: Self::I) -> Self::I;
    fn sub16(a: Self::I, b: Self::I) -> Self::I;
    fn saturating_sub16(a: Self::I, b: Self::I) -> Self::I;
    fn signed_min16(a: Self::I, b: Self::I) -> Self::I;
    fn signed_max16(a: Self::I, b: Self::I) -> Self::I;
    fn mul_low16(a: Self::I, b: Self::I) -> Self::I;
    fn mul_high16(a: Self::I, b: Self::I) -> Self::I;

    /// The sum of the two halves' signed products.
    fn dot16(a: Self::I, b: Self::I) -> Self::I;
    /// Both as signed halves, `low` first, stopping at the limits of an `i16`.
    fn saturating_join16(low: Self::I, high: Self::I) -> Self::I;
    fn shl16(a: Self::I, bits: i32) -> Self::I;
    fn shr16(a: Self::I, bits: i32) -> Self::I;

    /// The low half in both halves.
    #[inline(always)]
    fn spread_low16(a: Self::I) -> Self::I {
        Self::or(Self::and(a, Self::splat(0xffff)), Self::shl(a, 16))
    }

    /// The high half in both halves.
    #[inline(always)]
    fn spread_high16(a: Self::I) -> Self::I {
        Self::or(Self::and(a, Self::splat(0xffff_0000)), Self::shr(a, 16))
    }

    /// `0xAARRGGBB`. Channels stop at 255, and must not be negative.
    #[inline(always)]
    fn pack_pixels(blue_red: Self::I, green_alpha: Self::I) -> Self::I {
        let green_alpha = Self::signed_min16(green_alpha, Self::splat(0x00ff_00ff));
        Self::or(Self::signed_min16(blue_red, Self::splat(0x00ff_00ff)), Self::shl(green_alpha, 8))
    }

    /// For each half, `low byte * (64 - weight) + high byte * weight`, with weights up to 64.
    #[inline(always)]
    fn mix_bytes16(pairs: Self::I, weight: Self::I) -> Self::I {
        // The first product takes the high byte too, and the second cancels that.
        let rest = Self::sub16(Self::splat(0x0040_0040), weight);
        let weight = Self::sub16(weight, Self::shl16(rest, 8));
        Self::add16(Self::mul_low16(pairs, rest), Self::mul_low16(Self::shr16(pairs, 8), weight))
    }
}

/// Runs a closure with the instruction set of `$lanes`. It must be inlined to be compiled for it.
macro_rules! vectorize {
    ($lanes:ident, || $work:expr) => {
        $lanes::run_with_features(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorize;

/// Defines methods of a vector back end, whose bodies are its intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "a few are built from other methods alone")]
        fn $name($($argument: $type),*) $(-> $result)? {
            // SAFETY: a back end is reached only through `dispatch`, which checks that the
            // processor has its instructions, or else the whole build assumes them. Pointers come
            // from slices cut to the length that is accessed.
            unsafe { $body }
        }
    )*};
    ($type:ty: $($name:ident = $intrinsic:ident),* $(,)?) => {
        intrinsics! { $(fn $name(a: $type, b: $type) -> $type { $intrinsic(a, b) })* }
    };
}

/// Defines methods whose bodies are plain Rust.
macro_rules! portable {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: $type),*) -> $result {
            $body
        }
    )*};
}

/// Defines [`Lanes::run_with_features`].
macro_rules! target_features {
    ($features:literal) => {
        #[inline(always)]
        fn run_with_features<R>(work: impl FnOnce() -> R) -> R {
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn with_features<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: a back end is reached only through `dispatch`, which checks for these features.
            unsafe { with_features(work) }
        }
    };
}
