//! The autopilot's next few steps: clear of walls, mines, tanks and rockets.

use crate::rules::tuning::{MINE_TRIGGER, PLAYER_BODY, RUN_SPEED};
use crate::rules::{Campaign, Player, Rocket, Shot, Weapon};
use glam::Vec3;

use sim::{World, angle, flat_distance, min_by_cost, nav};

/// In metres: how far ahead it judges a step.
const STEP: f32 = 2.2;
/// In metres from its middle. It cannot tell its own mines from the tanks', and avoids them all.
const MINE_CLEARANCE: f32 = MINE_TRIGGER + PLAYER_BODY.shape.radius + 0.5;
const TANK_CLEARANCE: f32 = 3.0;
const WRECK_CLEARANCE: f32 = 0.9;
/// In metres: on a map it takes no way that has less floor than this.
const FOOTING: f32 = 1.0;
const ROCKET_CLEARANCE: f32 = 2.0;
/// It notices a rocket from ahead that will arrive within this many seconds, except for one in
/// `MISS_ONE_IN`.
const ROCKET_SECONDS: f32 = 0.6;
const MISS_ONE_IN: u32 = 3;
/// The ways that it weighs, as the cosine and sine of a turn from the way that it would like.
const TURNS: [(f32, f32); 7] =
    [(1.0, 0.0), (0.94, 0.34), (0.77, 0.64), (0.5, 0.87), (0.0, 1.0), (-0.71, 0.71), (-1.0, 0.0)];

/// The horizontal unit vector that best trades going along `wish`, and on along `last`, against
/// harm. With no wish and no harm, it is zero.
pub(super) fn best_direction(game: &Campaign, wish: Vec3, last: Vec3, is_dodging: bool) -> Vec3 {
    // A map's waypoints are already clear of its walls and edges.
    if (wish == Vec3::ZERO || !is_dodging && game.maze().is_none()) && hazard(game, wish) == 0.0 {
        return wish;
    }
    let wish = if wish == Vec3::ZERO { angle::heading(game.player().yaw) } else { wish };
    let right = angle::right_of(wish);
    let directions =
        TURNS.iter().flat_map(|&(cos, sin)| [wish * cos + right * sin, wish * cos - right * sin]);
    let cost = |direction: &Vec3| {
        obstruction(game, *direction) + hazard(game, *direction)
            - direction.dot(wish)
            - 0.15 * direction.dot(last)
    };
    min_by_cost(directions, cost).unwrap_or(wish)
}

/// Whether an armed mine lies just ahead, with no way round it found.
pub(super) fn should_jump(game: &Campaign, direction: Vec3) -> bool {
    let landing = game.player().body.position + direction * (STEP + 0.4);
    game.mines().iter().any(|mine| mine.armed && flat_distance(mine.body.position, landing) < 0.7)
}

fn obstruction(game: &Campaign, direction: Vec3) -> f32 {
    let (world, feet) = (game.world(), game.player().body.position);
    if game.maze().is_none() {
        return if nav::leads_straight(world, 0.0, feet, direction, FOOTING) { 0.0 } else { 3.0 };
    }
    let blocked = |share: f32| {
        world.wall_overlap(feet + direction * STEP * share, 0.7).map_or(0.0, |(_, depth)| depth)
    };
    1.5 * blocked(0.5) + 0.3 * blocked(1.0)
}

fn hazard(game: &Campaign, direction: Vec3) -> f32 {
    let (feet, mut risk) = (game.player().body.position, 0.0);
    let (halfway, end) = (feet + direction * (STEP / 2.0), feet + direction * STEP);
    for mine in game.mines() {
        let position = mine.body.position;
        if position.distance_squared(halfway) < 4.0 * MINE_CLEARANCE * MINE_CLEARANCE {
            let gap = flat_distance(position, halfway).min(flat_distance(position, end));
            risk += (1.0 - gap / MINE_CLEARANCE).max(0.0) * if mine.armed { 2.5 } else { 0.8 };
        }
    }
    for hull in game.wrecks().iter().map(|wreck| wreck.hull()) {
        risk += (1.0 - hull.distance_to(halfway + Vec3::Y) / WRECK_CLEARANCE).max(0.0) * 1.5;
    }
    let shells = game
        .rockets()
        .iter()
        .filter(|it| it.payload.shot == Shot::Shell)
        .map(|it| (it.payload.landing, it.payload.blast.radius));
    let charges = game
        .charges()
        .iter()
        .map(|it| (it.position, Weapon::StickyCharge.specs().blast.radius + 1.0));
    for (place, radius) in shells.chain(charges) {
        risk += (1.0 - place.distance(end) / radius).max(0.0) * 4.0;
    }
    for enemy in game.enemies() {
        let (hull, clearance) = (
            enemy.hull(),
            if enemy.kind.specs().speed > 0.0 { TANK_CLEARANCE } else { WRECK_CLEARANCE },
        );

        if hull.is_near(end, clearance) && game.world().sees(feet + Vec3::Y, hull.centre()) {
            risk += (1.0 - hull.distance_to(end) / clearance).max(0.0) * 1.5;
        }
    }
    let facing = angle::heading(game.player().yaw);
    let noticed = |rocket: &&Rocket| {
        rocket.payload.owner != Player::ID
            && rocket.payload.shot == Shot::Rocket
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
