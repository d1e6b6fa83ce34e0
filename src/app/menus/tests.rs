//! The pages, worked by their keys.

use super::*;
use crate::app::controls::{Preset, every_action};
use crate::app::modes::MODES;
use crate::platform::Key::{self, *};
use crate::sim::Difficulty;

struct Rig {
    menus: Menus,
    profile: Profile,
    store: Store,
}

impl Rig {
    fn new(page: impl Page + 'static) -> Self {
        let mut menus = Menus::default();
        menus.open(page);
        Self { menus, profile: Profile::default(), store: Store::at(None) }
    }

    /// One frame, in which all of `keys` go down.
    fn frame(&mut self, keys: &[Key]) -> Option<Request> {
        let monitor = UVec2::new(1920, 1080);
        let mut desk = Desk { profile: &mut self.profile, store: &mut self.store, monitor };
        self.menus.steer(&Input::holding(keys), None, &mut desk)
    }

    fn press(&mut self, keys: &[Key]) -> Option<Request> {
        keys.iter().find_map(|&key| self.frame(&[key]))
    }

    fn keys_of(&self, name: &str) -> String {
        let action = every_action().find(|action| action.name == name).unwrap();
        self.profile.keymap(&[]).alternatives(action)
    }
}

/// With "Forward" selected.
fn keys_page() -> Rig {
    let mut rig = Rig::new(keys::Keys::of(&MODES[0]));
    rig.press(&[Down]);
    rig
}

#[test]
fn a_key_is_replaced_added_or_cleared_and_esc_leaves_it() {
    let mut rig = keys_page();
    rig.press(&[Enter, Escape, Enter, I, Right, Right, Enter]);
    rig.frame(&[LeftShift, WheelUp]);
    assert_eq!(rig.keys_of("Forward"), "I, Up or Shift+Wheel up");
    rig.press(&[Left, Delete, Enter, RightShift]);
    rig.frame(&[]);
    assert_eq!(rig.keys_of("Forward"), "I or Right Shift");

    rig.profile.settings.preset = Preset::Classic;
    assert_eq!(rig.keys_of("Forward"), "Up");
    rig.profile.settings.preset = Preset::Modern;
    rig.press(&[End, Up, Enter, Down, Enter]);
    assert_eq!(rig.profile, Profile::default());
}

#[test]
fn a_key_that_is_in_use_moves_only_if_the_player_agrees() {
    let mut rig = keys_page();
    rig.press(&[Enter, G, Enter]);
    assert_eq!(rig.profile, Profile::default());
    rig.press(&[Enter, G, Down, Enter]);
    assert_eq!([rig.keys_of("Forward"), rig.keys_of("Dynamite")], ["G or Up", "(no key)"]);
}

#[test]
fn leaving_a_game_asks_first_and_the_harmless_answer_is_selected() {
    let mut rig = Rig::new(Pause { mode: &MODES[0], stake: Stake::Saved });
    assert!(rig.press(&[End, Enter, Enter, Enter, Escape, Up, Enter]).is_none());
    assert!(matches!(rig.press(&[Down, Enter]), Some(Request::MainMenu)));
    rig.press(&[Escape, Escape]);
    assert!(!rig.menus.is_open());
}

#[test]
fn continue_is_offered_for_a_saved_game_which_a_new_one_replaces_only_after_asking() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        let mut store = Store::at(Some(folder.path().into()));
        let rig = Rig::new(MainMenu::new(&mut store));
        Rig { store, ..rig }
    };
    let start = |request| match request {
        Some(Request::Play(mode, play)) => (mode.name, play.resume, play.difficulty),
        other => panic!("{other:?} starts no game"),
    };
    assert_eq!(start(open().press(&[Enter, Enter])), ("campaign", false, Some(Difficulty::Normal)));

    std::fs::copy("tests/stored/campaign.toml", folder.path().join("campaign.toml")).unwrap();
    assert_eq!(start(open().press(&[Enter])), ("campaign", true, None));
    let mut rig = open();
    assert!(rig.press(&[Down, Enter, End, Up, Enter]).is_none());
    assert_eq!(start(rig.press(&[Down, Enter])), ("campaign", false, Some(Difficulty::Hard)));
}
