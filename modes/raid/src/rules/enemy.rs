//! One of the garrison: its body and its senses. What it decides is in `mind`.

use super::mind::Mind;
use super::tuning::Traits;
use super::{Legs, Mood, Walker};
use glam::Vec3;
use sim::body::{Body, Build};
use sim::hull::Hull;
use sim::maze::Maze;
use sim::{Id, TICK, angle};

/// In m/s².
const ACCELERATION: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyKind {
    /// Walks a route.
    Patroller,
    /// Roams at random.
    Wanderer,
    /// Always hunts.
    Seeker,
    /// The last base's master: a giant seeker, with rockets.
    Overseer,
}

impl EnemyKind {
    pub const ALL: [Self; 4] = [Self::Patroller, Self::Wanderer, Self::Seeker, Self::Overseer];

    pub fn always_hunts(self) -> bool {
        matches!(self, Self::Seeker | Self::Overseer)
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
    pub seconds_since_hit: f32,
    pub seconds_since_shot: f32,
    pub(super) mind: Mind,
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
            health: kind.traits().health,
            ambushed: false,
            seconds_since_hit: f32::INFINITY,
            seconds_since_shot: f32::INFINITY,
            mind: Mind::new(kind, position),
        }
    }

    pub fn traits(&self) -> &'static Traits {
        self.kind.traits()
    }

    pub fn mood(&self) -> Mood {
        self.mind.mood
    }

    /// Whether it has had the walker in sight just now.
    pub fn has_spotted(&self) -> bool {
        self.mind.memory > 0.0
    }

    /// Where it looks and fires from.
    pub fn eye(&self) -> Vec3 {
        self.body.position + Vec3::Y * self.traits().gun_height
    }

    /// Whether the walker is within its range and its field of view, with no wall between.
    pub fn sees(&self, walker: &Walker, maze: &Maze) -> bool {
        let (traits, offset) = (self.traits(), walker.heart() - self.eye());
        walker.is_alive()
            && offset.length() <= traits.sight_range
            && angle::wrap(angle::yaw_of(offset) - self.yaw).abs() <= traits.field_of_view / 2.0
            && maze.sees(self.eye(), walker.heart())
    }

    /// Points along the edge of what it would see from `position` facing `yaw`, from right to left
    /// and no more than `reach` metres away.
    pub fn horizon<const N: usize>(
        &self,
        maze: &Maze,
        position: Vec3,
        yaw: f32,
        reach: f32,
    ) -> [Vec3; N] {
        let Traits { field_of_view, sight_range, gun_height, .. } = *self.traits();
        std::array::from_fn(|ray| {
            let way = angle::heading(yaw + field_of_view * (ray as f32 / (N - 1) as f32 - 0.5));
            let range = reach.min(sight_range);
            let hit = maze.ray(position.with_y(gun_height), way, range);
            position.with_y(0.0) + way * hit.map_or(range, |hit| hit.distance)
        })
    }

    pub(super) fn hull(&self) -> Hull {
        let Traits { radius, height, .. } = *self.traits();
        Hull { id: self.id, position: self.body.position, reach: Vec3::ZERO, radius, height }
    }

    pub(super) fn build(&self) -> Build {
        Build { radius: self.traits().radius, ..Walker::BUILD }
    }

    /// Moves at up to its speed times `course`, and turns toward `yaw`.
    pub(super) fn go(&mut self, maze: &Maze, course: Vec3, yaw: f32) {
        let traits = self.traits();
        (self.previous_yaw, self.previous_legs) = (self.yaw, self.legs);
        self.yaw = angle::turn_toward(self.yaw, yaw, traits.turn_rate * TICK);
        let wanted = (course.clamp_length_max(1.0) * traits.speed).with_y(self.body.velocity.y);
        self.body.velocity = self.body.velocity.move_towards(wanted, ACCELERATION * TICK);
        self.body.step(maze, &self.build(), TICK);
        self.legs.follow(&self.body, self.yaw);
        self.seconds_since_hit += TICK;
        self.seconds_since_shot += TICK;
    }
}
