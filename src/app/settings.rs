//! Every setting. A row here gives it a place in the menu, in `settings.toml` and on the keyboard.

use crate::MODES;
use Shortcut::{LessAndMore, Next, Previous};
use client::controls::Preset;
use client::controls::common::*;
use client::settings::*;
use content::Quality;
use render::StereoMode;
use std::ops::RangeInclusive;

/// A page of the menu, and a table of `settings.toml`.
pub struct Section {
    pub key: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    settings: &'static [Setting],
}

impl Section {
    /// The modes' own follow the common effects.
    pub fn settings(&self) -> impl Iterator<Item = &'static Setting> {
        let modes = if self.key == "effects" { MODES } else { &[] };
        self.settings.iter().chain(modes.iter().flat_map(|mode| mode.settings))
    }
}

/// A row is the key in the file, the label, the kind, any shortcut in brackets, and the help.
macro_rules! settings {
    ($($key:ident $label:literal $kind:expr, [$($shortcut:expr)?] $help:literal;)*) => {
        &[$(Setting {
            key: stringify!($key),
            label: $label,
            help: $help,
            kind: $kind,
            shortcut: settings!(@shortcut $($shortcut)?),
        }),*]
    };
    (@shortcut) => { Shortcut::None };
    (@shortcut $shortcut:expr) => { $shortcut };
}

macro_rules! switch {
    ($($field:ident).+) => {
        SettingKind::Switch {
            get: |settings| settings.$($field).+,
            set: |settings, on| settings.$($field).+ = on,
        }
    };
}

/// The values must be in the order in which their type declares them.
macro_rules! choice {
    ($($field:ident).+: $($value:path = $name:literal),+) => {
        SettingKind::Choice {
            names: &[$($name),+],
            get: |settings| settings.$($field).+ as usize,
            set: |settings, index| settings.$($field).+ = [$($value),+][index],
        }
    };
}

/// `each` is what one of the player's units is in the field's own.
macro_rules! number {
    ($($field:ident).+, each $each:expr, $range:expr, $step:expr, $decimals:expr, $unit:expr) => {
        SettingKind::Number(Number {
            range: [*$range.start(), *$range.end()],
            step: $step,
            decimals: $decimals,
            unit: $unit,
            get: |settings| settings.$($field).+ / $each,
            set: |settings, value| settings.$($field).+ = value * $each,
        })
    };
}

const PERCENT: f32 = 0.01;
const DEGREE: f32 = 1f32.to_radians();
const DEGREES: RangeInclusive<f32> = 45.0..=100.0;
const VOLUME: RangeInclusive<f32> = 0.0..=100.0;
const BRIGHTNESS: RangeInclusive<f32> = -100.0..=100.0;
const TURN_SPEED: RangeInclusive<f32> = 40.0..=600.0;
const DEAD_ZONE: RangeInclusive<f32> = 0.0..=45.0;
const CURVE: RangeInclusive<f32> = 1.0..=3.0;
const BLANK_BAND: SettingKind = SettingKind::Number(Number {
    range: [*BAND_PIXELS.start() as f32, *BAND_PIXELS.end() as f32],
    step: Some(2.0),
    decimals: 0,
    unit: " px",
    get: |settings| settings.picture.stereo.blank_band as f32,
    set: |settings, pixels| settings.picture.stereo.blank_band = pixels as u32,
});

pub const SECTIONS: &[Section] = &[
    Section {
        key: "display",
        title: "Display",
        summary: "Size, quality, brightness",
        settings: settings! {
            fullscreen "Fullscreen" switch!(fullscreen), [Next(FULLSCREEN)]
                "Fill the monitor, or play in a window.";
            size "Picture size" SettingKind::Size, [Previous(PICTURE_SIZE)]
                "A smaller picture is faster. It is scaled to fit the window.";
            video_mode "Change video mode" switch!(video_mode), []
                "In fullscreen, the monitor does the scaling. Faster on old machines.";
            quality "Quality" choice!(picture.quality:
                Quality::Low = "Low", Quality::Medium = "Medium", Quality::High = "High",
                Quality::Ultra = "Ultra"), []
                "High smooths textures, and Ultra edges too. Low is for the oldest machines.";
            frame_cap "Frame cap" SettingKind::FrameCap, []
                "The most frames a second. Fewer leave the processor cooler.";
            dynamic_resolution "Dynamic resolution" choice!(dynamic_resolution:
                DynamicResolution::Off = "Off", DynamicResolution::Hold30 = "30 fps",
                DynamicResolution::Hold60 = "60 fps"), []
                "Softens the world in heavy fights to hold this rate. The HUD stays sharp.";
            field_of_view "Field of view"
                number!(picture.field_of_view, each DEGREE, DEGREES, Some(1.0), 0, "°"), []
                "In degrees from top to bottom. A wider screen shows more.";
            brightness "Brightness"
                number!(brightness, each PERCENT, BRIGHTNESS, Some(10.0), 0, ""), []
                "Lifts or deepens the dark parts of the picture.";
            frame_counter "Frame counter" switch!(timings.frame_rate), []
                "Frames a second, in the top left corner.";
            performance "Performance overlay" switch!(timings.overlay), [Next(PERFORMANCE)]
                "A graph of frame times, and the time of each stage.";
        },
    },
    Section {
        key: "effects",
        title: "Effects",
        summary: "Bump mapping, weather, shake",
        settings: settings! {
            bump "Bump mapping" switch!(picture.bump), [Next(BUMP)]
                "Walls and ground show relief that moves with the light.";
            shadows "Shadows" switch!(picture.shadows), []
                "Shadows of whatever moves. Below High quality they are blobs.";
            glows "Glows" switch!(picture.glows), []
                "Halos round lamps, beacons and mines.";
            weather "Weather" switch!(picture.weather), []
                "Embers, fireflies, snow and rain.";
            scorch "Scorch marks" switch!(picture.scorch), []
                "Explosions blacken walls and ground.";
            bob "View bob" switch!(picture.bob), [Next(BOB)]
                "The view moves with your steps.";
            shake "Screen shake" switch!(picture.shake), [Next(SHAKE)]
                "Explosions shake the view.";
            flashes "Flashes" switch!(picture.flashes), [Next(FLASHES)]
                "Bright flashes, flickering lamps and lightning.";
        },
    },
    Section {
        key: "stereo",
        title: "Stereo",
        summary: "For 3D glasses and screens",
        settings: settings! {
            mode "Stereo" choice!(picture.stereo.mode:
                StereoMode::Off = "Off", StereoMode::AboveBelow = "Above-below",
                StereoMode::SideBySide = "Side by side", StereoMode::Anaglyph = "Anaglyph",
                StereoMode::YellowBlue = "Yellow-blue"),
                [Next(STEREO)] "Anaglyph is for red-cyan glasses. Red or yellow goes on the left.";
            swap_eyes "Swap eyes" switch!(picture.stereo.swap), [Next(SWAP_EYES)]
                "Use this if near things look far.";
            depth "Stereo depth"
                number!(picture.stereo.depth, each 1.0, STEREO_DEPTH, Some(0.05), 2, ""),
                [LessAndMore(LESS_DEPTH, MORE_DEPTH)]
                "From 0, which is flat, to 1, the most that eyes can fuse.";
            screen_size "Screen size"
                number!(picture.stereo.screen_diagonal, each INCH, SCREEN_INCHES, Some(1.0), 1, " in"),
                [LessAndMore(SMALLER_SCREEN, LARGER_SCREEN)] "Your screen's diagonal, in inches.";
            screen_distance "Screen distance"
                number!(picture.stereo.screen_distance, each INCH, DISTANCE_INCHES, Some(1.0), 1, " in"),
                [LessAndMore(NEARER_SCREEN, FARTHER_SCREEN)] "How far from it you sit, in inches.";
            blank_band "Blank band" BLANK_BAND, [LessAndMore(NARROWER_BAND, WIDER_BAND)]
                "Black pixels between the halves, for sync-doubling hardware.";
        },
    },
    Section {
        key: "sound",
        title: "Sound",
        summary: "Effects and music",
        settings: settings! {
            effects "Sound effects" switch!(sound_effects), [Next(EFFECTS)]
                "Weapons, engines and menus.";
            effects_volume "Effects volume"
                number!(effects_volume, each PERCENT, VOLUME, Some(5.0), 0, "%"),
                [LessAndMore(SOFTER_EFFECTS, LOUDER_EFFECTS)] "How loud the effects are.";
            music "Music" switch!(music), [Next(MUSIC)]
                "Add your own to the music folder beside settings.toml.";
            music_volume "Music volume"
                number!(music_volume, each PERCENT, VOLUME, Some(5.0), 0, "%"),
                [LessAndMore(SOFTER_MUSIC, LOUDER_MUSIC)] "How loud the music is.";
        },
    },
    Section {
        key: "controls",
        title: "Controls",
        summary: "Mouse, preset, cheats",
        settings: settings! {
            sensitivity "Mouse sensitivity" number!(sensitivity, each 1.0, SENSITIVITY, None, 3, ""),
                [LessAndMore(SLOWER_MOUSE, FASTER_MOUSE)]
                "At 1, a full turn is 3,600 counts of the mouse.";
            invert_mouse "Invert mouse" switch!(invert_mouse), [Next(INVERT_MOUSE)]
                "Pull the mouse back to look up.";
            preset "Key preset" choice!(preset: Preset::Modern = "Modern", Preset::Classic = "Classic"),
                [Next(PRESET)] "Modern moves with WASD. Each preset keeps its own changes.";
            cheats "Cheats" switch!(cheats), [Next(ALLOW_CHEATS)]
                "Using one voids the record. Classic keys always allow them.";
        },
    },
    Section {
        key: "gamepad",
        title: "Gamepad",
        summary: "Sticks, aim assist, rumble",
        settings: settings! {
            turn_speed "Turn speed"
                number!(gamepad.turn_rate, each DEGREE, TURN_SPEED, Some(10.0), 0, "°/s"), []
                "With the stick pushed all the way.";
            dead_zone "Dead zone"
                number!(gamepad.dead_zone, each PERCENT, DEAD_ZONE, Some(1.0), 0, "%"), []
                "Raise it if you move or turn with the sticks at rest.";
            response_curve "Response curve" number!(gamepad.curve, each 1.0, CURVE, Some(0.1), 1, ""),
                [] "At 1 the speed follows the stick evenly. More makes small moves finer.";
            invert_look "Invert look" switch!(gamepad.invert), []
                "Pull the stick back to look up.";
            aim_assist "Aim assist" switch!(gamepad.aim_assist), []
                "Near a target the stick slows, and drifts a little toward it.";
            rumble "Rumble" switch!(gamepad.rumble), []
                "The pad shakes with shots, hits and explosions.";
        },
    },
];
