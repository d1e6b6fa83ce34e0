//! Triangles that are prepared once and drawn many times.

use crate::error::Error;
use crate::geometry::Geometry;
use crate::vertex::Vertex;
use std::sync::Arc;

/// A list of triangles. Clones are cheap, and share it.
#[derive(Clone, Debug)]
pub struct Mesh(pub(crate) Arc<Geometry>);

impl Mesh {
    /// Makes a triangle of every three `indices`.
    ///
    /// # Errors
    ///
    /// If an index names no vertex, or the indices do not come in threes.
    pub fn new(vertices: &[Vertex], indices: &[u32]) -> Result<Self, Error> {
        Ok(Self(Arc::new(Geometry::indexed(vertices, triangles(vertices, indices)?, None))))
    }

    /// Replaces its triangles. Its clones, and frames that hold it, keep the old ones.
    ///
    /// With as many triangles as before it is quicker than [`new`](Self::new), since it keeps their
    /// clusters. That suits an animation, in which neighbours stay together.
    ///
    /// # Errors
    ///
    /// As for `new`. It then stays as it was.
    pub fn update(&mut self, vertices: &[Vertex], indices: &[u32]) -> Result<(), Error> {
        let triangles = triangles(vertices, indices)?;
        let clustered_like = Some(&*self.0).filter(|old| old.count == triangles.len());
        self.0 = Arc::new(Geometry::indexed(vertices, triangles, clustered_like));
        Ok(())
    }

    /// How many triangles it has.
    pub fn triangles(&self) -> usize {
        self.0.count
    }
}

fn triangles<'a>(vertices: &[Vertex], indices: &'a [u32]) -> Result<&'a [[u32; 3]], Error> {
    let (triangles, rest) = indices.as_chunks();
    if !rest.is_empty() {
        return Err(Error::Length { needed: 3 * triangles.len() + 3, found: indices.len() });
    }
    match indices.iter().find(|&&index| index as usize >= vertices.len()) {
        Some(&index) => Err(Error::Index(index)),
        None => Ok(triangles),
    }
}
