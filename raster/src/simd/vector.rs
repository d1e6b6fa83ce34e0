//! Operators and methods on a back end's vectors. Where an operand is a plain number, every lane
//! gets it. [`Lanes`] says what each operation does.

use super::lanes::{Lanes, MAX_LANES, Quad};
use super::scalar::Scalar;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Shl, Shr, Sub};

/// Adding this to a float leaves its rounded value in the low 22 bits. It stands in for a
/// conversion, which SSE1 cannot do on four lanes.
pub const ROUND_BIAS: f32 = (3 << 22) as f32;

/// One `f32` per lane.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Floats<L: Lanes>(pub(super) L::F);

/// One word per lane. Arithmetic wraps, so a word may stand for an `i32`.
#[derive(Clone, Copy)]
pub struct Ints<L: Lanes>(L::I);

/// A whole group in registers. Only the first [`Lanes::PARTS`] are used.
pub type Parts<T> = [T; MAX_LANES];

/// Calls `work` for each part. Unlike a loop, it is sure to be unrolled for a vector back end, so that
/// what depends on the part is folded into constants.
#[inline(always)]
pub fn each_part<L: Lanes>(mut work: impl FnMut(usize)) {
    match L::PARTS {
        1 => work(0),
        2 => _ = (work(0), work(1)),
        4 => _ = (work(0), work(1), work(2), work(3)),
        parts => (0..parts).for_each(work),
    }
}

/// The bits of a sixteen-lane mask that belong to one part.
#[inline(always)]
pub fn part_bits<L: Lanes>(mask: u32, part: usize) -> u32 {
    mask >> (part * L::COUNT) & L::ALL
}

/// Forces a load from memory. The compiler would extract it from a vector, at twice the cost.
#[inline(always)]
pub fn load_scalar(index: &u32) -> usize {
    // SAFETY: a reference is valid to read.
    unsafe { std::ptr::read_volatile(index) as usize }
}

macro_rules! operators {
    ($vector:ident: $($trait:ident $method:ident $operation:ident),*) => {$(
        impl<L: Lanes, T: Into<Self>> $trait<T> for $vector<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(L::$operation(self.0, other.into().0))
            }
        }
    )*};
}

macro_rules! methods {
    ($($name:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, other: impl Into<Self>) -> Self {
            Self(L::$name(self.0, other.into().0))
        }
    )*};
}

/// Defines methods that call one of [`Lanes`] and wrap its result.
macro_rules! forward {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty)?) -> $result:ident = $operation:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, $($argument: $type)?) -> $result<L> {
            $result(L::$operation(self.0, $($argument)?))
        }
    )*};
}

operators!(Floats: Add add add_floats, Sub sub sub_floats, Mul mul mul_floats, Div div div_floats);
operators!(Ints: Add add add, Sub sub sub, Mul mul mul);
operators!(Ints: BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);

impl<L: Lanes> From<f32> for Floats<L> {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Ints::from(value.to_bits()).as_floats()
    }
}

impl<L: Lanes> Floats<L> {
    methods!(min, max);

    forward! {
        sqrt() -> Floats = sqrt;
        truncate() -> Ints = truncate;
        bits() -> Ints = to_bits;
    }

    #[inline(always)]
    pub fn load(from: &[f32; MAX_LANES], part: usize) -> Self {
        Ints::load(bytemuck::cast_ref(from), part).as_floats()
    }

    #[inline(always)]
    pub fn store(self, to: &mut [f32; MAX_LANES], part: usize) {
        self.bits().store(bytemuck::cast_mut(to), part);
    }

    /// NaN gives `min`.
    #[inline(always)]
    pub fn clamp(self, min: f32, max: f32) -> Self {
        self.max(min).min(max)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        (self.bits() & 0x7fff_ffff).as_floats()
    }

    #[inline(always)]
    pub fn recip(self) -> Self {
        Self::from(1.0) / self
    }

    #[inline(always)]
    pub fn less(self, other: impl Into<Self>) -> u32 {
        L::less(self.0, other.into().0)
    }

    #[inline(always)]
    pub fn greater(self, other: impl Into<Self>) -> u32 {
        other.into().less(self)
    }
}

impl<L: Lanes> From<u32> for Ints<L> {
    #[inline(always)]
    fn from(value: u32) -> Self {
        Self(L::splat(value))
    }
}

impl<L: Lanes> Not for Ints<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u32::MAX
    }
}

impl<L: Lanes> Shl<i32> for Ints<L> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        Self(L::shl(self.0, bits))
    }
}

impl<L: Lanes> Shr<i32> for Ints<L> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        Self(L::shr(self.0, bits))
    }
}

impl<L: Lanes> Ints<L> {
    methods!(equal, add16, sub16, saturating_sub16, signed_min16, signed_max16);
    methods!(mul_low16, mul_high16, dot16, mix_bytes16, pack_pixels, saturating_join16);

    forward! {
        signed_shr(bits: i32) -> Ints = signed_shr;
        shl16(bits: i32) -> Ints = shl16;
        shr16(bits: i32) -> Ints = shr16;
        spread_low16() -> Ints = spread_low16;
        spread_high16() -> Ints = spread_high16;
        /// The value of each lane as an `i32`.
        to_floats() -> Floats = to_float;
        /// The floats that have these bits.
        as_floats() -> Floats = from_bits;
    }

    #[inline(always)]
    pub fn load(from: &[u32; MAX_LANES], part: usize) -> Self {
        Self(L::load(&from[part * L::COUNT..]))
    }

    #[inline(always)]
    pub fn store(self, to: &mut [u32; MAX_LANES], part: usize) {
        L::store(&mut to[part * L::COUNT..], self.0);
    }

    /// Stores it at any index of a list.
    #[inline(always)]
    pub fn store_at(self, to: &mut [u32], index: usize) {
        L::store(&mut to[index..], self.0);
    }

    #[inline(always)]
    pub fn from_bytes(bytes: u64) -> Self {
        Self(L::from_bytes(bytes))
    }

    #[inline(always)]
    pub fn load_parts(from: &[u32; MAX_LANES]) -> Parts<Self> {
        let mut parts = [0.into(); _];
        for (part, vector) in parts[..L::PARTS].iter_mut().enumerate() {
            *vector = Self::load(from, part);
        }
        parts
    }

    #[inline(always)]
    pub fn store_parts(parts: &Parts<Self>, to: &mut [u32; MAX_LANES]) {
        for (part, vector) in parts[..L::PARTS].iter().enumerate() {
            vector.store(to, part);
        }
    }

    #[inline(always)]
    pub fn load_words(word: impl Fn(usize) -> u32) -> Self {
        Self(L::load_words(word))
    }

    #[inline(always)]
    pub fn load_quads(quad: impl Fn(usize) -> Quad) -> [Self; 4] {
        let [a, b, c, d] = L::load_quads(quad);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    pub fn store_quads([a, b, c, d]: [Self; 4], to: &mut [Quad; MAX_LANES], part: usize) {
        L::store_quads(&mut to[part * L::COUNT..], [a.0, b.0, c.0, d.0]);
    }

    /// This vector in the lanes where `signs` is negative, and `other` in the rest.
    #[inline(always)]
    pub fn select_negative(self, signs: Self, other: impl Into<Self>) -> Self {
        Self(L::select_negative(signs.0, self.0, other.into().0))
    }

    /// All ones in the lanes that are zero, and else zero.
    #[inline(always)]
    pub fn is_zero(self) -> Self {
        Self(L::equal(self.0, L::splat(0)))
    }

    #[inline(always)]
    pub fn sign_mask(self) -> u32 {
        L::sign_mask(self.0)
    }

    #[inline(always)]
    pub fn group_sign_mask(parts: &Parts<Self>) -> u32 {
        L::group_sign_mask(
            #[inline(always)]
            |part| parts[part].0,
        )
    }

    /// Its lanes, and then zeros.
    #[inline(always)]
    pub fn to_array(self) -> [u32; MAX_LANES] {
        let mut lanes = [0; MAX_LANES];
        self.store(&mut lanes, 0);
        lanes
    }

    /// The low halves of this vector and of `high`, side by side.
    #[inline(always)]
    pub fn join16(self, high: Self) -> Self {
        self & 0xffff | high << 16
    }
}

impl Ints<Scalar> {
    #[inline(always)]
    pub fn value(self) -> u32 {
        self.0
    }
}

impl Floats<Scalar> {
    #[inline(always)]
    pub fn value(self) -> f32 {
        self.0
    }
}
