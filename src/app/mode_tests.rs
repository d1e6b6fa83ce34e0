//! What holds for every mode.

use crate::MODES;
use crate::app::canvas::Canvas;
use client::controls::{Action, Binding, Controls, Keymap, Preset, Scheme, common};
use client::{FrameInfo, GameOptions, Mode, Player, Registration, Settings, Start};
use content::{Assets, Quality};
use glam::{UVec2, Vec2, Vec3};
use platform::{Button, Input, Key, Rumble};
use raster::{Backend, Filter, Frame, Renderer, Target};
use sim::{Difficulty, angle};
use std::time::Duration;
use ui::FrameTimes;

const SIZE: UVec2 = UVec2::new(160, 120);
const HUD_SIZE: UVec2 = UVec2::new(320, 240);

/// A game that a person has just begun.
struct Fixture {
    mode: Box<dyn Mode>,
    actions: &'static [Action],
    settings: Settings,
    frame: Frame,
}

impl Fixture {
    fn new(registration: &Registration, preset: Preset) -> Self {
        let options = GameOptions { difficulty: Some(Difficulty::Easy), ..Default::default() };
        let start =
            Start { options: &options, seed: 1, player: Player::Person, saved: None, cache: None };
        let mode = (registration.start)(&Assets::new(None, Quality::Low).unwrap(), &start).unwrap();
        let settings = Settings { preset, ..Settings::default() };
        let mut fixture =
            Self { mode, actions: registration.actions, settings, frame: Frame::new() };
        // Past any briefing and any countdown.
        fixture.play(Input::pushing(&[]), 60);
        fixture.play(Input::pushing(&[(Button::A, 1.0)]), 1);
        fixture.play(Input::pushing(&[]), 240);
        fixture
    }

    fn play(&mut self, input: Input, ticks: u32) {
        let keymap = Keymap::new(self.settings.preset, self.actions);
        self.mode.handle_input(Controls { input: &input, keymap }, &self.settings);
        (0..ticks).for_each(|_| self.mode.tick().unwrap());
        self.mode.compose(&mut self.frame, FrameInfo::at_last_tick(SIZE), &self.settings);
    }

    /// How far `input` turns the player to the left in a third of a second.
    fn turn(&mut self, input: Input) -> f32 {
        let yaw = |fixture: &Self| fixture.mode.report().player.yaw_degrees.to_radians();
        let before = yaw(self);
        self.play(input, 20);
        self.play(Input::holding(&[]), 30);
        angle::wrap(yaw(self) - before)
    }

    fn picture(&self) -> Vec<u8> {
        let (mut canvas, renderer) = (Canvas::default(), Renderer::new(Backend::Scalar, 1));
        canvas.draw(&mut renderer.unwrap(), &self.frame, SIZE).unwrap();
        canvas.image().into_raw()
    }

    /// A frame in which the action's first default is held.
    fn asking(&self, name: &str, scheme: Scheme) -> Input {
        let action = self.actions.iter().find(|action| action.name == name).unwrap();
        match action.defaults(scheme)[0] {
            Binding::Key(_, key) => Input::holding(&[key]),
            Binding::Button(button) => Input::pushing(&[(button, 1.0)]),
        }
    }
}

const SCHEMES: [(Preset, Scheme); 4] = [
    (Preset::Modern, Scheme::Modern),
    (Preset::Classic, Scheme::Classic),
    (Preset::Modern, Scheme::Gamepad),
    (Preset::Classic, Scheme::Gamepad),
];

#[test]
fn every_mode_is_turned_by_the_keys_of_either_preset_and_by_a_gamepad() {
    for (mode, (preset, scheme)) in MODES.iter().flat_map(|mode| SCHEMES.map(|it| (mode, it))) {
        let mut fixture = Fixture::new(mode, preset);
        let turns =
            ["Turn left", "Turn right"].map(|name| fixture.turn(fixture.asking(name, scheme)));
        assert!(turns[0] > 0.2 && turns[1] < -0.2, "{} {scheme:?}: {turns:?}", mode.name);
    }
}

#[test]
fn where_the_mouse_looks_up_and_down_so_do_keys_and_a_stick() {
    let pictured = |mode, preset, input: &dyn Fn(&Fixture) -> Input| {
        let mut fixture = Fixture::new(mode, preset);
        fixture.play(input(&fixture), 10);
        fixture.picture()
    };
    let mut looking = Vec::new();
    for mode in MODES {
        let level = pictured(mode, Preset::Modern, &|_| Input::holding(&[]));
        let nod = |_: &Fixture| {
            let mut input = Input::holding(&[]);
            input.add_motion(Vec2::Y * 100.0);
            input
        };
        if pictured(mode, Preset::Modern, &nod) == level {
            continue;
        }
        looking.push(mode.name);
        for (preset, scheme) in SCHEMES {
            let [up, down] = ["Look up", "Look down"]
                .map(|name| pictured(mode, preset, &|fixture| fixture.asking(name, scheme)));
            assert!(up != level && down != level && up != down, "{} {scheme:?}", mode.name);
        }
    }
    assert_eq!(looking, ["campaign", "operations", "raid", "deadline"]);
}

#[test]
fn the_left_stick_moves_the_player_of_every_mode() {
    for mode in MODES {
        let place = |travel| {
            let mut fixture = Fixture::new(mode, Preset::Modern);
            fixture.play(Input::pushing(&[(Button::LsUp, travel)]), 30);
            Vec3::from(fixture.mode.report().player.position)
        };
        let [rest, drift, push] = [0.0, 0.15, 1.0].map(place);
        assert!(drift == rest && push.distance(rest) > 0.5, "{}", mode.name);
    }
}

#[test]
fn the_right_trigger_fires_and_the_shot_is_felt() {
    for mode in MODES.iter().filter(|mode| ["campaign", "raid", "arena"].contains(&mode.name)) {
        let mut fixture = Fixture::new(mode, Preset::Modern);
        assert_eq!(fixture.mode.rumble(), Rumble::NONE, "{}", mode.name);
        fixture.play(Input::pushing(&[(Button::RT, 1.0)]), 1);
        assert!(fixture.mode.report().player.shots == 1 && fixture.mode.rumble().light > 0.0);
    }
}

#[test]
fn no_modern_key_within_reach_and_no_click_opens_a_menu_or_changes_the_preset() {
    use Key::*;
    let reach = [
        [Backquote, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Tab].as_slice(),
        &[Q, W, E, R, T, Y, CapsLock, A, S, D, F, G, H, Iso, Z, X, C, V, B, N, LeftCtrl, Space],
        &[LeftButton, RightButton, MiddleButton, BackButton, ForwardButton, WheelUp, WheelDown],
    ];
    let interruptions =
        [common::PAUSE, common::QUIT, common::CHAT, common::PRESET, common::FULLSCREEN];
    for mode in MODES {
        for (key, held) in reach
            .concat()
            .into_iter()
            .flat_map(|it| [it, LeftShift, LeftAlt].map(|held| (it, held)))
        {
            let input = &Input::holding(&[held, key]);
            let controls = Controls { input, keymap: Keymap::new(Preset::Modern, mode.actions) };
            let mut actions = interruptions.into_iter().chain(mode.effects_menu);
            assert!(!actions.any(|action| controls.pressed(action)), "{}: {key:?}", mode.name);
        }
    }
}

/// The world is drawn at half size, so that only the HUD has single pixels.
fn reduced(mode: &mut (dyn Mode + 'static), paused: bool, settings: &Settings) -> Vec<u32> {
    let (mut frame, mut pixels) = (Frame::new(), vec![0; HUD_SIZE.element_product() as usize]);
    mode.compose(&mut frame, FrameInfo { paused, ..FrameInfo::at_last_tick(HUD_SIZE) }, settings);
    let target = Target::new(&mut pixels, HUD_SIZE.x, HUD_SIZE.y).unwrap();
    Renderer::new(Backend::best(), 1).unwrap().render_reduced(&frame, target, 0.5, Filter::Nearest);
    pixels
}

#[test]
fn a_menu_replaces_the_whole_hud_and_the_frame_rate_shows_only_when_asked_for() {
    let assets = Assets::new(None, Quality::Low).unwrap();
    let (plain, mut counting) = (Settings::default(), Settings::default());
    counting.timings.frame_rate = true;
    for Registration { name, start, .. } in MODES {
        let options = &GameOptions::default();
        let opening = Start { options, seed: 1, player: Player::Person, saved: None, cache: None };
        let mode = &mut *start(&assets, &opening).unwrap();

        let has_hud = |pixels: &[u32]| pixels.chunks(2).any(|pair| pair[0] != pair[1]);
        let [playing, paused] = [false, true].map(|paused| reduced(mode, paused, &plain));
        assert!(has_hud(&playing) && !has_hud(&paused), "{name}");
        assert!(paused.iter().rev().take(HUD_SIZE.x as usize).any(|&pixel| pixel != 0), "{name}");

        let counted = reduced(mode, false, &counting);
        mode.readouts()
            .record(FrameTimes { interval: Duration::from_secs(1), ..Default::default() });
        assert!(reduced(mode, false, &plain) == playing, "{name}");
        assert!(reduced(mode, false, &counting) != counted, "{name}");
    }
}
