//! A map as a model on a table.

use crate::rules::field::Map;
use crate::rules::{Field, Side};
use crate::view::Structures;
use anyhow::Result;
use content::Assets;
use glam::{Mat4, Vec3, vec3};
use level::terrain::smoothstep;
use raster::{Lighting, Material, Mesh, View};
use render::SEAT_COLOURS;
use render::mesh::{colored, quads};
use sim::angle;
use std::f32::consts::TAU;

/// The valley that stands for all of them.
const SEED: u64 = 1;
const RINGS: u8 = 22;
const SPOKES: u8 = 64;
const WATER: Vec3 = vec3(0.13, 0.33, 0.55);
const SAND: Vec3 = vec3(0.7, 0.63, 0.42);
const GRASS: Vec3 = vec3(0.3, 0.46, 0.18);
const ROCK: Vec3 = vec3(0.45, 0.42, 0.38);
/// In metres: how far the coarse ground is lowered, to stay under what stands on it.
const SINKING: f32 = 1.5;
/// Of the mark over a base, in metres.
const MARK_SIZE: Vec3 = vec3(7.0, 42.0, 7.0);

pub struct Diorama {
    pub map: &'static Map,
    radius: f32,
    ground: Mesh,
    bases: Mesh,
    structures: Structures,
}

impl Diorama {
    pub fn new(assets: &Assets, map: &'static Map) -> Result<Self> {
        let field = Field::new(map, SEED);
        let structures = Structures::load(assets, &field)?;
        Ok(Self {
            map,
            radius: field.radius,
            ground: ground(&field),
            bases: bases(&field),
            structures,
        })
    }

    /// With a radius of one, and turned by `yaw`.
    pub fn draw(&self, view: &mut View, yaw: f32, shows_bases: bool) {
        let transform =
            Mat4::from_rotation_y(yaw) * Mat4::from_scale(Vec3::splat(1.0 / self.radius));
        view.mesh(&self.ground, &Material::default().with_lighting(Lighting::Vertex), transform);
        self.structures.draw_whole(view, transform);
        if shows_bases {
            view.mesh(&self.bases, &Material::default(), transform);
        }
    }
}

fn ground(field: &Field) -> Mesh {
    let terrain = &field.terrain;
    let vertex = |(ring, spoke): (u8, u8)| {
        let outward = angle::heading(TAU * f32::from(spoke % SPOKES) / f32::from(SPOKES));
        let place = outward * (field.radius * f32::from(ring) / f32::from(RINGS));
        let (height, normal) = (terrain.height(place), terrain.normal(place));
        let land = SAND.lerp(GRASS, smoothstep(0.3, 1.5, height));
        let land = land.lerp(ROCK, smoothstep(0.9, 0.75, normal.y));
        let color = WATER.lerp(land, smoothstep(-0.5, 0.2, height));
        colored(place.with_y(terrain.surface(place) - SINKING), color.extend(1.0))
            .with_normal(normal)
    };
    let cells = (0..RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke)));
    let corners = cells.flat_map(|(r, s)| [(r, s), (r + 1, s), (r + 1, s + 1), (r, s + 1)]);
    quads(&Vec::from_iter(corners.map(vertex)))
}

/// A spike that points down at each.
fn bases(field: &Field) -> Mesh {
    let faces = Side::ALL.into_iter().flat_map(|side| (0..4_u8).map(move |face| (side, face)));
    quads(&Vec::from_iter(faces.flat_map(|(side, face)| {
        let base = field.bases[side as usize];
        let rim = |n: u8| base + angle::heading(TAU * f32::from(n) / 4.0).with_y(1.0) * MARK_SIZE;
        let top = base + Vec3::Y * (1.25 * MARK_SIZE.y);
        let color = SEAT_COLOURS[side.team().colour].extend(1.0);
        [rim(face), base, rim(face + 1), top].map(|at| colored(at, color))
    })))
}
