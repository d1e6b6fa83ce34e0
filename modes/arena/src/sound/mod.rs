//! What the arena sounds like, from one seat's tank.

#[cfg(test)]
mod tests;

use crate::rules::{Arena, Event, FlagAction, Impact, PickupKind, Struck, Tank, TankKind, Weapon};
use audio::music::Piece;
use audio::{Effect, Falloff, Listener, Soundscape, Source};
use glam::Vec3;
use level::terrain::TimeOfDay;
use sim::multiplayer::{MAX_PLAYERS, NetGame, Seat, Standing};
use sim::{Simulation, TICKS_PER_SECOND};

/// In the open, things are farther apart than in a maze, and nothing stands between them.
const GUNFIRE: Falloff =
    Falloff { least: 14.0, greatest: 420.0, constant: 1.0, linear: 0.022, quadratic: 0.00008 };
const MACHINES: Falloff =
    Falloff { least: 8.0, greatest: 130.0, constant: 1.0, linear: 0.04, quadratic: 0.0006 };
/// In m/s: at this speed a turbine plays an octave above its idle.
const OCTAVE_SPEED: f32 = 30.0;
/// The first key of each kind of loop. Rockets take those from the last one up.
const TURBINES: u32 = 0;
const BOOSTERS: u32 = TURBINES + MAX_PLAYERS as u32;
const BLAZE: u32 = BOOSTERS + MAX_PLAYERS as u32;
const ALARM: u32 = BLAZE + 1;
const ROCKETS: u32 = ALARM + 1;

#[derive(Default)]
pub struct ArenaSound {
    /// Each seat's tank, if it was alive a tick ago.
    living: [Option<Tank>; MAX_PLAYERS],
    /// The whole seconds of the countdown that were left a tick ago.
    countdown: u32,
    over: bool,
}

pub fn piece(game: &Arena) -> Piece {
    match game.options().hour {
        TimeOfDay::Day => Piece::Depot,
        TimeOfDay::Dusk => Piece::Factory,
        TimeOfDay::Night => Piece::Bunker,
    }
}

impl ArenaSound {
    /// Describes the tick that `game` has just run, to the player in `seat`, who looks along `yaw`.
    pub fn tick(&mut self, game: &Arena, seat: Seat, yaw: f32, scape: &mut Soundscape) {
        let own = game.tank(seat).copied().unwrap_or_default();
        scape.listen(Listener::new(own.middle(), own.craft.velocity, yaw));
        let source = |other: Seat, tank: &Tank, falloff| match other == seat {
            true => Source::OWN.volume(0.6),
            false => Source::at(tank.middle()).moving(tank.craft.velocity).falloff(falloff),
        };
        for &event in game.events() {
            play_event(event, game, seat, &source, scape);
        }
        for other in 0..MAX_PLAYERS {
            let now = game.living(other).copied();
            match (std::mem::replace(&mut self.living[other], now), now) {
                (Some(was), None) => {
                    scape.play(Effect::Wreck, source(other, &was, GUNFIRE).volume(1.3))
                }
                (None, Some(tank)) => scape.play(Effect::Spawn, source(other, &tank, MACHINES)),
                (Some(was), Some(tank)) => {
                    hover(other, &tank, source(other, &tank, MACHINES), scape);
                    if other == seat && tank.lock.is_some() && was.lock.is_none() {
                        scape.play(Effect::MineArm, Source::OWN.pitch(1.5).volume(0.35));
                    }
                }
                (None, None) => {}
            }
        }
        rockets_and_fires(game, seat, own.middle(), scape);
        let countdown = game.countdown().div_ceil(TICKS_PER_SECOND);
        if std::mem::replace(&mut self.countdown, countdown) != countdown {
            scape.cue(if countdown > 0 { Effect::Ping } else { Effect::Alert });
        }
        if let Some(standing) = game.standing(seat).filter(|_| !self.over) {
            let has_won = standing == Standing::Won;
            scape.cue(if has_won { Effect::Victory } else { Effect::Defeat });
            self.over = true;
        }
    }
}

fn play_event(
    event: Event,
    game: &Arena,
    seat: Seat,
    source: &impl Fn(Seat, &Tank, Falloff) -> Source,
    scape: &mut Soundscape,
) {
    match event {
        Event::Fired { seat: gunner, weapon } => {
            let Some(tank) = game.tank(gunner) else { return };
            let (effect, pitch, volume) = match (weapon, tank.kind) {
                (Weapon::Rocket, _) => (Effect::Launch, 1.0, 1.3),
                (_, TankKind::Hornet) => (Effect::Bolt, 1.4, 0.75),
                (_, TankKind::Lynx) => (Effect::Bolt, 0.9, 1.1),
                (_, TankKind::Bison) => (Effect::Cannon, 0.8, 1.4),
            };
            scape.play(effect, source(gunner, tank, GUNFIRE).pitch(pitch).volume(volume));
        }
        Event::Impact(Impact { position, struck, radius, .. }) => {
            let (effect, falloff, volume) = match (struck, radius > 0.0) {
                (Struck::Tank(_), true) => (Effect::ArmourHit, GUNFIRE, 1.0),
                (Struck::Water, _) => (Effect::Splash, MACHINES, 0.5 + radius / 6.0),
                (_, true) => (Effect::Explosion, GUNFIRE, 0.9),
                (Struck::Tank(_), false) => (Effect::Ricochet, GUNFIRE, 1.0),
                (_, false) => return,
            };
            scape.play(effect, Source::at(position).falloff(falloff).volume(volume));
        }
        Event::Killed { by, .. } if by == seat => scape.play(Effect::Gear, Source::OWN.volume(1.4)),
        Event::Collected { seat: taker, kind } if taker == seat => {
            let effect = match kind {
                PickupKind::Repair => Effect::Heal,
                PickupKind::Rockets => Effect::Ammunition,
                PickupKind::Overdrive => Effect::WindUp,
            };
            scape.play(effect, Source::OWN);
        }
        Event::Flag { side, action, .. } => {
            scape.cue(match (action, game.side(seat) == Some(side)) {
                (FlagAction::Taken, true) => Effect::Alert,
                (FlagAction::Taken, false) => Effect::Beacon,
                (FlagAction::Captured, true) => Effect::Buzzer,
                (FlagAction::Captured, false) => Effect::Correct,
                (FlagAction::Dropped | FlagAction::Returned, _) => Effect::Ping,
            })
        }
        Event::Hit { .. } | Event::Killed { .. } | Event::Collected { .. } => {}
    }
}

/// Each kind has a note of its own, which rises with its speed.
fn hover(seat: Seat, tank: &Tank, source: Source, scape: &mut Soundscape) {
    let (note, effort) = ([1.05, 0.8, 0.58][tank.kind as usize], tank.craft.speed() / OCTAVE_SPEED);
    let turbine = source.pitch(note * (1.0 + effort)).volume(0.6 + 0.4 * effort.min(1.0));
    scape.hold(TURBINES + seat as u32, Effect::Turbine, turbine);
    if tank.craft.boosting {
        let source = source.pitch(0.7 + 0.4 * effort).volume(2.0);
        scape.hold(BOOSTERS + seat as u32, Effect::Jet, source);
    }
}

fn rockets_and_fires(game: &Arena, seat: Seat, ear: Vec3, scape: &mut Soundscape) {
    for shot in game.shots().iter().filter(|shot| shot.payload.weapon == Weapon::Rocket) {
        let source = Source::at(shot.position)
            .moving(shot.direction * shot.payload.gun.speed)
            .falloff(MACHINES);
        scape.hold(ROCKETS.wrapping_add(shot.id.0), Effect::Rocket, source);
    }
    if game.is_hunted(seat) {
        scape.hold(ALARM, Effect::Siren, Source::OWN.pitch(1.6).volume(0.4));
    }
    let fires = game.forest().burning().iter().map(|&tree| game.forest().trees()[tree].position);
    if let Some(nearest) = fires.min_by_key(|fire| fire.distance_squared(ear).to_bits()) {
        scape.hold(BLAZE, Effect::Blaze, Source::at(nearest).falloff(MACHINES));
    }
}
