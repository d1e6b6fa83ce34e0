//! Vectors of 32-bit lanes. Each kernel is written once, generic over [`Lanes`], and
//! [`dispatch`] picks the instruction set at run time.
//!
//! Every operation gives the same bits on every back end, which rules out fused multiply-add and
//! the approximate reciprocals. Where instruction sets differ (NaN, overflow), x86 is the rule.
//!
//! Code that touches vectors must be `#[inline(always)]` all the way up to a [`Lanes::run_with_features`], or it
//! is compiled without the instruction set and each operation becomes a call.

#![allow(unsafe_code)]

#[macro_use]
mod lanes;
mod backend;
mod fetch;
mod four;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
mod span_depth;
mod span_shader;
mod vec3;
mod vector;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86;

pub use backend::Backend;
pub use fetch::{Fetcher, QuadIndices, fetch_rows};
pub use four::{Float4, Lanes4};
pub(crate) use lanes::vectorize;
pub use lanes::{Group, Lanes, MAX_LANES, Quad};
pub use scalar::{Scalar, truncate};
pub use span_depth::{DepthRows, SPARE_PIXELS, Trapezoid};
pub use span_shader::{PixelOp, STEP_BITS, SpanShader};
pub use vec3::Vec3s;
pub use vector::{Floats, Ints, Parts, ROUND_BIAS, each_part, load_scalar, part_bits};

/// Work that can be done with any back end.
pub trait Kernel {
    fn run<L: Lanes>(self);
}

/// The only way to the vector back ends, whose types are private: that is what makes them safe.
pub fn dispatch(backend: Backend, kernel: impl Kernel) {
    assert!(backend.is_available());
    match backend {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Backend::Sse2 => kernel.run::<x86::sse2::Sse2>(),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Backend::Avx2 => kernel.run::<x86::avx2::Avx2>(),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Backend::Avx512 => kernel.run::<x86::avx512::Avx512>(),
        #[cfg(target_arch = "aarch64")]
        Backend::Neon => kernel.run::<neon::Neon>(),
        _ => kernel.run::<Scalar>(),
    }
}

/// Asks for the cache line at `address`, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    // SAFETY: a hint has no effect on the program, and every x86-64 processor has this one.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// The same for every line of a slice.
#[inline(always)]
pub fn prefetch_all<T>(items: &[T]) {
    for offset in (0..size_of_val(items)).step_by(64) {
        prefetch(items.as_ptr().wrapping_byte_add(offset));
    }
}
