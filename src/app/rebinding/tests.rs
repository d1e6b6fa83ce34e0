use super::*;
use client::controls::common::*;
use client::controls::{Controls, Keymap, Preset};
use platform::{Brand, Button, Device, Input, Key, KeyNames};
use sim::rng::Rng;

const SCHEMES: [Scheme; 3] = [Scheme::Modern, Scheme::Classic, Scheme::Gamepad];

/// Each set of actions that can be heeded at the same time.
fn situations() -> impl Iterator<Item = Vec<Action>> {
    let own = MODES
        .iter()
        .map(|mode| (mode.actions, mode.chat_actions()))
        .chain([(BETWEEN_PLAY, &[][..])]);
    own.map(|(own, talk)| {
        let general =
            GENERAL.iter().chain(ADJUSTMENTS).filter(|&&action| action.among(own) == action);
        own.iter().chain(talk).chain(general).copied().collect()
    })
}

#[test]
fn no_action_is_unbound_and_no_two_clash() {
    for (actions, scheme) in situations().flat_map(|all| SCHEMES.map(|p| (all.clone(), p))) {
        for (index, action) in actions.iter().enumerate() {
            let is_optional = scheme == Scheme::Gamepad || !action.suits(Device::Keyboard);
            assert!(
                is_optional || !action.defaults(scheme).is_empty(),
                "{scheme:?}: {} has no key",
                action.name
            );
            for other in &actions[..index] {
                let shared =
                    action.defaults(scheme).iter().find(|c| other.defaults(scheme).contains(c));
                assert_eq!(shared, None, "{scheme:?}: {} and {}", action.name, other.name);
            }
        }
    }
}

#[test]
fn modern_keeps_every_classic_key_but_for_wasd_space_and_those_that_would_interrupt_a_fight() {
    // The keys of the last two go to the scope and to the fifth weapon.
    for action in
        situations().flatten().filter(|it| !["QUIT", "MENU", "JUMP", "BOB"].contains(&it.id))
    {
        for binding in action.classic {
            let clashes =
                matches!(binding, Binding::Key(_, Key::W | Key::A | Key::S | Key::D | Key::Space));
            assert!(action.modern.contains(binding) || clashes, "{}: {binding}", action.name);
        }
    }
}

#[test]
fn hints_name_the_device_that_was_used_last_as_it_is_marked() {
    let [forward, back, left, right, ..] = *MODES[0].actions else { unreachable!() };
    let hints = |input: &Input| {
        let keymap = Keymap::new(Preset::Modern, MODES[0].actions).labelled_for(input);
        [
            keymap.cluster([forward, left, back, right]),
            keymap.alternatives(GO_ON),
            keymap.label(MUSIC),
        ]
    };
    let (mut input, mut azerty) = (Input::holding(&[]), KeyNames::default());
    for (key, character) in [(Key::W, 'z'), (Key::A, 'q'), (Key::Digit9, 'ç')] {
        azerty.set(key, character);
    }
    input.set_key_names(azerty);
    assert_eq!(hints(&input), ["Z Q S D", "Left click, Space or Enter", "Ç"]);
    assert_eq!(forward.modern[0].to_string(), "W");
    input.set_button(Button::B, 1.0);
    assert_eq!(hints(&input), ["Left stick", "A", "Ç"]);
    input.change_gamepad(Brand::PlayStation);
    assert_eq!(hints(&input)[1], "Cross");
}

#[test]
fn a_modifier_counts_only_where_it_makes_a_chord() {
    let asked = |keys: &[Key]| -> Vec<&str> {
        let keymap = Keymap::new(Preset::Modern, &[]);
        let controls = Controls { input: &Input::holding(keys), keymap };
        let actions = [BETWEEN_PLAY, GENERAL, ADJUSTMENTS].concat().into_iter();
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
    let (mut rng, mut bindings) = (Rng::new(1, 0), Bindings::default());
    for _ in 0..300 {
        let chord = Binding::Key(None, rng.pick(Key::ALL.into_iter().take(26)).unwrap());
        let (action, slot) = (rng.pick(every_action()).unwrap(), rng.pick(0..3).unwrap());
        edit(&mut bindings, Scheme::Modern, action, slot, Some(chord));
        assert!(bindings.of(Scheme::Modern, action).contains(&chord));
        for actions in situations() {
            let keys = actions.iter().flat_map(|&other| bindings.of(Scheme::Modern, other));
            assert!(keys.filter(|&&other| other == chord).count() <= 1, "{chord}");
        }
    }
}

#[test]
fn a_menu_keeps_its_own_keys_whatever_they_are_bound_to() {
    let mut bindings = Bindings::default();
    assign(&mut bindings, Scheme::Modern, QUIT, &[Binding::Key(None, Key::Down)]);
    assign(&mut bindings, Scheme::Gamepad, QUIT, &[Binding::Button(Button::A)]);
    let keymap = Keymap::new(Preset::Modern, &[]).rebound(&bindings, 0.0);
    let mut input = Input::holding(&[Key::Down, Key::LeftAlt, Key::Enter]);
    input.set_button(Button::A, 1.0);
    let input = &input;
    let asked =
        |keymap| [QUIT, FULLSCREEN].map(|action| Controls { input, keymap }.pressed(action));
    assert_eq!([asked(keymap), asked(keymap.behind_menu())], [[true, true], [false, true]]);
}

#[test]
fn a_mode_s_actions_are_stored_under_its_name() {
    for mode in MODES {
        // One that shares another's keys stores them under that one's.
        let owner = MODES.iter().find(|other| other.actions == mode.actions).unwrap();
        assert!(mode.actions.iter().all(|action| action.group == owner.name), "{}", mode.name);
    }
}

#[test]
fn the_manual_lists_every_action_with_its_keys() {
    let manual = include_str!("../../../docs/controls.md");
    for action in situations().flatten() {
        let [modern, classic, gamepad] = SCHEMES.map(|scheme| {
            Vec::from_iter(action.defaults(scheme).iter().map(Binding::to_string)).join(", ")
        });
        let row =
            format!("| {} | {modern} | {classic} | {gamepad} |", action.name).replace("  ", " ");
        assert!(manual.contains(&row), "docs/controls.md lacks {row}");
    }
}
