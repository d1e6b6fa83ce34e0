//! Scenes that each load one part of the rasterizer, four of which make the score's workload.
//!
//! They use nothing of the game's, so that no change to the game moves the score. Any change to
//! what they draw needs a new [`VERSION`](super::workload::VERSION).

mod props;

use anyhow::Result;
use glam::{Mat4, UVec2, Vec2, Vec3};
use raster::{
    Billboard, Blend, Camera, Fog, Frame, Light, Lighting, Material, Mesh, Sampler, View, Viewport,
};
use std::f32::consts::TAU;

const FOV_Y: f32 = 1.1;
const BLENDED_LAYERS: u32 = 8;
pub const RINGS_EACH_WAY: u32 = 10;
const HIDDEN_LAYERS: u32 = 9;
const POINT_LIGHTS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// A few large textured triangles that cover each pixel once.
    Fill,
    /// 102,400 small ones, lit at their vertices.
    Triangles,
    /// Blended layers that each cover the whole picture.
    Blend,
    /// Embossed walls in fog, under moving lights and a spotlight.
    Lights,
    /// [`Self::Triangles`] before a wall, which hides nine times as many.
    Hidden,
}

impl Load {
    pub const ALL: [Self; 5] =
        [Self::Fill, Self::Triangles, Self::Blend, Self::Lights, Self::Hidden];
    pub const SCORED: [Self; 4] = [Self::Fill, Self::Triangles, Self::Blend, Self::Lights];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Triangles => "triangles",
            Self::Blend => "blend",
            Self::Lights => "lights",
            Self::Hidden => "hidden",
        }
    }

    /// How many times each pixel is shaded.
    pub fn layers(self) -> u32 {
        if self == Self::Blend { BLENDED_LAYERS } else { 1 }
    }
}

pub struct Synthetic {
    load: Load,
    meshes: Vec<Mesh>,
    material: Material,
    rings_each_way: u32,
}

impl Synthetic {
    pub fn new(load: Load, sampler: Sampler) -> Result<Self> {
        let texture =
            if load == Load::Blend { props::cloud(sampler) } else { props::masonry(sampler) };
        let mut material = Material::textured(&texture?);
        let meshes = match load {
            Load::Fill => props::room(2)?,
            Load::Triangles => {
                material.lighting = Lighting::Vertex;
                vec![props::ring()?]
            }
            Load::Hidden => {
                material.lighting = Lighting::Vertex;
                [vec![props::ring()?], props::room(5)?].concat()
            }
            Load::Blend => {
                material.blend = Blend::Alpha;
                Vec::new()
            }
            Load::Lights => {
                (material.lighting, material.emboss) = (Lighting::Surface, 1.5);
                props::room(5)?
            }
        };
        Ok(Self { load, meshes, material, rings_each_way: RINGS_EACH_WAY })
    }

    /// With another number of rings, which stand back to take the same room.
    pub fn with_rings_each_way(self, rings_each_way: u32) -> Self {
        Self { rings_each_way, ..self }
    }

    /// Replaces what `frame` holds with the scene as it is after `seconds`.
    pub fn compose(&self, frame: &mut Frame, size: UVec2, seconds: f32) {
        let aspect = size.x as f32 / size.y as f32;
        let camera = Camera::perspective(Mat4::IDENTITY, FOV_Y, aspect, 0.1, f32::INFINITY);
        frame.clear();
        let view = frame.view(Viewport::new(0, 0, size.x, size.y), camera);
        match self.load {
            Load::Fill => self.add_room(view, seconds),
            Load::Triangles => self.add_rings(view, 8.5, seconds),
            Load::Hidden => {
                // The farthest come first, so that the order given is no help.
                for layer in (0..HIDDEN_LAYERS).rev() {
                    self.add_rings(view, 11.0 + layer as f32, seconds);
                }
                for wall in &self.meshes[1..] {
                    view.mesh(wall, &self.material, Mat4::from_scale(Vec3::new(1.0, 3.0, 1.0)));
                }
                self.add_rings(view, 8.5, seconds);
            }
            Load::Blend => self.add_clouds(view, camera.max, seconds),
            Load::Lights => {
                add_lights(view, seconds);
                self.add_room(view, seconds);
            }
        }
    }

    fn add_room(&self, view: &mut View, seconds: f32) {
        let turn = Mat4::from_rotation_z(0.15 * libm::sinf(seconds * 1.3))
            * Mat4::from_rotation_y(seconds * 0.6);
        for mesh in &self.meshes {
            view.mesh(mesh, &self.material, turn);
        }
    }

    fn add_rings(&self, view: &mut View, depth: f32, seconds: f32) {
        view.ambient(Vec3::splat(0.35)).sun(Vec3::new(-0.5, 0.6, 0.6), Vec3::splat(1.4));
        let side = self.rings_each_way;
        let (count, depth) = (side * side, depth * (side as f32 / RINGS_EACH_WAY as f32));
        for index in 0..count {
            let cell = UVec2::new(index % side, index / side).as_vec2();
            let place = (cell - (side - 1) as f32 / 2.0) * Vec2::new(1.3, 1.0);
            let transform = Mat4::from_translation(place.extend(-depth))
                * Mat4::from_rotation_y(seconds * 1.1 + cell.x * 0.3)
                * Mat4::from_rotation_x(seconds * 0.7 + cell.y * 0.3);
            let tint = hue(index as f32 / count as f32).extend(1.0);
            view.mesh(&self.meshes[0], &self.material, transform).tint(tint);
        }
    }

    fn add_clouds(&self, view: &mut View, half_window: Vec2, seconds: f32) {
        for layer in 0..BLENDED_LAYERS {
            let share = layer as f32 / BLENDED_LAYERS as f32;
            let depth = 10.0 - 8.0 * share;
            let mut cloud = Billboard::new(Vec3::NEG_Z * depth, half_window * depth * 2.0);
            let drift = Vec2::new(seconds * 0.1 + share * 3.0, share * 5.0);
            cloud.uv = [drift, drift + half_window * depth * 0.3];
            cloud.color = hue(share * 0.6 + 0.45).extend(1.0);
            view.billboard(&self.material, cloud);
        }
    }
}

fn add_lights(view: &mut View, seconds: f32) {
    view.ambient(Vec3::splat(0.12)).fog(Fog::linear(Vec3::new(0.05, 0.06, 0.1), 6.0, 30.0));
    view.light(Light::point(Vec3::ZERO, Vec3::splat(0.9), 20.0).with_cone(Vec3::NEG_Z, 0.15, 0.4));
    for index in 0..POINT_LIGHTS {
        let share = index as f32 / POINT_LIGHTS as f32;
        let (sin, cos) = libm::sincosf(share * TAU * 7.0 + seconds * (0.4 + share));
        let radius = 3.0 + 6.0 * share;
        let position = Vec3::new(sin * radius, cos * 1.2, cos * radius);
        view.light(Light::point(position, hue(share) * 0.9, 5.5));
    }
}

/// A bright colour, a `share` of the way round the rainbow.
fn hue(share: f32) -> Vec3 {
    Vec3::new(0.0, 1.0, 2.0).map(|third| 0.6 + 0.4 * libm::cosf((share - third / 3.0) * TAU))
}
