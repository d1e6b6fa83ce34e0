use super::common::*;
use super::*;
use crate::app::modes::MODES;
use crate::platform::Key;

const PRESETS: [Preset; 2] = [Preset::Classic, Preset::Modern];

/// Each set of actions that can be heeded at the same time.
fn situations() -> impl Iterator<Item = Vec<Action>> {
    let own = MODES.iter().map(|mode| mode.actions).chain([INTERLUDE]);
    own.map(|own| [own, GENERAL, ADJUSTMENTS].concat())
}

#[test]
fn no_action_is_unbound_and_no_two_clash() {
    for (actions, preset) in situations().flat_map(|all| PRESETS.map(|p| (all.clone(), p))) {
        for (index, action) in actions.iter().enumerate() {
            assert!(!action.chords(preset).is_empty(), "{preset:?}: {} has no key", action.name);
            for other in &actions[..index] {
                let shared =
                    action.chords(preset).iter().find(|c| other.chords(preset).contains(c));
                assert_eq!(shared, None, "{preset:?}: {} and {}", action.name, other.name);
            }
        }
    }
}

#[test]
fn modern_keeps_every_classic_key_but_for_wasd() {
    for action in situations().flatten() {
        for chord in action.classic {
            let clashes = [Key::W, Key::A, Key::S, Key::D].contains(&chord.key);
            assert_eq!(action.modern.contains(chord), !clashes, "{}: {chord}", action.name);
        }
    }
}

#[test]
fn a_modifier_counts_only_where_it_makes_a_chord() {
    let asked = |keys: &[Key]| -> Vec<&str> {
        let keymap = Keymap { preset: Preset::Modern, actions: &[] };
        let controls = Controls { input: &Input::holding(keys), keymap };
        let actions = [INTERLUDE, GENERAL, ADJUSTMENTS].concat().into_iter();
        actions.filter(|action| controls.pressed(*action)).map(|action| action.name).collect()
    };
    assert_eq!(asked(&[Key::Enter]), [GO_ON.name]);
    assert_eq!(asked(&[Key::RightAlt, Key::Enter]), [FULLSCREEN.name]);
    assert_eq!(asked(&[Key::LeftShift, Key::F4]), [CULLING.name]);
    assert_eq!(asked(&[Key::LeftShift, Key::B]), [BUMP.name]);
}

#[test]
fn the_manual_lists_every_action_with_its_keys() {
    let manual = include_str!("../../../docs/controls.md");
    for action in situations().flatten() {
        let [modern, classic] = [action.modern, action.classic]
            .map(|chords| chords.iter().map(Chord::to_string).collect::<Vec<_>>().join(", "));
        let row = format!("| {} | {modern} | {classic} |", action.name);
        assert!(manual.contains(&row), "docs/controls.md lacks {row}");
    }
}
