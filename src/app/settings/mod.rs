//! What the player can change. [`SECTIONS`] describes each setting once, for the menu, the keys
//! and `settings.toml` alike.

mod dial;
pub mod sizes;
mod table;

pub use dial::{Dial, Setting, Shortcut};
pub use table::{SECTIONS, Section};

use super::controls::{Action, Bindings, GamepadSettings, Keymap, Preset};
use super::governor::DynamicResolution;
use content::Quality;
use glam::UVec2;
use raster::{DebugView, Frame};
use std::ops::RangeInclusive;
use ui::Timings;

/// In metres.
pub const INCH: f32 = 0.0254;

pub const SENSITIVITY: RangeInclusive<f32> = 0.02..=10.0;
pub const STEREO_DEPTH: RangeInclusive<f32> = 0.0..=1.0;
pub const SCREEN_INCHES: RangeInclusive<f32> = 5.0..=300.0;
pub const DISTANCE_INCHES: RangeInclusive<f32> = 8.0..=400.0;
pub const BAND_PIXELS: RangeInclusive<u32> = 0..=200;
pub const FRAME_CAPS: RangeInclusive<u32> = 10..=10_000;
/// In characters.
pub const LONGEST_NAME: usize = 32;

const NAMELESS: &str = "Hunter";
/// How far one count of the mouse turns the view at a sensitivity of 1.
const DEGREES_PER_COUNT: f32 = 0.1;

/// All that `settings.toml` holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub settings: Settings,
    /// As typed. [`Self::shown_name`] is what others see.
    pub name: String,
    pub bindings: Bindings,
}

impl Profile {
    pub fn shown_name(&self) -> &str {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(NAMELESS)
    }

    /// For a mode whose own actions are `actions`.
    pub fn keymap(&self, actions: &'static [Action]) -> Keymap<'_> {
        Keymap::new(self.settings.preset, actions)
            .rebound(&self.bindings, self.settings.gamepad.dead_zone)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub fullscreen: bool,
    /// Of the picture drawn. Without one, it follows the window.
    pub size: Option<UVec2>,
    /// Whether fullscreen switches the monitor to a mode near the picture's size.
    pub video_mode: bool,
    /// Without one, frames come at the monitor's rate.
    pub frame_cap: Option<u32>,
    pub dynamic_resolution: DynamicResolution,
    /// From -1 to 1. At 0 the picture is shown as drawn.
    pub brightness: f32,
    pub picture: render::Options,
    pub debug_view: DebugView,
    pub timings: Timings,
    pub preset: Preset,
    pub cheats: bool,
    pub sensitivity: f32,
    pub invert_mouse: bool,
    pub gamepad: GamepadSettings,
    pub sound_effects: bool,
    pub music: bool,
    /// Both from 0 to 1.
    pub effects_volume: f32,
    pub music_volume: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            fullscreen: false,
            size: None,
            video_mode: false,
            frame_cap: None,
            dynamic_resolution: DynamicResolution::Off,
            brightness: 0.0,
            picture: render::Options::default(),
            debug_view: DebugView::Off,
            timings: Timings::default(),
            preset: Preset::Modern,
            cheats: false,
            sensitivity: 1.0,
            invert_mouse: false,
            gamepad: GamepadSettings::default(),
            sound_effects: true,
            music: true,
            effects_volume: 1.0,
            music_volume: 0.7,
        }
    }
}

impl Settings {
    /// Empties `frame` for a new picture.
    pub fn begin(&self, frame: &mut Frame) {
        frame.clear();
        frame.background = 0;
        frame.debug = self.debug_view;
        frame.draft = self.picture.quality == Quality::Low;
    }

    pub fn allow_cheats(&self) -> bool {
        self.cheats || self.preset == Preset::Classic
    }

    pub fn radians_per_count(&self) -> f32 {
        DEGREES_PER_COUNT.to_radians() * self.sensitivity
    }
}
