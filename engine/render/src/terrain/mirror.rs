//! Reflection in the water's surface.

use content::Bounds;
use glam::{Mat4, Vec4};

pub const MIRROR: Mat4 = Mat4::from_cols(Vec4::X, Vec4::NEG_Y, Vec4::Z, Vec4::W);

pub fn mirrored(Bounds { min, max }: Bounds) -> Bounds {
    Bounds { min: min.with_y(-max.y), max: max.with_y(-min.y) }
}
