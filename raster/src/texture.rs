//! Images with their mipmaps, laid out for the way that they will be sampled.

use crate::error::check_size;
use crate::simd::{Floats, Ints, Lanes, Sixteen, WIDEST};
use crate::{Error, MAX_SIDE};
use std::fmt;
use std::sync::Arc;

/// How texels are blended when a pixel falls between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest one.
    Nearest,
    /// The nearest four.
    #[default]
    Bilinear,
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The edge's texels.
    Clamp,
    /// The texture again, mirrored each time.
    Mirror,
}

/// How a texture is read. The default is bilinear, mipmapped and repeating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampler {
    /// The filter where texels are larger than pixels.
    pub magnify: Filter,
    /// The filter where they are smaller.
    pub minify: Filter,
    /// Whether to read the nearest mip level, chosen as in OpenGL, for each 4x4 block of pixels.
    pub mipmaps: bool,
    /// Across, then down.
    pub wrap: [Wrap; 2],
}

impl Sampler {
    /// One filter and one wrap mode throughout, with mipmaps.
    pub const fn new(filter: Filter, wrap: Wrap) -> Self {
        Self { magnify: filter, minify: filter, mipmaps: true, wrap: [wrap; 2] }
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::new(Filter::Bilinear, Wrap::Repeat)
    }
}

/// An unchanging image and its [`Sampler`]. Clones are cheap, share it, and compare equal.
///
/// With its mipmaps it takes 5.3 bytes a texel, or 12 if it is filtered bilinearly.
#[derive(Clone)]
pub struct Texture(pub(crate) Arc<Texels>);

impl Texture {
    /// Copies `rgba`: rows from the top, four bytes a texel. Sides need not be powers of two.
    ///
    /// # Errors
    ///
    /// If a side is 0 or above [`MAX_SIDE`], or `rgba` has another length.
    pub fn new(width: u32, height: u32, rgba: &[u8], sampler: Sampler) -> Result<Self, Error> {
        check_size(width, height)?;
        let needed = 4 * width as usize * height as usize;
        if rgba.len() != needed {
            return Err(Error::Length { needed, found: rgba.len() });
        }
        let image = Image { width, height, texels: rgba.as_chunks().0.to_vec() };
        Ok(Self(Arc::new(Texels::new(image, sampler))))
    }

    /// Width and height in texels.
    pub fn size(&self) -> (u32, u32) {
        (self.0.width, self.0.height)
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Texture").field(&self.size()).field(&self.0.sampler).finish()
    }
}

/// The width or height of a whole image, in the units of texture coordinates within the renderer.
pub(crate) const WHOLE: f32 = 65536.0;

/// A mip level is stored as upright strips this many texels wide, each row by row. Texels that are
/// near in any direction then share pages of memory, which whole rows would not.
pub(crate) const STRIP: u32 = 8;

/// How to address mip levels. Each pair holds the value across in its low half.
///
/// Coordinates are 16-bit fractions of the whole image. Multiplied by the size, the high half of
/// the product is the texel and the low half the place within it, whatever the size.
#[derive(Default)]
pub(crate) struct Levels {
    /// Index of the first texel.
    pub start: Sixteen<u32>,
    pub size: Sixteen<u32>,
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
        entries.look_up(&from.strip_stride).store(&mut self.strip_stride, part);
        entries.look_up(&from.filtered_size).store(&mut self.filtered_size, part);
        entries.look_up(&from.half_texel).store(&mut self.half_texel, part);
    }
}

pub(crate) struct Texels {
    pub width: u32,
    pub height: u32,
    pub sampler: Sampler,
    /// Whether a texel is two words, `[b, b', r, r']` and `[g, g', a, a']`, that also hold the texel
    /// below it. One 128-bit load then fetches all four texels of a bilinear sample, from one cache
    /// line. Otherwise a texel is one `0xAARRGGBB` word.
    pub paired: bool,
    pub words: Vec<u32>,
    /// Entry 0 is for magnifying, and entry `n + 1` for minifying to mip level `n`.
    pub levels: Levels,
}

impl Texels {
    fn new(image: Image, sampler: Sampler) -> Self {
        let (width, height) = (image.width, image.height);
        let paired = sampler.magnify == Filter::Bilinear || sampler.minify == Filter::Bilinear;
        let mut texels =
            Self { width, height, sampler, paired, words: Vec::new(), levels: Default::default() };
        let smaller = |image: &Image| if sampler.mipmaps { image.halved() } else { None };
        let mips: Vec<_> = std::iter::successors(Some(image), smaller)
            .map(|mip| (texels.append(&mip), mip.width, mip.height))
            .collect();
        texels.words.shrink_to_fit();
        let row_length = texels.row_length();
        for entry in 0..WIDEST {
            let (start, width, height) = mips[entry.saturating_sub(1).min(mips.len() - 1)];
            let levels = &mut texels.levels;
            levels.start[entry] = start;
            levels.size[entry] = width | height << 16;
            levels.strip_stride[entry] = height.div_ceil(STRIP) * row_length - 1;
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
        let start = (self.words.len() >> usize::from(self.paired)) as u32;
        // A strip's spare column, and the last row's partner, settle wrapping ahead of time.
        let wrapped = |axis: usize, at: u32, size: u32| match self.sampler.wrap[axis] {
            Wrap::Repeat => at % size,
            Wrap::Clamp | Wrap::Mirror => at.min(size - 1),
        };
        for left in (0..width).step_by(STRIP as usize) {
            for y in 0..height.next_multiple_of(STRIP) {
                for x in left..left + self.row_length() {
                    let x = wrapped(0, x, width);
                    let (upper, lower) = (image.at(x, y), image.at(x, wrapped(1, y + 1, height)));
                    let pair = |a: usize, b: usize| [upper[a], lower[a], upper[b], lower[b]];
                    match self.paired {
                        true => self.words.extend([pair(2, 0), pair(1, 3)].map(u32::from_le_bytes)),
                        false => {
                            self.words.push(u32::from_le_bytes([2, 1, 0, 3].map(|c| upper[c])))
                        }
                    }
                }
            }
        }
        start
    }

    /// How many texels one row of a strip holds.
    #[inline(always)]
    pub fn row_length(&self) -> u32 {
        STRIP + u32::from(self.paired)
    }
}

struct Image {
    width: u32,
    height: u32,
    texels: Vec<[u8; 4]>,
}

impl Image {
    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.texels[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize]
    }

    /// The next mip level: the rounded mean of each 2x2 block.
    fn halved(&self) -> Option<Self> {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let mean = |index: u32| {
            let (x, y) = (index % width * 2, index / width * 2);
            let block =
                [self.at(x, y), self.at(x + 1, y), self.at(x, y + 1), self.at(x + 1, y + 1)];
            [0, 1, 2, 3]
                .map(|c| ((block.iter().map(|t| u32::from(t[c])).sum::<u32>() + 2) / 4) as u8)
        };
        (self.texels.len() > 1).then(|| Self {
            width,
            height,
            texels: (0..width * height).map(mean).collect(),
        })
    }
}
