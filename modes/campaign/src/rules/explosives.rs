//! Mines and dynamite that have been put down, and charges that have stuck.

use super::explosion::Explosion;
use super::state::LevelState;
use super::tuning::*;
use super::{Event, ExplosionKind, Player, Rocket, Team, Weapon};
use glam::{Quat, Vec3};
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

/// A sticky charge, from when it has struck.
#[derive(Clone, Copy, Debug)]
pub struct Charge {
    pub id: Id,
    pub position: Vec3,
    /// Where it was a tick ago.
    pub previous: Vec3,
    /// Out of what it is stuck to.
    pub normal: Vec3,
    /// Seconds left, from [`CHARGE_SECONDS`].
    pub fuse: f32,
    /// The enemy that carries it, and its place on that.
    host: Option<(Id, Vec3)>,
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
        self.tick_charges();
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

    pub fn stick(&mut self, thrown: &Rocket, struck: Option<Id>, surface: Option<Vec3>) {
        let Rocket { id, position, direction, .. } = *thrown;
        let enemy = self.enemies.iter().find(|it| Some(it.id) == struck);
        let host =
            enemy.map(|it| (it.id, Quat::from_rotation_y(-it.yaw) * (position - it.body.position)));
        let normal = surface.unwrap_or(-direction);
        self.ordnance.charges.push(Charge {
            id,
            position,
            previous: position,
            normal,
            fuse: CHARGE_SECONDS,
            host,
        });
        self.events.push(Event::ChargeStuck { position });
    }

    fn tick_charges(&mut self) {
        for charge in &mut self.ordnance.charges {
            let carried = charge.host.and_then(|(id, place)| {
                let host = self.enemies.iter().find(|it| it.id == id)?;
                Some(host.body.position + Quat::from_rotation_y(host.yaw) * place)
            });
            (charge.previous, charge.position) =
                (charge.position, carried.unwrap_or(charge.position));
            count_down(&mut charge.fuse);
        }
        while let Some(index) = self.ordnance.charges.iter().position(|it| it.fuse == 0.0) {
            let Charge { position, normal, host, .. } = self.ordnance.charges.remove(index);
            if let Some(wall) = self.world.breakable_near(position, CHARGE_REACH) {
                self.breach(wall, position);
            }
            let (kind, team, blast) =
                (ExplosionKind::Charge, Team::Player, Weapon::StickyCharge.specs().blast);
            self.ordnance.explosions.push(Explosion {
                kind,
                team,
                position,
                surface: host.is_none().then_some(normal),
                blast,
            });
            self.make_noise(position);
        }
    }

    fn tick_mines(&mut self) {
        let living = &self.hulls[..self.hulls.len() - self.wrecks.len()];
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
                || mine.armed && living.iter().any(|hull| mine.is_tripped_by(hull));
            if explodes {
                self.ordnance.explosions.push(Explosion {
                    kind: ExplosionKind::Mine,
                    team: mine.team,
                    position: mine.centre(),
                    surface: mine.body.grounded.then_some(Vec3::Y),
                    blast: match mine.team {
                        Team::Player => PLAYER_MINE_BLAST,
                        Team::Enemies => TANK_MINE_BLAST,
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
