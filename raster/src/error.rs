//! Why a renderer, target, texture, lightmap or mesh could not be made. Drawing itself never fails.

use crate::simd::Backend;

/// The greatest width or height of a target, a texture or a lightmap.
pub const MAX_SIDE: u32 = 8192;

/// An argument that was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The width and height of a picture, one of which is 0 or above [`MAX_SIDE`].
    #[error("a picture of {0}x{1} is not possible: each side must be 1 to {MAX_SIDE}")]
    Size(u32, u32),
    /// A buffer does not fit the size given with it.
    #[error("the buffer has {found} elements where {needed} are needed")]
    Length {
        /// The length that the size calls for.
        needed: usize,
        /// The buffer's length.
        found: usize,
    },
    /// An index that names no vertex.
    #[error("index {0} names a vertex that the mesh does not have")]
    Index(u32),
    /// A back end that this processor cannot run.
    #[error("this processor has no {0}")]
    Backend(Backend),
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    let fits = |side| (1..=MAX_SIDE).contains(&side);
    if fits(width) && fits(height) { Ok(()) } else { Err(Error::Size(width, height)) }
}

pub(crate) fn check_length<T>(buffer: &[T], needed: usize) -> Result<(), Error> {
    if buffer.len() == needed { Ok(()) } else { Err(Error::Length { needed, found: buffer.len() }) }
}
