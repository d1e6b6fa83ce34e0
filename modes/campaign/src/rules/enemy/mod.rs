//! The enemies. Each tick a tank's AI picks a behaviour and a place to go, its driver steers there,
//! and its gunner works the turret. The other kinds share its senses and its gunner, and move
//! in simpler ways.

mod ai;
mod driver;
mod gunner;
mod memory;
mod motion;
mod parts;
mod plan;

pub(super) use motion::Path;
pub use parts::{Broken, Part};

use super::ordnance::Ordnance;
use super::tuning::*;
use super::{Event, Mine, Player, Shot, Team};
use ai::Ai;
use driver::Driver;
use glam::Vec3;
use gunner::Gunner;
use sim::body::{Body, BodyParams};
use sim::hull::Hull;
use sim::nav::{AreaId, Routes};
use sim::rng::Rng;
use sim::{Cylinder, Id, TICK, World, angle, count_down, flat_direction};

/// The launcher and the eye are this share of the way up a tank.
const TURRET_HEIGHT: f32 = 0.85;
const CENTRAL_EYE: f32 = 0.55;
/// The cosine of the angle from a tank's nose, or tail, within which a hit counts as on that end.
const END_ON: f32 = 0.6;
/// In m/s: how fast a mine leaves the back of a tank.
const MINE_EJECTION: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyKind {
    Scout,
    Raider,
    Sniper,
    Heavy,
    Commander,
    Crawler,
    Sentry,
    Drone,
    Mortar,
    Truck,
    Generator,
    Mast,
    Fuel,
    /// A boss, and its parts.
    Landship,
    Sponson,
    Howitzer,
    /// The last boss, and its parts.
    Central,
    RingGun,
    Cooler,
}

impl EnemyKind {
    /// The first five are the tanks, which are all that a maze has.
    pub const ALL: [Self; 19] = {
        use EnemyKind::*;
        [
            Scout, Raider, Sniper, Heavy, Commander, Crawler, Sentry, Drone, Mortar, Truck,
            Generator, Mast, Fuel, Landship, Sponson, Howitzer, Central, RingGun, Cooler,
        ]
    };

    pub const fn name(self) -> &'static str {
        self.specs().name
    }

    /// Whether it sees the player and does them harm.
    pub fn is_armed(self) -> bool {
        self.specs().gun.is_some() || self == Self::Crawler
    }

    pub fn is_tank(self) -> bool {
        self.specs().movement == Movement::Tank
    }

    pub fn is_boss(self) -> bool {
        self == Self::Commander || !self.phases().is_empty()
    }

    /// What its gun fires.
    pub fn shot(self) -> Option<Shot> {
        self.specs().gun.as_ref().map(|gun| gun.shot)
    }

    /// How far it sees while it stands guard, in metres.
    pub fn sight(self) -> f32 {
        self.specs().sight
    }

    /// Width, height and length, in metres.
    pub const fn size(self) -> Vec3 {
        self.specs().size
    }

    /// That of its middle, and of each of its ends.
    pub const fn shape(self) -> Cylinder {
        Cylinder { radius: self.size().x / 2.0, height: self.size().y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Explores at a stroll, sweeping its turret.
    Patrol,
    /// Closes in with its turret on the player, and fires.
    Chase,
    /// Runs away, laying mines.
    Evade,
    /// Charges, firing and laying every mine, and blows up on contact.
    Suicide,
}

#[derive(Clone, Debug)]
pub struct Enemy {
    pub id: Id,
    pub kind: EnemyKind,
    pub behaviour: Behaviour,
    pub body: Body,
    /// Of the hull.
    pub yaw: f32,
    pub previous_yaw: f32,
    /// In the world, not relative to the hull.
    pub turret_yaw: f32,
    pub previous_turret_yaw: f32,
    /// Of the launcher.
    pub pitch: f32,
    pub health: f32,
    pub max_health: f32,
    /// Rises from 0 to 1 before a shot, and is 0 otherwise.
    pub wind_up: f32,
    /// Metres that the tracks have rolled forward.
    pub odometer: f32,
    pub mines: u8,
    pub broken: Broken,
    /// Nothing harms it, and it does not fire: it is a boss or a part whose phase has not come.
    pub is_shielded: bool,
    /// The boss that it is a part of.
    pub boss: Option<Id>,
    /// A boss's own, counted from 0.
    pub phase: u8,
    pub(super) has_begun: bool,
    /// A boss sent it out. It earns no points, as there is no end to them.
    pub(super) is_summoned: bool,
    pub(super) path: Path,
    pub(super) ai: Ai,
    /// Its suicide charge reached the player.
    pub(super) has_rammed: bool,
    driver: Driver,
    gunner: Gunner,
    /// Seconds until it can lay another mine.
    mine_wait: f32,
}

/// What a tank can look at and act on.
pub(super) struct AiContext<'a> {
    pub params: &'static DifficultyParams,
    pub world: &'a dyn World,
    pub player: &'a Player,
    /// Whether a shell could fall on the player.
    pub is_under_sky: bool,
    /// Of all tanks, its own included.
    pub hulls: &'a [Hull],
    pub ordnance: &'a mut Ordnance,
    pub events: &'a mut Vec<Event>,
    pub ids: &'a mut Id,
    pub rng: &'a mut Rng,
    pub routes: &'a mut Routes,
}

impl Enemy {
    pub(super) fn new(
        id: Id,
        kind: EnemyKind,
        position: Vec3,
        yaw: f32,
        world: &dyn World,
    ) -> Self {
        let mut enemy = Self {
            id,
            kind,
            behaviour: Behaviour::Patrol,
            body: Body::default(),
            yaw,
            previous_yaw: yaw,
            turret_yaw: yaw,
            previous_turret_yaw: yaw,
            pitch: 0.0,
            health: kind.specs().health,
            max_health: kind.specs().health,
            wind_up: 0.0,
            odometer: 0.0,
            mines: if kind.is_tank() { TANK_MINES } else { 0 },
            broken: Broken::default(),
            is_shielded: false,
            boss: None,
            phase: 0,
            has_begun: false,
            is_summoned: false,
            path: Path::default(),
            ai: Ai::new(id, kind.is_tank().then_some(world)),
            has_rammed: false,
            driver: Driver::default(),
            gunner: Gunner::default(),
            mine_wait: 0.0,
        };
        enemy.place(position, yaw);
        enemy
    }

    /// The hull's yaw, a fraction `t` of the way through the last tick.
    pub fn yaw_at(&self, t: f32) -> f32 {
        angle::lerp(self.previous_yaw, self.yaw, t)
    }

    pub fn turret_yaw_at(&self, t: f32) -> f32 {
        angle::lerp(self.previous_turret_yaw, self.turret_yaw, t)
    }

    /// Where its rockets start. This is within the hull, so never beyond a wall.
    pub fn muzzle(&self) -> Vec3 {
        self.eye() + angle::direction(self.turret_yaw, self.pitch) * self.kind.shape().radius
    }

    pub(super) fn eye(&self) -> Vec3 {
        let height = if self.kind == EnemyKind::Central { CENTRAL_EYE } else { TURRET_HEIGHT };
        self.body.position + Vec3::Y * (self.kind.size().y * height)
    }

    pub fn centre(&self) -> Vec3 {
        self.hull().centre()
    }

    /// It has yet to see or hear the player, and waits or keeps to its path.
    pub fn is_guarding(&self) -> bool {
        self.ai.is_guarding
    }

    pub(super) fn is_movable(&self) -> bool {
        !matches!(self.kind.specs().movement, Movement::Path | Movement::Fixed)
    }

    pub(super) fn hull(&self) -> Hull {
        let size = self.kind.size();
        self.body.hull(self.id, size.x / 2.0, size.y)
    }

    pub(super) fn body_params(&self) -> BodyParams {
        let Cylinder { radius, height } = self.kind.shape();
        BodyParams { drag: 0.1, ..BodyParams::driven(radius, height) }
    }

    /// Of the areas that it fits in, the nearest to `point`.
    fn area_at(&self, world: &dyn World, point: Vec3) -> AreaId {
        world.area_for(point, self.kind.shape().radius)
    }

    /// The share of a missile's damage that its armour lets through from `point`.
    pub(super) fn damage_scale_from(&self, point: Vec3) -> f32 {
        let bearing = flat_direction(self.body.position, point);
        match bearing.dot(angle::heading(self.yaw)) {
            _ if !self.kind.is_tank() => 1.0,
            ahead if ahead > END_ON => self.kind.specs().front_damage_scale,
            ahead if ahead < -END_ON => REAR_DAMAGE_SCALE,
            _ => 1.0,
        }
    }

    pub(super) fn destroyed(&self, points: u32) -> Event {
        let Self { id, kind, yaw, turret_yaw, body: Body { position, velocity, .. }, .. } = *self;
        Event::EnemyDestroyed { id, kind, position, velocity, yaw, turret_yaw, points }
    }

    pub(super) fn place(&mut self, position: Vec3, yaw: f32) {
        self.body = Body::at(position);
        self.face(yaw);
        (self.previous_yaw, self.turret_yaw, self.previous_turret_yaw) = (yaw, yaw, yaw);
    }

    pub(super) fn tick(&mut self, ctx: &mut AiContext) {
        (self.previous_yaw, self.previous_turret_yaw) = (self.yaw, self.turret_yaw);
        if self.kind.is_armed() {
            self.think(ctx);
        }
        match self.kind.specs().movement {
            Movement::Fixed => {
                (self.body.previous, self.body.velocity) = (self.body.position, Vec3::ZERO)
            }
            Movement::Path => self.follow_path(ctx),
            Movement::Flight => self.fly(ctx),
            _ if self.ai.is_guarding && self.path.corner().is_none() && self.body.is_at_rest() => {}
            Movement::Crawler => self.crawl(ctx),
            Movement::Tank => {
                let course = self.course(ctx);
                self.drive(self.limited(course), ctx);
                self.body.step(ctx.world, &self.body_params(), TICK);
            }
        }
        if let Some(gun) = self.kind.specs().gun.as_ref().filter(|_| !self.is_shielded) {
            self.tick_turret(gun, ctx);
        }
        self.lay_mines(ctx);
        self.health -= if self.broken.engine { FIRE_DAMAGE * TICK } else { 0.0 };
    }

    fn is_hunting(&self) -> bool {
        matches!(self.behaviour, Behaviour::Chase | Behaviour::Suicide)
    }

    pub(super) fn face(&mut self, yaw: f32) {
        let size = self.kind.size();
        self.yaw = yaw;
        self.body.half_axis = angle::heading(yaw) * ((size.z - size.x) / 2.0);
    }

    fn lay_mines(&mut self, ctx: &mut AiContext) {
        let ready = count_down(&mut self.mine_wait) && self.mines > 0;
        let rolling = self.body.velocity.length_squared() > 1.0;
        self.mine_wait = match self.behaviour {
            Behaviour::Evade if ready && rolling && self.ai.is_pursued() => EVADE_MINE_SECONDS,
            Behaviour::Suicide if ready => SUICIDE_MINE_SECONDS,
            _ => return,
        };
        self.mines -= 1;
        let backward = -angle::heading(self.yaw + ctx.rng.spread(0.9));
        let body =
            Body::thrown(self.hull().centre() - self.body.half_axis, backward * MINE_EJECTION);
        ctx.ordnance.lay(Mine::new(ctx.ids.issue(), Team::Enemies, body), ctx.events);
    }
}
