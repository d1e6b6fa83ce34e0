use crate::rules::tests::setup_with;
use crate::rules::tuning::COUNTDOWN_TICKS;
use crate::rules::{Arena, Command};
use crate::sound::ArenaSound;
use audio::Soundscape;
use audio::recorder::{Recorder, Recording};
use content::Quality;
use sim::Simulation;
use sim::multiplayer::{MAX_PLAYERS, NetGame, Occupant};

/// What the first seat hears, once it has given `command` for `settling` ticks.
fn record(
    seats: [Occupant; MAX_PLAYERS],
    command: Command,
    settling: u32,
    ticks: u32,
) -> Recording {
    let mut game = Arena::new(&setup_with(1, seats, "kills=50 time=day skill=hard"));
    let yaw = game.tank(0).unwrap().opening_yaw();
    let (mut sound, mut recorder) = (ArenaSound::default(), Recorder::with_effects(Quality::High));
    let mut tick = |scape: &mut Soundscape| {
        game.tick(&[Some(Command { yaw, ..command }); _]);
        sound.tick(&game, 0, yaw, scape);
    };
    recorder.record(COUNTDOWN_TICKS + settling, &mut tick);
    recorder.record(ticks, tick)
}

#[test]
fn an_engines_pitch_follows_its_speed() {
    let mut seats = [Occupant::Empty; _];
    seats[0] = Occupant::Person { pick: 1 };
    let [idle, driving] =
        [0, 1].map(|forward| record(seats, Command { forward, ..Command::default() }, 150, 30));
    assert!(driving.hertz() > 1.3 * idle.hertz(), "{} and {}", idle.hertz(), driving.hertz());
}

#[test]
fn a_brawl_is_loud_and_does_not_clip() {
    let recording = record([Occupant::Bot; _], Command::default(), 360, 300);
    recording.assert_loud_and_unclipped(0.1);
}
