//! Images, and how they are read.

use crate::error::{Error, check_size};
use crate::mip_chain::{Image, MipChain};
use crate::sampler::Sampler;
use std::fmt;
use std::sync::Arc;

/// An unchanging image and its [`Sampler`]. Clones are cheap, share it, and compare equal.
///
/// With its mipmaps it takes 5.3 bytes a texel, or 12 if it is filtered bilinearly.
#[derive(Clone)]
pub struct Texture(pub(crate) Arc<MipChain>);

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
        Ok(Self(Arc::new(MipChain::new(image, sampler))))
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
