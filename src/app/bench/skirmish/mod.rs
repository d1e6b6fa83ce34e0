//! The fight that the game score times.
//!
//! It asks of the rasterizer what a mission does: baked light, relief, highlights, moving lights,
//! cast shadows, models, cut-outs and smoke. But it is scripted and has its own art, so no change to
//! a mission, a rule or an asset reaches it. It is frozen with the workload.

pub mod art;
mod effects;
mod tanks;
mod yard;

use anyhow::Result;
use effects::Effects;
use glam::{Mat4, UVec2, Vec3, vec3};
use raster::{Camera, Fog, Frame, Sampler, Shadow, Viewport};
use tanks::Tanks;
use yard::Yard;

pub const NAME: &str = "skirmish";
pub const SECONDS: u32 = 10;

/// Toward it.
const SUN: Vec3 = vec3(-0.72, 0.5, 0.48);
const SUNLIGHT: Vec3 = vec3(1.1, 0.82, 0.55);
const AMBIENT: Vec3 = vec3(0.6, 0.58, 0.7);
const HAZE: Vec3 = vec3(0.45, 0.32, 0.4);
const SHADOW_TINT: Vec3 = vec3(0.46, 0.5, 0.64);
const SHADOW_TEXELS: u32 = 1024;
const SHADOW_METRES: f32 = 22.0;

const FOV_Y: f32 = 1.0;
/// The camera circles between the two columns, looking this many radians ahead.
const CAMERA_METRES: f32 = 13.0;
const CAMERA_RADIANS_A_SECOND: f32 = 0.42;
const CAMERA_LEAD: f32 = 1.1;

pub struct Skirmish {
    yard: Yard,
    tanks: Tanks,
    effects: Effects,
}

impl Skirmish {
    /// `sampler` is for solid surfaces.
    pub fn new(sampler: Sampler) -> Result<Self> {
        let effects = Effects::new(sampler.magnify)?;
        Ok(Self { yard: Yard::new(sampler)?, tanks: Tanks::new(sampler)?, effects })
    }

    /// Replaces what `frame` holds with the scene as it is after `seconds`.
    pub fn compose(&self, frame: &mut Frame, size: UVec2, seconds: f32) {
        let on_circle = |lead: f32, metres: f32| {
            let (sin, cos) = libm::sincosf(seconds * CAMERA_RADIANS_A_SECOND + lead);
            vec3(sin, 0.0, cos) * metres
        };
        let eye = on_circle(0.0, CAMERA_METRES).with_y(3.8 + 0.7 * libm::sinf(seconds * 0.8));
        let subject = on_circle(CAMERA_LEAD, CAMERA_METRES / 2.0).with_y(2.2);
        let aspect = size.x as f32 / size.y as f32;
        let camera = Camera::perspective(Mat4::IDENTITY, FOV_Y, aspect, 0.1, f32::INFINITY);

        frame.clear();
        let viewport = Viewport::new(0, 0, size.x, size.y);
        let view = frame.view(viewport, camera.look_at(eye, subject, Vec3::Y));
        let mut shadow = Shadow::of_sun(SUN, Vec3::ZERO, SHADOW_METRES, SHADOW_TEXELS);
        shadow.tint = Some(SHADOW_TINT);
        view.ambient(AMBIENT).sun(SUN, SUNLIGHT).fog(Fog::linear(HAZE, 15.0, 150.0)).shadow(shadow);
        self.effects.draw(view, seconds);
        self.yard.draw(view);
        self.tanks.draw(view, eye, seconds);
    }
}
