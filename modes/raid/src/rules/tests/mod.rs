//! Each rule, played through commands.

mod enemies;
mod infiltrator;
mod stealth;
mod walker;
mod whole_games;

use super::tuning::*;
use super::*;
use glam::{Vec3, vec3};
use level::maze::{Cell, Maze, Side};
use sim::progress::SCREEN_SECONDS;
use sim::testing::{hold, hold_until, wild_number};
use sim::{Phase, TICKS_PER_SECOND, angle};
use std::f32::consts::PI;

/// Where the walker stands in a [`hall`], facing north.
const START: Vec3 = vec3(44.0, 0.0, 60.0);
const STILL: Command = Command {
    forward: 0.0,
    strafe: 0.0,
    yaw: 0.0,
    pitch: 0.0,
    fire: false,
    rocket: false,
    dash: false,
    advance: false,
    choose: 0,
};
const FIRE: Command = Command { fire: true, ..STILL };

/// An open base, 88 m a side, with whatever `furnish` adds.
fn hall(furnish: impl FnOnce(&mut Base)) -> Raid {
    let mut base = Base::empty(1, Difficulty::Normal, 1, Maze::open(11, 11), (START, 0.0));
    base.walker.grace = 0.0;
    furnish(&mut base);
    Raid::with_base(1, base)
}

fn north(metres: f32) -> Vec3 {
    START + Vec3::NEG_Z * metres
}

/// Between the walker and anything from 5 m to its north.
fn build_wall(base: &mut Base) {
    base.maze.build_wall(Cell::at(START), Side::North);
    base.world = base.maze.level();
}

fn enemy(game: &Raid) -> &Enemy {
    &game.base().enemies[0]
}

fn distance(game: &Raid) -> f32 {
    enemy(game).eye().distance(game.walker().gun_centre())
}

fn enemy_fired(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Fired { by, .. } if *by != Walker::ID))
}
