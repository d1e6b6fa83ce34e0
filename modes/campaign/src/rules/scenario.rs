//! Sets a level up for a test, a film or a benchmark. Once begun, it runs under the ordinary rules.

use super::commander::CommanderFight;
use super::state::{LevelState, Place};
use super::tuning::LEVELS;
use super::{Campaign, Enemy, EnemyKind, ItemKind, Mine, Player, Team};
use glam::Vec3;
use level::maze::Maze;
use sim::body::Body;
use sim::{Difficulty, World};

/// A campaign that has not begun. Levels are counted from 1, and positions must be in the maze.
pub struct Scenario {
    seed: u64,
    state: LevelState,
}

impl Scenario {
    /// A level as the game with this seed has it.
    pub fn level(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        let level = level.clamp(1, LEVELS);
        Self { seed, state: LevelState::generate(seed, difficulty, level, Player::new()) }
    }

    /// A maze with only the player in it, in its north-west cell.
    pub fn empty(maze: Maze, difficulty: Difficulty, level: u8) -> Self {
        let mut state =
            LevelState::new(0, difficulty, level.clamp(1, LEVELS), maze.level(), Place::Maze(maze));
        state.player.spawn(state.world.areas()[0].centre, 0.0);
        Self { seed: 0, state }
    }

    /// A game as it stands, to be changed.
    #[cfg(test)]
    pub fn of(game: &Campaign) -> Self {
        Self { seed: 0, state: game.state.clone() }
    }

    pub fn maze(&self) -> &Maze {
        self.state.maze().expect("it was set up in a maze")
    }

    #[cfg(test)]
    pub fn build_wall(&mut self, cell: level::maze::Cell, side: level::maze::Side) {
        let mut maze = self.maze().clone();
        maze.build_wall(cell, side);
        self.replace_maze(maze);
    }

    #[cfg(test)]
    pub fn replace_maze(&mut self, maze: Maze) {
        (self.state.world, self.state.place) = (maze.level(), Place::Maze(maze));
    }

    /// Opens an inner wall, if one stands there.
    #[cfg(test)]
    pub fn breach(&mut self, cell: level::maze::Cell, side: level::maze::Side) {
        self.maze().inner_wall(cell, side).map(|wall| self.state.world.remove_solid(wall));
    }

    pub fn player(&mut self) -> &mut Player {
        &mut self.state.player
    }

    /// Moves the player.
    #[cfg(test)]
    pub fn stand(&mut self, position: Vec3, yaw: f32) {
        (self.state.player.body, self.state.player.yaw) = (Body::at(position), yaw);
    }

    pub fn enemy(&mut self, kind: EnemyKind, position: Vec3, yaw: f32) -> &mut Enemy {
        if kind == EnemyKind::Commander {
            self.state.commander_fight = CommanderFight::default();
        }
        self.state.add_enemy(kind, position, yaw)
    }

    /// Takes away the tanks that `keep` refuses.
    #[cfg(test)]
    pub fn retain_enemies(&mut self, keep: impl FnMut(&Enemy) -> bool) {
        self.state.enemies.retain(keep);
    }

    pub fn item(&mut self, kind: ItemKind, position: Vec3) {
        self.state.add_item(kind, position);
    }

    /// Lays a mine that is already armed.
    pub fn mine(&mut self, position: Vec3, team: Team) {
        let mut mine = Mine::new(self.state.ids.issue(), team, Body::at(position));
        mine.armed = true;
        self.state.ordnance.mines.push(mine);
    }

    pub fn begin(self) -> Campaign {
        Campaign::starting_with(self.seed, self.state)
    }
}
