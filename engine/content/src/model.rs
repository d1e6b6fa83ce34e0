//! A model: a hierarchy of named parts, ready to draw.

use glam::{Mat4, Vec3};
use raster::{Lighting, Material, Mesh};
use sim::Bounds;
use std::sync::Arc;

/// Clones share meshes and textures.
#[derive(Clone, Debug)]
pub struct Model {
    /// Depth first in the file's order, then any added to a replacement. Parents precede children.
    pub parts: Vec<Part>,
    /// Encloses every part at rest.
    pub bounds: Bounds,
    pub camera: Option<ModelCamera>,
}

/// A rigid piece of a model. One with no surfaces marks a place, such as a muzzle.
#[derive(Clone, Debug)]
pub struct Part {
    pub name: String,
    pub parent: Option<usize>,
    /// From its own space, whose origin is its pivot, to its parent's.
    pub local: Mat4,
    /// From its own space to the model's, with no joint turned.
    pub rest: Mat4,
    pub surfaces: Arc<[Surface]>,
    /// Encloses its surfaces, in its own space.
    pub bounds: Bounds,
}

#[derive(Clone, Debug)]
pub struct Surface {
    pub mesh: Mesh,
    pub material: Material,
    /// Whether it draws another surface's triangles again, as emission does.
    pub is_extra_pass: bool,
}

/// The viewpoint that a model's file asks for.
#[derive(Clone, Copy, Debug)]
pub struct ModelCamera {
    pub world_to_view: Mat4,
    pub fov_y: f32,
    pub near: f32,
    pub far: f32,
}

impl Model {
    pub fn new(parts: Vec<Part>, camera: Option<ModelCamera>) -> Self {
        let solid = parts.iter().filter(|part| !part.surfaces.is_empty());
        Self { bounds: Bounds::around(solid.flat_map(Part::corners)), parts, camera }
    }

    /// The index of the first part with this name.
    pub fn part(&self, name: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.name == name)
    }

    /// The parts that have something to draw, each with its index.
    pub fn solid_parts(&self) -> impl Iterator<Item = (usize, &Part)> {
        self.parts.iter().enumerate().filter(|(_, part)| !part.surfaces.is_empty())
    }

    /// A part's parent, then that one's, and so on.
    pub fn ancestors(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parts[part].parent, |&index| self.parts[index].parent)
    }

    /// Whether a part is `root`, or hangs from it.
    pub fn is_within(&self, part: usize, root: usize) -> bool {
        part == root || self.ancestors(part).any(|it| it == root)
    }

    /// Counts every instance.
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(Part::triangles).sum()
    }

    /// From a part's space to the model's. Each of `joints` names a part, and moves it and its
    /// children about its pivot.
    pub fn pose(&self, part: usize, joints: &[(usize, Mat4)]) -> Mat4 {
        let lineage = std::iter::successors(Some(part), |&index| self.parts[index].parent);
        lineage.fold(Mat4::IDENTITY, |below, index| {
            let joint = joints.iter().find(|(jointed, _)| *jointed == index);
            self.parts[index].local * joint.map_or(below, |(_, turn)| *turn * below)
        })
    }
}

impl Part {
    /// The point that it turns about, in the model's space at rest.
    pub fn pivot(&self) -> Vec3 {
        self.rest.w_axis.truncate()
    }

    pub fn label(&self) -> &str {
        if self.name.is_empty() { "(unnamed)" } else { &self.name }
    }

    pub fn triangles(&self) -> usize {
        let counted = self.surfaces.iter().filter(|surface| !surface.is_extra_pass);
        counted.map(|surface| surface.mesh.triangles()).sum()
    }

    /// The corners of its bounds, in the model's space at rest.
    pub fn corners(&self) -> [Vec3; 8] {
        self.bounds.corners().map(|corner| self.rest.transform_point3(corner))
    }
}

impl Surface {
    /// Its material with its bump map showing, if it has one. Light then falls on each triangle as
    /// on a flat one.
    pub fn embossed(&self) -> Option<Material> {
        let has_relief = self.material.emboss != 0.0 && self.material.lighting == Lighting::Vertex;
        has_relief.then(|| self.material.clone().with_lighting(Lighting::Surface))
    }
}
