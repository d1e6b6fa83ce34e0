//! Where the player must go next on a map, and what they must do there.

use super::state::{LevelState, Place};
use super::{Campaign, Enemy};
use glam::Vec3;
use level::SolidId;
use map::{EntityId, Role};
use sim::nav::Passage;
use sim::{Bounds, Id};

/// In metres of walking. Dynamite is dropped for a wall that is this near.
const WALL_WALK: f32 = 24.0;

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// On the floor, or as near to it as can be told.
    pub position: Vec3,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Destroy(Id),
    /// A trigger, a button or a pick-up.
    Touch(Bounds),
    /// With the seconds that are left.
    Hold(Bounds, f32),
    Breach(SolidId),
    /// A button or a door that must be shot.
    Shoot(Vec3),
    Exit(Bounds),
}

impl Campaign {
    pub fn goals(&self) -> impl Iterator<Item = Goal> + Clone {
        self.state.goals()
    }

    /// What would set off one of the map's entities.
    pub(super) fn goal_of(&self, entity: EntityId) -> Option<Goal> {
        self.state.goal_of(entity)
    }
}

impl LevelState {
    fn goals(&self) -> impl Iterator<Item = Goal> + Clone {
        let level = if let Place::Map(level) = &self.place { Some(level) } else { None };
        let exits = level
            .into_iter()
            .filter(|it| it.mechanisms.is_exit_open())
            .flat_map(|it| it.mechanisms.exits());
        let goals = level.into_iter().flat_map(|it| &it.goals).filter_map(|&id| self.goal_of(id));
        goals.chain(
            exits.map(|exit| Goal { position: foot_of(exit.field), task: Task::Exit(exit.field) }),
        )
    }

    fn goal_of(&self, id: EntityId) -> Option<Goal> {
        let Place::Map(level) = &self.place else { return None };
        let entity = &level.mechanisms.map().entities[id];
        let task = match entity.role {
            Role::Actor(_) => {
                let &(actor, _) = level.actors.iter().find(|it| it.1 == id)?;
                return Some(match self.enemies.iter().find(|it| it.id == actor) {
                    Some(&Enemy { id, body, .. }) => {
                        Goal { position: body.position, task: Task::Destroy(id) }
                    }
                    None => Goal {
                        position: entity.position,
                        task: Task::Touch(Bounds::point(entity.position)),
                    },
                });
            }
            Role::Breakable(wall) => Task::Breach(wall),
            _ if entity.is_shootable => Task::Shoot(entity.position),
            _ => level
                .mechanisms
                .seconds_to_hold(id)
                .map_or(Task::Touch(entity.field), |left| Task::Hold(entity.field, left)),
        };
        Some(Goal { position: foot_of(entity.field), task })
    }

    /// Whether the player is near a breakable wall that is a goal, or that shuts off every goal.
    pub fn is_stopped_by_wall(&mut self) -> bool {
        let feet = self.player.body.position;
        if self.goals().next().is_none() {
            return false;
        }
        if self
            .goals()
            .any(|it| matches!(it.task, Task::Breach(_)) && it.position.distance(feet) < WALL_WALK)
        {
            return true;
        }
        self.routes.search_all(&self.world, feet);
        if self.goals().any(|it| self.routes.to(&self.world, it.position).is_some()) {
            return false;
        }
        self.routes.search(&self.world, (feet, 0.0), |portal| portal.passage != Passage::Shut);
        let routes = self.goals().filter_map(|it| self.routes.to(&self.world, it.position));
        let mut portals = routes.flat_map(|route| self.routes.portals_back(&self.world, route));
        portals.any(|it| it.passage == Passage::Breakable && it.centre.distance(feet) < WALL_WALK)
    }
}

fn foot_of(bounds: Bounds) -> Vec3 {
    bounds.center().with_y(bounds.min.y)
}
