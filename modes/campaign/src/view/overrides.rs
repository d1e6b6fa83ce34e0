//! What a film changes about the player's view.

use super::CampaignScene;
use super::camera::Viewpoint;
use glam::Quat;
use render::atmosphere::Atmosphere;
use render::lights::LightSource;
use render::particles::{EmitPoint, Style};

#[derive(Clone, Copy, Debug)]
pub struct Overrides {
    /// Whether the launcher is in view.
    pub armed: bool,
    /// Shares of the usual light from the sky, and from the player's headlight.
    pub daylight: f32,
    pub headlight: f32,
    /// A lamp that is not seen itself.
    pub key_light: Option<LightSource>,
    /// Of the camera, in radians.
    pub roll: f32,
}

impl Overrides {
    pub const PLAY: Self =
        Self { armed: true, daylight: 1.0, headlight: 1.0, key_light: None, roll: 0.0 };

    pub(super) fn apply(&self, viewpoint: &mut Viewpoint, atmosphere: &mut Atmosphere) {
        viewpoint.rotation *= Quat::from_rotation_z(self.roll);
        viewpoint.headlight.color *= self.headlight;
        atmosphere.ambient *= self.daylight;
        atmosphere.sun *= self.daylight;
    }
}

impl CampaignScene {
    /// Adds particles that no event of the game calls for.
    pub fn shower(&mut self, style: &'static Style, count: u32, nozzle: EmitPoint) {
        if let Some(level) = &mut self.level {
            level.effects.particles.burst(style, count, nozzle);
        }
    }
}
