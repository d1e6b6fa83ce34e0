//! The caller's pixels, and how threads write their tiles of them at once.

#![allow(unsafe_code)]

use crate::error::{Error, check_size};
use crate::simd::prefetch;
use crate::tiling::{TILE, TileGrid};
use glam::{IVec2, UVec2};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Neighbouring tiles share triangles and texels, so a thread takes up to this many at a time.
const MAX_RUN: usize = 4;

/// Pixels to draw into: `0x00RRGGBB`, in rows from the top. It may also take their depths, or only those.
#[derive(Debug)]
pub struct Target<'a> {
    /// Either may be empty.
    pub(crate) pixels: &'a mut [u32],
    pub(crate) depths: &'a mut [f32],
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
        let target = Self::empty(width, height, stride)?;
        Ok(Self { pixels: target.cut(pixels)?, ..target })
    }

    /// This target, with `depths` laid out like its pixels. Each gets the distance along the camera's
    /// axis of the opaque or masked surface that shows there, or infinity. With antialiasing it is that
    /// of the pixel's first sample. A debug view may leave depths infinite.
    ///
    /// # Errors
    ///
    /// If `depths` is too short.
    pub fn with_depths(self, depths: &'a mut [f32]) -> Result<Self, Error> {
        Ok(Self { depths: self.cut(depths)?, ..self })
    }

    /// A target of [depths](Self::with_depths) alone. Opaque surfaces are not shaded for it.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn depth_only(depths: &'a mut [f32], width: u32, height: u32) -> Result<Self, Error> {
        Self::empty(width, height, width as usize)?.with_depths(depths)
    }

    /// A target of half its width and height that lies within its pixels, for
    /// [`Renderer::double`](crate::Renderer::double) to spread over all of them.
    ///
    /// # Errors
    ///
    /// If a side is under 2, or it has no pixels.
    pub fn halved(&mut self) -> Result<Target<'_>, Error> {
        let [width, height] = [self.width / 2, self.height / 2];
        // Each row is at the end of the two that it will fill, so it is read before it is overwritten.
        let pixels = self.pixels.get_mut(self.stride.saturating_add(width)..).unwrap_or_default();
        Target::with_stride(pixels, width as u32, height as u32, self.stride.saturating_mul(2))
    }

    fn empty(width: u32, height: u32, stride: usize) -> Result<Self, Error> {
        check_size(width, height)?;
        let (width, height) = (width as usize, height as usize);
        if stride < width {
            return Err(Error::Length { needed: width, found: stride });
        }
        Ok(Self { pixels: &mut [], depths: &mut [], width, height, stride })
    }

    /// As much of a buffer as its rows take.
    fn cut<T>(&self, buffer: &'a mut [T]) -> Result<&'a mut [T], Error> {
        let needed = self.stride.saturating_mul(self.height - 1).saturating_add(self.width);
        let found = buffer.len();
        buffer.get_mut(..needed).ok_or(Error::Length { needed, found })
    }

    pub(crate) fn reborrow(&mut self) -> Target<'_> {
        Target { pixels: self.pixels, depths: self.depths, ..*self }
    }

    pub(crate) fn size(&self) -> UVec2 {
        UVec2::new(self.width as u32, self.height as u32)
    }
}

/// Hands each tile of a target out once, to whichever thread asks.
pub(crate) struct TileQueue<'a> {
    pixels: *mut [u32],
    depths: *mut [f32],
    size: IVec2,
    stride: usize,
    grid: TileGrid,
    threads: usize,
    next: AtomicUsize,
    borrow: PhantomData<&'a mut [u32]>,
}

// SAFETY: threads reach the pixels only through `TilePixels`, no two of which overlap.
unsafe impl Sync for TileQueue<'_> {}

impl<'a> TileQueue<'a> {
    pub fn new(target: Target<'a>, threads: usize) -> Self {
        Self {
            size: target.size().as_ivec2(),
            grid: TileGrid::covering(target.size()),
            pixels: target.pixels,
            depths: target.depths,
            stride: target.stride,
            threads,
            next: AtomicUsize::new(0),
            borrow: PhantomData,
        }
    }

    /// Tiles that no one else gets. Runs shorten toward the end, so that threads finish together.
    pub fn take(&self) -> impl Iterator<Item = TilePixels<'_>> {
        let tiles = self.grid.len();
        let end = move |next: usize| next + ((tiles - next) / (4 * self.threads)).clamp(1, MAX_RUN);
        let advance = move |next| (next < tiles).then(|| end(next));
        let runs = std::iter::from_fn(move || {
            let first = self.next.try_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()?;
            Some(first..end(first))
        });
        runs.flatten().map(|index| TilePixels { queue: self, index })
    }
}

/// Exclusive access to one tile's pixels.
pub(crate) struct TilePixels<'a> {
    queue: &'a TileQueue<'a>,
    index: usize,
}

impl TilePixels<'_> {
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn origin(&self) -> IVec2 {
        self.queue.grid.origin(self.index)
    }

    pub fn prefetcher(&self) -> TilePrefetcher {
        let (TileQueue { pixels, stride, size, .. }, origin) = (self.queue, self.origin());
        let row = pixels
            .cast::<u32>()
            .wrapping_add(origin.y as usize * stride + origin.x as usize)
            .addr();
        TilePrefetcher {
            row,
            stride: stride.wrapping_mul(4),
            rows: (size.y - origin.y).min(TILE.y),
        }
    }

    pub fn has_colors(&self) -> bool {
        !self.queue.pixels.is_empty()
    }

    pub fn has_depths(&self) -> bool {
        !self.queue.depths.is_empty()
    }

    /// At the right and bottom of the target they are shorter and fewer than a tile's.
    #[inline(always)]
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.rows_of(self.queue.pixels)
    }

    #[inline(always)]
    pub fn depth_rows(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.rows_of(self.queue.depths)
    }

    /// `buffer` is one of the queue's. An empty one has no rows.
    #[inline(always)]
    fn rows_of<T: 'static>(&mut self, buffer: *mut [T]) -> impl Iterator<Item = &mut [T]> {
        let (TileQueue { stride, size, .. }, origin) = (self.queue, self.origin());
        let size = if buffer.is_empty() { IVec2::ZERO } else { (size - origin).min(TILE) };
        (origin.y..origin.y + size.y).map(move |y| {
            let start = y as usize * stride + origin.x as usize;
            // SAFETY: the row lies within the target's width and height, which its buffer was checked
            // to hold. The queue borrows that buffer and gave this tile out once, and the borrow of
            // `self` keeps a second call from overlapping this one.
            unsafe {
                std::slice::from_raw_parts_mut(buffer.cast::<T>().add(start), size.x as usize)
            }
        })
    }
}

/// Asks for a tile's rows of the target a few at a time, so that writing them need not wait.
#[derive(Default)]
pub(crate) struct TilePrefetcher {
    /// In bytes.
    row: usize,
    stride: usize,
    rows: i32,
}

impl TilePrefetcher {
    #[inline]
    pub fn advance(&mut self, rows: i32) {
        for _ in 0..rows.min(self.rows) {
            for offset in (0..4 * TILE.x as usize + 1).step_by(64) {
                prefetch(std::ptr::without_provenance::<u8>(self.row.wrapping_add(offset)));
            }
            (self.row, self.rows) = (self.row.wrapping_add(self.stride), self.rows - 1);
        }
    }
}
