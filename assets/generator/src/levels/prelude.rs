//! What every surface is painted with.

pub use super::canvas::{Texel, coverage};
pub use super::materials::*;
pub use crate::lettering::text;
pub use crate::math::*;
pub use crate::noise::{Cell, TexelPos, random};
pub use glam::{Vec2, Vec3, ivec2, vec2};
