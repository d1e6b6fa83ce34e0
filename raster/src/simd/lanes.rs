//! What a back end must provide. Kernels use it through [`Floats`](super::Floats) and
//! [`Ints`](super::Ints).

use std::ops::{Deref, DerefMut};

/// The lane count of the widest back end. Data comes in groups of this size on all of them.
pub const MAX_LANES: usize = 16;

/// Four words that are loaded together.
pub type Quad = [u32; 4];

/// One group of values, which a narrow back end works through in several parts.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Group<T>(pub [T; MAX_LANES]);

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
    const PARTS: usize = MAX_LANES / Self::COUNT;
    const ALL: u32 = (1 << Self::COUNT) - 1;
    type F: Copy;
    type I: Copy;

    /// Runs `work` in a function of its own that is compiled for this instruction set.
    #[inline(never)]
    fn run_with_features<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    fn splat(value: u32) -> Self::I;
    fn load(from: &[u32]) -> Self::I;
    fn store(to: &mut [u32], value: Self::I);
    /// Word `n` of each lane's quad goes to vector `n`.
    fn load_quads(quad: impl Fn(usize) -> Quad) -> [Self::I; 4];
    /// The reverse of `load_quads`.
    fn store_quads(to: &mut [Quad], words: [Self::I; 4]);
    fn load_words(word: impl Fn(usize) -> u32) -> Self::I;
    /// The entry of `table` that the low four bits of each lane name.
    fn look_up(index: Self::I, table: &[u32; MAX_LANES]) -> Self::I;
    fn select(mask: u32, set: Self::I, clear: Self::I) -> Self::I;
    fn sign_mask(a: Self::I) -> u32;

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
    fn and(a: Self::I, b: Self::I) -> Self::I;
    fn or(a: Self::I, b: Self::I) -> Self::I;
    fn xor(a: Self::I, b: Self::I) -> Self::I;
    fn shl(a: Self::I, bits: i32) -> Self::I;
    fn shr(a: Self::I, bits: i32) -> Self::I;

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

    /// For each half, `low byte * (64 - weight) + high byte * weight`, with weights up to 64.
    #[inline(always)]
    fn mix_bytes16(pairs: Self::I, weight: Self::I) -> Self::I {
        let low = Self::and(pairs, Self::splat(0x00ff_00ff));
        let rest = Self::sub16(Self::splat(0x0040_0040), weight);
        Self::add16(Self::mul_low16(low, rest), Self::mul_low16(Self::shr16(pairs, 8), weight))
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
