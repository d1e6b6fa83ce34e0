//! The keys that change settings.

use crate::app::settings::SECTIONS;
use client::Settings;
use client::controls::Controls;
use client::controls::common::{CULLING, DEBUG_VIEW};
use client::settings::{Setting, Shortcut};
use glam::UVec2;
use raster::DebugView;
use render::Culling;
use std::fmt::Arguments;

/// Tells the player what has changed.
type Notify<'a> = &'a mut dyn FnMut(Arguments);

pub fn apply(controls: Controls, settings: &mut Settings, monitor: UVec2, notify: Notify) {
    for Setting { label, kind, shortcut, .. } in SECTIONS.iter().flat_map(|page| page.settings()) {
        let steps = match *shortcut {
            Shortcut::None => 0,
            Shortcut::Next(action) => controls.presses(action) as i32,
            Shortcut::Previous(action) => -(controls.presses(action) as i32),
            Shortcut::LessAndMore(less, _) if !controls.keymap.has(less) => 0,
            Shortcut::LessAndMore(less, more) => controls.steps(less, more),
        };
        if steps != 0 {
            kind.step(settings, steps, monitor);
            notify(format_args!("{label}: {}", kind.display(settings)));
        }
    }
    diagnose(controls, settings, notify);
}

/// These are for looking into the renderer, and so are neither in the menu nor saved.
fn diagnose(controls: Controls, settings: &mut Settings, notify: Notify) {
    for _ in 0..controls.presses(CULLING) {
        let name;
        (settings.picture.culling, name) = match settings.picture.culling {
            Culling::Portals => (Culling::Frustum, "Frustum only"),
            Culling::Frustum => (Culling::Off, "Off"),
            Culling::Off => (Culling::Portals, "Portals"),
        };
        notify(format_args!("Culling: {name}"));
    }
    for _ in 0..controls.presses(DEBUG_VIEW) {
        let name;
        (settings.debug_view, settings.picture.show_portals, name) =
            match (settings.debug_view, settings.picture.show_portals) {
                (DebugView::Off, false) => (DebugView::Wireframe, false, "Wireframe"),
                (DebugView::Wireframe, _) => (DebugView::Overdraw, false, "Overdraw"),
                (DebugView::Overdraw, _) => (DebugView::Off, true, "Portals"),
                _ => (DebugView::Off, false, "Off"),
            };
        notify(format_args!("Debug view: {name}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use client::controls::Action;
    use client::controls::Binding;
    use client::controls::Keymap;
    use client::controls::Modifier;
    use client::controls::common::*;
    use platform::{Input, Key};

    /// Returns the notices.
    fn press(action: Action, settings: &mut Settings) -> Vec<String> {
        let Binding::Key(modifier, key) = action.modern[0] else { unreachable!() };
        let keys = [Key::LeftShift, key];
        let keys = if modifier == Some(Modifier::Shift) { &keys } else { &keys[1..] };
        let keymap = Keymap::new(settings.preset, &[]);
        let mut notices = Vec::new();
        let controls = Controls { input: &Input::holding(keys), keymap };
        let monitor = UVec2::new(640, 480);
        apply(controls, settings, monitor, &mut |notice| notices.push(notice.to_string()));
        notices
    }

    #[test]
    fn every_switch_changes_a_setting_of_its_own_and_says_so() {
        let mut start = Settings { effects_volume: 0.5, ..Settings::default() };
        start.picture.stereo.blank_band = 10;
        let mut seen = vec![start.clone()];
        let general = [FULLSCREEN, PRESET, INVERT_MOUSE, SLOWER_MOUSE, FASTER_MOUSE, BUMP, STEREO];
        for &action in general.iter().chain(&[MUSIC]).chain(ADJUSTMENTS) {
            let mut settings = start.clone();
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
            (SLOWER_MOUSE, "Mouse sensitivity: 0.02"),
            (FASTER_MOUSE, "Mouse sensitivity: 10"),
            (MORE_DEPTH, "Stereo depth: 1"),
            (SMALLER_SCREEN, "Screen size: 5 in"),
            (WIDER_BAND, "Blank band: 200 px"),
            (SOFTER_MUSIC, "Music volume: 0%"),
            (DEBUG_VIEW, "Debug view: Off"),
            (PICTURE_SIZE, "Picture size: Same as window"),
        ] {
            assert_eq!(last_notice(action).unwrap(), notice);
        }
    }
}
