//! Loads a [`Model`] from glTF or GLB.
//!
//! Colour is `baseColorFactor` x `baseColorTexture` x `COLOR_0`, on the stored values. Points,
//! lines, skins, morph targets and animation are left out.

mod material;
mod mesh;
mod source;
#[cfg(test)]
mod tests;

use super::super::model::{Bounds, Model, ModelCamera, Part, Surface};
use super::Finish;
use super::files::Neighbours;
use super::limits::{Allowance, MAX_INSTANCES, MAX_NESTING, MAX_TRIANGLES, shortened};
use anyhow::{Context, Result, ensure};
use glam::Mat4;
use gltf::camera::Projection;
use material::Materials;
use source::Source;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Scenes {
    Default,
    All,
}

/// Gives at least one model.
pub fn read(
    bytes: &[u8],
    wanted: Scenes,
    neighbours: &Neighbours,
    finish: &Finish,
) -> Result<Vec<Model>> {
    let source = Source::new(bytes, neighbours)?;
    let document = &source.document;
    let first = document.scenes().next().context("it has no scene")?;
    let mut loader = Loader::new(&source, finish);
    match wanted {
        Scenes::Default => Ok(vec![loader.model(&document.default_scene().unwrap_or(first))?]),
        Scenes::All => document.scenes().map(|scene| loader.model(&scene)).collect(),
    }
}

/// A mesh of the file, which any number of parts may share.
#[derive(Clone)]
struct Shape {
    surfaces: Arc<[Surface]>,
    bounds: Bounds,
}

struct Loader<'a> {
    source: &'a Source<'a>,
    materials: Materials<'a>,
    shapes: Vec<Option<Shape>>,
    instances: Allowance,
    triangles: Allowance,
    elements: Allowance,
}

impl<'a> Loader<'a> {
    fn new(source: &'a Source<'a>, finish: &'a Finish<'a>) -> Self {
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
        let name = shortened(node.name().unwrap_or_default());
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
