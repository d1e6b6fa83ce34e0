//! Things that sound for as long as they last: tanks, rockets and fuses.

use crate::rules::tuning::FUSE_SECONDS;
use crate::rules::{Behaviour, Campaign, Tank, TankKind};
use audio::{Acoustics, Effect, Falloff, Soundscape};
use sim::{TICK, angle};

/// In m/s: at this speed an engine is at full revs, and tracks run as they were recorded.
const FULL_SPEED: f32 = 6.0;
/// In metres from a tank's middle to a track, which has to run for the tank to turn.
const HALF_GAUGE: f32 = 1.2;
/// A rocket is heard only as it passes.
const FLY_BY: Falloff =
    Falloff { least: 2.0, greatest: 45.0, constant: 1.0, linear: 0.12, quadratic: 0.006 };

pub fn sound(game: &Campaign, acoustics: Acoustics, scape: &mut Soundscape) {
    for tank in game.tanks() {
        drive(tank, acoustics, scape);
    }
    for rocket in game.rockets() {
        let source =
            acoustics.source(rocket.position, FLY_BY).moving(rocket.direction * rocket.speed);
        scape.hold(rocket.id.0, Effect::Rocket, source);
    }
    for bundle in game.dynamite() {
        let burnt = 1.0 - bundle.fuse / FUSE_SECONDS;
        let source =
            acoustics.source(bundle.body.position, Falloff::NEAR).moving(bundle.body.velocity);
        scape.hold(bundle.id.0, Effect::Fuse, source.pitch(0.85 + 0.4 * burnt));
    }
}

fn drive(tank: &Tank, acoustics: Acoustics, scape: &mut Soundscape) {
    // Each kind has a note of its own, so that it is known before it is seen.
    let (engine, note, bulk) = match tank.kind {
        TankKind::Scout => (Effect::Engine, 1.0, 0.85),
        TankKind::Raider => (Effect::Engine, 1.25, 0.95),
        TankKind::Sniper => (Effect::Diesel, 1.35, 0.75),
        TankKind::Heavy => (Effect::Diesel, 0.95, 1.15),
        TankKind::Commander => (Effect::Diesel, 0.72, 1.6),
    };
    let turning = angle::wrap(tank.yaw - tank.previous_yaw).abs() / TICK * HALF_GAUGE;
    let effort = ((tank.body.velocity.with_y(0.0).length() + turning) / FULL_SPEED).min(1.5);
    let source = acoustics.source(tank.muzzle(), Falloff::MIDDLE).moving(tank.body.velocity);
    let running = source.pitch(note * (0.75 + 0.6 * effort)).volume(bulk * (0.6 + 0.4 * effort));
    scape.hold(tank.id.0, engine, running);
    if tank.body.grounded && effort > 0.05 {
        let rolling = source.pitch(0.65 + 0.45 * effort).volume(bulk * effort.sqrt());
        scape.hold(tank.id.0, Effect::Tracks, rolling);
    }
    if tank.behaviour == Behaviour::Suicide {
        scape.hold(tank.id.0, Effect::Siren, source);
    }
}
