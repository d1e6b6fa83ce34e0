//! The whole floor, with the student's place on it and the rooms already walked through.

use super::board::{FRAME, Stationery};
use crate::rules::{Deadline, Room};
use crate::view::WING_COLOURS;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use level::maze::{CELL_SIZE, Side};
use sim::angle;
use ui::canvas::{Canvas, Rect};
use ui::kit::{Mark, Size};
use ui::palette::{AMBER, MUTED, TEXT, WHITE};
use ui::panel;

/// In units: round the board, and between its frame and the plan.
const MARGIN: f32 = 4.0;
const PADDING: f32 = 6.0;
/// How strongly a room shows its wing's colour, before it is visited and after.
const WASH: [f32; 2] = [0.3, 0.8];
/// Round each room's patch of chalk, in units, so that rooms can be counted.
const GROUT: f32 = 0.8;

#[derive(Default)]
pub struct FloorMap {
    /// For each cell.
    visited: Vec<bool>,
}

impl FloorMap {
    pub fn tick(&mut self, game: &Deadline) {
        let maze = game.maze();
        self.visited.resize(maze.cell_count(), false);
        self.visited[maze.index(maze.cell_at(game.student().body.position))] = true;
    }

    pub fn draw(&self, canvas: &mut Canvas, kit: &Stationery, game: &Deadline, yaw: f32) {
        let (maze, caption) = (game.maze(), canvas.leading(Size::Body) + 2.0);
        let world = vec2(canvas.size.x - super::ledge::list_width(canvas), panel::top(canvas));
        let room = world - 2.0 * (MARGIN + FRAME + PADDING) - vec2(0.0, caption);
        let scale = (room / maze.extent().xz()).min_element();
        let size = maze.extent().xz() * scale;
        let origin = (world - size - vec2(0.0, caption)) / 2.0;
        let place = |point: Vec3| origin + point.xz() * scale;
        let plan = Rect { min: origin, max: origin + size + vec2(0.0, caption) };
        kit.board(canvas, plan.grown(FRAME + PADDING));

        for cell in maze.cells() {
            let wash = WASH[usize::from(self.visited[maze.index(cell)])];
            let colour = WING_COLOURS[game.building().wing(cell)].extend(wash);
            canvas.fill(
                Rect { min: place(cell.corner()), max: place(cell.corner() + CELL_SIZE) }
                    .grown(-GROUT),
                colour,
            );
        }
        // Whole pixels keep every wall the same width.
        let half_width =
            (canvas.sheets.scale * 1.7).round().max(Vec2::ONE) / canvas.sheets.scale / 2.0;
        for (cell, side) in maze.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            let its_own = matches!(side, Side::North | Side::West) || maze.is_outer(cell, side);
            if its_own && !maze.is_passable(cell, side) {
                let along = angle::right_of(side.outward()).abs() * (CELL_SIZE / 2.0);
                let (min, max) =
                    (place(cell.doorway(side) - along), place(cell.doorway(side) + along));
                canvas.fill(Rect { min: min - half_width, max: max + half_width }, TEXT);
            }
        }
        for yard in maze.yards() {
            let library = game.building().room(yard.first) == Room::Library;
            let at = place(yard.centre().with_z(yard.first.centre().z));
            canvas.text(Size::Body.centred(TEXT), at, if library { "Library" } else { "Class" });
        }
        let up = angle::heading(yaw).xz() * (7.0 + libm::sinf(game.seconds() * 6.0));
        canvas.mark(
            Mark::Player,
            place(game.student().body.position),
            up,
            AMBER * 0.5 + WHITE * 0.5,
        );
        let foot = Vec2::new(plan.centre().x, plan.max.y - caption / 2.0 + 3.0);
        canvas.text(Size::Body.centred(MUTED), foot, "You have been in the bright rooms");
    }
}
