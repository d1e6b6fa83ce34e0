//! What a film changes about the player's view.

use render::LightSource;

#[derive(Clone, Copy, Debug)]
pub struct Overrides {
    /// Whether the launcher is in view.
    pub armed: bool,
    /// Factors on the light of the level, and on the player's headlight.
    pub daylight: f32,
    pub headlight: f32,
    /// An extra light, with no visible lamp.
    pub key_light: Option<LightSource>,
    /// Of the camera, in radians.
    pub roll: f32,
}

impl Overrides {
    pub const NONE: Self =
        Self { armed: true, daylight: 1.0, headlight: 1.0, key_light: None, roll: 0.0 };
}
