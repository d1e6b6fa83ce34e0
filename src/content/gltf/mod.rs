//! Loads a [`Model`] from glTF or GLB.
//!
//! Colour is `baseColorFactor` x `baseColorTexture` x `COLOR_0`, on the stored values. Points,
//! lines, skins, morph targets and animation are left out.

mod material;
mod mesh;
mod source;
#[cfg(test)]
mod tests;

use super::model::{Bounds, Model, ModelCamera, Part, Surface};
use anyhow::{Context, Result, ensure};
use glam::Mat4;
use gltf::camera::Projection;
use image::RgbaImage;
use material::Materials;
use raster::{Sampler, Texture};
use source::Source;
use std::path::Path;
use std::sync::Arc;

const MAX_FILE_BYTES: usize = 512 << 20;
const MAX_NESTING: usize = 256;
/// Parts and their surfaces, counting every instance.
const MAX_INSTANCES: usize = 500_000;
/// Counting every instance. It also bounds the vertices, and the length of any accessor.
const MAX_TRIANGLES: usize = 10_000_000;
const MAX_TEXELS: usize = 1 << 27;

/// How a file's materials are to be made.
pub struct Finish<'a> {
    /// Whether every material ignores light, and not just those marked `KHR_materials_unlit`.
    pub unlit: bool,
    /// Makes the texture for an image and the sampler that the file asks for.
    pub texture: &'a dyn Fn(RgbaImage, Sampler) -> Result<Texture>,
}

impl Model {
    /// The default scene of a file, which may refer to others beside it.
    pub fn open(path: &Path, finish: &Finish) -> Result<Model> {
        let load = || {
            let bytes = source::read_file(path)?;
            let source = Source::new(&bytes, path.parent())?;
            let scene = source.document.default_scene().or(source.document.scenes().next());
            Loader::new(&source, finish).model(&scene.context("it has no scene")?)
        };
        load().with_context(|| format!("cannot load {}", path.display()))
    }

    /// One model for each scene of a file that refers to no others. There is at least one.
    pub fn scenes_from_bytes(bytes: &[u8], finish: &Finish) -> Result<Vec<Model>> {
        let source = Source::new(bytes, None)?;
        ensure!(source.document.scenes().len() > 0, "it has no scene");
        let mut loader = Loader::new(&source, finish);
        source.document.scenes().map(|scene| loader.model(&scene)).collect()
    }
}

/// How much more of something a file may hold.
struct Allowance {
    what: &'static str,
    limit: usize,
    spent: usize,
}

impl Allowance {
    fn new(limit: usize, what: &'static str) -> Self {
        Self { what, limit, spent: 0 }
    }

    fn spend(&mut self, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        ensure!(self.spent <= self.limit, "it has more than {} {}", self.limit, self.what);
        Ok(())
    }
}

/// A mesh of the file, which any number of parts may share.
#[derive(Clone)]
struct Shape {
    surfaces: Arc<[Surface]>,
    bounds: Bounds,
}

struct Loader<'a> {
    source: &'a Source,
    materials: Materials<'a>,
    shapes: Vec<Option<Shape>>,
    instances: Allowance,
    triangles: Allowance,
    elements: Allowance,
}

impl<'a> Loader<'a> {
    fn new(source: &'a Source, finish: &'a Finish<'a>) -> Self {
        Self {
            source,
            materials: Materials::new(source, finish),
            shapes: vec![None; source.document.meshes().len()],
            instances: Allowance::new(MAX_INSTANCES, "parts and surfaces"),
            triangles: Allowance::new(MAX_TRIANGLES, "triangles"),
            elements: Allowance::new(6 * MAX_TRIANGLES, "vertices and indices"),
        }
    }

    fn model(&mut self, scene: &gltf::Scene) -> Result<Model> {
        let mut parts = Vec::new();
        let mut cameras = Vec::new();
        for root in scene.nodes() {
            self.add_part(&root, None, &mut Vec::new(), &mut parts, &mut cameras)?;
        }
        let first_camera = cameras.into_iter().min_by_key(|(index, _)| *index);
        Ok(Model::new(parts, first_camera.map(|(_, camera)| camera)))
    }

    fn add_part(
        &mut self,
        node: &gltf::Node,
        parent: Option<usize>,
        ancestors: &mut Vec<usize>,
        parts: &mut Vec<Part>,
        cameras: &mut Vec<(usize, ModelCamera)>,
    ) -> Result<()> {
        ensure!(!ancestors.contains(&node.index()), "node {} is part of a cycle", node.index());
        ensure!(ancestors.len() < MAX_NESTING, "its nodes nest more than {MAX_NESTING} deep");
        let Shape { surfaces, bounds } = match node.mesh() {
            Some(mesh) => self.shape(&mesh).with_context(|| format!("mesh {}", mesh.index()))?,
            None => Shape { surfaces: Arc::default(), bounds: Bounds::around([]) },
        };
        self.instances.spend(1 + surfaces.len())?;
        self.triangles.spend(surfaces.iter().map(|surface| surface.mesh.triangles()).sum())?;

        let local = Mat4::from_cols_array_2d(&node.transform().matrix());
        let rest = parent.map_or(local, |parent| parts[parent].rest * local);
        if let Some(camera) = node.camera() {
            cameras.extend(perspective(&camera, rest)?.map(|lens| (camera.index(), lens)));
        }
        // Cut short, since every instance of a node holds a copy.
        let name = node.name().unwrap_or_default().chars().take(64).collect();
        let index = parts.len();
        parts.push(Part { name, parent, local, rest, surfaces, bounds });

        ancestors.push(node.index());
        for child in node.children() {
            self.add_part(&child, Some(index), ancestors, parts, cameras)?;
        }
        ancestors.pop();
        Ok(())
    }

    fn shape(&mut self, mesh: &gltf::Mesh) -> Result<Shape> {
        if let Some(shape) = &self.shapes[mesh.index()] {
            return Ok(shape.clone());
        }
        let (mut surfaces, mut extremes) = (Vec::new(), Vec::new());
        for primitive in mesh.primitives().filter(mesh::has_triangles) {
            let material = self.materials.get(&primitive.material())?;
            let (mesh, bounds) =
                mesh::read(&primitive, self.source, material.lighting, &mut self.elements)?;
            surfaces.push(Surface { mesh, material });
            extremes.extend([bounds.min, bounds.max]);
        }
        let shape = Shape { surfaces: surfaces.into(), bounds: Bounds::around(extremes) };
        Ok(self.shapes[mesh.index()].insert(shape).clone())
    }
}

fn perspective(camera: &gltf::Camera, placement: Mat4) -> Result<Option<ModelCamera>> {
    let Projection::Perspective(lens) = camera.projection() else { return Ok(None) };
    let (fov_y, near, far) = (lens.yfov(), lens.znear(), lens.zfar().unwrap_or(f32::INFINITY));
    let world_to_view = placement.inverse();
    let sees = fov_y > 0.0 && fov_y < std::f32::consts::PI && near > 0.0 && far > near;
    ensure!(sees && world_to_view.is_finite(), "camera {} can see nothing", camera.index());
    Ok(Some(ModelCamera { world_to_view, fov_y, near, far }))
}
