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
    /// What a saved game calls it: its class, and an objective's name or any other's place.
    pub label: String,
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
    /// The corner that an actor drives to first, or that follows a corner.
    pub path: Option<usize>,
    /// The objective that comes before an objective, and what it triggers if the player is seen.
    pub after: Option<usize>,
    pub alarm: Option<usize>,
    /// In seconds.
    pub delay: f32,
    pub message: Option<String>,
    /// Whether a blast sets it off, and a touch does not.
    pub is_shootable: bool,
    pub flags: u32,
}

impl Entity {
    pub fn appears_on(&self, difficulty: Difficulty) -> bool {
        self.flags & NOT_ON[difficulty as usize] == 0
    }

    /// Whether it does nothing until it is triggered, if something can trigger it.
    fn may_wait(&self) -> bool {
        match self.role {
            Role::Relay | Role::Counter(_) | Role::Objective { .. } => true,
            Role::Actor(_) | Role::Mover(Mover { kind: MoverKind::Door, .. }) => {
                self.name.is_some()
            }
            _ => false,
        }
    }

    pub fn solid(&self) -> Option<SolidId> {
        match self.role {
            Role::Mover(Mover { solid, .. }) | Role::Breakable(solid) | Role::Wall(solid) => {
                Some(solid)
            }
            _ => None,
        }
    }
}

/// For each entity, whether a chain of those that are present can trigger it. Any other works
/// without a trigger, since maps for other games have doors that wait for their monsters and keys.
pub(crate) fn can_be_triggered(
    all: &[Entity],
    named: &[Vec<EntityId>],
    is_present: impl Fn(&Entity) -> bool,
) -> Vec<bool> {
    let mut senders = Vec::from_iter(all.iter().filter(|it| !it.may_wait()));
    let mut is_reached = vec![false; named.len()];
    while let Some(entity) = senders.pop() {
        let names = [entity.target, entity.alarm].into_iter().flatten();
        for name in names.filter(|_| is_present(entity)) {
            if !std::mem::replace(&mut is_reached[name], true) {
                senders.extend(named[name].iter().map(|&id| &all[id]));
            }
        }
    }
    all.iter().map(|it| it.name.is_some_and(|name| is_reached[name])).collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// A place that others aim at.
    Spot,
    Mover(Mover),
    Breakable(SolidId),
    /// It stands until it is removed.
    Wall(SolidId),
    /// It works again after `wait` seconds, unless that is negative.
    Trigger {
        effect: Effect,
        wait: f32,
    },
    Relay,
    /// It takes this many triggers.
    Counter(u32),
    /// With a `count` of zero it takes a trigger from all that target it. Its time limit is in seconds.
    Objective {
        count: u32,
        limit: Option<f32>,
    },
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
    /// It works once the player has been in it for this many seconds.
    Hold(f32),
    Exit,
}
