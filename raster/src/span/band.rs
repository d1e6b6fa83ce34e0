//! A band: [`ROWS`] whole rows of the target.

use crate::channels::Channels;
use crate::simd::Lanes4;
use crate::target::Target;
use crate::tiling::BAND_ROWS;

pub const ROWS: usize = BAND_ROWS as usize;

pub struct Band<'a> {
    pub index: usize,
    pub width: usize,
    pixels: &'a mut [u32],
    stride: usize,
}

impl<'a> Band<'a> {
    pub fn split(Target { pixels, width, stride, .. }: Target<'a>) -> impl Iterator<Item = Self> {
        let bands = pixels.chunks_mut(stride.saturating_mul(ROWS)).enumerate();
        bands.map(move |(index, pixels)| Self { index, width, pixels, stride })
    }

    /// A band of the same size and place, in other memory.
    pub fn with_memory<'b>(&self, memory: &'b mut Vec<u32>) -> Band<'b> {
        memory.resize(self.width * ROWS, 0);
        Band { index: self.index, width: self.width, pixels: memory, stride: self.width }
    }

    /// Its first row in the target.
    #[inline(always)]
    pub fn top(&self) -> i32 {
        (self.index * ROWS) as i32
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
