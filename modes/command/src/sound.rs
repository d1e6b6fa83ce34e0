//! What a war sounds like from the camera.

use crate::rules::{Event, Kind, Unit, War};
use audio::{Effect, Falloff, Listener, Soundscape, Source};
use glam::Vec3;
use sim::Simulation;
use sim::multiplayer::Seat;

const BATTLE: Falloff =
    Falloff { least: 110.0, greatest: 1300.0, constant: 1.0, linear: 0.004, quadratic: 0.000_008 };
const MACHINES: Falloff =
    Falloff { least: 50.0, greatest: 520.0, constant: 1.0, linear: 0.008, quadratic: 0.000_02 };
/// For each kind: its engine, and the pitch of its gun.
const KIND_SOUNDS: [(Effect, f32); 3] =
    [(Effect::Diesel, 1.5), (Effect::Rotor, 2.0), (Effect::Jet, 2.6)];
/// At most one gun, and one missile, is heard in this many ticks.
const GUN_TICKS: u32 = 6;
const MISSILE_TICKS: u32 = 9;

#[derive(Default)]
pub struct CommandSound {
    cue: Option<Effect>,
    /// Whether the siren is to sound.
    pub siren: bool,
    /// The ticks until another gun, launch and burst may be heard.
    cooldowns: [u32; 3],
}

impl CommandSound {
    /// Plays an effect with the next tick, outside the world.
    pub fn cue(&mut self, effect: Effect) {
        self.cue = Some(effect);
    }

    /// Describes the tick that `war` has just run, to a listener at `ear` who looks along `yaw`.
    pub fn tick(&mut self, war: &War, seat: Seat, (ear, yaw): (Vec3, f32), scape: &mut Soundscape) {
        scape.listen(Listener::new(ear, Vec3::ZERO, yaw));
        self.cue.take().into_iter().for_each(|effect| scape.cue(effect));
        if self.siren {
            scape.hold(Kind::ALL.len() as u32, Effect::Siren, Source::OWN);
        }
        self.cooldowns = self.cooldowns.map(|ticks| ticks.saturating_sub(1));
        let mut try_play = |channel: usize, place: Vec3, ticks: u32| {
            let is_heard = self.cooldowns[channel] == 0 && place.distance(ear) < MACHINES.greatest;
            self.cooldowns[channel] += if is_heard { ticks } else { 0 };
            is_heard
        };
        let at = |place: Vec3| Source::at(place).falloff(BATTLE);
        for event in war.events() {
            let (effect, source) = match *event {
                Event::Launched { from, .. } => match war.locate(from) {
                    Some(place) if try_play(1, place, MISSILE_TICKS) => {
                        (Effect::Launch, at(place).volume(0.7))
                    }
                    _ => continue,
                },
                Event::Explosion(place) if try_play(2, place, MISSILE_TICKS) => {
                    (Effect::ArmourHit, at(place).volume(0.8))
                }
                Event::Collision(place) => (Effect::Slam, at(place).falloff(MACHINES)),
                Event::Destroyed(unit) => (Effect::Wreck, at(unit.position())),
                Event::Razed(site) if war.sites()[site].kind.is_structure() => {
                    (Effect::Rubble, at(war.sites()[site].position))
                }
                Event::Finished(site) if war.sites()[site].owner == Some(seat) => {
                    (Effect::Clamp, Source::OWN)
                }
                Event::Upgraded { seat: whose, .. } if whose == seat => {
                    (Effect::Correct, Source::OWN)
                }
                Event::Razed(_) => (Effect::Blast, Source::OWN.pitch(0.6)),
                Event::Built(id) if id.seat() == seat && war.now() > 1 => {
                    (Effect::Spawn, Source::OWN)
                }
                Event::Captured { site, .. } if war.sites()[site].owner == Some(seat) => {
                    (Effect::Gear, Source::OWN)
                }
                Event::Captured { from, .. } if from == Some(seat) => (Effect::Beacon, Source::OWN),
                _ => continue,
            };
            scape.play(effect, source);
        }
        for (kind, (engine, gun)) in Kind::ALL.into_iter().zip(KIND_SOUNDS) {
            let all = || war.units().filter(move |unit| unit.kind == kind);
            let distance = |unit: &&Unit| unit.position().distance_squared(ear).to_bits();
            if let Some(unit) = all().min_by_key(distance) {
                let effort = (unit.body.velocity.length() / kind.specs().speed).min(1.3);
                let source = at(unit.position()).falloff(MACHINES).moving(unit.body.velocity);
                let source = source.pitch(0.85 + 0.35 * effort).volume(0.8 + 0.5 * effort);
                scape.hold(kind as u32, engine, source);
            }
            let gunner = all().filter(|unit| war.gunfire(unit).is_some()).min_by_key(distance);
            if let Some(unit) = gunner.filter(|unit| try_play(0, unit.position(), GUN_TICKS)) {
                scape.play(Effect::Cannon, at(unit.position()).pitch(gun).volume(0.45));
            }
        }
    }
}
