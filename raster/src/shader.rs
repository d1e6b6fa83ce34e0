//! A caller's own colour function.

use glam::{UVec2, Vec2, Vec3, Vec4};
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// What a [`Shader`] is told of one pixel of a surface.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pixel {
    /// Its column and row in the target. In a reduced view or a shadow map, they are that picture's own.
    pub coordinates: UVec2,
    /// The point that it shows, in world space or an overlay's own.
    pub position: Vec3,
    /// That of its triangle, on the side that is seen.
    pub normal: Vec3,
    /// Its texture coordinates.
    pub uv: Vec2,
    /// Red, green, blue and alpha of the filtered texture, from 0 to 1. White if there is none.
    pub texel: Vec4,
}

/// A function whose result, from 0 to 1, takes the place of a pixel's texel. That is then coloured,
/// lit, fogged, alpha-tested and blended as usual. Clones are cheap, share it, and compare equal.
///
/// It is called from any thread, in no set order, and once for each pixel that is shaded.
#[derive(Clone)]
pub struct Shader(pub(crate) Arc<dyn Fn(&Pixel) -> Vec4 + Send + Sync + RefUnwindSafe>);

impl Shader {
    /// Wraps the function.
    pub fn new(color: impl Fn(&Pixel) -> Vec4 + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(color))
    }
}

impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Shader")
    }
}
