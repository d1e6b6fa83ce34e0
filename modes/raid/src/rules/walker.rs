//! The player's machine, and the commands that steer it.

use super::tuning::*;
use super::{Event, Target, Upgrade, Upgrades};
use glam::{FloatExt, Vec3};
use sim::body::{Body, BodyParams};
use sim::hull::Hull;

use sim::{Id, TICK, World, angle, clamp_input, count_down};
use std::f32::consts::{FRAC_PI_2, PI};

/// In m/s. Legs that go slower than this turn to where the body faces.
const STANDING_SPEED: f32 = 0.5;

/// What the player does during one tick. Keyboard, autopilot and tests all give these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// From -1 (back) to 1 (ahead).
    pub forward: f32,
    /// From -1 (left) to 1 (right).
    pub strafe: f32,
    /// Where the guns point. After [`Event::Landed`], go on from the walker's own.
    pub yaw: f32,
    pub pitch: f32,
    /// These three may be held.
    pub fire: bool,
    pub rocket: bool,
    pub dash: bool,
    /// Goes on after a base or a death.
    pub advance: bool,
    /// After a base: moves the choice of upgrade this many places to the right.
    pub choose: i8,
}

impl Command {
    /// The same command with every number finite and in range.
    pub(super) fn sanitised(&self) -> Self {
        Self {
            forward: clamp_input(self.forward, 1.0),
            strafe: clamp_input(self.strafe, 1.0),
            yaw: angle::wrap(clamp_input(self.yaw, f32::MAX)),
            pitch: clamp_input(self.pitch, MAX_PITCH),
            ..*self
        }
    }
}

/// Legs go the way that a machine moves, whichever way its guns point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Legs {
    pub yaw: f32,
    /// Metres walked. It counts down when they back away.
    pub odometer: f32,
    /// In m/s.
    pub speed: f32,
}

impl Legs {
    pub(super) fn follow(&mut self, body: &Body, facing: f32) {
        let moved = (body.position - body.previous).with_y(0.0);
        let speed = (moved.length() / TICK).min(WALK_SPEED);
        let course = if speed > STANDING_SPEED { angle::yaw_of(moved) } else { facing };
        // The margin keeps a step straight sideways from wavering between the two.
        let backs = angle::wrap(course - facing).abs() > FRAC_PI_2 + 0.3;
        let wanted = if backs { course + PI } else { course };
        self.yaw = angle::turn_toward(self.yaw, wanted, LEG_TURN_RATE * TICK);
        self.odometer += if backs { -speed } else { speed } * TICK;
        self.speed = self.speed.lerp(speed, 0.25);
    }

    /// A fraction `t` of the way from `self` to `later`.
    pub fn toward(&self, later: &Self, t: f32) -> Self {
        Self {
            yaw: angle::lerp(self.yaw, later.yaw, t),
            odometer: self.odometer.lerp(later.odometer, t),
            speed: self.speed.lerp(later.speed, t),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Walker {
    pub body: Body,
    pub yaw: f32,
    pub pitch: f32,
    pub legs: Legs,
    pub previous_legs: Legs,
    pub armour: f32,
    pub shield: f32,
    /// Of the cannons, from 0 to 1.
    pub heat: f32,
    pub overheated: bool,
    pub rockets: u8,
    pub upgrades: Upgrades,
    /// Whether it has been lifted out of the base.
    pub has_left: bool,
    /// What the guns are locked on.
    pub lock: Option<Target>,
    /// Bolts fired. The cannons take turns, the right one first.
    pub bolts: u32,
    /// Each of these counts seconds down to zero.
    pub cannon_wait: f32,
    pub rocket_wait: f32,
    pub takedown_wait: f32,
    pub dash_wait: f32,
    pub shield_wait: f32,
    pub grace: f32,
    pub(super) keep_away_timer: f32,
}

impl Walker {
    pub const ID: Id = Id(0);
    pub(super) const BODY: BodyParams = BodyParams::driven(WALKER_RADIUS, WALKER_HEIGHT);

    pub(super) fn new(position: Vec3, yaw: f32) -> Self {
        let legs = Legs { yaw, ..Legs::default() };
        Self {
            body: Body::at(position),
            yaw,
            legs,
            previous_legs: legs,
            armour: MAX_ARMOUR,
            shield: MAX_SHIELD,
            rockets: FIRST_ROCKETS,
            grace: GRACE_SECONDS,
            keep_away_timer: KEEP_AWAY_SECONDS,
            ..Self::default()
        }
    }

    pub fn is_alive(&self) -> bool {
        self.armour > 0.0
    }

    /// Whether there is anything to see or to shoot at.
    pub fn is_present(&self) -> bool {
        self.is_alive() && !self.has_left
    }

    pub fn max_shield(&self) -> f32 {
        if self.upgrades.has(Upgrade::Shield) { UPGRADED_SHIELD } else { MAX_SHIELD }
    }

    pub(super) fn fit(&mut self, upgrades: Upgrades) {
        self.upgrades = upgrades;
        self.shield = self.max_shield();
    }

    /// Midway between its cannons, which is what enemies look for and aim at.
    pub fn gun_centre(&self) -> Vec3 {
        self.body.position + Vec3::Y * GUN_HEIGHT
    }

    pub(super) fn hull(&self) -> Hull {
        self.body.hull(Self::ID, WALKER_RADIUS, WALKER_HEIGHT)
    }

    pub(super) fn walk(&mut self, command: &Command, world: &dyn World, events: &mut Vec<Event>) {
        (self.yaw, self.pitch) = (command.yaw, command.pitch);
        let course = angle::from_local(self.yaw, command.forward, command.strafe);
        if count_down(&mut self.dash_wait) && command.dash {
            self.body.velocity = course.normalize_or(angle::heading(self.yaw)) * DASH_SPEED;
            self.dash_wait = DASH_RECHARGE_SECONDS;
            events.push(Event::Dashed);
        }
        self.body.accelerate_toward(course.clamp_length_max(1.0) * WALK_SPEED, ACCELERATION);
        self.body.step(world, &Self::BODY, TICK);
        self.previous_legs = self.legs;
        self.legs.follow(&self.body, self.yaw);
    }

    pub(super) fn recover(&mut self) {
        count_down(&mut self.grace);
        if count_down(&mut self.shield_wait) && self.is_alive() {
            self.shield = (self.shield + SHIELD_PER_SECOND * TICK).min(self.max_shield());
        }
        let cooling = if self.overheated { VENTING_PER_SECOND } else { COOLING_PER_SECOND };
        self.heat = (self.heat - cooling * TICK).max(0.0);
        self.overheated &= self.heat > 0.0;
    }

    /// The shield takes what it can, and the armour the rest.
    pub(super) fn hurt(&mut self, damage: f32, from: Vec3, events: &mut Vec<Event>) {
        if self.grace > 0.0 || !self.is_alive() {
            return;
        }
        let absorbed = damage.min(self.shield);
        self.shield -= absorbed;
        self.armour = (self.armour - (damage - absorbed)).max(0.0);
        self.shield_wait = SHIELD_PAUSE_SECONDS;
        events.push(Event::WalkerHurt { damage, from, shielded: absorbed == damage });
        if !self.is_alive() {
            events.push(Event::WalkerDestroyed);
        }
    }
}
