//! The whole base from above, with north at the top, in the bottom right corner.

use super::{CYAN, MARGIN, mood_colour, plate};
use crate::rules::{Base, Enemy, EnemyKind, SupplyKind};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use level::maze::{Cell, Maze, Side};
use render::FrameParams;
use sim::angle;
use ui::canvas::{Canvas, Rect};
use ui::kit::Mark;
use ui::palette::{AMBER, GREEN, WHITE};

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
    let place = |point: Vec3| frame.min + BORDER + point.xz() * scale;

    let near =
        |enemy: &&Enemy| enemy.body.position.distance(base.walker.body.position) < CONES_WITHIN;
    for enemy in base.enemies.iter().filter(near) {
        let (eye, colour) = (enemy.body.position, mood_colour(enemy.ai_state()));
        let edge = enemy
            .vision_cone::<5>(maze, eye, enemy.yaw, f32::INFINITY)
            .map(|at| (place(at), colour.with_w(0.1)));
        for [a, b, c] in [[0, 1, 2], [2, 3, 4]].map(|rays| rays.map(|ray| edge[ray])) {
            canvas.shade([(place(eye), colour.with_w(0.5)), a, b, c]);
        }
    }
    let thickness = Vec2::splat(canvas.hairline().max(0.6)).max(1.0 / canvas.sheets.scale);
    for [from, to] in walls(maze) {
        canvas.fill(Rect { min: place(from), max: place(to) + thickness }, CYAN.with_w(0.7));
    }
    for supply in &base.supplies {
        let (mark, colour) = match supply.kind {
            SupplyKind::Repair => (Mark::FirstAid, GREEN),
            SupplyKind::Rockets => (Mark::Ammunition, AMBER),
        };
        canvas.mark(mark, place(supply.position), vec2(0.0, -2.8), colour);
    }
    for enemy in &base.enemies {
        let (mark, size) = match enemy.kind {
            EnemyKind::Patroller => (Mark::Tank, 3.0),
            EnemyKind::Wanderer => (Mark::Gear, 2.8),
            EnemyKind::Seeker => (Mark::Commander, 3.4),
            EnemyKind::Overseer => (Mark::Commander, 6.0),
        };
        let ahead = angle::heading(enemy.yaw).xz();
        canvas.mark(
            mark,
            place(enemy.body.position_at(params.fraction)),
            ahead * size,
            mood_colour(enemy.ai_state()),
        );
    }
    let walker = place(base.walker.body.position_at(params.fraction));
    canvas.mark(Mark::Player, walker, angle::heading(params.yaw).xz() * 4.6, WHITE);
}

/// The two ends of each straight run of wall.
fn walls(maze: &Maze) -> impl Iterator<Item = [Vec3; 2]> {
    let corners = (0..=maze.depth()).flat_map(|z| (0..=maze.width()).map(move |x| Cell::new(x, z)));
    let runs = corners
        .flat_map(|corner| [(corner, Side::North, Side::East), (corner, Side::West, Side::South)]);
    runs.filter_map(|(start, side, along)| {
        let walled = |cell: &Cell| !maze.is_passable(*cell, side);
        let begins = walled(&start) && !walled(&start.neighbour(along.opposite()));
        let mut onward =
            std::iter::successors(begins.then_some(start), |cell| Some(cell.neighbour(along)));
        onward.find(|cell| !walled(cell)).map(|end| [start.corner(), end.corner()])
    })
}
