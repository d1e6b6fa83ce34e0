//! Images, and how they are read.

use crate::Error;
use crate::error::check_size;
use crate::texels::{Image, Texels};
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
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), or `rgba` has another length.
    pub fn new(width: u32, height: u32, rgba: &[u8], sampler: Sampler) -> Result<Self, Error> {
        check_size(width, height)?;
        let needed = 4 * width as usize * height as usize;
        if rgba.len() != needed {
            return Err(Error::Length { needed, found: rgba.len() });
        }
        let word = |&rgba: &[u8; 4]| u32::from_be_bytes(rgba).rotate_right(8);
        let image = Image { width, height, texels: rgba.as_chunks().0.iter().map(word).collect() };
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
