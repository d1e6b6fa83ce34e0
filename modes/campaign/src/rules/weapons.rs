//! Rockets, mines and dynamite in play, and the player's use of them.

use super::explosion::Explosion;
use super::state::LevelState;
use super::tuning::*;
use super::{Command, Dynamite, Event, ExplosionKind, Mine, Player};
use glam::Vec3;
use sim::blast::Blast;
use sim::body::Body;
use sim::projectile::{Flight, Projectile};
use sim::{Id, World, angle};

/// Reserved once, for more than a level ever has, so that a tick does not allocate.
const CAPACITY: usize = 160;
/// In metres: the launcher's mouth is this far right of the eye, and this far below it.
const SHOULDER: f32 = 0.16;
/// In metres. A missile crosses the line of sight at what it is aimed at, or this far off.
const FARTHEST_AIM: f32 = 60.0;
/// In metres. A charge tossed from any higher would block the view.
const HAND_HEIGHT: f32 = 0.6;

/// Whose weapon something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Player,
    Tanks,
}

pub type Rocket = Projectile<Warhead>;

#[derive(Clone, Copy, Debug)]
pub struct Warhead {
    /// Who fired it. It never strikes them.
    pub owner: Id,
    pub blast: Blast,
}

#[derive(Clone, Debug)]
pub(super) struct Ordnance {
    pub rockets: Vec<Rocket>,
    pub mines: Vec<Mine>,
    pub dynamite: Vec<Dynamite>,
    /// Due before this tick ends.
    pub explosions: Vec<Explosion>,
}

impl Ordnance {
    pub fn new() -> Self {
        Self {
            rockets: Vec::with_capacity(CAPACITY),
            mines: Vec::with_capacity(CAPACITY),
            dynamite: Vec::with_capacity(CAPACITY),
            explosions: Vec::with_capacity(CAPACITY),
        }
    }

    pub fn launch(&mut self, rocket: Rocket, events: &mut Vec<Event>) {
        let Rocket { payload, position, direction, .. } = rocket;
        events.push(Event::Fired { shooter: payload.owner, position, direction });
        self.rockets.push(rocket);
    }

    pub fn lay(&mut self, mine: Mine, events: &mut Vec<Event>) {
        events.push(Event::MineLaid { position: mine.body.position });
        self.mines.push(mine);
    }
}

impl LevelState {
    pub fn use_weapons(&mut self, command: &Command) {
        if self.player.pull_trigger(command.fire) {
            self.fire_missile();
        }
        let Player { body, yaw, .. } = self.player;
        let tossed = Body::thrown(
            body.position + Vec3::Y * HAND_HEIGHT,
            angle::heading(yaw) * TOSS_SPEED + body.velocity / 2.0,
        );
        if command.lay_mine && self.player.mines > 0 {
            self.player.mines -= 1;
            self.ordnance.lay(Mine::new(self.ids.issue(), Team::Player, tossed), &mut self.events);
        }
        if command.lay_dynamite && self.player.dynamite > 0 {
            self.player.dynamite -= 1;
            let id = self.ids.issue();
            self.ordnance.dynamite.push(Dynamite { id, body: tossed, yaw, fuse: FUSE_SECONDS });
            self.events.push(Event::DynamiteLit { position: tossed.position });
        }
    }

    fn fire_missile(&mut self) {
        self.player.reload = RELOAD_SECONDS;
        if self.player.missiles == 0 {
            self.events.push(Event::OutOfMissiles);
            return;
        }
        self.player.missiles -= 1;
        self.stats.shots += 1;

        let (eye, yaw) = (self.player.eye(), self.player.yaw);
        let sight = angle::direction(yaw, self.player.pitch);
        let depth =
            self.world.trace_ray(eye, sight, FARTHEST_AIM).map_or(FARTHEST_AIM, |hit| hit.distance);
        let target = eye + sight * (depth - SHOULDER).max(SHOULDER);
        let shoulder = eye + (angle::right_of(angle::heading(yaw)) - Vec3::Y) * SHOULDER;
        // A corner that the crosshair clears must not catch the missile.
        let position = if self.world.sees(shoulder, target) { shoulder } else { eye };
        let direction = (target - position).normalize_or(sight);
        let warhead = Warhead { owner: Player::ID, blast: MISSILE_BLAST };
        let rocket = Rocket::new(self.ids.issue(), position, direction, MISSILE_SPEED, warhead);
        self.ordnance.launch(rocket, &mut self.events);
        self.make_noise(eye);
    }

    pub fn fly_rockets(&mut self) {
        let Ordnance { rockets, explosions, .. } = &mut self.ordnance;
        rockets.retain_mut(|rocket| {
            let Warhead { owner, blast } = rocket.payload;
            let flight = rocket.fly_among(&self.world, &self.hulls, owner);
            if let Flight::HitTarget(_) | Flight::HitWorld { .. } = flight {
                let team = if owner == Player::ID { Team::Player } else { Team::Tanks };
                let (kind, position, surface) =
                    (ExplosionKind::Rocket, rocket.position, flight.surface());
                explosions.push(Explosion { kind, team, position, surface, blast });
            }
            flight == Flight::Flying
        });
    }
}
