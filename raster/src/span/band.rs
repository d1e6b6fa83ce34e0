//! A band: [`ROWS`] rows of the target, or a piece of them.

use crate::channels::Channels;
use crate::simd::Lanes4;
use crate::target::Target;
use crate::tiling::BAND_ROWS;
use crate::triangle::{Triangle, first_pixel};
use glam::IVec2;

pub const ROWS: usize = BAND_ROWS as usize;
/// The widest piece whose colour and depth leave most of a 128 KB cache free.
const MAX_WIDTH: usize = 448;
/// Pieces start on a column of the light grid.
const ALIGNMENT: usize = 32;

pub struct Band<'a> {
    pub index: usize,
    /// Its first column in the target.
    left: usize,
    pub width: usize,
    is_whole: bool,
    pixels: &'a mut [u32],
    stride: usize,
}

impl<'a> Band<'a> {
    pub fn split(Target { pixels, width, stride, .. }: Target<'a>) -> impl Iterator<Item = Self> {
        let bands = pixels.chunks_mut(stride.saturating_mul(ROWS)).enumerate();
        bands.map(move |(index, pixels)| Self {
            index,
            left: 0,
            width,
            is_whole: true,
            pixels,
            stride,
        })
    }

    /// Calls `draw` with each of some pieces of about equal width.
    pub fn for_each_piece(self, mut draw: impl FnMut(Band)) {
        let step = self.width.div_ceil(self.width.div_ceil(MAX_WIDTH)).next_multiple_of(ALIGNMENT);
        for left in (0..self.width).step_by(step) {
            let width = step.min(self.width - left);
            draw(Band {
                left,
                width,
                is_whole: width == self.width,
                pixels: &mut self.pixels[left..],
                ..self
            });
        }
    }

    /// A band of the same size and place, in other memory.
    pub fn with_memory<'b>(&self, memory: &'b mut Vec<u32>) -> Band<'b> {
        memory.resize(self.width * ROWS, 0);
        Band { pixels: memory, stride: self.width, ..*self }
    }

    /// Its first pixel in the target.
    #[inline(always)]
    pub fn origin(&self) -> IVec2 {
        IVec2::new(self.left as i32, (self.index * ROWS) as i32)
    }

    /// Whether a face that was binned to its rows may lie within its columns.
    #[inline(always)]
    pub fn may_hold(&self, face: &Triangle) -> bool {
        self.is_whole || {
            let [first, end] = face.extent(0).map(first_pixel);
            first <= (self.left + self.width) as i32 && end >= self.left as i32
        }
    }

    #[inline(always)]
    pub fn span(&self, y: usize, from: usize, to: usize) -> &[u32] {
        &self.pixels[y * self.stride + from..y * self.stride + to]
    }

    #[inline(always)]
    pub fn span_mut(&mut self, y: usize, from: usize, to: usize) -> &mut [u32] {
        &mut self.pixels[y * self.stride + from..y * self.stride + to]
    }

    pub fn fill(&mut self, color: u32) {
        self.rows().for_each(|row| Lanes4::fill(row, color));
    }

    /// Saves the band in `backdrop`. For a view of one channel, turns that channel into grey.
    pub fn begin_channels(&mut self, channels: Channels, backdrop: &mut Vec<u32>) {
        backdrop.clear();
        for row in self.rows() {
            backdrop.extend_from_slice(row);
            if channels.is_grey() {
                for pixel in row {
                    let own = *pixel & !channels.kept_bits();
                    *pixel = ((own >> 16 | own) & 0xff) * 0x01_0101;
                }
            }
        }
    }

    pub fn end_channels(&mut self, channels: Channels, backdrop: &[u32]) {
        let (before, kept) = (backdrop.chunks(self.width), channels.kept_bits());
        for (row, before) in self.rows().zip(before) {
            for (pixel, before) in row.iter_mut().zip(before) {
                if channels.is_grey() {
                    let [blue, green, red, _] = pixel.to_le_bytes().map(u32::from);
                    *pixel = ((29 * blue + 150 * green + 77 * red) >> 8) * 0x01_0101;
                }
                *pixel = *pixel & !kept | before & kept;
            }
        }
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut [u32]> {
        let width = self.width;
        self.pixels.chunks_mut(self.stride).map(move |row| &mut row[..width])
    }
}
