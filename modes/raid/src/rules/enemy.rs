//! One of the garrison: its body and its senses. What it decides is in `ai`.

use super::ai::Ai;
use super::tuning::{DARK_SIGHT, Specs};
use super::{AiState, Contact, Legs, Walker};
use glam::Vec3;
use sim::body::{Body, BodyParams};
use sim::hull::Hull;
use sim::{Id, TICK, World, angle};

/// In m/s².
const ACCELERATION: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyKind {
    /// Walks a route.
    Patroller,
    /// Roams at random.
    Wanderer,
    /// Stands guard, or lands to hunt.
    Seeker,
    /// The last base's boss: a giant seeker, with rockets.
    Overseer,
}

impl EnemyKind {
    pub const ALL: [Self; 4] = [Self::Patroller, Self::Wanderer, Self::Seeker, Self::Overseer];

    /// The others stand and fight.
    pub fn raises_alarms(self) -> bool {
        matches!(self, Self::Patroller | Self::Wanderer)
    }
}

#[derive(Clone, Debug)]
pub struct Enemy {
    pub id: Id,
    pub kind: EnemyKind,
    pub body: Body,
    /// Where it looks and aims.
    pub yaw: f32,
    pub previous_yaw: f32,
    pub legs: Legs,
    pub previous_legs: Legs,
    pub health: f32,
    /// Whether it was first hit while it suspected nothing.
    pub ambushed: bool,
    /// Whether it has ever spotted the walker.
    pub is_witness: bool,
    /// In metres. It is less in the dark.
    pub sight_range: f32,
    /// What the walker knows of it.
    pub contact: Option<Contact>,
    pub(super) is_taken_down: bool,
    pub seconds_since_hit: f32,
    pub seconds_since_shot: f32,
    pub(super) ai: Ai,
}

impl Enemy {
    pub(super) fn new(id: Id, kind: EnemyKind, position: Vec3, yaw: f32) -> Self {
        let legs = Legs { yaw, ..Legs::default() };
        Self {
            id,
            kind,
            body: Body::at(position),
            yaw,
            previous_yaw: yaw,
            legs,
            previous_legs: legs,
            health: kind.specs().health,
            ambushed: false,
            is_witness: false,
            sight_range: kind.specs().sight_range,
            contact: None,
            is_taken_down: false,
            seconds_since_hit: f32::INFINITY,
            seconds_since_shot: f32::INFINITY,
            ai: Ai::new(position),
        }
    }

    pub fn specs(&self) -> &'static Specs {
        self.kind.specs()
    }

    pub fn ai_state(&self) -> AiState {
        self.ai.state
    }

    /// Whether it has had the walker in sight just now.
    pub fn has_spotted(&self) -> bool {
        self.ai.sight_timer > 0.0
    }

    /// How near it is to spotting the walker, from 0 to 1.
    pub fn suspicion(&self) -> f32 {
        self.ai.suspicion
    }

    pub(super) fn lose_light(&mut self) {
        self.sight_range = self.specs().sight_range * DARK_SIGHT;
    }

    /// Where it looks and fires from.
    pub fn eye(&self) -> Vec3 {
        self.body.position + Vec3::Y * self.specs().gun_height
    }

    /// Whether the walker is within its range and its field of view, with no wall between.
    pub fn sees(&self, walker: &Walker, world: &dyn World) -> bool {
        let (specs, offset) = (self.specs(), walker.gun_centre() - self.eye());
        walker.is_present()
            && offset.length() <= self.sight_range
            && angle::turn_to(self.yaw, offset).abs() <= specs.field_of_view / 2.0
            && world.sees(self.eye(), walker.gun_centre())
    }

    /// Points along the edge of what it would see from `position` facing `yaw`, from right to left
    /// and no more than `reach` metres away.
    pub fn vision_cone<const N: usize>(
        &self,
        world: &dyn World,
        position: Vec3,
        yaw: f32,
        reach: f32,
    ) -> [Vec3; N] {
        let Specs { field_of_view, gun_height, .. } = *self.specs();
        std::array::from_fn(|ray| {
            let way = angle::heading(yaw + field_of_view * (ray as f32 / (N - 1) as f32 - 0.5));
            let range = reach.min(self.sight_range);
            let hit = world.trace_ray(position + Vec3::Y * gun_height, way, range);
            position + way * hit.map_or(range, |hit| hit.distance)
        })
    }

    pub(super) fn hull(&self) -> Hull {
        self.body.hull(self.id, self.specs().radius, self.specs().height)
    }

    pub(super) fn body_params(&self) -> BodyParams {
        BodyParams::driven(self.specs().radius, self.specs().height)
    }

    /// Moves at up to its speed times `course`, and turns toward `yaw`.
    pub(super) fn walk(&mut self, world: &dyn World, course: Vec3, yaw: f32) {
        let specs = self.specs();
        (self.previous_yaw, self.previous_legs) = (self.yaw, self.legs);
        self.yaw = angle::turn_toward(self.yaw, yaw, specs.turn_rate * TICK);
        self.body.accelerate_toward(course.clamp_length_max(1.0) * specs.speed, ACCELERATION);
        self.body.step(world, &self.body_params(), TICK);
        self.legs.follow(&self.body, self.yaw);
        self.seconds_since_hit += TICK;
        self.seconds_since_shot += TICK;
    }
}
