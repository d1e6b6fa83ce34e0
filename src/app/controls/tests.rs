use super::common::*;
use super::*;
use crate::app::modes::MODES;
use crate::platform::Key;
use crate::sim::dice::Dice;

const PRESETS: [Preset; 2] = [Preset::Classic, Preset::Modern];

/// Each set of actions that can be heeded at the same time.
fn situations() -> impl Iterator<Item = Vec<Action>> {
    let own = MODES.iter().map(|mode| (mode.actions, mode.talk())).chain([(INTERLUDE, &[][..])]);
    own.map(|(own, talk)| {
        let general =
            GENERAL.iter().chain(ADJUSTMENTS).filter(|&&action| action.among(own) == action);
        own.iter().chain(talk).chain(general).copied().collect()
    })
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
fn modern_keeps_every_classic_key_but_for_wasd_and_space() {
    for action in situations().flatten() {
        for chord in action.classic {
            let clashes = [Key::W, Key::A, Key::S, Key::D, Key::Space].contains(&chord.key);
            assert!(action.modern.contains(chord) || clashes, "{}: {chord}", action.name);
        }
    }
}

#[test]
fn a_modifier_counts_only_where_it_makes_a_chord() {
    let asked = |keys: &[Key]| -> Vec<&str> {
        let keymap = Keymap::new(Preset::Modern, &[]);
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
fn a_held_key_holds_only_the_action_whose_modifier_is_held_too() {
    let held = |keys: &[Key]| {
        let keymap = Keymap::new(Preset::Modern, &[]);
        let controls = Controls { input: &Input::holding(keys), keymap };
        [DEBUG_VIEW, CULLING, BUMP].map(|action| controls.held(action))
    };
    assert_eq!(held(&[Key::F4]), [true, false, false]);
    assert_eq!(held(&[Key::LeftShift, Key::F4, Key::B]), [false, true, true]);
}

#[test]
fn no_run_of_rebinding_makes_a_clash() {
    let (mut dice, mut bindings) = (Dice::new(1, 0), Bindings::default());
    for _ in 0..300 {
        let chord =
            Chord { modifier: None, key: dice.pick(Key::ALL.into_iter().take(26)).unwrap() };
        let (action, slot) = (dice.pick(every_action()).unwrap(), dice.pick(0..3).unwrap());
        bindings.edit(Preset::Modern, action, slot, Some(chord));
        assert!(bindings.chords(Preset::Modern, action).contains(&chord));
        for actions in situations() {
            let keys = actions.iter().flat_map(|&other| bindings.chords(Preset::Modern, other));
            assert!(keys.filter(|&&other| other == chord).count() <= 1, "{chord}");
        }
    }
}

#[test]
fn a_menu_keeps_its_own_keys_whatever_they_are_bound_to() {
    let mut bindings = Bindings::default();
    bindings.assign(Preset::Modern, QUIT, &["Down".parse().unwrap()]);
    let keymap = Keymap::new(Preset::Modern, &[]).rebound(&bindings);
    let input = &Input::holding(&[Key::Down, Key::LeftAlt, Key::Enter]);
    let asked =
        |keymap| [QUIT, FULLSCREEN].map(|action| Controls { input, keymap }.pressed(action));
    assert_eq!([asked(keymap), asked(keymap.behind_menu())], [[true, true], [false, true]]);
}

#[test]
fn a_mode_s_actions_are_stored_under_its_name() {
    for mode in MODES {
        assert!(mode.actions.iter().all(|action| action.group == mode.name), "{}", mode.name);
    }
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
