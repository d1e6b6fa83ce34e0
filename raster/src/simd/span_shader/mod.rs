//! The span renderer's pixel loops: nearest texels, with everything else linear along a row.
//!
//! `portable` defines them. On x86, `mmx` does the same in half as many instructions or fewer.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod mmx;
mod portable;

pub use portable::{PixelOp, STEP_BITS, SpanShader};

impl SpanShader<'_> {
    #[inline(always)]
    pub fn draw(&self, op: PixelOp, row: &mut [u32]) {
        cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => mmx::draw(self, op, row),
            _ => self.draw_portable(op, row),
        }
    }
}
