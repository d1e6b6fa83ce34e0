//! A texture's mip levels, laid out for the way that they will be sampled.

use crate::alpha_distance::AlphaDistances;
use crate::error::MAX_SIDE;
use crate::sampler::{Filter, Sampler, Wrap};
use crate::simd::{Floats, Ints, Lanes};
use std::sync::OnceLock;

/// A texture coordinate of 1, in the renderer's fixed point.
pub const UV_ONE: f32 = 65536.0;

/// The width of a strip in texels.
pub const STRIP: u32 = 8;
/// A texture of up to this many texels gains nothing from strips. Nor does flat art with no mipmaps.
const SMALL: u32 = 1 << 17;
/// Those of the largest texture, and the entry for magnifying.
const LEVELS: usize = (MAX_SIDE.ilog2() as usize + 2).next_power_of_two();
const EVEN_BYTES: u32 = 0x00ff_00ff;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Whole rows of `0xAARRGGBB` words, which are the cheapest to address.
    Rows,
    /// The same words in vertical strips, each row by row. Texels that are near in any direction
    /// then share a page of memory.
    Strips,
    /// Strips in which a texel is two words, `[b, b', r, r']` and `[g, g', a, a']`, that also hold
    /// the texel below it. One 128-bit load then fetches all four texels of a bilinear sample.
    PairedStrips,
}

/// How to address a mip level. Each pair holds the horizontal value in its low half.
///
/// Coordinates are 16-bit fractions of the whole image. Multiplied by the size, the high half of
/// the product is the texel and the low half the position within it, whatever the size.
#[derive(Clone, Copy, Default)]
pub struct MipLevel {
    /// Index of the first texel.
    pub start: u32,
    pub size: u32,
    /// Times the first column of a texel's strip, and times its row, these add to its column to
    /// make its index.
    pub strides: u32,
    /// Zero unless the level is read bilinearly.
    pub half_texel: u32,
}

impl MipLevel {
    /// Which [`MipChain::level`] to sample, given the squared length of a pixel in texels.
    #[inline(always)]
    pub fn select<L: Lanes>(squared: Floats<L>) -> Ints<L> {
        // The exponent of a float is its logarithm, and 1 has the exponent 127.
        let squared = squared.clamp(0.0, (MAX_SIDE * MAX_SIDE) as f32);
        Ints::from(0)
            .select_negative(squared.bits() - 1f32.to_bits(), (squared.bits() - (124 << 23)) >> 24)
    }
}

pub struct MipChain {
    pub width: u32,
    pub height: u32,
    pub sampler: Sampler,
    /// That of its most transparent texel, from 0 to 1.
    pub min_alpha: f32,
    pub alpha_distances: Option<AlphaDistances>,
    layout: Layout,
    pub words: Vec<u32>,
    levels: [MipLevel; LEVELS],
    copy_in_rows: OnceLock<Box<Self>>,
}

impl std::fmt::Debug for MipChain {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("MipChain").field(&self.width).field(&self.height).finish()
    }
}

impl MipChain {
    pub fn new(image: Image, sampler: Sampler) -> Self {
        let layout = if [sampler.magnify, sampler.minify].contains(&Filter::Bilinear) {
            Layout::PairedStrips
        } else if sampler.mipmaps && image.width * image.height > SMALL {
            Layout::Strips
        } else {
            Layout::Rows
        };
        let alpha_distances = match sampler.wrap.contains(&Wrap::Mirror) {
            true => None,
            false => AlphaDistances::new(&image.texels, [image.width, image.height]),
        };
        Self { alpha_distances, ..Self::with_layout(image, sampler, layout) }
    }

    /// Entry 0 is for magnifying, and entry `n + 1` for minifying to mip level `n`.
    #[inline(always)]
    pub fn level(&self, entry: usize) -> MipLevel {
        self.levels[entry % LEVELS]
    }

    #[inline(always)]
    pub fn is_paired(&self) -> bool {
        self.layout == Layout::PairedStrips
    }

    /// Itself if its layout is [`Layout::Rows`], and else a copy in that layout, made on first use.
    #[inline(always)]
    pub fn in_rows(&self) -> &Self {
        if self.layout == Layout::Rows {
            return self;
        }
        let copy = || Box::new(Self::with_layout(self.image(), self.sampler, Layout::Rows));
        self.copy_in_rows.get_or_init(copy)
    }

    fn with_layout(image: Image, sampler: Sampler, layout: Layout) -> Self {
        let mut texels = Self {
            width: image.width,
            height: image.height,
            sampler,
            min_alpha: (image.texels.iter().fold(u32::MAX, |all, texel| all.min(*texel)) >> 24)
                as f32
                / 255.0,
            alpha_distances: None,
            layout,
            words: Vec::new(),
            levels: Default::default(),
            copy_in_rows: OnceLock::new(),
        };
        let mips: Vec<_> = image
            .mip_levels(sampler.mipmaps)
            .map(|mip| (texels.append(&mip), mip.width, mip.height))
            .collect();
        texels.words.shrink_to_fit();
        for entry in 0..LEVELS {
            let (start, width, height) = mips[entry.saturating_sub(1).min(mips.len() - 1)];
            let row_length = texels.row_length(width);
            let per_strip =
                if layout == Layout::Rows { 0 } else { height.div_ceil(STRIP) * row_length - 1 };
            let filter = if entry == 0 { sampler.magnify } else { sampler.minify };
            let half =
                |size| if filter == Filter::Bilinear { (0x8000 + size / 2) / size } else { 0 };
            texels.levels[entry] = MipLevel {
                start,
                size: width | height << 16,
                strides: per_strip | row_length << 16,
                half_texel: half(width) | half(height) << 16,
            };
        }
        texels
    }

    /// Returns the index of the image's first texel.
    fn append(&mut self, image: &Image) -> u32 {
        let Image { width, height, .. } = *image;
        let start = (self.words.len() >> usize::from(self.is_paired())) as u32;
        let row_length = self.row_length(width);
        if self.layout == Layout::Rows {
            self.words.reserve_exact((row_length * height) as usize);
            for row in image.texels.chunks(width as usize) {
                self.words.extend_from_slice(row);
                self.words.extend((width..row_length).map(|_| 0));
            }
            return start;
        }
        // Growing by doubling would ask for up to twice the memory.
        let stored = width.div_ceil(STRIP) * row_length * height.next_multiple_of(STRIP);
        self.words.reserve_exact((stored as usize) << usize::from(self.is_paired()));
        // Each strip has an extra column, and the last row a wrapped partner, so that a bilinear
        // sample never needs to wrap.
        let wrapped = |axis: usize, at: u32, size: u32| match self.sampler.wrap[axis] {
            Wrap::Repeat if at >= size => at % size,
            _ => at.min(size - 1),
        };
        for left in (0..width).step_by(STRIP as usize) {
            for y in 0..height.next_multiple_of(STRIP) {
                let (upper, lower) = (image.row(y), image.row(wrapped(1, y + 1, height)));
                for x in (left..left + row_length).map(|x| wrapped(0, x, width) as usize) {
                    let (upper, lower) = (upper[x], lower[x]);
                    match self.layout {
                        Layout::PairedStrips => self.words.extend([
                            upper & EVEN_BYTES | (lower & EVEN_BYTES) << 8,
                            upper >> 8 & EVEN_BYTES | lower & !EVEN_BYTES,
                        ]),
                        _ => self.words.push(upper),
                    }
                }
            }
        }
        start
    }

    /// How many texels one stored row of a level holds.
    fn row_length(&self, width: u32) -> u32 {
        match self.layout {
            // Rows a power of two apart would all compete for the same few lines of a cache.
            Layout::Rows if width.is_multiple_of(64) => width + STRIP,
            Layout::Rows => width,
            Layout::Strips => STRIP,
            Layout::PairedStrips => STRIP + 1,
        }
    }

    /// Reads the largest level back.
    pub fn image(&self) -> Image {
        let Self { width, height, .. } = *self;
        let texel = |x: u32, y: u32| {
            let strip = (x & !(STRIP - 1)) * (self.level(0).strides & 0xffff);
            let index = (strip + x + y * self.row_length(width)) as usize;
            match self.is_paired() {
                true => {
                    self.words[2 * index] & EVEN_BYTES
                        | (self.words[2 * index + 1] & EVEN_BYTES) << 8
                }
                false => self.words[index],
            }
        };
        let texels = (0..height).flat_map(|y| (0..width).map(move |x| texel(x, y))).collect();
        Image { width, height, texels }
    }
}

pub struct Image {
    pub width: u32,
    pub height: u32,
    /// `0xAARRGGBB`, in rows from the top.
    pub texels: Vec<u32>,
}

impl Image {
    /// Past the bottom, the last row.
    fn row(&self, y: u32) -> &[u32] {
        &self.texels[(y.min(self.height - 1) * self.width) as usize..][..self.width as usize]
    }

    /// This image, and with `mipmaps` each smaller level.
    pub fn mip_levels(self, mipmaps: bool) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |image| if mipmaps { image.halved() } else { None })
    }

    /// The next mip level: the rounded mean of each 2x2 block.
    fn halved(&self) -> Option<Self> {
        if self.texels.len() == 1 {
            return None;
        }
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let mut texels = Vec::with_capacity((width * height) as usize);
        let mean = |(&[a, b], &[c, d]): (&[u32; 2], &[u32; 2])| {
            let half = |shift: u32| {
                let channels = |texel: u32| texel >> shift & EVEN_BYTES;
                (channels(a) + channels(b) + channels(c) + channels(d) + 0x0002_0002) >> 2
                    & EVEN_BYTES
            };
            half(0) | half(8) << 8
        };
        for y in 0..height {
            match (self.row(2 * y), self.row(2 * y + 1)) {
                (&[upper], &[lower]) => texels.push(mean((&[upper; 2], &[lower; 2]))),
                (upper, lower) => {
                    texels.extend(upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(mean));
                }
            }
        }
        Some(Self { width, height, texels })
    }
}
