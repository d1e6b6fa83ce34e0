//! The whole floor, with the student's place on it and the rooms already walked through.

use super::board::{BoardSkin, FRAME};
use super::status_bar::list_width;
use crate::rules::{Deadline, Room};
use crate::view::WING_COLOURS;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use level::maze::CELL_SIZE;
use ui::palette::{AMBER, MUTED, TEXT, WHITE};
use ui::{Canvas, MARGIN, Mark, Minimap, Rect, Size, panel};

/// Between the board's frame and the plan, in units.
const PADDING: f32 = 6.0;
/// How strongly a room shows its wing's colour, before it is visited and after.
const ROOM_OPACITY: [f32; 2] = [0.3, 0.8];
/// Round each room's patch of chalk, in units, so that rooms can be counted.
const ROOM_GAP: f32 = 0.8;

#[derive(Default)]
pub struct FloorMap {
    /// Whether the student has been in each cell.
    visited: Vec<bool>,
}

impl FloorMap {
    pub fn tick(&mut self, game: &Deadline) {
        let maze = game.maze();
        self.visited.resize(maze.cell_count(), false);
        self.visited[maze.index(maze.cell_at(game.student().body.position))] = true;
    }

    pub fn draw(&self, canvas: &mut Canvas, skin: &BoardSkin, game: &Deadline, yaw: f32) {
        let (maze, caption) = (game.maze(), canvas.leading(Size::Body) + 2.0);
        let world = vec2(canvas.size.x - list_width(canvas), panel::top(canvas));
        let room = world - 2.0 * (MARGIN + FRAME + PADDING) - vec2(0.0, caption);
        let scale = (room / maze.extent().xz()).min_element();
        let size = maze.extent().xz() * scale;
        let origin = (world - size - vec2(0.0, caption)) / 2.0;
        let plan = Rect { min: origin, max: origin + size + vec2(0.0, caption) };
        skin.board(canvas, plan.grown(FRAME + PADDING));

        let map = Minimap::north_up(plan, Vec3::ZERO, scale);
        for cell in maze.cells() {
            let opacity = ROOM_OPACITY[usize::from(self.visited[maze.index(cell)])];
            let colour = WING_COLOURS[game.building().wing(cell)].extend(opacity);
            let [min, max] = [0.0, CELL_SIZE].map(|offset| map.project(cell.corner() + offset));
            canvas.fill(Rect { min, max }.grown(-ROOM_GAP), colour);
        }
        // Whole pixels keep every wall the same width.
        let half_width =
            (canvas.sheets.scale * 1.7).round().max(Vec2::ONE) / canvas.sheets.scale / 2.0;
        map.walls(canvas, game.world(), Rect::around(Vec2::ZERO, half_width), TEXT);
        let mut classes = 0;
        for yard in maze.yards() {
            let (style, at) = (Size::Body.centred(TEXT), map.project(yard.centre()));
            if game.building().room(yard.first) == Room::Library {
                canvas.text(style, at, "Library");
            } else {
                classes += 1;
                canvas.text(style, at, format_args!("Class {classes}"));
            }
        }
        let (pose, pulse) = ((game.student().body.position, yaw), libm::sinf(game.seconds() * 6.0));
        map.arrow(canvas, Mark::Player, pose, 7.0 + pulse, AMBER * 0.5 + WHITE * 0.5);
        let foot = Vec2::new(plan.centre().x, plan.max.y - caption / 2.0 + 3.0);
        canvas.text(Size::Body.centred(MUTED), foot, "You have been in the bright rooms");
    }
}
