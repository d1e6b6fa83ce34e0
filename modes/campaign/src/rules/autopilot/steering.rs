//! The autopilot's next few steps: clear of walls, mines, tanks and rockets.

use crate::rules::tuning::{MINE_TRIGGER, PLAYER_BODY, RUN_SPEED};
use crate::rules::{Campaign, Player, Rocket};
use glam::Vec3;

use sim::{World, angle, flat_distance, min_by_cost};

/// In metres: how far ahead it judges a step.
const STEP: f32 = 2.2;
/// In metres from its middle. It cannot tell its own mines from the tanks', and avoids them all.
const MINE_CLEARANCE: f32 = MINE_TRIGGER + PLAYER_BODY.shape.radius + 0.5;
const TANK_CLEARANCE: f32 = 3.0;
const ROCKET_CLEARANCE: f32 = 2.0;
/// It notices a rocket from ahead that will arrive within this many seconds, except for one in
/// `MISS_ONE_IN`.
const ROCKET_SECONDS: f32 = 0.6;
const MISS_ONE_IN: u32 = 3;
/// The ways that it weighs, as the cosine and sine of a turn from the way that it would like.
const TURNS: [(f32, f32); 7] =
    [(1.0, 0.0), (0.94, 0.34), (0.77, 0.64), (0.5, 0.87), (0.0, 1.0), (-0.71, 0.71), (-1.0, 0.0)];

/// The horizontal unit vector that best trades going along `wish`, and on along `last`, against
/// harm.
pub(super) fn best_direction(game: &Campaign, wish: Vec3, last: Vec3) -> Vec3 {
    let right = angle::right_of(wish);
    let directions =
        TURNS.iter().flat_map(|&(cos, sin)| [wish * cos + right * sin, wish * cos - right * sin]);
    let cost = |direction: &Vec3| {
        risk(game, *direction) - direction.dot(wish) - 0.15 * direction.dot(last)
    };
    min_by_cost(directions, cost).unwrap_or(wish)
}

/// Whether an armed mine lies just ahead, with no way round it found.
pub(super) fn should_jump(game: &Campaign, direction: Vec3) -> bool {
    let landing = game.player().body.position + direction * (STEP + 0.4);
    game.mines().iter().any(|mine| mine.armed && flat_distance(mine.body.position, landing) < 0.7)
}

fn risk(game: &Campaign, direction: Vec3) -> f32 {
    let feet = game.player().body.position;
    let (halfway, end) = (feet + direction * (STEP / 2.0), feet + direction * STEP);
    let blocked = |at| game.world().wall_overlap(at, 0.7).map_or(0.0, |(_, depth)| depth);
    let mut risk = 1.5 * blocked(halfway) + 0.3 * blocked(end);
    for mine in game.mines() {
        let position = mine.body.position;
        if position.distance_squared(halfway) < 4.0 * MINE_CLEARANCE * MINE_CLEARANCE {
            let gap = flat_distance(position, halfway).min(flat_distance(position, end));
            risk += (1.0 - gap / MINE_CLEARANCE).max(0.0) * if mine.armed { 2.5 } else { 0.8 };
        }
    }
    for hull in game.tanks().iter().map(|tank| tank.hull()) {
        if hull.is_near(end, TANK_CLEARANCE) && game.world().sees(feet + Vec3::Y, hull.centre()) {
            risk += (1.0 - hull.distance_to(end) / TANK_CLEARANCE).max(0.0) * 1.5;
        }
    }
    let facing = angle::heading(game.player().yaw);
    let noticed = |rocket: &&Rocket| {
        rocket.payload.owner != Player::ID
            && rocket.direction.dot(facing) < -0.5
            && !rocket.id.0.is_multiple_of(MISS_ONE_IN)
    };
    for rocket in game.rockets().iter().filter(noticed) {
        let offset = (rocket.position - feet).with_y(0.0);
        let closing = (rocket.direction * rocket.speed - direction * RUN_SPEED).with_y(0.0);
        let seconds = -offset.dot(closing) / closing.length_squared().max(1.0);
        if (0.0..ROCKET_SECONDS).contains(&seconds) {
            risk += (1.0 - (offset + closing * seconds).length() / ROCKET_CLEARANCE).max(0.0) * 2.0;
        }
    }
    risk
}
