//! Triangles that are prepared once and drawn many times.

use crate::Error;
use crate::geometry::Geometry;
use glam::{Vec2, Vec3, Vec4};
use std::sync::Arc;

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
}

impl Vertex {
    /// A white vertex that faces up.
    pub const fn new(position: Vec3, uv: Vec2) -> Self {
        Self { position, normal: Vec3::Y, uv, color: Vec4::ONE }
    }

    /// This vertex with another [`normal`](Self::normal).
    pub const fn with_normal(self, normal: Vec3) -> Self {
        Self { normal, ..self }
    }

    /// This vertex with another [`color`](Self::color).
    pub const fn with_color(self, color: Vec4) -> Self {
        Self { color, ..self }
    }
}

/// An unchanging list of triangles. Clones are cheap, and share it.
#[derive(Clone, Debug)]
pub struct Mesh(pub(crate) Arc<Geometry>);

impl Mesh {
    /// Makes a triangle of every three `indices`.
    ///
    /// # Errors
    ///
    /// If an index names no vertex, or the indices do not come in threes.
    pub fn new(vertices: &[Vertex], indices: &[u32]) -> Result<Self, Error> {
        let (triangles, rest) = indices.as_chunks();
        if !rest.is_empty() {
            return Err(Error::Length { needed: 3 * triangles.len() + 3, found: indices.len() });
        }
        if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(Error::Index(index));
        }
        Ok(Self(Arc::new(Geometry::indexed(vertices, triangles))))
    }

    /// How many triangles it has.
    pub fn triangles(&self) -> usize {
        self.0.patches.iter().map(|patch| patch.triangles).sum()
    }
}
