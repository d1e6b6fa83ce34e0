//! What the walker has seen or heard. The minimap shows no more, and the autopilot uses no more.

use super::tuning::*;
use super::{AiState, Base, Upgrade};
use glam::Vec3;
use level::maze::{CELL_SIZE, Cell};
use sim::{TICK, World, angle};

/// Each room is looked for once in this many ticks.
const SURVEY_TICKS: u32 = 8;

/// An enemy, as it was last seen or heard.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub position: Vec3,
    pub yaw: f32,
    pub ai_state: AiState,
    /// Seconds since then.
    pub age: f32,
}

impl Contact {
    pub fn is_current(&self) -> bool {
        self.age == 0.0
    }
}

#[derive(Clone, Debug)]
pub(super) struct Survey {
    ticks: u32,
    /// For each room, the tick at which it was last seen.
    rooms: Vec<Option<u32>>,
}

impl Survey {
    pub fn new(rooms: usize) -> Self {
        Self { ticks: 0, rooms: vec![None; rooms] }
    }
}

impl Base {
    pub fn has_seen(&self, cell: Cell) -> bool {
        self.last_seen(cell).is_some()
    }

    pub(super) fn last_seen(&self, cell: Cell) -> Option<u32> {
        self.maze.contains(cell).then(|| self.survey.rooms[self.maze.index(cell)]).flatten()
    }

    pub(super) fn observe(&mut self) {
        let (walker, world, survey) = (&self.walker, &self.world, &mut self.survey);
        let eye = walker.gun_centre();
        let sees = |point: Vec3| {
            let (offset, distance) = (point - eye, point.distance(eye));
            let is_ahead =
                || angle::heading(walker.yaw).dot(offset) > distance * WALKER_VIEW_COSINE;
            distance < WALKER_SIGHT
                && (distance < CELL_SIZE || is_ahead())
                && world.sees(eye, point)
        };
        let turn = (survey.ticks % SURVEY_TICKS) as usize;
        for room in (turn..survey.rooms.len()).step_by(SURVEY_TICKS as usize) {
            if sees(world.areas()[room].centre + Vec3::Y * GUN_HEIGHT) {
                survey.rooms[room] = Some(survey.ticks);
            }
        }
        survey.rooms[self.maze.index(self.maze.cell_at(eye))] = Some(survey.ticks);
        survey.ticks += 1;

        let hearing = WALKER_HEARING[usize::from(walker.upgrades.has(Upgrade::Sensors))];
        for enemy in &mut self.enemies {
            let has_fired = enemy.seconds_since_shot == 0.0;
            let reach = if has_fired { WALKER_SIGHT } else { hearing };
            if enemy.eye().distance(eye) < reach || sees(enemy.eye()) {
                let (position, ai_state) = (enemy.body.position, enemy.ai_state());
                enemy.contact = Some(Contact { position, yaw: enemy.yaw, ai_state, age: 0.0 });
            } else {
                enemy.contact.take_if(|contact| {
                    contact.age += TICK;
                    contact.age > CONTACT_SECONDS
                });
            }
        }
    }
}
