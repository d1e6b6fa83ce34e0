//! Two columns of tanks that circle the yard in opposite directions.

use super::art;
use anyhow::Result;
use content::Model;
use glam::{Mat4, Vec3, Vec4, vec3};
use raster::{Sampler, View};
use std::f32::consts::TAU;

/// The inner column has the even numbers.
pub const COUNT: u32 = 10;
/// For each column, in metres and in radians a second.
const RADII: [f32; 2] = [8.5, 17.5];
const TURN_RATES: [f32; 2] = [0.3, -0.24];
const COARSER_EVERY_METRES: f32 = 20.0;
const GUN_HEIGHT: f32 = 2.0;
const BEACON: Vec4 = Vec4::new(1.0, 0.2, 0.1, 1.0);

/// Each column's model, by its levels of detail.
pub struct Tanks([Vec<Model>; 2]);

impl Tanks {
    pub fn new(sampler: Sampler) -> Result<Self> {
        Ok(Self([art::model("heavy.glb", sampler)?, art::model("raider.glb", sampler)?]))
    }

    pub fn draw(&self, view: &mut View, eye: Vec3, seconds: f32) {
        for tank in 0..COUNT {
            let (at, levels) = (position(tank, seconds), &self.0[tank as usize % 2]);
            let heading = yaw(position(tank, seconds + 0.1) - at);
            let aim = yaw(position(target(tank), seconds) - at);
            let placed = Mat4::from_translation(at) * Mat4::from_rotation_y(heading);
            let level = ((at.distance(eye) / COARSER_EVERY_METRES) as usize).min(levels.len() - 1);
            let model = &levels[level];
            let turret = model.part("turret").map(|it| (it, Mat4::from_rotation_y(aim - heading)));
            for (index, part) in model.solid_parts() {
                let transform = placed * model.pose(index, turret.as_slice());
                let tint = if part.name == "beacon" { BEACON } else { Vec4::ONE };
                for surface in part.surfaces.iter() {
                    view.mesh(&surface.mesh, &surface.material, transform).tint(tint);
                    view.caster(&surface.mesh, &surface.material, transform);
                }
            }
        }
    }
}

/// The tank that one fires at.
pub fn target(tank: u32) -> u32 {
    (tank + 3) % COUNT
}

pub fn turret(tank: u32, seconds: f32) -> Vec3 {
    position(tank, seconds).with_y(GUN_HEIGHT)
}

fn position(tank: u32, seconds: f32) -> Vec3 {
    let column = tank as usize % 2;
    let (sin, cos) = libm::sincosf(tank as f32 / COUNT as f32 * TAU + TURN_RATES[column] * seconds);
    vec3(sin, 0.0, cos) * RADII[column]
}

fn yaw(direction: Vec3) -> f32 {
    libm::atan2f(-direction.x, -direction.z)
}
