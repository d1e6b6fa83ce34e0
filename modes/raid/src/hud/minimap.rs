//! The whole base from above, with north at the top, in the bottom right corner.

use super::style::{CYAN, alert_colour, plate};
use crate::rules::{Base, Enemy, EnemyKind, SupplyKind};
use glam::{Vec2, Vec3};
use render::FrameParams;
use ui::palette::{AMBER, GREEN, WHITE};
use ui::{Canvas, MARGIN, Mark, Minimap, Rect};

/// In units.
const SIDE: f32 = 70.0;
const BORDER: f32 = 4.0;
/// In metres. The sight of enemies that are farther away would only be clutter.
const CONES_WITHIN: f32 = 36.0;

pub fn outline(picture: Vec2) -> Rect {
    Rect { min: picture - MARGIN - SIDE, max: picture - MARGIN }
}

pub fn draw(canvas: &mut Canvas, base: &Base, params: &FrameParams) {
    let (frame, maze) = (outline(canvas.size), &base.maze);
    plate(canvas, frame, CYAN);
    let scale = (SIDE - 2.0 * BORDER) / maze.extent().max_element();
    let map = Minimap::north_up(frame.grown(-BORDER), Vec3::ZERO, scale);

    let near =
        |enemy: &&Enemy| enemy.body.position.distance(base.walker.body.position) < CONES_WITHIN;
    for enemy in base.enemies.iter().filter(near) {
        let (eye, colour) = (enemy.body.position, alert_colour(enemy.ai_state()));
        let edge = enemy.vision_cone::<5>(&base.world, eye, enemy.yaw, f32::INFINITY);
        for half in [[0, 1, 2], [2, 3, 4]].map(|rays| rays.map(|ray| edge[ray])) {
            map.cone(canvas, eye, half, [colour.with_w(0.5), colour.with_w(0.1)]);
        }
    }
    let thickness = Vec2::splat(canvas.hairline().max(0.6)).max(1.0 / canvas.sheets.scale);
    map.walls(canvas, &base.world, Rect { min: Vec2::ZERO, max: thickness }, CYAN.with_w(0.7));
    for supply in &base.supplies {
        let (mark, colour) = match supply.kind {
            SupplyKind::Repair => (Mark::FirstAid, GREEN),
            SupplyKind::Rockets => (Mark::Ammunition, AMBER),
        };
        map.mark(canvas, mark, supply.position, 2.8, colour);
    }
    for enemy in &base.enemies {
        let (mark, size) = match enemy.kind {
            EnemyKind::Patroller => (Mark::Tank, 3.0),
            EnemyKind::Wanderer => (Mark::Gear, 2.8),
            EnemyKind::Seeker => (Mark::Commander, 3.4),
            EnemyKind::Overseer => (Mark::Commander, 6.0),
        };
        let pose = (enemy.body.position_at(params.fraction), enemy.yaw);
        map.arrow(canvas, mark, pose, size, alert_colour(enemy.ai_state()));
    }
    let pose = (base.walker.body.position_at(params.fraction), params.yaw);
    map.arrow(canvas, Mark::Player, pose, 4.6, WHITE);
}
