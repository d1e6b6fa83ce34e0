//! Mines and dynamite that have been put down.

use super::explosion::Explosion;
use super::state::LevelState;
use super::tuning::*;
use super::{Event, ExplosionKind, Player, Team};
use glam::Vec3;
use level::SolidId;
use sim::body::Body;
use sim::hull::Hull;
use sim::{Id, TICK, count_down};

/// In metres: a charge's blast starts this far above what it lies on.
const CHARGE_HEIGHT: f32 = 0.2;
/// A mine that lies still looks for its floor once in this many ticks, in case that has moved.
const RESTING_TICKS: u32 = 16;

/// A laid mine. The player's and the tanks' look alike.
#[derive(Clone, Copy, Debug)]
pub struct Mine {
    pub id: Id,
    pub body: Body,
    /// Its light is yellow until this is set, and red from then on.
    pub armed: bool,
    team: Team,
    /// Seconds until it arms.
    arming: f32,
    /// Seconds until it explodes, once a blast has set it off.
    fuse: Option<f32>,
}

/// A bundle with a burning fuse.
#[derive(Clone, Copy, Debug)]
pub struct Dynamite {
    pub id: Id,
    pub body: Body,
    pub yaw: f32,
    /// Seconds left, from [`FUSE_SECONDS`].
    pub fuse: f32,
}

impl Mine {
    pub(super) fn new(id: Id, team: Team, body: Body) -> Self {
        Self { id, body, armed: false, team, arming: ARMING_SECONDS, fuse: None }
    }

    pub(super) fn centre(&self) -> Vec3 {
        self.body.position + Vec3::Y * CHARGE_HEIGHT
    }

    /// Starts its fuse after a blast `distance` away.
    pub(super) fn set_off(&mut self, distance: f32) {
        if self.armed {
            self.fuse.get_or_insert(distance * CHAIN_DELAY);
        }
    }

    fn is_tripped_by(&self, hull: &Hull) -> bool {
        (hull.id == Player::ID) != (self.team == Team::Player)
            && hull.is_within(self.body.position, MINE_TRIGGER)
    }
}

impl LevelState {
    pub fn tick_explosives(&mut self) {
        self.tick_mines();
        let mut next = 0;
        while let Some(bundle) = self.ordnance.dynamite.get_mut(next) {
            bundle.body.step(&self.world, &CHARGE_BODY, TICK);
            if count_down(&mut bundle.fuse) {
                let body = self.ordnance.dynamite.remove(next).body;
                self.blow_dynamite(&body);
            } else {
                next += 1;
            }
        }
    }

    /// Opens a wall, unless it is open.
    pub fn breach(&mut self, wall: SolidId, from: Vec3) {
        if self.world.remove_solid(wall) {
            self.events.push(Event::WallBreached { wall, from });
        }
    }

    fn tick_mines(&mut self) {
        self.ordnance.mines.retain_mut(|mine| {
            if !mine.body.is_at_rest()
                || mine.id.0.wrapping_add(self.stats.ticks).is_multiple_of(RESTING_TICKS)
            {
                mine.body.step(&self.world, &CHARGE_BODY, TICK);
            }
            if !mine.armed && count_down(&mut mine.arming) {
                mine.armed = true;
                self.events.push(Event::MineArmed { position: mine.body.position });
            }
            let explodes = mine.fuse.as_mut().is_some_and(count_down)
                || mine.armed && self.hulls.iter().any(|hull| mine.is_tripped_by(hull));
            if explodes {
                self.ordnance.explosions.push(Explosion {
                    kind: ExplosionKind::Mine,
                    team: mine.team,
                    position: mine.centre(),
                    surface: mine.body.grounded.then_some(Vec3::Y),
                    blast: match mine.team {
                        Team::Player => PLAYER_MINE_BLAST,
                        Team::Tanks => TANK_MINE_BLAST,
                    },
                });
            }
            !explodes
        });
    }

    fn blow_dynamite(&mut self, body: &Body) {
        let position = body.position + Vec3::Y * CHARGE_HEIGHT;
        if let Some(wall) = self.world.breakable_near(position, DYNAMITE_REACH) {
            self.breach(wall, position);
        }
        self.ordnance.explosions.push(Explosion {
            kind: ExplosionKind::Dynamite,
            team: Team::Player,
            position,
            surface: body.grounded.then_some(Vec3::Y),
            blast: DYNAMITE_BLAST,
        });
        self.make_noise(position);
    }
}
