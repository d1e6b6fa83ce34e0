//! What the player can change.

mod setting;
pub mod sizes;

pub use setting::{Number, Setting, SettingKind, Shortcut};

use crate::controls::{DEFAULT_DEAD_ZONE, Preset};
use content::Quality;
use glam::UVec2;
use raster::{DebugView, Frame};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;
use ui::Timings;

/// In metres.
pub const INCH: f32 = 0.0254;

pub const SENSITIVITY: RangeInclusive<f32> = 0.02..=10.0;
pub const STEREO_DEPTH: RangeInclusive<f32> = 0.0..=1.0;
pub const SCREEN_INCHES: RangeInclusive<f32> = 5.0..=300.0;
pub const DISTANCE_INCHES: RangeInclusive<f32> = 8.0..=400.0;
pub const BAND_PIXELS: RangeInclusive<u32> = 0..=200;
pub const FRAME_CAPS: RangeInclusive<u32> = 10..=10_000;
/// How far one count of the mouse turns the view at a sensitivity of 1.
const DEGREES_PER_COUNT: f32 = 0.1;

#[derive(Clone, Debug, PartialEq)]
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
    /// The modes' own settings that are not at their defaults, by their keys.
    pub mode_values: BTreeMap<&'static str, u8>,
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
            mode_values: BTreeMap::new(),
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
        frame.antialias = self.picture.quality == Quality::Ultra;
    }

    /// `None` stands for the default.
    pub fn mode_value(&self, key: &str) -> Option<u8> {
        self.mode_values.get(key).copied()
    }

    pub fn set_mode_value(&mut self, key: &'static str, value: u8, default: u8) {
        self.mode_values.remove(key);
        self.mode_values.extend((value != default).then_some((key, value)));
    }

    pub fn allow_cheats(&self) -> bool {
        self.cheats || self.preset == Preset::Classic
    }

    pub fn radians_per_count(&self) -> f32 {
        DEGREES_PER_COUNT.to_radians() * self.sensitivity
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GamepadSettings {
    /// In radians a second, with the stick pushed all the way.
    pub turn_rate: f32,
    /// As a share of a stick's travel.
    pub dead_zone: f32,
    /// The power to which an aiming stick's travel is raised.
    pub curve: f32,
    pub invert: bool,
    pub aim_assist: bool,
    pub rumble: bool,
}

impl Default for GamepadSettings {
    fn default() -> Self {
        Self {
            turn_rate: 180.0 * 1f32.to_radians(),
            dead_zone: DEFAULT_DEAD_ZONE,
            curve: 2.0,
            invert: false,
            aim_assist: true,
            rumble: true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DynamicResolution {
    #[default]
    Off,
    Hold30,
    Hold60,
}

impl DynamicResolution {
    /// The time that a frame may take.
    pub fn budget(self) -> Option<Duration> {
        match self {
            Self::Off => None,
            Self::Hold30 => Some(Duration::from_secs(1) / 30),
            Self::Hold60 => Some(Duration::from_secs(1) / 60),
        }
    }
}
