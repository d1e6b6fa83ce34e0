//! What the player can change during play.

use super::controls::{Action, Keymap, Preset};
use crate::scene;
use raster::DebugView;
use std::ops::RangeInclusive;

/// In metres.
pub const INCH: f32 = 0.0254;

pub const SENSITIVITY: RangeInclusive<f32> = 0.02..=10.0;
pub const STEREO_DEPTH: RangeInclusive<f32> = 0.0..=1.0;
pub const SCREEN_INCHES: RangeInclusive<f32> = 5.0..=300.0;
pub const DISTANCE_INCHES: RangeInclusive<f32> = 8.0..=400.0;
pub const BAND_PIXELS: RangeInclusive<u32> = 0..=200;

/// How far one count of the mouse turns the view at a sensitivity of 1.
const DEGREES_PER_COUNT: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub picture: scene::Options,
    /// The picture is drawn this many times smaller each way, and scaled up.
    pub shrink: u32,
    pub debug_view: DebugView,
    pub performance_overlay: bool,
    pub preset: Preset,
    pub cheats: bool,
    pub sensitivity: f32,
    pub invert_mouse: bool,
    pub sound_effects: bool,
    pub music: bool,
    /// From 0 to 1.
    pub music_volume: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            picture: scene::Options::default(),
            shrink: 1,
            debug_view: DebugView::Off,
            performance_overlay: false,
            preset: Preset::Modern,
            cheats: false,
            sensitivity: 1.0,
            invert_mouse: false,
            sound_effects: true,
            music: true,
            music_volume: 0.7,
        }
    }
}

impl Settings {
    /// For a mode whose own actions are `actions`.
    pub fn keymap(&self, actions: &'static [Action]) -> Keymap {
        Keymap { preset: self.preset, actions }
    }

    pub fn allow_cheats(&self) -> bool {
        self.cheats || self.preset == Preset::Classic
    }

    pub fn radians_per_count(&self) -> f32 {
        DEGREES_PER_COUNT.to_radians() * self.sensitivity
    }
}
