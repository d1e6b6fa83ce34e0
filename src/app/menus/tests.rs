//! The pages, worked by their keys.

use super::*;
use crate::MODES;
use crate::app::bench::{self, Report};
use crate::app::canvas::Canvas;
use crate::app::rebinding::every_action;
use client::controls::{Preset, Scheme};
use content::{Assets, Quality};
use platform::Key::*;
use platform::{Key, KeyNames};
use raster::{Backend, Frame, Renderer};
use sim::Difficulty;
use ui::{Layers, MenuOverlay};

struct Fixture {
    menus: Menus,
    profile: Profile,
    store: Store,
}

impl Fixture {
    fn new(page: impl Page + 'static) -> Self {
        let mut menus = Menus::default();
        menus.open(page);
        Self { menus, profile: Profile::default(), store: Store::at(None) }
    }

    /// One frame, in which all of `keys` go down.
    fn frame(&mut self, keys: &[Key]) -> Option<Request> {
        self.handle_input(&Input::holding(keys))
    }

    fn push(&mut self, buttons: &[Button]) {
        buttons.iter().for_each(|&it| drop(self.handle_input(&Input::pushing(&[(it, 1.0)]))));
    }

    fn handle_input(&mut self, input: &Input) -> Option<Request> {
        let monitor = UVec2::new(1920, 1080);
        let mut context =
            PageContext { profile: &mut self.profile, store: &mut self.store, monitor, input };
        self.menus.handle_input(None, &mut context)
    }

    fn press(&mut self, keys: &[Key]) -> Option<Request> {
        keys.iter().find_map(|&key| self.frame(&[key]))
    }

    /// The top page, over a plain background.
    fn picture(&mut self, input: &Input) -> image::RgbImage {
        let (size, assets) = (UVec2::new(320, 240), Assets::new(None, Quality::Low).unwrap());
        let (profile, store) = (&mut self.profile, &mut self.store);
        self.menus.refresh(&mut PageContext { profile, store, monitor: size, input });
        let (mut frame, mut canvas) = (Frame::new(), Canvas::default());
        frame.background = 0x50_5a64;
        let (menu, notices) = (self.menus.top(), std::iter::empty());
        let layers =
            Layers { veil: 0.0, menu, opacity: 1.0, notices, pointer: None, buttons: None };
        MenuOverlay::new(&assets).unwrap().draw(&mut frame, size, &Default::default(), layers);
        canvas.draw(&mut Renderer::new(Backend::best(), 1).unwrap(), &frame, size).unwrap();
        canvas.image()
    }

    fn keys_of(&self, name: &str) -> String {
        let action = every_action().find(|action| action.name == name).unwrap();
        self.profile.keymap(&[]).alternatives(action)
    }
}

/// With "Forward" selected.
fn keys_page() -> Fixture {
    let mut fixture = Fixture::new(keys::Keys::of(&MODES[0], Device::Keyboard));
    fixture.press(&[Down]);
    fixture
}

#[test]
fn a_key_is_replaced_added_or_cleared_and_esc_leaves_it() {
    let mut fixture = keys_page();
    fixture.press(&[Enter, Escape, Enter, O, Right, Right, Enter]);
    fixture.frame(&[LeftShift, WheelUp]);
    assert_eq!(fixture.keys_of("Forward"), "O, Up or Shift+Wheel up");
    fixture.press(&[Left, Delete, Enter, RightShift]);
    fixture.frame(&[]);
    assert_eq!(fixture.keys_of("Forward"), "O or Right Shift");

    fixture.profile.settings.preset = Preset::Classic;
    assert_eq!(fixture.keys_of("Forward"), "Up");
    fixture.profile.settings.preset = Preset::Modern;
    fixture.press(&[End, Up, Enter, Down, Enter]);
    assert_eq!(fixture.profile, Profile::default());
}

#[test]
fn a_key_that_is_in_use_moves_only_if_the_player_agrees() {
    let mut fixture = keys_page();
    fixture.press(&[Enter, G, Enter]);
    assert_eq!(fixture.profile, Profile::default());
    fixture.press(&[Enter, G, Down, Enter]);
    assert_eq!([fixture.keys_of("Forward"), fixture.keys_of("Dynamite")], ["G or Up", "(no key)"]);
}

#[test]
fn a_pad_alone_moves_adds_clears_and_restores_its_buttons() {
    use Button as Pad;
    let mut fixture = Fixture::new(keys::Keys::of(&MODES[0], Device::Gamepad));
    let forward = |fixture: &Fixture| {
        let bindings = fixture.profile.bindings.of(Scheme::Gamepad, MODES[0].actions[0]);
        Vec::from_iter(bindings.iter().map(ToString::to_string))
    };
    fixture.push(&[Pad::LsDown, Pad::A, Pad::Start, Pad::DpadRight, Pad::A, Pad::R3]);
    assert_eq!(forward(&fixture), ["LS up", "R3"]);
    // B is the periscope's, and is a button like any other here.
    fixture.push(&[Pad::A, Pad::B, Pad::DpadDown, Pad::A, Pad::DpadLeft, Pad::X]);
    assert_eq!(
        (forward(&fixture), fixture.keys_of("Forward")),
        (vec!["B".into()], "W or Up".into())
    );
    fixture.push(&[Pad::DpadUp, Pad::DpadUp, Pad::DpadUp, Pad::A, Pad::DpadDown, Pad::A, Pad::B]);
    assert!(fixture.profile == Profile::default() && !fixture.menus.is_open());
}

#[test]
fn a_pad_is_not_stuck_where_a_key_is_asked_for() {
    let mut fixture = keys_page();
    fixture.push(&[Button::A, Button::Y, Button::B, Button::B]);
    assert!(fixture.profile == Profile::default() && !fixture.menus.is_open());
}

#[test]
fn a_pad_types_and_erases_on_the_on_screen_keyboard() {
    use Button as Pad;
    let mut fixture = Fixture::new(settings::Settings { mode: &MODES[0] });
    fixture.push(&[Pad::DpadUp, Pad::DpadUp, Pad::A, Pad::A]);
    fixture.push(&[
        Pad::LB,
        Pad::A,
        Pad::LB,
        Pad::DpadDown,
        Pad::A,
        Pad::A,
        Pad::X,
        Pad::LsLeft,
        Pad::A,
    ]);
    assert_eq!(fixture.profile.name, "Qa-");
    // The last key is Done, which leaves the page as Enter does.
    fixture.push(&[Pad::DpadDown, Pad::DpadDown, Pad::A, Pad::B]);
    assert!(!fixture.menus.is_open());
}

#[test]
fn leaving_a_game_asks_first_and_the_harmless_answer_is_selected() {
    let mut fixture = Fixture::new(Pause {
        hosted: None,
        can_restart: false,
        mode: &MODES[0],
        cost: LeaveCost::Saved,
    });
    assert!(fixture.press(&[End, Enter, Enter, Enter, Escape, Up, Enter]).is_none());
    assert!(matches!(fixture.press(&[Down, Enter]), Some(Request::MainMenu)));
    fixture.press(&[Escape, Escape]);
    assert!(!fixture.menus.is_open());
}

#[test]
fn continue_is_offered_for_a_saved_game_which_a_new_one_replaces_only_after_asking() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        let mut store = Store::at(Some(folder.path().into()));
        let fixture = Fixture::new(MainMenu::new(&mut store));
        Fixture { store, ..fixture }
    };
    let start = |request| match request {
        Some(Request::Play(mode, play)) => (mode.name, play.resume, play.difficulty),
        other => panic!("{other:?} starts no game"),
    };
    assert_eq!(
        start(open().press(&[Enter, Enter])),
        ("operations", false, Some(Difficulty::Normal))
    );

    std::fs::copy("tests/stored/campaign.toml", folder.path().join("campaign.toml")).unwrap();
    assert_eq!(start(open().press(&[Enter])), ("campaign", true, None));
    let mut fixture = open();
    assert!(fixture.press(&[Down, Down, Enter, End, Up, Enter]).is_none());
    assert_eq!(start(fixture.press(&[Down, Enter])), ("campaign", false, Some(Difficulty::Hard)));
}

#[test]
fn the_last_pupils_name_is_not_taken_by_one_press() {
    let mut fixture = Fixture::new(WhoIsPlaying::new("Ada"));
    assert!(fixture.press(&[Enter]).is_none());
    assert!(matches!(fixture.press(&[Enter]), Some(Request::Pupil(name)) if name == "Ada"));
    fixture.push(&[Button::A, Button::A, Button::B]);
    assert!(matches!(fixture.press(&[Enter]), Some(Request::Pupil(name)) if name == "q"));
    assert!(matches!(fixture.press(&[Escape]), Some(Request::MainMenu)));
}

#[test]
fn a_join_that_was_refused_for_its_password_is_not_tried_again_without_one() {
    use crate::app::{menus::online::Refused, online::JoinRequest};
    use net::{ConnectionError, Credentials, PlayerKey};
    let server = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    for error in [ConnectionError::NeedsPassword, ConnectionError::WrongPassword] {
        let host = server.local_addr().unwrap().to_string();
        let credentials = Credentials::new("", PlayerKey::generate());
        let mut fixture = Fixture::new(Refused::new(JoinRequest { host, credentials }, error));
        fixture.press(&[Enter, Down, Enter]);
        assert!(fixture.menus.is_open() && !fixture.menus.is_live());
    }
}

fn stored_benchmark() -> Report {
    Report::load("tests/stored/bench-2.json".as_ref()).unwrap()
}

#[test]
fn the_benchmark_is_started_with_the_chosen_preset() {
    let mut fixture = Fixture::new(MainMenu::new(&mut Store::at(None)));
    let request = fixture.press(&[End, Up, Up, Up, Up, Enter, Down, Right, Up, Enter]);
    assert!(matches!(request, Some(Request::Benchmark(bench::Preset::FullHd))), "{request:?}");
}

#[test]
fn every_saved_benchmark_comes_back_and_can_be_paged_through_in_spite_of_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let (mut store, run) = (Store::at(Some(folder.path().into())), stored_benchmark());
    let later = Report { date: Some("2099-01-01T00:00:00Z".into()), ..run.clone() };
    [&run, &later, &run].into_iter().for_each(|run| store.save_benchmark(run));
    std::fs::copy("tests/stored/bench.json", folder.path().join("benchmarks/old.JSON")).unwrap();
    std::fs::write(folder.path().join("benchmarks/cut.json"), "{").unwrap();

    let runs = store.load_benchmarks();
    assert!(runs.iter().map(|it| &it.date).eq([&later.date, &run.date, &run.date, &None]));
    assert!(store.take_message().unwrap().contains("cut.json"));
    let mut fixture = Fixture::new(BenchmarkResults::new(runs));
    let newest = fixture.picture(&Input::holding(&[]));
    fixture.press(&[Down, Left, Up, Left]);
    assert!(fixture.picture(&Input::holding(&[])) != newest);
    fixture.press(&[Right]);
    assert!(fixture.picture(&Input::holding(&[])) == newest);
}

#[test]
fn golden_pictures() {
    let main = || Fixture::new(MainMenu::new(&mut Store::at(None)));
    let settings = || Fixture::new(settings::Settings { mode: &MODES[0] });
    let pause = || {
        Fixture::new(Pause {
            hosted: None,
            can_restart: false,
            mode: &MODES[0],
            cost: LeaveCost::Saved,
        })
    };
    let (keys, pad) = (Input::holding(&[]), Input::pushing(&[]));
    let (mut azerty, mut names) = (Input::holding(&[]), KeyNames::default());
    [(W, 'z'), (A, 'q'), (Z, 'w'), (Q, 'a')].into_iter().for_each(|(key, it)| names.set(key, it));
    azerty.set_key_names(names);
    let (a, up, down) = (Button::A, Button::DpadUp, Button::DpadDown);
    // A date would be shown in the tester's time zone.
    let labelled = Report { label: Some("Stock clock".into()), ..stored_benchmark() };
    for (name, mut fixture, path, input) in [
        ("main", main(), &[][..], &keys),
        ("new-game", main(), &[a], &keys),
        ("benchmark", Fixture::new(BenchmarkResults::new(vec![labelled; 3])), &[], &keys),
        ("display", settings(), &[a], &keys),
        ("keys-azerty", keys_page(), &[], &azerty),
        ("controls-gamepad", pause(), &[down, a], &pad),
        ("on-screen-keyboard", settings(), &[up, up, a, a], &pad),
    ] {
        fixture.push(path);
        golden::assert_picture(
            format!("tests/program/golden/menu-{name}.png"),
            &fixture.picture(input),
        );
    }
}
