//! Images, and how they are read.

use crate::error::{Error, check_length, check_size};
use crate::mip_chain::{Image, MipChain};
use crate::sampler::Sampler;
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock};

/// An image and its [`Sampler`]. Clones are cheap, share it, and compare equal.
///
/// With its mipmaps it takes 5.3 bytes a texel, or 12 if it is filtered bilinearly.
#[derive(Clone)]
pub struct Texture(Arc<Shared>);

struct Shared {
    size: (u32, u32),
    sampler: Sampler,
    image: RwLock<Arc<MipChain>>,
}

impl Texture {
    /// Copies `rgba`: rows from the top, four bytes a texel. Sides need not be powers of two.
    ///
    /// # Errors
    ///
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), or `rgba` has another length.
    pub fn new(width: u32, height: u32, rgba: &[u8], sampler: Sampler) -> Result<Self, Error> {
        check_size(width, height)?;
        let size = (width, height);
        let image = RwLock::new(Arc::new(MipChain::new(image(size, rgba)?, sampler)));
        Ok(Self(Arc::new(Shared { size, sampler, image })))
    }

    /// Gives it and all its clones new texels. Call it between frames: one that already uses the
    /// texture may show the old texels or the new.
    ///
    /// # Errors
    ///
    /// If `rgba` is not of its size.
    pub fn update(&self, rgba: &[u8]) -> Result<(), Error> {
        image(self.size(), rgba).map(|image| self.replace(image))
    }

    /// Width and height in texels.
    pub fn size(&self) -> (u32, u32) {
        self.0.size
    }

    pub(crate) fn replace(&self, image: Image) {
        let image = Arc::new(MipChain::new(image, self.0.sampler));
        *self.0.image.write().unwrap_or_else(PoisonError::into_inner) = image;
    }

    pub(crate) fn image(&self) -> Arc<MipChain> {
        self.0.image.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

fn image((width, height): (u32, u32), rgba: &[u8]) -> Result<Image, Error> {
    check_length(rgba, 4 * width as usize * height as usize)?;
    let word = |&rgba: &[u8; 4]| u32::from_be_bytes(rgba).rotate_right(8);
    Ok(Image { width, height, texels: rgba.as_chunks().0.iter().map(word).collect() })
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
