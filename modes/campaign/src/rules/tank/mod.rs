//! The enemy. Each tick a tank's AI picks a behaviour and a place to go, its driver steers there,
//! and its gunner works the turret.

mod ai;
mod driver;
mod gunner;
mod memory;
mod plan;

use super::tuning::*;
use super::weapons::Ordnance;
use super::{Event, Mine, Player, Team};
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
/// The cosine of the angle from a tank's nose, or tail, within which a hit counts as on that end.
const END_ON: f32 = 0.6;
/// In m/s: how fast a mine leaves the back of a tank.
const MINE_EJECTION: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TankKind {
    Scout,
    Raider,
    Sniper,
    Heavy,
    Commander,
}

impl TankKind {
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
pub struct Tank {
    pub id: Id,
    pub kind: TankKind,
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
    /// Of all tanks, its own included.
    pub hulls: &'a [Hull],
    pub ordnance: &'a mut Ordnance,
    pub events: &'a mut Vec<Event>,
    pub ids: &'a mut Id,
    pub rng: &'a mut Rng,
    pub routes: &'a mut Routes,
}

impl Tank {
    pub(super) fn new(id: Id, kind: TankKind, position: Vec3, yaw: f32, world: &dyn World) -> Self {
        let mut tank = Self {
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
            mines: TANK_MINES,
            ai: Ai::new(id, world),
            has_rammed: false,
            driver: Driver::default(),
            gunner: Gunner::default(),
            mine_wait: 0.0,
        };
        tank.place(position, yaw);
        tank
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
        self.body.position + Vec3::Y * (self.kind.size().y * TURRET_HEIGHT)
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
            ahead if ahead > END_ON => self.kind.specs().front_damage_scale,
            ahead if ahead < -END_ON => REAR_DAMAGE_SCALE,
            _ => 1.0,
        }
    }

    pub(super) fn destroyed(&self, points: u32) -> Event {
        let Self { id, kind, yaw, turret_yaw, body: Body { position, velocity, .. }, .. } = *self;
        Event::TankDestroyed { id, kind, position, velocity, yaw, turret_yaw, points }
    }

    pub(super) fn place(&mut self, position: Vec3, yaw: f32) {
        self.body = Body::at(position);
        self.face(yaw);
        (self.previous_yaw, self.turret_yaw, self.previous_turret_yaw) = (yaw, yaw, yaw);
    }

    pub(super) fn tick(&mut self, ctx: &mut AiContext) {
        (self.previous_yaw, self.previous_turret_yaw) = (self.yaw, self.turret_yaw);
        self.think(ctx);
        let course = self.course(ctx);
        self.drive(course, ctx);
        self.body.step(ctx.world, &self.body_params(), TICK);
        self.tick_turret(ctx);
        self.lay_mines(ctx);
    }

    fn is_hunting(&self) -> bool {
        matches!(self.behaviour, Behaviour::Chase | Behaviour::Suicide)
    }

    fn face(&mut self, yaw: f32) {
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
        ctx.ordnance.lay(Mine::new(ctx.ids.issue(), Team::Tanks, body), ctx.events);
    }
}
