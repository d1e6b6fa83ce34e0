//! The keys that change settings.

use crate::app::controls::common::*;
use crate::app::controls::{Action, Controls, Preset};
use crate::app::settings::*;
use crate::scene::{Culling, Stereo, StereoMode};
use raster::DebugView;
use std::fmt::Arguments;
use std::ops::RangeInclusive;

/// A third of 1280x720 is the least that the HUD is laid out for.
const MOST_SHRINK: u32 = 3;
/// Four presses double it.
const SENSITIVITY_STEP: f32 = 1.189_207;
const VOLUME_STEP: f32 = 0.1;
const DEPTH_STEP: f32 = 0.05;
const BAND_STEP_PIXELS: i32 = 2;

/// Tells the player what has changed.
type Notify<'a> = &'a mut dyn FnMut(Arguments);

pub fn obey(controls: Controls, settings: &mut Settings, notify: Notify) {
    flip(controls, settings, notify);
    cycle(controls, settings, notify);
    adjust_stereo(controls, &mut settings.picture.stereo, notify);

    if let Some(steps) = turned(controls, SLOWER_MOUSE, FASTER_MOUSE) {
        let sensitivity = settings.sensitivity * libm::powf(SENSITIVITY_STEP, steps);
        settings.sensitivity = limit(sensitivity, SENSITIVITY);
        notify(format_args!("Mouse sensitivity {:.2}", settings.sensitivity));
    }
    if let Some(steps) = turned(controls, SOFTER_MUSIC, LOUDER_MUSIC) {
        settings.music_volume = limit(settings.music_volume + steps * VOLUME_STEP, 0.0..=1.0);
        notify(format_args!("Music volume {:.0}%", settings.music_volume * 100.0));
    }
}

fn flip(controls: Controls, settings: &mut Settings, notify: Notify) {
    for (action, on) in [
        (BUMP, &mut settings.picture.bump),
        (BOB, &mut settings.picture.bob),
        (SHAKE, &mut settings.picture.shake),
        (FLASHES, &mut settings.picture.flashes),
        (SWAP_EYES, &mut settings.picture.stereo.swap),
        (PERFORMANCE, &mut settings.performance_overlay),
        (INVERT_MOUSE, &mut settings.invert_mouse),
        (EFFECTS, &mut settings.sound_effects),
        (MUSIC, &mut settings.music),
    ] {
        for _ in 0..controls.presses(action) {
            *on = !*on;
            notify(format_args!("{} {}", action.name, if *on { "on" } else { "off" }));
        }
    }
    for _ in 0..controls.presses(ALLOW_CHEATS) {
        settings.cheats = !settings.allow_cheats();
        notify(match (settings.preset, settings.cheats) {
            (Preset::Classic, _) => format_args!("Classic keys always allow cheats"),
            (_, true) => format_args!("Cheats on: using one voids the record"),
            (_, false) => format_args!("Cheats off"),
        });
    }
}

fn cycle(controls: Controls, settings: &mut Settings, notify: Notify) {
    for _ in 0..controls.presses(PRESET) {
        settings.preset = match settings.preset {
            Preset::Modern => Preset::Classic,
            Preset::Classic => Preset::Modern,
        };
        notify(format_args!("{:?} keys", settings.preset));
    }
    for _ in 0..controls.presses(PICTURE_SIZE) {
        settings.shrink = settings.shrink % MOST_SHRINK + 1;
        notify(format_args!("Picture size {}%", 100 / settings.shrink));
    }
    for _ in 0..controls.presses(CULLING) {
        let name;
        (settings.picture.culling, name) = match settings.picture.culling {
            Culling::Portals => (Culling::Frustum, "frustum only"),
            Culling::Frustum => (Culling::Off, "off"),
            Culling::Off => (Culling::Portals, "portals"),
        };
        notify(format_args!("Culling: {name}"));
    }
    for _ in 0..controls.presses(DEBUG_VIEW) {
        let name;
        (settings.debug_view, settings.picture.show_portals, name) =
            match (settings.debug_view, settings.picture.show_portals) {
                (DebugView::Off, false) => (DebugView::Wireframe, false, "wireframe"),
                (DebugView::Wireframe, _) => (DebugView::Overdraw, false, "overdraw"),
                (DebugView::Overdraw, _) => (DebugView::Off, true, "portals"),
                _ => (DebugView::Off, false, "off"),
            };
        notify(format_args!("Debug view: {name}"));
    }
}

fn adjust_stereo(controls: Controls, stereo: &mut Stereo, notify: Notify) {
    for _ in 0..controls.presses(STEREO) {
        stereo.mode = stereo.mode.next();
        let name = match stereo.mode {
            StereoMode::Off => "off",
            StereoMode::AboveBelow => "above-below",
            StereoMode::SideBySide => "side by side",
            StereoMode::Anaglyph => "red/cyan",
        };
        notify(format_args!("Stereo {name}"));
    }
    if let Some(steps) = turned(controls, LESS_DEPTH, MORE_DEPTH) {
        stereo.depth = limit(stereo.depth + steps * DEPTH_STEP, STEREO_DEPTH);
        notify(format_args!("Stereo depth {:.2}", stereo.depth));
    }
    for (less, more, name, range, metres) in [
        (SMALLER_SCREEN, LARGER_SCREEN, "size", SCREEN_INCHES, &mut stereo.screen_diagonal),
        (NEARER_SCREEN, FARTHER_SCREEN, "distance", DISTANCE_INCHES, &mut stereo.screen_distance),
    ] {
        if let Some(steps) = turned(controls, less, more) {
            let inches = limit(*metres / INCH + steps, range);
            *metres = inches * INCH;
            notify(format_args!("Screen {name} {inches:.0} inches"));
        }
    }
    if let Some(steps) = turned(controls, NARROWER_BAND, WIDER_BAND) {
        let band = stereo.blank_band.saturating_add_signed(steps as i32 * BAND_STEP_PIXELS);
        stereo.blank_band = band.min(*BAND_PIXELS.end());
        notify(format_args!("Blank band {} pixels", stereo.blank_band));
    }
}

fn turned(controls: Controls, less: Action, more: Action) -> Option<f32> {
    Some(controls.steps(less, more) as f32).filter(|&steps| steps != 0.0)
}

fn limit(value: f32, range: RangeInclusive<f32>) -> f32 {
    value.clamp(*range.start(), *range.end())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::controls::{Keymap, Modifier};
    use crate::platform::{Input, Key};

    /// Returns the notices.
    fn press(action: Action, settings: &mut Settings) -> Vec<String> {
        let chord = action.chords(settings.preset)[0];
        let keys = [Key::LeftShift, chord.key];
        let keys = if chord.modifier == Some(Modifier::Shift) { &keys } else { &keys[1..] };
        let keymap = Keymap { preset: settings.preset, actions: &[] };
        let mut notices = Vec::new();
        let controls = Controls { input: &Input::holding(keys), keymap };
        obey(controls, settings, &mut |notice| notices.push(notice.to_string()));
        notices
    }

    #[test]
    fn every_switch_changes_a_setting_of_its_own_and_says_so() {
        let mut start = Settings::default();
        start.picture.stereo.blank_band = 10;
        let mut seen = vec![start];
        let general = [PRESET, INVERT_MOUSE, SLOWER_MOUSE, FASTER_MOUSE, BUMP, STEREO];
        for &action in general.iter().chain(ADJUSTMENTS) {
            let mut settings = start;
            assert_eq!(press(action, &mut settings).len(), 1, "{}", action.name);
            assert!(!seen.contains(&settings), "{}", action.name);
            seen.push(settings);
        }
    }

    #[test]
    fn dials_stop_at_their_limits_and_cycles_come_round() {
        let mut settings = Settings::default();
        let mut last_notice = |action| (0..360).flat_map(|_| press(action, &mut settings)).last();
        for (action, notice) in [
            (SLOWER_MOUSE, "Mouse sensitivity 0.02"),
            (MORE_DEPTH, "Stereo depth 1.00"),
            (SMALLER_SCREEN, "Screen size 5 inches"),
            (WIDER_BAND, "Blank band 200 pixels"),
            (SOFTER_MUSIC, "Music volume 0%"),
            (DEBUG_VIEW, "Debug view: off"),
            (PICTURE_SIZE, "Picture size 100%"),
        ] {
            assert_eq!(last_notice(action).unwrap(), notice);
        }
    }
}
