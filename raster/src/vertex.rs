//! A vertex, as a caller gives it.

use glam::{Vec2, Vec3, Vec4};

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// Which way the surface faces, for [`Lighting::Vertex`](crate::Lighting::Vertex).
    pub normal: Vec3,
    /// Its place in the texture.
    pub uv: Vec2,
    /// Red, green and blue from 0 to 3.9, and alpha from 0 to 1.
    pub color: Vec4,
    /// Its place in the material's [`Lightmap`](crate::Lightmap).
    pub lightmap_uv: Vec2,
}

impl Vertex {
    /// A white vertex that faces up.
    pub const fn new(position: Vec3, uv: Vec2) -> Self {
        Self { position, normal: Vec3::Y, uv, color: Vec4::ONE, lightmap_uv: Vec2::ZERO }
    }

    /// This vertex with another [`normal`](Self::normal).
    pub const fn with_normal(self, normal: Vec3) -> Self {
        Self { normal, ..self }
    }

    /// This vertex with another [`color`](Self::color).
    pub const fn with_color(self, color: Vec4) -> Self {
        Self { color, ..self }
    }

    /// This vertex with another [`lightmap_uv`](Self::lightmap_uv).
    pub const fn with_lightmap_uv(self, lightmap_uv: Vec2) -> Self {
        Self { lightmap_uv, ..self }
    }
}
