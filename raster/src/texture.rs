//! Images with their mipmaps, laid out for the way that they will be sampled.

use crate::Error;
use crate::error::check_size;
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
/// With its mipmaps it takes 5.3 bytes a texel, or twice that if it is filtered bilinearly.
#[derive(Clone)]
pub struct Texture(pub(crate) Arc<Texels>);

impl Texture {
    /// Copies `rgba`: rows from the top, four bytes a texel. Sides need not be powers of two.
    ///
    /// # Errors
    ///
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), or `rgba` has another length.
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

/// A pixel's footprint in texels is known to the nearest half octave, from 1 to past `MAX_SIDE`.
pub(crate) const FOOTPRINTS: usize = 32;

/// The width or height of a whole image, in the units of texture coordinates within the renderer.
pub(crate) const WHOLE: f32 = 65536.0;

/// How to address one mip level. Each pair holds the value across in its low half.
///
/// Coordinates are 16-bit fractions of the whole image. Multiplied by the size, the high half of
/// the product is the texel and the low half the place within it, whatever the size.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Level {
    /// Index of the first texel.
    pub start: u32,
    pub size: u32,
    /// 1 and the length of a row.
    pub strides: u32,
    /// `size` if this level is read bilinearly, and else zero, as are the next two.
    pub filtered_size: u32,
    /// Half a texel along the axes that repeat.
    pub wrapping_half_texel: u32,
    /// Half a texel along the other axes.
    pub stopping_half_texel: u32,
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
    /// Entry 0 is for magnifying; entry `n` for a footprint whose square is in `2^(n-1)..2^n`.
    pub levels: [Level; FOOTPRINTS],
}

impl Texels {
    fn new(image: Image, sampler: Sampler) -> Self {
        let (width, height) = (image.width, image.height);
        let paired = sampler.magnify == Filter::Bilinear || sampler.minify == Filter::Bilinear;
        let mut texels =
            Self { width, height, sampler, paired, words: Vec::new(), levels: Default::default() };
        let smaller = |image: &Image| if sampler.mipmaps { image.halved() } else { None };
        let mips: Vec<Level> =
            std::iter::successors(Some(image), smaller).map(|mip| texels.append(&mip)).collect();
        texels.words.shrink_to_fit();
        texels.levels = std::array::from_fn(|footprint| {
            let level = mips[(footprint / 2).min(mips.len() - 1)];
            match if footprint == 0 { sampler.magnify } else { sampler.minify } {
                Filter::Bilinear => level,
                Filter::Nearest => Level {
                    filtered_size: 0,
                    wrapping_half_texel: 0,
                    stopping_half_texel: 0,
                    ..level
                },
            }
        });
        texels
    }

    fn append(&mut self, image: &Image) -> Level {
        let Image { width, height, .. } = *image;
        let start = (self.words.len() >> usize::from(self.paired)) as u32;
        if self.paired {
            // One more column, and the last row's partner, settle wrapping ahead of time.
            let beyond = |axis: usize, size| match self.sampler.wrap[axis] {
                Wrap::Repeat => 0,
                Wrap::Clamp | Wrap::Mirror => size - 1,
            };
            for (y, below) in (0..height).zip((1..height).chain([beyond(1, height)])) {
                for x in (0..width).chain([beyond(0, width)]) {
                    let (upper, lower) = (image.at(x, y), image.at(x, below));
                    let word = |a: usize, b: usize| [upper[a], lower[a], upper[b], lower[b]];
                    self.words.extend([word(2, 0), word(1, 3)].map(u32::from_le_bytes));
                }
            }
        } else {
            let word = |&[r, g, b, a]: &[u8; 4]| u32::from_le_bytes([b, g, r, a]);
            self.words.extend(image.texels.iter().map(word));
        }
        let half = |size: u32| (0x8000 + size / 2) / size;
        let half_texel = half(width) | half(height) << 16;
        let [across, down] = self.sampler.wrap.map(|wrap| u32::from(wrap == Wrap::Repeat) * 0xffff);
        let repeating = across | down << 16;
        Level {
            start,
            size: width | height << 16,
            strides: 1 | (width + u32::from(self.paired)) << 16,
            filtered_size: width | height << 16,
            wrapping_half_texel: half_texel & repeating,
            stopping_half_texel: half_texel & !repeating,
        }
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
