//! Whatever has been fired: its flight, and what it does where it strikes.

use super::damage::Harm;
use super::explosion::Explosion;
use super::state::LevelState;
use super::tuning::*;
use super::{Charge, Dynamite, Event, ExplosionKind, Mine, Player};
use glam::Vec3;
use sim::blast::Blast;
use sim::body::GRAVITY;
use sim::projectile::{Flight, Projectile};
use sim::{Id, TICK};

/// Reserved once, for more than a level ever has, so that a tick does not allocate.
const CAPACITY: usize = 160;
/// In m/s². A shell's arc is made higher than gravity would have it, so that it clears roofs.
const SHELL_GRAVITY: f32 = 2.0 * GRAVITY;
/// In metres: a shell bursts this far above the ground.
const BURST_HEIGHT: f32 = 0.3;

/// Whose weapon something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Player,
    Enemies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    Rocket,
    Guided,
    /// These two harm only what they strike.
    Bullet,
    Piercing,
    /// It is thrown, and sticks.
    Charge,
    /// It falls on a place that is fixed when it is fired, and nothing stops it on the way.
    Shell,
}

/// Whatever is in flight, of which most are rockets.
pub type Rocket = Projectile<Warhead>;

#[derive(Clone, Copy, Debug)]
pub struct Warhead {
    /// Who fired it. It never strikes them.
    pub owner: Id,
    pub shot: Shot,
    pub blast: Blast,
    /// Where a shell will fall.
    pub landing: Vec3,
    /// It goes off in this tick, wherever it is.
    pub(super) is_spent: bool,
}

impl Warhead {
    pub fn new(owner: Id, shot: Shot, blast: Blast) -> Self {
        Self { owner, shot, blast, landing: Vec3::ZERO, is_spent: false }
    }

    /// A shell on its way from `muzzle` to `landing`.
    pub(super) fn lobbed(self, id: Id, muzzle: Vec3, landing: Vec3) -> Rocket {
        let velocity = (landing - muzzle) / SHELL_SECONDS
            + Vec3::Y * (SHELL_GRAVITY * (SHELL_SECONDS + TICK) / 2.0);
        let (direction, speed) = velocity.normalize_and_length();
        Rocket::new(id, muzzle, direction, speed, Self { landing, ..self })
    }

    fn team(&self) -> Team {
        if self.owner == Player::ID { Team::Player } else { Team::Enemies }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Ordnance {
    pub rockets: Vec<Rocket>,
    pub mines: Vec<Mine>,
    pub dynamite: Vec<Dynamite>,
    pub charges: Vec<Charge>,
    /// Due before this tick ends.
    pub explosions: Vec<Explosion>,
}

impl Ordnance {
    pub fn new() -> Self {
        Self {
            rockets: Vec::with_capacity(CAPACITY),
            mines: Vec::with_capacity(CAPACITY),
            dynamite: Vec::with_capacity(CAPACITY),
            charges: Vec::with_capacity(CAPACITY),
            explosions: Vec::with_capacity(CAPACITY),
        }
    }

    pub fn launch(&mut self, rocket: Rocket, events: &mut Vec<Event>) {
        let Rocket { payload: Warhead { owner: shooter, shot, .. }, position, direction, .. } =
            rocket;
        events.push(Event::Fired { shooter, shot, position, direction });
        self.rockets.push(rocket);
    }

    pub fn lay(&mut self, mine: Mine, events: &mut Vec<Event>) {
        events.push(Event::MineLaid { position: mine.body.position });
        self.mines.push(mine);
    }
}

impl LevelState {
    pub fn fly_rockets(&mut self) {
        let mut rockets = std::mem::take(&mut self.ordnance.rockets);
        rockets.retain_mut(|rocket| {
            let flight = self.fly(rocket);
            if !matches!(flight, Flight::Flying | Flight::OutOfBounds) {
                self.strike(rocket, flight);
            }
            flight == Flight::Flying
        });
        self.ordnance.rockets = rockets;
    }

    fn fly(&self, rocket: &mut Rocket) -> Flight<Id> {
        let (Warhead { owner, shot, landing, is_spent, .. }, seconds) =
            (rocket.payload, rocket.age as f32 * TICK);
        let mut fall = |gravity: f32| {
            let velocity = rocket.direction * rocket.speed - Vec3::Y * gravity * TICK;
            (rocket.direction, rocket.speed) = velocity.normalize_and_length();
        };
        match shot {
            Shot::Shell if seconds >= SHELL_SECONDS => {
                rocket.position = landing + Vec3::Y * BURST_HEIGHT;
                return Flight::HitWorld { normal: Vec3::Y };
            }
            Shot::Shell => {
                fall(SHELL_GRAVITY);
                rocket.advance();
                return Flight::Flying;
            }
            // It bursts in the air, on nobody.
            Shot::Guided if is_spent || seconds >= GUIDED_SECONDS => {
                return Flight::HitTarget(rocket.id);
            }
            Shot::Charge => fall(GRAVITY),
            _ => {}
        }
        rocket.fly_among(&self.world, &self.hulls, owner)
    }

    fn strike(&mut self, rocket: &Rocket, flight: Flight<Id>) {
        let (Warhead { shot, blast, .. }, team) = (rocket.payload, rocket.payload.team());
        let (position, surface) = (rocket.position, flight.surface());
        let struck = if let Flight::HitTarget(id) = flight { Some(id) } else { None };
        match shot {
            Shot::Rocket | Shot::Guided | Shot::Shell => {
                self.ordnance.explosions.push(Explosion {
                    kind: ExplosionKind::Rocket,
                    team,
                    position,
                    surface,
                    blast,
                });
                if team == Team::Player && self.tanks_have_parts() && self.rng.chance(BREAK_CHANCE)
                {
                    self.break_part(struck, position);
                }
            }
            Shot::Charge => self.stick(rocket, struck, surface),
            Shot::Bullet | Shot::Piercing if struck == Some(Player::ID) => {
                self.hurt_player(blast.damage, position - rocket.direction * rocket.speed)
            }
            Shot::Bullet | Shot::Piercing => {
                self.events.push(Event::Impact {
                    shot,
                    team,
                    position,
                    normal: surface.unwrap_or(-rocket.direction),
                    is_on_steel: struck.is_some(),
                });
                let enemy = self.enemies.iter().position(|it| Some(it.id) == struck);
                if let Some(enemy) = enemy.filter(|_| team == Team::Player) {
                    let harm = if shot == Shot::Bullet { Harm::Bullet } else { Harm::Piercing };
                    self.stats.hits +=
                        u32::from(self.hurt_enemy(enemy, harm, blast.damage, position, team));
                    self.break_part(struck.filter(|_| shot == Shot::Piercing), position);
                }
            }
        }
    }
}
