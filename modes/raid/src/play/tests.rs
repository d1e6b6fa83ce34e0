use super::*;
use client::controls::Preset;
use content::Quality;
use platform::{Input, Key};
use render::camera::Framing;

fn controls(input: &Input, preset: Preset) -> Controls<'_> {
    Controls { input, keymap: Keymap::new(preset, input::ACTIONS) }
}

fn mode(game: Raid, player: Player) -> RaidMode {
    RaidMode::new(&Assets::new(None, Quality::Low).unwrap(), game, player).unwrap()
}

fn command(key: Key, preset: Preset) -> Command {
    let mut mapper = InputMapper::facing(0.0);
    mapper.play(controls(&Input::holding(&[key]), preset), &Settings::default());
    mapper.command(std::iter::empty())
}

#[test]
fn both_presets_walk_turn_and_fire() {
    for (preset, [ahead, back, left, right, fire]) in [
        (Preset::Classic, [Key::I, Key::K, Key::U, Key::O, Key::Z]),
        (Preset::Modern, [Key::W, Key::S, Key::A, Key::D, Key::LeftButton]),
    ] {
        assert_eq!([ahead, back].map(|key| command(key, preset).forward), [1.0, -1.0]);
        assert_eq!([left, right].map(|key| command(key, preset).strafe), [-1.0, 1.0]);
        assert!(command(Key::J, preset).yaw > 0.0 && command(Key::L, preset).yaw < 0.0);
        assert_eq!(command(fire, preset), Command { fire: true, ..Command::default() });
    }
}

#[test]
fn a_right_click_is_a_rocket_under_modern_only() {
    let rockets = [Preset::Modern, Preset::Classic].map(|it| command(Key::RightButton, it).rocket);
    assert_eq!(rockets, [true, false]);
}

#[test]
fn each_classic_camera_key_moves_one_thing_its_own_way_and_q_does_not_quit() {
    let mut mode = mode(Raid::new(1, Default::default(), 1), Player::Person);
    let numbers = |it: Framing| [it.height, it.distance, it.look_ahead, it.tilt];
    for (index, keys) in [[Key::Q, Key::A], [Key::S, Key::W], [Key::E, Key::D], [Key::R, Key::F]]
        .into_iter()
        .enumerate()
    {
        for (key, sign) in keys.into_iter().zip([1.0, -1.0]) {
            let before = numbers(mode.scene.camera.framing);
            for input in [Input::holding(&[key]), Input::holding(&[])] {
                assert!(!controls(&input, Preset::Classic).pressed(common::QUIT));
                mode.handle_input(controls(&input, Preset::Classic), &Settings::default());
                (0..10).for_each(|_| mode.tick().unwrap());
            }
            for (other, (after, before)) in
                numbers(mode.scene.camera.framing).into_iter().zip(before).enumerate()
            {
                assert!(
                    if other == index { (after - before) * sign > 0.0 } else { after == before },
                    "{key:?}"
                );
            }
        }
    }
    assert!(
        controls(&Input::holding(&[Key::LeftAlt, Key::Q]), Preset::Classic).pressed(common::QUIT)
    );
    assert!(controls(&Input::holding(&[Key::RightButton]), Preset::Classic).pressed(input::MENU));
}

#[test]
fn enter_goes_on_after_a_death() {
    let mut mode = mode(Raid::skirmish(1), Player::Person);
    (0..1800).for_each(|_| mode.tick().unwrap());
    assert_eq!(mode.game.phase(), Phase::Dead);
    mode.handle_input(
        controls(&Input::holding(&[Key::Enter]), Preset::Modern),
        &Settings::default(),
    );
    mode.tick().unwrap();
    assert_eq!(mode.game.phase(), Phase::Playing);
}

#[test]
fn the_keys_that_step_or_turn_choose_an_upgrade_after_a_base() {
    let mut base = Raid::new(1, Default::default(), 1).base().clone();
    base.enemies.iter_mut().for_each(|enemy| enemy.health = 0.0);
    let mut mode = mode(Raid::with_base(1, base), Player::Person);
    (0..120).for_each(|_| mode.tick().unwrap());
    for key in [Key::D, Key::Right, Key::Right, Key::A, Key::Enter] {
        mode.handle_input(controls(&Input::holding(&[key]), Preset::Modern), &Settings::default());
        mode.tick().unwrap();
    }
    assert_eq!(Vec::from(mode.game.walker().upgrades), [crate::rules::Upgrade::Mufflers]);
}

#[test]
fn a_won_game_saves_each_base_and_sets_its_records() {
    let mut mode = mode(Raid::new(1, sim::Difficulty::Easy, 1), Player::Autopilot);
    while mode.outcome() == Outcome::Running {
        mode.tick().unwrap();
    }
    let names = std::iter::from_fn(|| mode.next_milestone()).map(|milestone| match milestone {
        Milestone::Reached(saved) => saved.level.to_string(),
        Milestone::Scored(record) => record.board.replace(" · Easy", ""),
        _ => String::new(),
    });
    assert_eq!(names.collect::<Vec<_>>(), ["1", "Base 1", "2", "Base 2", "3", "Base 3", "Raid"]);
}

#[test]
fn the_bench_scene_is_a_fight_from_start_to_end() {
    let suits = |seed: &u64| {
        let (mut game, mut pilot) = (Raid::skirmish(*seed), Autopilot::new(*seed));
        let fighting = (0..BENCH_TICKS).filter(|_| {
            game.tick(&pilot.command(&game));
            game.walker().lock.is_some() && game.base().enemies.iter().any(|it| it.has_spotted())
        });
        fighting.count() as u32 > BENCH_TICKS * 7 / 10
            && game.phase() == Phase::Playing
            && game.total().kills >= 3
    };
    assert!(
        suits(&BENCH_SEED),
        "these seeds would do: {:?}",
        Vec::from_iter((0..60).filter(suits))
    );
}
