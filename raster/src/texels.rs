//! A texture's mip levels, laid out for the way that they will be sampled.

use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST};
use crate::triangle::pair;
use crate::{Filter, MAX_SIDE, Sampler, Wrap};
use std::sync::OnceLock;

/// The width or height of a whole image, in the units of texture coordinates within the renderer.
pub const WHOLE: f32 = 65536.0;

/// The width of a strip in texels.
pub const STRIP: u32 = 8;
/// A texture of up to this many texels gains nothing from strips. Nor does flat art with no mipmaps.
const SMALL: u32 = 1 << 17;
const EVEN_BYTES: u32 = 0x00ff_00ff;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Whole rows of `0xAARRGGBB` words, which are the cheapest to address.
    Rows,
    /// The same words in upright strips, each row by row. Texels that are near in any direction
    /// then share pages of memory.
    Strips,
    /// Strips in which a texel is two words, `[b, b', r, r']` and `[g, g', a, a']`, that also hold
    /// the texel below it. One 128-bit load then fetches all four texels of a bilinear sample.
    PairedStrips,
}

/// How to address mip levels. Each pair holds the value across in its low half.
///
/// Coordinates are 16-bit fractions of the whole image. Multiplied by the size, the high half of
/// the product is the texel and the low half the place within it, whatever the size.
#[derive(Default)]
pub struct Levels {
    /// Index of the first texel.
    pub start: Sixteen<u32>,
    pub size: Sixteen<u32>,
    /// What a column and a row add to an index.
    pub strides: Sixteen<u32>,
    /// What a strip adds to an index, for each column before it, beyond that column.
    pub strip_stride: Sixteen<u32>,
    /// `size` if the level is read bilinearly, and else zero.
    pub filtered_size: Sixteen<u32>,
    /// Zero too, unless it is read bilinearly.
    pub half_texel: Sixteen<u32>,
}

impl Levels {
    /// The entry for pixels whose length in texels has this square.
    #[inline(always)]
    pub fn choose<L: Lanes>(squared: Floats<L>) -> Ints<L> {
        // The exponent of a float is its logarithm, and 1 has the exponent 127.
        let squared = squared.clamp(0.0, (MAX_SIDE * MAX_SIDE) as f32);
        Ints::from(0).or_else(squared.less(1.0), ((squared.bits() >> 23) - 124) >> 1)
    }

    /// Copies some entries of `from` to one part of these.
    #[inline(always)]
    pub fn pick<L: Lanes>(&mut self, from: &Self, entries: Ints<L>, part: usize) {
        entries.look_up(&from.start).store(&mut self.start, part);
        entries.look_up(&from.size).store(&mut self.size, part);
        entries.look_up(&from.strides).store(&mut self.strides, part);
        entries.look_up(&from.strip_stride).store(&mut self.strip_stride, part);
        entries.look_up(&from.filtered_size).store(&mut self.filtered_size, part);
        entries.look_up(&from.half_texel).store(&mut self.half_texel, part);
    }
}

pub struct Texels {
    pub width: u32,
    pub height: u32,
    pub sampler: Sampler,
    layout: Layout,
    pub words: Vec<u32>,
    /// Entry 0 is for magnifying, and entry `n + 1` for minifying to mip level `n`.
    pub levels: Levels,
    copy_in_rows: OnceLock<Box<Self>>,
}

impl Texels {
    pub fn new(image: Image, sampler: Sampler) -> Self {
        let layout = if [sampler.magnify, sampler.minify].contains(&Filter::Bilinear) {
            Layout::PairedStrips
        } else if sampler.mipmaps && image.width * image.height > SMALL {
            Layout::Strips
        } else {
            Layout::Rows
        };
        Self::with_layout(image, sampler, layout)
    }

    #[inline(always)]
    pub fn is_paired(&self) -> bool {
        self.layout == Layout::PairedStrips
    }

    /// Itself if it lies in whole rows, and else a copy that does, made when it is first asked for.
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
            layout,
            words: Vec::new(),
            levels: Levels::default(),
            copy_in_rows: OnceLock::new(),
        };
        let smaller = |image: &Image| if sampler.mipmaps { image.halved() } else { None };
        let mips: Vec<_> = std::iter::successors(Some(image), smaller)
            .map(|mip| (texels.append(&mip), mip.width, mip.height))
            .collect();
        texels.words.shrink_to_fit();
        for entry in 0..WIDEST {
            let (start, width, height) = mips[entry.saturating_sub(1).min(mips.len() - 1)];
            let row_length = texels.row_length(width);
            let levels = &mut texels.levels;
            levels.start[entry] = start;
            levels.size[entry] = width | height << 16;
            levels.strides[entry] = pair(1, row_length as i32);
            if layout != Layout::Rows {
                levels.strip_stride[entry] = height.div_ceil(STRIP) * row_length - 1;
            }
            if Filter::Bilinear == if entry == 0 { sampler.magnify } else { sampler.minify } {
                let half = |size: u32| (0x8000 + size / 2) / size;
                levels.filtered_size[entry] = levels.size[entry];
                levels.half_texel[entry] = half(width) | half(height) << 16;
            }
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
        // A strip's spare column, and the last row's partner, settle wrapping ahead of time.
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
            let strip = (x & !(STRIP - 1)) * self.levels.strip_stride[0];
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

    /// The next mip level: the rounded mean of each 2x2 block.
    pub fn halved(&self) -> Option<Self> {
        if self.texels.len() == 1 {
            return None;
        }
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let mut texels = Vec::with_capacity((width * height) as usize);
        let mean = |(&[a, b], &[c, d]): (&[u32; 2], &[u32; 2])| {
            let half = |shift: u32| {
                let pick = |texel: u32| texel >> shift & EVEN_BYTES;
                (pick(a) + pick(b) + pick(c) + pick(d) + 0x0002_0002) >> 2 & EVEN_BYTES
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
