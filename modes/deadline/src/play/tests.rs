//! Keys, assignments and the menu.

use super::*;
use crate::assignment::SHIPPED;
use crate::hud::Overlay;
use crate::rules::Cheat;
use client::controls::Preset;
use client::{PlayerData, StartChoice};
use content::Quality;
use glam::Vec2;
use platform::{Input, Key};
use std::fs;
use ui::menu::{Gesture, Menu};

const FIXTURE: &str = include_str!("../../../../tests/stored/assignment.toml");

fn assets() -> Assets {
    Assets::new(None, Quality::Low).unwrap()
}

fn press(mapper: &mut InputMapper, preset: Preset, keys: &[Key], motion: Vec2) -> Command {
    let mut input = Input::holding(keys);
    input.add_motion(motion);
    let controls = Controls { input: &input, keymap: Keymap::new(preset, input::ACTIONS) };
    let yaw = mapper.aim.look().x;
    mapper.play(controls, &Settings { preset, ..Settings::default() }, 1.0);
    mapper.command(yaw, None, std::iter::empty())
}

#[test]
fn the_classic_keys_are_those_of_old() {
    let cheat = |cheat| Command { cheat: Some(cheat), ..Command::IDLE };
    for (key, command, overlay) in [
        (Key::W, Command { forward: 1.0, ..Command::IDLE }, None),
        (Key::S, Command { forward: -1.0, ..Command::IDLE }, None),
        (Key::F, Command { toggle_flashlight: true, ..Command::IDLE }, None),
        (Key::H, Command { more_time: true, ..Command::IDLE }, None),
        (Key::J, Command { send_patroller: true, ..Command::IDLE }, None),
        (Key::T, Command::IDLE, Some(Overlay::FloorMap)),
        (Key::V, Command::IDLE, Some(Overlay::Assignment)),
        (Key::P, cheat(Cheat::Tiny), None),
        (Key::O, cheat(Cheat::Alarm), None),
        (Key::Space, cheat(Cheat::Fill), None),
    ] {
        let mut mapper = InputMapper::facing(0.0);
        let given = press(&mut mapper, Preset::Classic, &[key], Vec2::ZERO);
        assert_eq!((given, mapper.overlay), (command, overlay), "{key:?}");
    }
    let swivel =
        |key| press(&mut InputMapper::facing(0.0), Preset::Classic, &[key], Vec2::ZERO).swivel;
    assert!(swivel(Key::A) > 0.0 && swivel(Key::D) < 0.0);
    let keymap = Keymap::new(Preset::Classic, input::ACTIONS);
    let controls = Controls { input: &Input::holding(&[Key::Y]), keymap };
    assert!(controls.pressed(common::QUIT) && !controls.pressed(common::INVERT_MOUSE));
}

#[test]
fn the_mouse_turns_under_modern_and_points_under_classic() {
    let (mut mapper, motion) = (InputMapper::facing(0.0), Vec2::new(100.0, 0.0));
    let modern = press(&mut mapper, Preset::Modern, &[Key::D, Key::Digit0], motion);
    assert!(modern.swivel < 0.0 && modern.strafe == 1.0 && modern.cheat.is_none());
    assert_eq!(mapper.pointer.x, 0.5);
    assert!(
        press(&mut mapper, Preset::Classic, &[], motion) == Command::IDLE && mapper.pointer.x > 0.6
    );
}

#[test]
fn a_click_on_the_map_puts_it_away_and_takes_nothing() {
    let mut mapper = InputMapper::facing(0.0);
    let takes = [Key::M, Key::LeftButton, Key::LeftButton]
        .map(|key| press(&mut mapper, Preset::Modern, &[key], Vec2::ZERO).take);
    assert_eq!((takes, mapper.overlay), ([false, false, true], None));
}

#[test]
fn the_shipped_assignments_are_sound_and_on_different_subjects() {
    let mut subjects = SHIPPED.map(|name| {
        let file = AssignmentFile::shipped(&assets(), name).unwrap();
        assert_eq!(warnings(&assets(), &file).unwrap(), [""; 0]);
        file.assignment.title.split(':').next().unwrap().to_owned()
    });
    subjects.sort();
    assert!(subjects.len() >= 6 && subjects.is_sorted_by(|a, b| a < b));

    let primes = AssignmentFile::shipped(&assets(), "primes").unwrap().assignment.rounds.remove(0);
    let is_prime = |text: &String| {
        text.parse().is_ok_and(|n: u32| n > 1 && (2..n).all(|d| !n.is_multiple_of(d)))
    };
    assert!(primes.right.iter().all(is_prime) && !primes.wrong.iter().any(is_prime));
}

#[test]
fn a_character_that_the_font_lacks_is_named_with_its_line() {
    let warning = |text: &str| {
        warnings(&assets(), &AssignmentFile::parse(text.as_bytes()).unwrap()).unwrap().pop()
    };
    assert_eq!(warning(FIXTURE), None);
    let expected = "The font lacks 猫 (U+732B, line 6)";
    assert_eq!(warning(&FIXTURE.replace("Паук", "猫猫")).as_deref(), Some(expected));
    assert!(warning(&FIXTURE.replace("Паук", "一二三四五六")).unwrap().ends_with(" and 2 more"));
}

#[test]
fn the_menu_offers_a_teachers_files_and_does_not_start_a_broken_one() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join(assignments::FOLDER);
    fs::create_dir(&folder).unwrap();
    for (name, text) in
        [("a.toml", "title ="), ("B.TOML", FIXTURE), ("._B.toml", ""), ("b.doc", "")]
    {
        fs::write(folder.join(name), text).unwrap();
    }
    let choose = |gestures: &[Gesture]| {
        let data = PlayerData { folder: Some(home.path()), ..PlayerData::default() };
        let (mut rows, mut menu) = (chooser::start_form(data), Menu::default());
        let mut passes = gestures.iter().flat_map(|&gesture| [None, Some(gesture)]);
        match passes.find_map(|gesture| rows(&mut menu.form(gesture))) {
            Some(StartChoice::Play(options)) => options.assignment.zip(options.difficulty),
            _ => None,
        }
    };
    let (down, enter) = (Gesture::Down, Gesture::Accept);
    assert_eq!(choose(&[down, enter]), None);
    assert_eq!(choose(&[down, down, enter]), Some((folder.join("B.TOML"), Difficulty::Normal)));
    assert_eq!(
        choose(&[Gesture::Right, down, down, down, enter]),
        Some(("mammals".into(), Difficulty::Hard))
    );
}

#[test]
fn a_game_leaves_a_record_unless_it_was_cheated() {
    for cheat in [None, Some(Cheat::Alarm)] {
        let assignment = AssignmentFile::parse(FIXTURE.as_bytes()).unwrap().assignment;
        let mut game = Deadline::new(1, Difficulty::Easy, assignment);
        (0..2).for_each(|_| game.tick(&Command { advance: true, cheat, ..Command::IDLE }));
        let driver = Driver::Autopilot(Autopilot::new(&game));
        let mut mode = DeadlineMode::new(&assets(), game, driver).unwrap();
        while mode.outcome() == Outcome::Running {
            mode.tick().unwrap();
        }
        let Some(Milestone::Graded(row)) = mode.next_milestone() else { panic!("no grade") };
        assert_eq!(row.grade == "Void", cheat.is_some());
        let record = match mode.next_milestone() {
            Some(Milestone::Scored(record)) => Some((record.board, record.won, record.score)),
            _ => None,
        };
        let honest = ("Biology: insects · Easy".to_owned(), true, mode.report().score);
        assert_eq!(record, cheat.is_none().then_some(honest));
    }
}
