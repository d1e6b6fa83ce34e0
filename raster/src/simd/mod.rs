//! Vectors of 32-bit lanes. Each kernel is written once, generic over [`Lanes`], and
//! [`dispatch`] picks the instruction set at run time.
//!
//! Every operation gives the same bits on every back end, which rules out fused multiply-add and
//! the approximate reciprocals. Where instruction sets differ (NaN, overflow), x86 is the rule.
//!
//! Code that touches vectors must be `#[inline(always)]` all the way up to a [`Lanes::enter`], or it
//! is compiled without the instruction set and each operation becomes a call.

#![allow(unsafe_code)]

#[macro_use]
mod lanes;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx512;
mod backend;
mod brush;
mod depth_rows;
mod four;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod mmx;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod sse2;
mod vector;

pub use backend::Backend;
pub use brush::{Brush, ROUNDER, STEP_BITS, Stroke};
pub use depth_rows::{DepthRows, SPARE_PIXELS, Trapezoid};
pub use four::{Float4, Four};
pub use lanes::{Lanes, Quad, Sixteen, WIDEST};
pub use scalar::{Scalar, truncate};
pub use vector::{Floats, Ints, part_bits, read_alone};

/// Work that can be done with any back end.
pub trait Kernel {
    fn run<L: Lanes>(self);
}

/// The only way to the vector back ends, whose types are private: that is what makes them safe.
pub fn dispatch(backend: Backend, kernel: impl Kernel) {
    assert!(backend.is_available());
    match backend {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Backend::Sse2 => kernel.run::<sse2::Sse2>(),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Backend::Avx2 => kernel.run::<avx2::Avx2>(),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Backend::Avx512 => kernel.run::<avx512::Avx512>(),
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
