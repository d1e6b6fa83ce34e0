//! Sets a level up by hand. Once begun, it runs under the ordinary rules.

use super::commander::Finale;
use super::tuning::LEVELS;
use super::world::World;
use super::{Campaign, ItemKind, Mine, Player, Tank, TankKind, Team};
use glam::Vec3;
use sim::Difficulty;
use sim::body::Body;
use sim::maze::{Cell, Maze};

/// A campaign that has not begun. Levels are counted from 1, and positions must be in the maze.
pub struct Stage {
    seed: u64,
    world: World,
}

impl Stage {
    /// A level as the game with this seed has it.
    pub fn level(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        let level = level.clamp(1, LEVELS);
        Self { seed, world: World::generate(seed, difficulty, level, Player::new()) }
    }

    /// A maze with only the player in it, in its north-west cell.
    pub fn empty(maze: Maze, difficulty: Difficulty, level: u8) -> Self {
        let mut world = World::bare(0, difficulty, level.clamp(1, LEVELS), maze);
        world.player.spawn(Cell::new(0, 0).centre(), 0.0);
        Self { seed: 0, world }
    }

    pub fn maze(&mut self) -> &mut Maze {
        &mut self.world.maze
    }

    pub fn player(&mut self) -> &mut Player {
        &mut self.world.player
    }

    /// Moves the player.
    #[cfg(test)]
    pub fn stand(&mut self, position: Vec3, yaw: f32) {
        (self.world.player.body, self.world.player.yaw) = (Body::at(position), yaw);
    }

    pub fn tank(&mut self, kind: TankKind, position: Vec3, yaw: f32) -> &mut Tank {
        if kind == TankKind::Commander {
            self.world.finale = Finale::default();
        }
        self.world.add_tank(kind, position, yaw)
    }

    /// Takes away the tanks that `keep` refuses.
    #[cfg(test)]
    pub fn retain_tanks(&mut self, keep: impl FnMut(&Tank) -> bool) {
        self.world.tanks.retain(keep);
    }

    pub fn item(&mut self, kind: ItemKind, position: Vec3) {
        self.world.add_item(kind, position);
    }

    /// Lays a mine that is already armed.
    pub fn mine(&mut self, position: Vec3, team: Team) {
        let mut mine = Mine::new(self.world.ids.issue(), team, Body::at(position));
        mine.armed = true;
        self.world.ordnance.mines.push(mine);
    }

    pub fn begin(self) -> Campaign {
        Campaign::starting_with(self.seed, self.world)
    }
}
