//! The back ends for x86 processors.

#[macro_use]
mod common;
pub mod avx2;
pub mod avx512;
pub mod sse2;
