//! What Raid sounds like.

#[cfg(test)]
mod tests;

use crate::rules::tuning::{MAX_ARMOUR, STEP, WALK_SPEED};
use crate::rules::{AiState, Device, DeviceKind, EnemyKind, Event, Legs, Raid, SupplyKind, Walker};
use audio::music::Piece;
use audio::{Acoustics, Effect, Falloff, Listener, Soundscape, Source};
use sim::{LevelGame, Phase, Simulation};

/// The share of its armour below which the walker sounds its alarm.
const CRITICAL: f32 = 0.25;

pub fn piece(game: &Raid) -> Piece {
    match game.level() {
        1 => Piece::Station,
        2 => Piece::Citadel,
        _ => Piece::Keep,
    }
}

/// Describes the tick that `game` has just run.
pub fn sound(game: &Raid, scape: &mut Soundscape) {
    let walker = game.walker();
    scape.listen(Listener::new(walker.gun_centre(), walker.body.velocity, walker.yaw));
    let acoustics = Acoustics { world: &game.base().world, ear: walker.gun_centre() };
    for &event in game.events() {
        play_event(event, acoustics, scape);
    }
    if game.phase() != Phase::Playing {
        return;
    }
    let effort = walker.legs.speed / WALK_SPEED;
    let source = Source::OWN.pitch(0.55 + 0.3 * effort).volume(0.12 + 0.1 * effort);
    scape.hold(Walker::ID.0, Effect::Engine, source);
    if steps([&walker.previous_legs, &walker.legs], STEP) {
        scape.play(Effect::Stomp, Source::OWN.volume(0.4 + 0.6 * effort));
    }
    if walker.armour < MAX_ARMOUR * CRITICAL {
        scape.hold(Walker::ID.0, Effect::Siren, Source::OWN.volume(0.3));
    }
    let post = |device: &&Device| game.base().alarm.is_some_and(|it| it.post == device.position);
    if let Some(device) = game.base().working_devices().find(post) {
        // No wall may hide it.
        let source = Source::at(device.hull().centre()).pitch(0.6).volume(1.6);
        scape.hold(device.id.0, Effect::Siren, source);
    }
    for device in game.base().working_devices().filter(|it| it.tampering > 0.0) {
        scape.hold(device.id.0, Effect::Fuse, Source::OWN.pitch(0.8 + device.tampering));
    }
    for enemy in &game.base().enemies {
        let source = acoustics.source(enemy.eye(), Falloff::MIDDLE).moving(enemy.body.velocity);
        // Each kind has a sound of its own, so that it is known before it is seen.
        let (pitch, volume) = match enemy.kind {
            EnemyKind::Wanderer => {
                let source = source.pitch(1.4 + 0.08 * enemy.legs.speed).volume(0.6);
                scape.hold(enemy.id.0, Effect::Jet, source);
                continue;
            }
            EnemyKind::Patroller => (1.25, 1.0),
            EnemyKind::Seeker => (2.0, 0.8),
            EnemyKind::Overseer => (0.65, 2.5),
        };
        if steps([&enemy.previous_legs, &enemy.legs], enemy.specs().step) {
            scape.play(Effect::Stomp, source.pitch(pitch).volume(volume));
        }
    }
    for rocket in game.base().shots.iter().filter(|shot| shot.payload.is_rocket()) {
        let source = acoustics
            .source(rocket.position, Falloff::NEAR)
            .moving(rocket.direction * rocket.speed);
        scape.hold(rocket.id.0, Effect::Rocket, source);
    }
}

/// Whether a foot came down between two ticks.
fn steps(legs: [&Legs; 2], step: f32) -> bool {
    let [before, after] = legs.map(|legs| libm::floorf(legs.odometer / step));
    before != after
}

fn play_event(event: Event, acoustics: Acoustics, scape: &mut Soundscape) {
    let (middle, far) =
        (|at| acoustics.source(at, Falloff::MIDDLE), |at| acoustics.source(at, Falloff::FAR));
    match event {
        Event::BaseEntered => scape.leave_world(),
        Event::Landed | Event::Left => scape.cue(Effect::Spawn),
        Event::PadOpened => scape.cue(Effect::Radio),
        Event::PhaseChanged(Phase::LevelCleared | Phase::Won) => scape.cue(Effect::Victory),
        Event::PhaseChanged(Phase::Lost) => scape.cue(Effect::Defeat),
        Event::PhaseChanged(Phase::Playing | Phase::Dead) => {}

        Event::Fired { by: Walker::ID, rocket, .. } => {
            scape.play(if rocket { Effect::Launch } else { Effect::Plasma }, Source::OWN);
        }
        Event::Fired { position, rocket, .. } => {
            scape.play(if rocket { Effect::Cannon } else { Effect::Zap }, far(position));
        }
        Event::OutOfRockets => scape.play(Effect::DryFire, Source::OWN),
        Event::Overheated => scape.play(Effect::Vent, Source::OWN),
        Event::Dashed => scape.play(Effect::Launch, Source::OWN.pitch(0.6).volume(0.5)),
        Event::Impact { position, .. } => {
            scape.play(Effect::Ping, middle(position).pitch(0.55).volume(0.6))
        }
        Event::Explosion { position, fuel, .. } => {
            scape.play(if fuel { Effect::Blast } else { Effect::Explosion }, far(position));
        }

        Event::WalkerHurt { shielded: true, .. } => scape.play(Effect::Shield, Source::OWN),
        Event::WalkerHurt { .. } => scape.play(Effect::ArmourHit, Source::OWN.volume(0.6)),
        Event::WalkerDestroyed => scape.play(Effect::Wreck, Source::OWN),
        // The ring of a hit tells the player that they scored, so no wall may hide it.
        Event::EnemyHurt { position, ambush } => {
            scape.play(if ambush { Effect::ArmourHit } else { Effect::Ping }, Source::at(position));
        }
        Event::EnemyDestroyed { position, silent: true, .. } => {
            scape.play(Effect::Clamp, Source::OWN);
            scape.play(Effect::Scrap, middle(position).volume(0.5));
        }
        Event::Sabotaged { kind, position, silent, .. } => {
            scape.play(if silent { Effect::Scrap } else { Effect::Explosion }, far(position));
            match kind {
                DeviceKind::Generator => scape.play(Effect::Shrink, Source::OWN.pitch(0.5)),
                DeviceKind::GateControl => scape.play(Effect::Slam, Source::OWN.pitch(0.7)),
                DeviceKind::Transmitter | DeviceKind::Alarm => scape.play(Effect::Zap, Source::OWN),
            }
        }
        Event::AlarmRaised => scape.cue(Effect::Buzzer),
        Event::EnemyDestroyed { position, .. } => {
            scape.play(Effect::Wreck, far(position).pitch(1.2).volume(0.8));
            scape.play(Effect::Scrap, middle(position));
        }
        Event::AiStateChanged { position, ai_state: AiState::Hunting } => {
            scape.play(Effect::Alert, far(position))
        }
        Event::AiStateChanged { position, ai_state: AiState::Searching } => {
            scape.play(Effect::Alert, middle(position).pitch(0.7))
        }
        Event::AiStateChanged { position, ai_state: AiState::Running } => {
            scape.play(Effect::Alert, far(position).pitch(1.4))
        }
        Event::AiStateChanged { .. } | Event::Noise { .. } => {}
        Event::Arrived { kind: EnemyKind::Seeker, position } => {
            scape.play(Effect::Beacon, Source::at(position))
        }
        Event::Arrived { position, .. } => scape.play(Effect::Horn, Source::at(position)),
        Event::PickedUp { kind: SupplyKind::Repair, .. } => scape.cue(Effect::Heal),
        Event::PickedUp { kind: SupplyKind::Rockets, .. } => scape.cue(Effect::Ammunition),
    }
}
