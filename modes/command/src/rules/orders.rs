//! A player's orders, and how they are carried out.

use super::motion::UnitControls;
use super::rigid_body::RigidBody;
use super::tuning::*;
use super::unit::SLOTS_PER_SEAT;
use super::{Event, Goal, Kind, SiteKind, Squad, Target, Unit, UnitId, Upgrade, War};
use glam::{Quat, Vec3, vec3};
use serde::{Deserialize, Serialize};
use sim::multiplayer::Seat;
use sim::{angle, flat_distance};

/// A unit queues no more tasks than this.
pub const MAX_WAYPOINTS: usize = 8;
/// In radians. Steps of it round a spiral fill a disc evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// In metres: the room round a new unit, and between a post and a wall or the terrain's edge.
const SPAWN_CLEARANCE: f32 = 32.0;
const EDGE_CLEARANCE: f32 = 160.0;
/// Places tried for a new unit.
const SPAWN_TRIES: usize = 200;
/// New units spread over this many posts round their rallying point.
const RALLY_POSTS: usize = 12;
/// In metres. Planes that halt this near to each other circle one post, and so do not cross.
const SHARED_ORBIT: f32 = 400.0;
/// How much of a sideways push also turns a steered unit's nose that way.
const STRAFE_TURN: f32 = 0.6;

/// X and Z, in whole metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapPoint(pub i16, pub i16);

impl From<Vec3> for MapPoint {
    fn from(point: Vec3) -> Self {
        Self(point.x as i16, point.z as i16)
    }
}

impl From<MapPoint> for Vec3 {
    fn from(MapPoint(x, z): MapPoint) -> Self {
        vec3(x.into(), 0.0, z.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Move(MapPoint),
    AttackMove(MapPoint),
    Attack(Target),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// It appears `at` a place, which is brought within the territory, and goes to its `rally`.
    Build {
        kind: Kind,
        at: MapPoint,
        rally: MapPoint,
    },
    /// In place of all that the units were to do, or after it.
    Assign(Squad, Task),
    Queue(Squad, Task),
    Launch(Squad),
    Halt,
    Construct(SiteKind, MapPoint),
    Research(Upgrade),
}

/// One tick of steering a unit by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    pub unit: UnitId,
    pub controls: UnitControls,
}

impl Steering {
    /// The controls that it gives this kind of unit. Nobody gets more out of one than the AI does.
    pub(super) fn controls_for(&self, kind: Kind) -> UnitControls {
        let UnitControls { push, turn } = self.controls;
        let unit = |value: f32| value.clamp(-1.0, 1.0);
        match kind {
            Kind::Plane => UnitControls { push: push.with_x(push.x + turn).map(unit), turn: 0.0 },
            _ => UnitControls {
                push: push.with_y(0.0).clamp_length_max(1.0).with_y(unit(push.y)),
                turn: unit(turn + STRAFE_TURN * push.x),
            },
        }
    }
}

impl War {
    pub(super) fn execute(&mut self, seat: Seat, order: Order) {
        let Some(army) = self.players.get(seat).map(|player| player.army) else { return };
        match order {
            Order::Build { kind, at, rally } => self.build(seat, kind, at.into(), rally.into()),
            Order::Assign(squad, task) => self.give(seat, squad.within(army), task, false),
            Order::Queue(squad, task) => self.give(seat, squad.within(army), task, true),
            Order::Launch(squad) => squad.within(army).slots(seat).for_each(|it| self.launch(it)),
            Order::Halt => self.halt(seat),
            Order::Construct(kind, at) => self.construct(seat, kind, at.into()),
            Order::Research(upgrade) => self.begin_research(seat, upgrade),
        }
    }

    fn give(&mut self, seat: Seat, squad: Squad, task: Task, is_queued: bool) {
        if let Task::Attack(target) = task
            && self.side_of(target).is_none_or(|side| self.are_allies(side, seat))
        {
            return;
        }
        // Each kind has a formation of its own. Planes all circle its middle.
        let mut placed = [0; Kind::ALL.len()];
        for slot in squad.slots(seat) {
            let kind = self.units[slot].kind;
            let post = |to: MapPoint| self.post(to.into(), placed[kind as usize]);
            let goal = match task {
                Task::Move(to) => Goal::Move(post(to)),
                Task::AttackMove(to) => Goal::AttackMove(post(to)),
                Task::Attack(target) => Goal::Attack(target),
            };
            placed[kind as usize] += usize::from(kind != Kind::Plane);
            if !is_queued {
                self.set_goal(slot, goal);
            } else if self.queues[slot].len() < MAX_WAYPOINTS {
                self.queues[slot].push_back(goal);
            }
        }
    }

    fn halt(&mut self, seat: Seat) {
        for slot in self.army(seat).slots(seat) {
            let (here, circles) =
                (self.units[slot].position(), self.units[slot].kind == Kind::Plane);
            let planes =
                self.members(seat, Squad::ALL).filter(|it| circles && it.kind == Kind::Plane);
            let leader =
                planes.map(Unit::position).find(|&it| flat_distance(it, here) < SHARED_ORBIT);
            self.set_goal(slot, Goal::Guard(leader.unwrap_or(here)));
        }
    }

    fn set_goal(&mut self, slot: usize, goal: Goal) {
        self.units[slot].goal = goal;
        self.queues[slot].clear();
    }

    fn build(&mut self, seat: Seat, kind: Kind, at: Vec3, rally: Vec3) {
        let (None, Some(at)) = (self.refusal(seat, kind), self.within_territory(seat, at)) else {
            return;
        };
        let mut candidates = (0..SPAWN_TRIES).map(|nth| self.entry(kind, at + spiral(nth)));
        let Some(spawn_point) =
            candidates.find(|&spawn_point| self.can_spawn_at(seat, spawn_point))
        else {
            return;
        };
        if let Some(id) =
            self.spawn_unit(seat, kind, spawn_point, angle::yaw_of(rally - spawn_point))
        {
            self.players[seat].funds -= kind.specs().cost;
            let nth = if kind == Kind::Plane { 0 } else { id.slot() % RALLY_POSTS };
            self.units[id.slot()].goal = Goal::Move(self.post(rally, nth));
        }
    }

    /// Where a new unit of this kind would be over `point`.
    pub(super) fn entry(&self, kind: Kind, point: Vec3) -> Vec3 {
        let on_the_ground = self.terrain.surface(point) + kind.specs().half_size.y;
        point.with_y(kind.specs().entry_height.unwrap_or(on_the_ground))
    }

    fn can_spawn_at(&self, seat: Seat, point: Vec3) -> bool {
        let inside = self.within_territory(seat, point);
        inside.is_some_and(|inside| flat_distance(inside, point) < 1.0)
            && self
                .sites
                .iter()
                .filter(|site| site.stands())
                .all(|it| it.position.distance(point) > it.radius() + SPAWN_CLEARANCE)
            && self.units().all(|unit| unit.position().distance(point) > SPAWN_CLEARANCE)
    }

    /// The `nth` place of a formation round `middle`, clear of any wall.
    pub(super) fn post(&self, middle: Vec3, nth: usize) -> Vec3 {
        let edge = Vec3::splat(self.terrain.half_side() - EDGE_CLEARANCE);
        self.sites.iter().filter(|site| site.stands()).fold(
            middle.clamp(-edge, edge) + spiral(nth),
            |post, site| {
                let (away, distance) = (post - site.position).with_y(0.0).normalize_and_length();
                let room = site.radius() + SPAWN_CLEARANCE;
                if distance < room { site.position + away * (room + 0.3 * distance) } else { post }
            },
        )
    }

    /// Adds a unit, unless all of the seat's slots are taken.
    pub(super) fn spawn_unit(
        &mut self,
        seat: Seat,
        kind: Kind,
        at: Vec3,
        yaw: f32,
    ) -> Option<UnitId> {
        let player = &mut self.players[seat];
        // Slots are taken in turn, so that an order on its way seldom finds a stranger in one.
        let skipped = player.army.0.rotate_right(player.next_index as u32).trailing_ones() as usize;
        let index =
            (skipped < SLOTS_PER_SEAT).then_some((player.next_index + skipped) % SLOTS_PER_SEAT)?;
        let slot = seat * SLOTS_PER_SEAT + index;
        let id = UnitId::new(slot, self.units[slot].id.life().wrapping_add(1));
        (player.next_index, player.army.0) = (index + 1, player.army.0 | Squad::of(id).0);

        let speed = if kind == Kind::Plane { kind.specs().speed } else { 0.0 };
        let (velocity, rotation) = (angle::heading(yaw) * speed, Quat::from_rotation_y(yaw));
        let body = RigidBody { position: at, velocity, rotation, spin: Vec3::ZERO };
        self.units[slot] = Unit { loaded_at: self.now, ..Unit::new(id, kind, body) };
        self.queues[slot].clear();
        self.events.push(Event::Built(id));
        Some(id)
    }
}

fn spiral(nth: usize) -> Vec3 {
    angle::heading(nth as f32 * GOLDEN_ANGLE) * (FORMATION_SPACING * (nth as f32).sqrt())
}
