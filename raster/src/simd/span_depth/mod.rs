//! The span renderer's depth test: some rows between two edges, four pixels at a time.
//!
//! It is defined in plain Rust. With seven registers, a compiler spills most of it, so where there
//! is SSE assembly does the same in half the instructions.

mod portable;
#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"))]
mod sse;

pub use portable::{DepthRows, SPARE_PIXELS, Trapezoid};

impl DepthRows {
    /// Adds the spans in which `trapezoid` passes the depth test. With `WRITE`, writes its depth.
    #[inline(always)]
    pub fn test<const WRITE: bool>(&mut self, trapezoid: &Trapezoid) {
        cfg_select! {
            all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse") => {
                self.test_sse::<WRITE>(trapezoid)
            }
            _ => self.test_portable::<WRITE>(trapezoid),
        }
    }
}
