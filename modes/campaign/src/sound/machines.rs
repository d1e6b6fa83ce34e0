//! Things that sound for as long as they last: tanks, rockets and fuses.

use crate::rules::tuning::{FUSE_SECONDS, SHELL_SECONDS};
use crate::rules::{Behaviour, Campaign, Enemy, EnemyKind, Shot};
use audio::{Acoustics, Effect, Falloff, Soundscape, Source};
use sim::{TICK, angle};

/// In m/s: at this speed an engine is at full revs, and tracks run as they were recorded.
const FULL_SPEED: f32 = 6.0;
/// In metres from a tank's middle to a track, which has to run for the tank to turn.
const HALF_GAUGE: f32 = 1.2;
/// A shell's whistle starts at this age, so that it ends as the shell lands.
const WHISTLE_TICK: u32 = ((SHELL_SECONDS - 1.3) / TICK) as u32;
/// A rocket is heard only as it passes.
const FLY_BY: Falloff =
    Falloff { least: 2.0, greatest: 45.0, constant: 1.0, linear: 0.12, quadratic: 0.006 };

pub fn sound(game: &Campaign, acoustics: Acoustics, scape: &mut Soundscape) {
    let is_heard =
        |it: &&Enemy| it.body.position.distance(acoustics.ear) < Falloff::MIDDLE.greatest;
    game.enemies().iter().filter(is_heard).for_each(|enemy| drive(enemy, acoustics, scape));
    for rocket in game.rockets() {
        match rocket.payload.shot {
            Shot::Rocket => scape.hold(
                rocket.id.0,
                Effect::Rocket,
                acoustics.source(rocket.position, FLY_BY).moving(rocket.direction * rocket.speed),
            ),
            Shot::Guided => scape.hold(rocket.id.0, Effect::Rocket, Source::OWN),
            Shot::Shell if rocket.age == WHISTLE_TICK => {
                scape.play(Effect::Whistle, Source::at(rocket.payload.landing))
            }
            _ => {}
        }
    }
    for bundle in game.dynamite() {
        let burnt = 1.0 - bundle.fuse / FUSE_SECONDS;
        let source =
            acoustics.source(bundle.body.position, Falloff::NEAR).moving(bundle.body.velocity);
        scape.hold(bundle.id.0, Effect::Fuse, source.pitch(0.85 + 0.4 * burnt));
    }
}

fn drive(enemy: &Enemy, acoustics: Acoustics, scape: &mut Soundscape) {
    // Each kind has a note of its own, so that it is known before it is seen.
    let (engine, note, bulk) = match enemy.kind {
        EnemyKind::Scout => (Effect::Engine, 1.0, 0.85),
        EnemyKind::Raider => (Effect::Engine, 1.25, 0.95),
        EnemyKind::Sniper => (Effect::Diesel, 1.35, 0.75),
        EnemyKind::Heavy => (Effect::Diesel, 0.95, 1.15),
        EnemyKind::Commander => (Effect::Diesel, 0.72, 1.6),
        EnemyKind::Landship => (Effect::Diesel, 0.55, 2.0),
        EnemyKind::Truck => (Effect::Engine, 0.75, 0.9),
        EnemyKind::Drone => (Effect::Rotor, 1.7, 0.6),
        EnemyKind::Crawler if !enemy.is_guarding() => (Effect::Crawler, 1.0, 1.0),
        EnemyKind::Generator => (Effect::Turbine, 0.8, 0.7),
        EnemyKind::Central => (Effect::Turbine, 0.5, 1.4),
        _ => return,
    };
    let turning = angle::wrap(enemy.yaw - enemy.previous_yaw).abs() / TICK * HALF_GAUGE;
    let effort = ((enemy.body.velocity.with_y(0.0).length() + turning) / FULL_SPEED).min(1.5);
    let source = acoustics.source(enemy.muzzle(), Falloff::MIDDLE).moving(enemy.body.velocity);
    let running = source.pitch(note * (0.75 + 0.6 * effort)).volume(bulk * (0.6 + 0.4 * effort));
    scape.hold(enemy.id.0, engine, running);
    let has_tracks = enemy.kind.is_tank() || enemy.kind.is_boss();
    if has_tracks && enemy.body.grounded && effort > 0.05 {
        let rolling = source.pitch(0.65 + 0.45 * effort).volume(bulk * effort.sqrt());
        scape.hold(enemy.id.0, Effect::Tracks, rolling);
    }
    if has_tracks && enemy.behaviour == Behaviour::Suicide {
        scape.hold(enemy.id.0, Effect::Siren, source);
    }
}
