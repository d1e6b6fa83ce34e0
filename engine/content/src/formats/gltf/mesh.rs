//! Makes the surfaces of a mesh.

use super::accessor::{Accessor, Accessors};
use super::schema::{self, Int, Primitive, Shape};
use super::topology::Topology;
use super::vertices::{Pose, Vertices};
use crate::formats::origin::Extent;
use crate::formats::shading::{BATCH_TRIANGLES, Batch, MaterialSpec, Shading};
use crate::formats::sources::ModelFiles;
use crate::model::Surface;
use anyhow::{Result, ensure};
use glam::DVec3;
use sim::Bounds;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// So many of a primitive's triangles tell well enough where it is, and how large.
const SAMPLES: usize = 4;

/// A mesh in one pose, which any number of parts may share.
#[derive(Clone)]
pub struct PosedMesh {
    pub surfaces: Arc<[Surface]>,
    pub bounds: Bounds,
    /// The point of the node's space that its vertices are measured from.
    pub pivot: DVec3,
}

pub struct MeshReader<'a> {
    pub accessors: Accessors<'a>,
    /// By their index, with None for the default one.
    pub materials: &'a BTreeMap<Option<Int>, (MaterialSpec, Shading)>,
    pub files: &'a ModelFiles<'a>,
    pub converts_to_srgb: bool,
}

struct Triangles<'a> {
    topology: Topology,
    indices: Option<Accessor<'a>>,
    vertices: Vertices<'a>,
    shading: &'a Shading,
}

impl Default for PosedMesh {
    fn default() -> Self {
        Self { surfaces: Arc::default(), bounds: Bounds::around([]), pivot: DVec3::ZERO }
    }
}

impl<'a> MeshReader<'a> {
    pub fn read(&mut self, mesh: &schema::Mesh, pose: Pose) -> Result<PosedMesh> {
        // Each primitive is opened twice, since holding them all would take a kilobyte each.
        let (mut samples, budget) = (Vec::new(), self.accessors.deformations.clone());
        for primitive in &mesh.primitives {
            if let Some(triangles) = self.open(primitive, pose)? {
                triangles.sample(&mut samples)?;
            }
        }
        self.accessors.deformations = budget;
        let pivot = Extent::around(samples).origin();
        let (mut surfaces, mut extremes) = (Vec::new(), Vec::new());
        for primitive in &mesh.primitives {
            let Some(triangles) = self.open(primitive, pose)? else { continue };
            let count = triangles.topology.triangles();
            for first in (0..count).step_by(BATCH_TRIANGLES) {
                let batch = triangles.batch(first..count.min(first + BATCH_TRIANGLES), pivot)?;
                if batch.vertices.iter().any(|vertex| !vertex.position.is_finite()) {
                    self.files.leave_out("triangles whose corners are not finite");
                }
                let bounds = Bounds::around(batch.vertices.iter().map(|vertex| vertex.position));
                extremes.extend([bounds.min, bounds.max]);
                triangles.shading.add_surfaces(batch, &mut surfaces)?;
            }
        }
        Ok(PosedMesh { surfaces: surfaces.into(), bounds: Bounds::around(extremes), pivot })
    }

    /// None if it has no triangles.
    fn open<'p>(&mut self, primitive: &Primitive, pose: Pose<'p>) -> Result<Option<Triangles<'p>>>
    where
        'a: 'p,
    {
        let Self { ref mut accessors, materials, files, converts_to_srgb } = *self;
        let topology = Topology::of(primitive, accessors.buffers.document)?;
        if topology.triangles() == 0 {
            return Ok(None);
        }
        let (material, shading) = &materials[&primitive.material];
        let open = |indices| accessors.open(indices, "indices", &[Shape::Scalar], 0);
        let indices = primitive.indices.map(open).transpose()?;
        let vertices =
            Vertices::new(primitive, pose, material, converts_to_srgb, accessors, files)?;
        Ok(Some(Triangles { topology, indices, vertices, shading }))
    }
}

impl Triangles<'_> {
    fn vertices_of(&self, triangle: usize) -> Result<[usize; 3]> {
        let index = |corner| self.indices.as_ref().map_or(corner, |indices| indices.index(corner));
        let (indices, count) = (self.topology.corners_of(triangle).map(index), self.vertices.count);
        ensure!(indices.iter().all(|&it| it < count), "an index is past its {count} vertices");
        Ok(indices)
    }

    fn sample(&self, points: &mut Vec<DVec3>) -> Result<()> {
        let count = self.topology.triangles();
        for triangle in (0..count).step_by(count.div_ceil(SAMPLES)) {
            for index in self.vertices_of(triangle)? {
                points.push(self.vertices.position(index)?);
            }
        }
        Ok(())
    }

    fn batch(&self, triangles: Range<usize>, pivot: DVec3) -> Result<Batch> {
        let mut batch = Batch::default();
        batch.is_flat = !self.vertices.has_normals();
        // A direct-mapped cache of each vertex's copy in the batch. A clash costs only a second copy.
        let slots = self.vertices.count.min(3 * triangles.len()).next_power_of_two();
        let mut copies = vec![(usize::MAX, 0); slots];
        for triangle in triangles {
            for index in self.vertices_of(triangle)? {
                let copy = &mut copies[index & (slots - 1)];
                if copy.0 != index {
                    let (vertex, emission_uv) = self.vertices.get(index, pivot)?;
                    *copy = (index, batch.push(vertex, emission_uv));
                }
                batch.indices.push(copy.1);
            }
        }
        Ok(batch)
    }
}
