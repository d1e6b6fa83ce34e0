//! Triangles that are prepared once and drawn many times.

use crate::error::Error;
use crate::geometry::Geometry;
use crate::vertex::Vertex;
use std::sync::Arc;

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
        self.0.count
    }
}
