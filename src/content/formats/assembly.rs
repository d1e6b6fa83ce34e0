//! Makes a [`Model`] of a [`Sketch`].

use super::super::model::{Bounds, Model, ModelCamera, Part, Surface};
use super::limits::{Allowance, MAX_INSTANCES};
use super::paints::{Coat, Painter};
use super::sketch::{Corner, Face, Paint, Sketch, Viewpoint, depth_first};
use super::smoothing::fill_in_normals;
use anyhow::{Result, ensure};
use glam::{Mat4, Vec3};
use raster::{Lighting, Mesh, Vertex};
use std::collections::HashMap;

/// A camera's nearest sight, as a share of the distance to its target.
const NEAR_SHARE: f32 = 0.01;

/// Every part keeps the model's axes, so that the game turns it the right way.
pub fn assemble(sketch: Sketch, mut painter: Painter) -> Result<Model> {
    let Sketch { mut pieces, paints, camera } = sketch;
    ensure!(pieces.iter().any(|piece| !piece.faces.is_empty()), "it has no faces");
    let mut instances = Allowance::new(MAX_INSTANCES, "parts and surfaces");
    let mut coats: HashMap<Option<usize>, Coat> = HashMap::new();
    let mut parts: Vec<Part> = Vec::new();
    let mut part_of_piece = vec![0; pieces.len()];
    for index in depth_first(&Vec::from_iter(pieces.iter().map(|piece| piece.parent)))? {
        let mut piece = std::mem::take(&mut pieces[index]);
        let parent = piece.parent.map(|parent| part_of_piece[parent]);
        let origin = parent.map_or(Vec3::ZERO, |parent| parts[parent].pivot());
        let pivot = piece.pivot.unwrap_or(origin);

        fill_in_normals(&mut piece.faces);
        piece.faces.sort_by_key(|face| face.paint);
        let mut surfaces = Vec::new();
        for faces in piece.faces.chunk_by(|a, b| a.paint == b.paint) {
            let paint = faces[0].paint;
            let coat = match coats.get(&paint) {
                Some(coat) => coat.clone(),
                None => painter.coat(paint.map_or(&Paint::default(), |paint| &paints[paint]))?,
            };
            let mut surface = surface(faces, &coat, pivot)?;
            if piece.is_lamp {
                surface.material.lighting = Lighting::Unlit;
            }
            surfaces.push(surface);
            coats.insert(paint, coat);
        }
        instances.spend(1 + surfaces.len())?;
        let corners = piece.faces.iter().flat_map(|face| face.corners);
        part_of_piece[index] = parts.len();
        parts.push(Part {
            name: piece.name,
            parent,
            local: Mat4::from_translation(pivot - origin),
            rest: Mat4::from_translation(pivot),
            surfaces: surfaces.into(),
            bounds: Bounds::around(corners.map(|corner| corner.position - pivot)),
        });
    }
    Ok(Model::new(parts, camera.map(lens)))
}

fn surface(faces: &[Face], coat: &Coat, pivot: Vec3) -> Result<Surface> {
    let mut vertices = Vec::new();
    let mut known = HashMap::new();
    let index = |Corner { position, normal, uv, colour }| {
        let bits = [position, normal, uv.extend(0.0)].map(|it| it.to_array().map(f32::to_bits));
        *known.entry((bits, colour)).or_insert_with(|| {
            let own = colour.map(|rgb| Vec3::from(rgb.map(f32::from)) / 255.0);
            let colour = own.map_or(coat.colour, |own| own.extend(coat.colour.w));
            let vertex = Vertex::new(position - pivot, coat.uv(uv));
            vertices.push(vertex.with_normal(normal).with_color(colour));
            vertices.len() as u32 - 1
        })
    };
    let indices: Vec<u32> = faces.iter().flat_map(|face| face.corners).map(index).collect();
    Ok(Surface { mesh: Mesh::new(&vertices, &indices)?, material: coat.material.clone() })
}

fn lens(Viewpoint { position, target, roll, fov_y }: Viewpoint) -> ModelCamera {
    let back = (position - target).normalize();
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    let axes = glam::Mat3::from_cols(right, back.cross(right), back);
    let world_to_view = Mat4::from_rotation_z(-roll)
        * Mat4::from_mat3(axes.transpose())
        * Mat4::from_translation(-position);
    let near = NEAR_SHARE * position.distance(target);
    ModelCamera { world_to_view, fov_y, near, far: f32::INFINITY }
}
