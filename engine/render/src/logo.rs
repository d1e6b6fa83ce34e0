//! The title in steel letters, under a lamp that sweeps across their relief.

use crate::options::Options;
use anyhow::Result;
use content::{Assets, LodModel, Model};
use glam::{Mat4, UVec2, Vec2, Vec3, vec2, vec3};
use level::terrain::smoothstep;
use raster::{Camera, Frame, Light, Lighting};

/// From the camera, in widths of the logo.
const DISTANCE: f32 = 1.25;
/// As a share of the picture's width.
const MAX_WIDTH: f32 = 0.88;
/// The emboss shift under grazing light, as a share of the texture's height.
const EMBOSS_SHIFT: f32 = 0.008;
const AMBIENT: Vec3 = vec3(0.5, 0.5, 0.54);
const TOWARD_SUN: Vec3 = vec3(-0.35, 0.85, 0.4);
const SUN: Vec3 = vec3(0.75, 0.76, 0.82);
const LAMP: Vec3 = vec3(0.85, 0.75, 0.6);
const SWEEP_SECONDS: f32 = 7.0;
/// A fiery light from below.
const UNDERLIGHT: Vec3 = vec3(0.7, 0.25, 0.05);
/// Letters fly in for this long, and the outermost this much longer.
const FLIGHT_SECONDS: f32 = 0.3;
const STAGGER_SECONDS: f32 = 0.25;
/// They land with this glow, which fades over this many seconds.
const HEAT: Vec3 = vec3(1.6, 0.7, 0.1);
const COOLING_SECONDS: f32 = 1.6;
/// How far the landing jolts it, in widths, and for how long.
const JOLT: f32 = 0.012;
const JOLT_SECONDS: f32 = 0.45;

pub struct Logo(Model);

#[derive(Clone, Copy, Debug)]
pub struct LogoPose {
    /// Its centre from the top, and its maximum height, as shares of the picture's height.
    pub middle: f32,
    pub height: f32,
    /// Since its letters landed. Before that they are on their way.
    pub seconds: f32,
}

impl Logo {
    /// Seconds after landing from which it is cool and still.
    pub const SETTLED: f32 = COOLING_SECONDS;

    pub fn load(assets: &Assets) -> Result<Self> {
        Ok(Self(LodModel::load(assets, "models/logo.glb", &[])?.finest().clone()))
    }

    /// Adds a view for each eye, in which it seems to lie on the screen.
    pub fn draw(&self, frame: &mut Frame, size: UVec2, options: &Options, pose: LogoPose) {
        if pose.seconds < -FLIGHT_SECONDS - STAGGER_SECONDS {
            return;
        }
        let extent = self.0.bounds.max - self.0.bounds.min;
        let (width, aspect) = (extent.x, size.x as f32 / size.y as f32);
        let picture_height = (extent.y / pose.height).max(width / MAX_WIDTH / aspect);
        let distance = DISTANCE * width;
        let jolt = if options.shake { jolt(pose.seconds) * width } else { 0.0 };
        let offset = vec3(0.0, (0.5 - pose.middle) * picture_height + jolt, -distance);
        let world_to_view = Mat4::from_translation(offset - self.0.bounds.center());
        let corner = vec2(aspect, 1.0) * (picture_height / 2.0 / distance);
        let camera =
            Camera::off_axis(world_to_view, -corner, corner, distance / 20.0, f32::INFINITY);
        let heat = (1.0 - smoothstep(0.0, COOLING_SECONDS, pose.seconds))
            * if options.flashes { 1.0 } else { 0.3 };
        let sweep = (pose.seconds / SWEEP_SECONDS).rem_euclid(1.0) * 2.0 - 0.9;

        for eye in options.stereo.eyes(size) {
            let (view, _) = eye.converging_at(distance).view(frame, &camera, 0);
            view.keep_sharp().ambient(AMBIENT + HEAT * heat).sun(TOWARD_SUN, SUN);
            view.light(Light::point(vec3(sweep, 0.06, 0.07) * width, LAMP, 0.33 * width));
            view.light(Light::point(vec3(0.0, -0.45, 0.08) * width, UNDERLIGHT, 1.3 * width));
            for part in &self.0.parts {
                let transform = fly_in(part.pivot().truncate() / width, pose.seconds, distance);
                for surface in part.surfaces.iter() {
                    let mut material = surface.material.clone().with_lighting(Lighting::Surface);
                    if let Some(texture) = material.texture.as_ref().filter(|_| options.bump) {
                        material.emboss = EMBOSS_SHIFT * texture.size().1 as f32;
                    }
                    view.mesh(&surface.mesh, &material, part.rest * transform);
                }
            }
        }
    }
}

/// Brings a letter in from behind the camera. Its `position` is in widths from the logo's middle.
fn fly_in(position: Vec2, seconds: f32, distance: f32) -> Mat4 {
    let left = (-seconds / (FLIGHT_SECONDS + STAGGER_SECONDS * 2.0 * position.x.abs())).max(0.0);
    Mat4::from_translation(Vec3::Z * (1.1 * distance * left))
        * Mat4::from_rotation_y(-4.0 * position.x * left)
}

fn jolt(seconds: f32) -> f32 {
    let left = 1.0 - smoothstep(0.0, JOLT_SECONDS, seconds);
    JOLT * left * libm::sinf(50.0 * seconds.max(0.0))
}
