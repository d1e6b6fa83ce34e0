//! Units, their ids, and sets of them.

use super::motion::UnitControls;
use super::rigid_body::{RigidBody, RigidBox};
use super::tuning::{ADVANTAGE, HELICOPTER, PLANE, Specs, TANK};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use sim::multiplayer::{MAX_PLAYERS, Seat};

/// Each seat has this many places for units: one for each bit of a [`Squad`].
pub const SLOTS_PER_SEAT: usize = u64::BITS as usize;
pub const SLOTS: usize = SLOTS_PER_SEAT * MAX_PLAYERS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Tank,
    Helicopter,
    Plane,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Tank, Self::Helicopter, Self::Plane];

    pub fn specs(self) -> &'static Specs {
        [&TANK, &HELICOPTER, &PLANE][self as usize]
    }

    pub fn flies(self) -> bool {
        self != Self::Tank
    }

    /// The kind that it beats.
    pub fn prey(self) -> Self {
        [Self::Plane, Self::Tank, Self::Helicopter][self as usize]
    }

    /// The kind that beats it.
    pub fn hunter(self) -> Self {
        self.prey().prey()
    }

    /// Of one round from its gun.
    pub fn damage_to(self, victim: Self) -> i32 {
        match self.specs().damage {
            damage if victim == self.prey() => damage * ADVANTAGE,
            damage if victim == self.hunter() => damage / ADVANTAGE,
            damage => damage,
        }
    }
}

/// A slot, and a count that tells a unit from those that had the slot before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitId(pub u16);

impl UnitId {
    pub(super) fn new(slot: usize, life: u8) -> Self {
        Self(slot as u16 | u16::from(life) << SLOTS.ilog2())
    }

    pub fn slot(self) -> usize {
        usize::from(self.0) % SLOTS
    }

    pub fn seat(self) -> Seat {
        self.slot() / SLOTS_PER_SEAT
    }

    pub(super) fn life(self) -> u8 {
        (self.0 >> SLOTS.ilog2()) as u8
    }
}

/// Some of one seat's units. It does not say whose, so an order cannot name another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squad(pub u64);

impl Squad {
    pub const ALL: Self = Self(u64::MAX);

    pub fn of(unit: UnitId) -> Self {
        Self(1 << (unit.slot() % SLOTS_PER_SEAT))
    }

    pub fn has(self, unit: UnitId) -> bool {
        !self.within(Self::of(unit)).is_empty()
    }

    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn slots(self, seat: Seat) -> impl Iterator<Item = usize> + Clone {
        let rest = |bits: u64| (bits != 0).then_some(bits);
        std::iter::successors(rest(self.0), move |bits| rest(bits & (bits - 1)))
            .map(move |bits| seat * SLOTS_PER_SEAT + bits.trailing_zeros() as usize)
    }
}

impl<'a> FromIterator<&'a Unit> for Squad {
    fn from_iter<T: IntoIterator<Item = &'a Unit>>(units: T) -> Self {
        Self(units.into_iter().fold(0, |bits, unit| bits | Self::of(unit.id).0))
    }
}

/// Something that can shoot and be shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Unit(UnitId),
    /// An index into [`War::sites`](super::War::sites).
    Site(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// It shoots on the way, and stops for nothing.
    Move(Vec3),
    /// It stops to fight what it meets, and then goes on to this post.
    AttackMove(Vec3),
    /// It goes after enemies near this post, and comes back.
    Guard(Vec3),
    /// It stops to fight what it meets on the way.
    Attack(Target),
}

#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub id: UnitId,
    pub kind: Kind,
    pub body: RigidBody,
    /// Its position and rotation a tick ago.
    pub before: (Vec3, Quat),
    pub controls: UnitControls,
    pub health: i32,
    /// The tick from which it has a missile.
    pub loaded_at: u32,
    /// For how many more ticks it is out of control.
    pub tumbling: u8,
    /// What its gun is on, and the enemy that it would go after.
    pub target: Option<Target>,
    pub(super) chase_target: Option<Target>,
    pub(super) goal: Goal,
    /// The only one that it could run into soon.
    pub(super) nearest_site: usize,
}

impl Unit {
    pub(super) fn new(id: UnitId, kind: Kind, body: RigidBody) -> Self {
        Self {
            id,
            kind,
            body,
            before: (body.position, body.rotation),
            controls: UnitControls::default(),
            health: kind.specs().health,
            loaded_at: 0,
            tumbling: 0,
            target: None,
            chase_target: None,
            goal: Goal::Guard(body.position),
            nearest_site: 0,
        }
    }

    pub fn seat(&self) -> Seat {
        self.id.seat()
    }

    /// The middle of its box.
    pub fn position(&self) -> Vec3 {
        self.body.position
    }

    /// The horizontal unit vector along which it faces.
    pub fn heading(&self) -> Vec3 {
        (self.body.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or(Vec3::NEG_Z)
    }

    /// The share of its health that is left.
    pub fn condition(&self) -> f32 {
        self.health as f32 / self.kind.specs().health as f32
    }

    /// A `fraction` of the way through the last tick.
    pub fn position_at(&self, fraction: f32) -> Vec3 {
        self.before.0.lerp(self.body.position, fraction)
    }

    pub fn rotation_at(&self, fraction: f32) -> Quat {
        self.before.1.lerp(self.body.rotation, fraction)
    }

    pub(super) fn collider(&self) -> RigidBox {
        let Specs { half_size, mass, .. } = *self.kind.specs();
        RigidBox { body: self.body, half_size, inverse_mass: 1.0 / mass }
    }
}
