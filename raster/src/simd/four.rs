//! Four lanes for a processor with no integer vectors. Floats use SSE1 where the build may assume
//! it; integers, and floats elsewhere, go a lane at a time.

use super::lanes::{Lanes, Quad};
use super::scalar::Scalar;
use super::vector::{Floats, Ints};
use std::array::from_fn;

#[derive(Clone, Copy)]
pub struct Lanes4;

/// Four points, or the four channels of one.
pub type Float4 = Floats<Lanes4>;

/// Defines methods that apply [`Scalar`]'s to each lane, taken as a `$type`.
macro_rules! by_lane {
    ($type:ty: $($name:ident),*) => {$(
        #[inline(always)]
        fn $name(a: Register, b: Register) -> Register {
            let (a, b): ([$type; 4], [$type; 4]) = (bytemuck::cast(a), bytemuck::cast(b));
            bytemuck::cast(from_fn::<_, 4, _>(|lane| Scalar::$name(a[lane], b[lane])))
        }
    )*};
}

cfg_select! {
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse") => {
        #[cfg(target_arch = "x86")]
        use std::arch::x86::*;
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::*;

        type Register = __m128;

        macro_rules! float_operations {
            () => {
                intrinsics! { Register:
                    add_floats = _mm_add_ps, sub_floats = _mm_sub_ps,
                    mul_floats = _mm_mul_ps, div_floats = _mm_div_ps,
                    min = _mm_min_ps, max = _mm_max_ps,
                }
                intrinsics! {
                    fn sqrt(a: Register) -> Register { _mm_sqrt_ps(a) }
                    fn less(a: Register, b: Register) -> u32 { _mm_movemask_ps(_mm_cmplt_ps(a, b)) as u32 }
                }
            };
        }

        intrinsics! {
            fn register(words: Quad) -> Register {
                let [a, b, c, d] = words.map(f32::from_bits);
                _mm_setr_ps(a, b, c, d)
            }
            fn interleave(a: Register, b: Register) -> [Register; 2] {
                [_mm_unpacklo_ps(a, b), _mm_unpackhi_ps(a, b)]
            }
        }
    }
    _ => {
        type Register = Quad;

        macro_rules! float_operations {
            () => {
                by_lane!(f32: add_floats, sub_floats, mul_floats, div_floats, min, max);

                #[inline(always)]
                fn sqrt(a: Register) -> Register {
                    a.map(|lane| f32::from_bits(lane).sqrt().to_bits())
                }

                #[inline(always)]
                fn less(a: Register, b: Register) -> u32 {
                    let less = |lane: usize| f32::from_bits(a[lane]) < f32::from_bits(b[lane]);
                    (0..4).map(|lane| u32::from(less(lane)) << lane).sum()
                }
            };
        }

        #[inline(always)]
        fn register(words: Quad) -> Register {
            words
        }

        #[inline(always)]
        fn interleave(a: Register, b: Register) -> [Register; 2] {
            [[a[0], b[0], a[1], b[1]], [a[2], b[2], a[3], b[3]]]
        }
    }
}

#[inline(always)]
fn words(register: Register) -> Quad {
    bytemuck::cast(register)
}

#[inline(always)]
fn each(a: Register, operation: impl Fn(u32) -> u32) -> Register {
    let [a, b, c, d] = words(a);
    register([operation(a), operation(b), operation(c), operation(d)])
}

#[inline(always)]
fn transposed([a, b, c, d]: [Register; 4]) -> [Register; 4] {
    let ([left, right], [other_left, other_right]) = (interleave(a, c), interleave(b, d));
    let ([a, b], [c, d]) = (interleave(left, other_left), interleave(right, other_right));
    [a, b, c, d]
}

/// Stores all four lanes at once, which a copy of their words would not.
#[inline(always)]
fn store_all(to: &mut Quad, value: Register) {
    // SAFETY: they have the same size, and any bits make a `Quad`.
    unsafe { std::ptr::from_mut(to).cast::<Register>().write_unaligned(value) }
}

/// Loads all four lanes at once.
#[inline(always)]
fn load_all(from: &Quad) -> Register {
    // SAFETY: they have the same size, and any bits make a `Register`.
    unsafe { std::ptr::from_ref(from).cast::<Register>().read_unaligned() }
}

impl Lanes for Lanes4 {
    const COUNT: usize = 4;
    const HAS_INTEGER_VECTORS: bool = false;
    type F = Register;
    type I = Register;

    float_operations!();
    by_lane!(u32: add, sub, equal, mul, and, or, xor, add16, sub16, saturating_sub16, signed_min16);
    by_lane!(u32: signed_max16, mul_low16, mul_high16, dot16, saturating_join16);

    portable! {
        splat(value: u32) -> Register = register([value; 4]);
        load(from: &[u32]) -> Register = load_all(&from.as_chunks().0[0]);
        store(to: &mut [u32], value: Register) -> () = store_all(&mut to.as_chunks_mut().0[0], value);
        load_quads(quad: impl Fn(usize) -> Quad) -> [Register; 4] = transposed(from_fn(quad).map(register));
        store_quads(to: &mut [Quad], lanes: [Register; 4]) -> () =
            to[..4].iter_mut().zip(transposed(lanes)).for_each(|(to, quad)| store_all(to, quad));
        load_words(word: impl Fn(usize) -> u32) -> Register = register(from_fn(word));
        sign_mask(a: Register) -> u32 = (0..4).map(|lane| words(a)[lane] >> 31 << lane).sum();

        to_bits(a: Register) -> Register = a;
        from_bits(a: Register) -> Register = a;
        truncate(a: Register) -> Register = each(a, |a| Scalar::truncate(f32::from_bits(a)));
        to_float(a: Register) -> Register = each(a, |a| Scalar::to_float(a).to_bits());
        shl(a: Register, bits: i32) -> Register = each(a, |a| a << bits);
        shr(a: Register, bits: i32) -> Register = each(a, |a| a >> bits);
        signed_shr(a: Register, bits: i32) -> Register = each(a, |a| Scalar::signed_shr(a, bits));
        shl16(a: Register, bits: i32) -> Register = each(a, |a| Scalar::shl16(a, bits));
        shr16(a: Register, bits: i32) -> Register = each(a, |a| Scalar::shr16(a, bits));
    }
}

impl Float4 {
    #[inline(always)]
    pub fn new(lanes: [f32; 4]) -> Self {
        Ints::load_words(|lane| lanes[lane].to_bits()).as_floats()
    }

    /// [`new`](Self::new) for a table in memory, which it reads in one go.
    #[inline(always)]
    pub fn read(lanes: &[f32; 4]) -> Self {
        Self(load_all(bytemuck::cast_ref(lanes)))
    }

    #[inline(always)]
    pub fn lanes(self) -> [f32; 4] {
        bytemuck::cast(self.0)
    }

    /// Each lane takes the value of the next, and the last that of the first.
    #[inline(always)]
    pub fn rotated(self) -> Self {
        let [a, b, c, d] = self.lanes();
        Self::new([b, c, d, a])
    }

    /// As `abs`, with floats alone.
    #[inline(always)]
    pub fn magnitude(self) -> Self {
        self.max(self * -1.0)
    }

    #[inline(always)]
    pub fn write(self, lanes: &mut [f32; 4]) {
        store_all(bytemuck::cast_mut(lanes), self.0);
    }

    #[inline(always)]
    pub fn transposed(rows: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = rows;
        let [a, b, c, d] = transposed([a.0, b.0, c.0, d.0]);
        [Self(a), Self(b), Self(c), Self(d)]
    }
}

impl Lanes4 {
    /// As `words.fill(word)`, in a quarter of the stores.
    #[inline(never)]
    pub fn fill(words: &mut [u32], word: u32) {
        let (runs, rest) = words.as_chunks_mut::<32>();
        let value = Self::splat(word);
        for run in runs {
            run.as_chunks_mut().0.iter_mut().for_each(|to| store_all(to, value));
        }
        rest.fill(word);
    }

    /// Writes each word of the right half of `lower` twice over, to both rows.
    #[inline(never)]
    pub fn double(upper: &mut [u32], lower: &mut [u32]) {
        let width = lower.len() / 2;
        let to = lower.as_mut_ptr().cast::<Register>();
        let from = to.wrapping_byte_add(4 * width);
        for (run, upper) in upper[..2 * width].as_chunks_mut::<16>().0.iter_mut().enumerate() {
            // SAFETY: a run's 8 words lie in the right half of `lower`, and its 16 within the whole.
            unsafe {
                let [left, right] = [0, 1].map(|half| from.add(2 * run + half).read_unaligned());
                let doubled = [interleave(left, left), interleave(right, right)];
                for (part, &twice) in doubled.as_flattened().iter().enumerate() {
                    store_all(&mut upper.as_chunks_mut().0[part], twice);
                    to.add(4 * run + part).write_unaligned(twice);
                }
            }
        }
        for x in width / 8 * 16..2 * width {
            (upper[x], lower[x]) = (lower[width + x / 2], lower[width + x / 2]);
        }
    }
}
