//! The caller's pixels, and how threads write their tiles of them at once.

use crate::Error;
use crate::error::check_size;

/// Pixels to draw into: `0x00RRGGBB`, in rows from the top.
#[derive(Debug)]
pub struct Target<'a> {
    pub(crate) pixels: &'a mut [u32],
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) stride: usize,
}

impl<'a> Target<'a> {
    /// Rows that follow each other with no gap.
    ///
    /// # Errors
    ///
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), or `pixels` is too short.
    pub fn new(pixels: &'a mut [u32], width: u32, height: u32) -> Result<Self, Error> {
        Self::with_stride(pixels, width, height, width as usize)
    }

    /// Rows that start `stride` pixels apart: a part of a larger picture. The gaps are left alone.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), and if `stride` is less than `width`.
    pub fn with_stride(
        pixels: &'a mut [u32],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let (width, height) = (width as usize, height as usize);
        if stride < width {
            return Err(Error::Length { needed: width, found: stride });
        }
        let needed = stride.saturating_mul(height - 1).saturating_add(width);
        if pixels.len() < needed {
            return Err(Error::Length { needed, found: pixels.len() });
        }
        Ok(Self { pixels, width, height, stride })
    }
}
