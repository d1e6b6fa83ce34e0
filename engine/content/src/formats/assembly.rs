//! Makes a [`Model`] of a [`RawMesh`].

use super::LoadOptions;
use super::limits::{Budget, MAX_INSTANCES};
use super::raw::{Corner, Face, RawCamera, RawMaterial, RawMesh, depth_first};
use super::raw_materials::describe;
use super::shading::{BATCH_TRIANGLES, Batch, MaterialSpec, Shading, mesh_memory};
use super::smoothing::fill_in_normals;
use super::sources::ModelFiles;
use super::textures::Textures;
use crate::model::{Model, ModelCamera, Part, Surface};
use anyhow::{Result, ensure};
use glam::{Mat4, Vec3};
use raster::Vertex;
use sim::Bounds;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

/// A camera's near plane, as a share of the distance to its target.
const NEAR_SHARE: f32 = 0.01;

/// Every part keeps the model's axes, so that the game turns it the right way.
pub fn assemble(raw: RawMesh, files: &ModelFiles, options: &LoadOptions) -> Result<Model> {
    let RawMesh { parts: mut raw_parts, materials, camera, left_out } = raw;
    let triangles: usize = raw_parts.iter().map(|part| part.faces.len()).sum();
    let has_points = left_out.contains("points") || left_out.contains("lines");
    ensure!(triangles > 0 || !has_points, "it has no faces, and points and lines are not drawn");
    ensure!(triangles > 0, "it has no faces");
    left_out.iter().for_each(|feature| files.leave_out(feature));

    let mut instances = Budget::new(MAX_INSTANCES, "parts and surfaces");
    let (mut textures, mut specs) = (Textures::new(), BTreeMap::new());
    for part in &mut raw_parts {
        part.faces.shrink_to_fit();
        part.faces.sort_by_key(|face| face.material);
        instances.spend(1)?;
        for faces in part.faces.chunk_by(|a, b| a.material == b.material) {
            instances.spend(1)?;
            let (index, plain) = (faces[0].material, RawMaterial::default());
            if let Entry::Vacant(entry) = specs.entry(index) {
                let material = index.map_or(&plain, |index| &materials[index]);
                let spec = entry.insert(describe(material, &mut textures, files, options.unlit)?);
                spec.request_textures(&mut textures);
            }
        }
    }
    let face_memory = (triangles * size_of::<Face>()) as u64;
    // Emission takes a second mesh.
    textures.make(face_memory, 2 * mesh_memory(triangles, instances.spent()), files, options)?;

    let mut parts: Vec<Part> = Vec::new();
    let mut part_index = vec![0; raw_parts.len()];
    for index in depth_first(&Vec::from_iter(raw_parts.iter().map(|part| part.parent)))? {
        let mut raw = std::mem::take(&mut raw_parts[index]);
        let parent = raw.parent.map(|parent| part_index[parent]);
        let origin = parent.map_or(Vec3::ZERO, |parent| parts[parent].pivot());
        let pivot = raw.pivot.unwrap_or(origin);

        fill_in_normals(&mut raw.faces);
        let mut surfaces: Vec<Surface> = Vec::new();
        for faces in raw.faces.chunk_by(|a, b| a.material == b.material) {
            let mut spec = specs[&faces[0].material].clone();
            if raw.is_lamp {
                spec.make_lamp();
            }
            let shading = Shading::new(&spec, &textures, !options.unlit);
            for faces in faces.chunks(BATCH_TRIANGLES) {
                shading.add_surfaces(batch(faces, &spec, pivot), &mut surfaces)?;
            }
        }
        let corners = raw.faces.iter().flat_map(|face| face.corners);
        part_index[index] = parts.len();
        parts.push(Part {
            name: raw.name,
            parent,
            local: Mat4::from_translation(pivot - origin),
            rest: Mat4::from_translation(pivot),
            surfaces: surfaces.into(),
            bounds: Bounds::around(corners.map(|corner| corner.position - pivot)),
        });
    }
    Ok(Model::new(parts, camera.map(model_camera)))
}

/// Corners that are alike share a vertex.
fn batch(faces: &[Face], spec: &MaterialSpec, pivot: Vec3) -> Batch {
    let mut batch = Batch::default();
    let mut known = HashMap::new();
    for Corner { position, normal, uv, colour } in faces.iter().flat_map(|face| face.corners) {
        let bits = [position, normal, uv.extend(0.0)].map(|it| it.to_array().map(f32::to_bits));
        let index = *known.entry((bits, colour)).or_insert_with(|| {
            let own = colour.map(|rgb| Vec3::from(rgb.map(f32::from)) / 255.0);
            let colour = own.map_or(spec.colour, |own| own.extend(spec.colour.w));
            let vertex = Vertex::new(position - pivot, spec.uv.apply(uv));
            let emission_uv = spec.emission_uv().map(|mapping| mapping.apply(uv));
            batch.push(vertex.with_normal(normal).with_color(colour), emission_uv)
        });
        batch.indices.push(index);
    }
    batch
}

fn model_camera(RawCamera { position, target, roll, fov_y }: RawCamera) -> ModelCamera {
    let back = (position - target).normalize();
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    let axes = glam::Mat3::from_cols(right, back.cross(right), back);
    let world_to_view = Mat4::from_rotation_z(-roll)
        * Mat4::from_mat3(axes.transpose())
        * Mat4::from_translation(-position);
    let near = NEAR_SHARE * position.distance(target);
    ModelCamera { world_to_view, fov_y, near, far: f32::INFINITY }
}
