//! A map's entities, as the game gets them.

use crate::classes::NOT_ON;
use glam::Vec3;
use level::SolidId;
use serde::{Deserialize, Serialize};
use sim::{Bounds, Difficulty};

/// An index into [`Map::entities`](crate::Map::entities).
pub type EntityId = usize;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entity {
    pub role: Role,
    /// For whatever stands on the floor, of its feet.
    pub position: Vec3,
    pub yaw: f32,
    /// The space that sets it off.
    pub field: Bounds,
    /// Indices into [`Map::named`](crate::Map::named): its own name, and those that it triggers and removes.
    pub name: Option<usize>,
    pub target: Option<usize>,
    pub kill_target: Option<usize>,
    /// In seconds.
    pub delay: f32,
    pub message: Option<String>,
    /// Whether a blast sets it off, and a touch does not.
    pub is_shootable: bool,
    pub(crate) flags: u32,
}

impl Entity {
    pub fn appears_on(&self, difficulty: Difficulty) -> bool {
        self.flags & NOT_ON[difficulty as usize] == 0
    }

    pub fn solid(&self) -> Option<SolidId> {
        match self.role {
            Role::Mover(Mover { solid, .. }) | Role::Breakable(solid) => Some(solid),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// A place that others aim at.
    Spot,
    Mover(Mover),
    Breakable(SolidId),
    /// It works again after `wait` seconds, unless that is negative.
    Trigger {
        effect: Effect,
        wait: f32,
    },
    Relay,
    /// Each takes this many triggers.
    Counter(u32),
    Objective(u32),
    /// Each has a path inside `assets`.
    Loop(String),
    Speaker(String),
    Prop {
        model: String,
        scale: f32,
    },
    /// A lamp that is seen, in this colour.
    Halo(Vec3),
    /// One of the mode's own, by its number.
    Actor(usize),
    /// For a class that the game does not know.
    StandIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub solid: SolidId,
    pub kind: MoverKind,
    /// In m/s.
    pub speed: f32,
    /// Seconds until it goes back; negative for never.
    pub wait: f32,
    /// Whether it waits at the far end of its travel, and not where it was built.
    pub rests_away: bool,
    /// Whether each trigger sends it to its other end.
    pub toggles: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoverKind {
    Door,
    Lift,
    Button,
}

/// What a trigger does to the player, besides triggering its target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    None,
    Teleport,
    /// Damage.
    Hurt(f32),
    /// A velocity.
    Push(Vec3),
    Secret,
    Exit,
}
