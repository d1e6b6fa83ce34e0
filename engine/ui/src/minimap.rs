//! A map of the world from above: a round dial that turns with the player, or a rectangle with north up.

use super::canvas::{Canvas, MARGIN, Rect};
use super::palette::WHITE;
use super::skin::{DIAL_SIDE, Mark};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2};
use level::maze::{BREACH_WIDTH, CELL_SIZE, Cell, Edge, Maze, Side, WALL_THICKNESS};
use raster::{Blend, Material, Texture, Vertex};
use sim::angle;
use std::f32::consts::TAU;

/// On a dial, a mark for something out of range stops this many units from the centre.
const MAX_MARK_RADIUS: f32 = 29.0;
const DIAL_SEGMENTS: u8 = 24;

#[derive(Clone, Copy)]
enum Shape {
    /// Its radius in units, and in metres.
    Dial {
        radius: f32,
        range: f32,
    },
    Rectangle(Rect),
}

/// Projects the world onto the canvas, and draws there.
pub struct Minimap {
    shape: Shape,
    /// The point of the world that is drawn at `origin`.
    focus: Vec3,
    pub origin: Vec2,
    rotation: Vec2,
    /// Units for each metre.
    pub scale: f32,
}

impl Minimap {
    /// Draws a dial in the top right corner, with `focus` in its centre and `yaw` pointing up.
    /// It shows `range` metres within `radius` units.
    pub fn dial(canvas: &mut Canvas, focus: Vec3, yaw: f32, radius: f32, range: f32) -> Self {
        let inset = MARGIN + DIAL_SIDE / 2.0;
        let (origin, rotation) = (vec2(canvas.size.x - inset, inset), Vec2::from_angle(yaw));
        canvas.sprite(&canvas.sheets.dial, 0, origin, WHITE);
        Self {
            shape: Shape::Dial { radius, range },
            focus,
            origin,
            rotation,
            scale: radius / range,
        }
    }

    /// The width that a dial leaves free for notices.
    pub fn width_beside_dial(canvas: &Canvas) -> f32 {
        canvas.size.x - DIAL_SIDE - 3.0 * MARGIN
    }

    /// A map in `area`, whose top left corner shows the point `corner`.
    pub fn north_up(area: Rect, corner: Vec3, scale: f32) -> Self {
        Self {
            shape: Shape::Rectangle(area),
            focus: corner,
            origin: area.min,
            rotation: Vec2::X,
            scale,
        }
    }

    pub fn project(&self, point: Vec3) -> Vec2 {
        self.origin + self.offset(point)
    }

    /// As [`project`](Self::project), but what is out of range stops at the edge.
    pub fn clamped(&self, point: Vec3) -> Vec2 {
        match self.shape {
            Shape::Dial { .. } => {
                self.origin + self.offset(point).clamp_length_max(MAX_MARK_RADIUS)
            }
            Shape::Rectangle(area) => self.project(point).clamp(area.min, area.max),
        }
    }

    /// The unit vector on the canvas that points along `yaw`.
    pub fn direction(&self, yaw: f32) -> Vec2 {
        self.rotation.rotate(angle::heading(yaw).xz())
    }

    /// An upright mark, which reaches `size` units from its middle.
    pub fn mark(&self, canvas: &mut Canvas, mark: Mark, at: Vec3, size: f32, colour: Vec4) {
        canvas.mark(mark, self.clamped(at), Vec2::NEG_Y * size, colour);
    }

    /// The same, turned to point along `yaw`.
    pub fn arrow(
        &self,
        canvas: &mut Canvas,
        mark: Mark,
        (at, yaw): (Vec3, f32),
        size: f32,
        colour: Vec4,
    ) {
        canvas.mark(mark, self.clamped(at), self.direction(yaw) * size, colour);
    }

    /// A field of view, from `eye` to three points on its far edge, with a colour for each end.
    pub fn cone(&self, canvas: &mut Canvas, eye: Vec3, edge: [Vec3; 3], [near, far]: [Vec4; 2]) {
        let [left, middle, right] = edge.map(|point| (self.clamped(point), far));
        canvas.shade([(self.clamped(eye), near), left, middle, right]);
    }

    /// `image` shows a square of `side` metres round the world's origin. It fills a rectangular map.
    pub fn terrain(&self, canvas: &mut Canvas, image: &Texture, side: f32, tint: Vec4) {
        let material = Material::textured(image);
        match self.shape {
            Shape::Rectangle(area) => {
                let corners = [canvas.pixel(area.min), canvas.pixel(area.max)];
                canvas.view.rectangle(&material, corners, [Vec2::ZERO, Vec2::ONE], tint);
            }
            Shape::Dial { range, .. } => {
                let (material, scale) = (material.with_blend(Blend::Alpha), canvas.sheets.scale);
                let vertex = |point: Vec3| {
                    let pixel = (self.project(point) * scale).extend(0.0);
                    Vertex::new(pixel, point.xz() / side + 0.5).with_color(tint)
                };
                let rim = |index: u8| {
                    let yaw = f32::from(index % DIAL_SEGMENTS) * TAU / f32::from(DIAL_SEGMENTS);
                    self.focus + angle::heading(yaw) * range
                };
                for index in (0..DIAL_SEGMENTS).step_by(2) {
                    let fan = [self.focus, rim(index), rim(index + 1), rim(index + 2)];
                    canvas.view.quad(&material, fan.map(vertex));
                }
            }
        }
    }

    /// A dial draws walls as smooth lines, to scale but no thinner than `pen`. A rectangular map
    /// draws them in whole pixels, by sweeping `pen` along each.
    pub fn walls(&self, canvas: &mut Canvas, maze: &Maze, pen: Rect, colour: Vec4) {
        let Shape::Dial { radius, range } = self.shape else {
            return for_each_wall(maze, [Vec3::ZERO, maze.extent()], |from, to| {
                let (min, max) = (self.project(from) + pen.min, self.project(to) + pen.max);
                canvas.fill(Rect { min, max }, colour);
            });
        };
        let width = (WALL_THICKNESS * radius / range).max(pen.size().x);
        for_each_wall(maze, [self.focus - range, self.focus + range], |from, to| {
            // Half a wall more at each end closes the corners.
            let (from, to) = (self.offset(from), self.offset(to));
            let overhang = (to - from).normalize_or_zero() * width / 2.0;
            if let Some([from, to]) = clip_to_circle(from - overhang, to + overhang, radius) {
                canvas.line(self.origin + from, self.origin + to, width, colour);
            }
        });
    }

    fn offset(&self, point: Vec3) -> Vec2 {
        self.rotation.rotate((point - self.focus).xz()) * self.scale
    }
}

/// Gives the ends of each straight, unbroken run of wall in the cells between two points.
fn for_each_wall(maze: &Maze, corners: [Vec3; 2], mut found: impl FnMut(Vec3, Vec3)) {
    let [first, last] = corners.map(|corner| maze.cell_at(corner));
    let (columns, rows) = (first.x..=last.x + 1, first.z..=last.z + 1);
    for z in rows.clone() {
        runs_along(maze, columns.clone().map(|x| Cell::new(x, z)), Side::North, &mut found);
    }
    for x in columns {
        runs_along(maze, rows.clone().map(|z| Cell::new(x, z)), Side::West, &mut found);
    }
}

/// The runs on the north or west `side` of a line of cells, up to the last cell's corner.
fn runs_along(
    maze: &Maze,
    cells: impl Iterator<Item = Cell>,
    side: Side,
    found: &mut impl FnMut(Vec3, Vec3),
) {
    let along = if side == Side::North { Vec3::X } else { Vec3::Z };
    let stub = along * (CELL_SIZE - BREACH_WIDTH) / 2.0;
    let (mut start, mut cells) = (None, cells.peekable());
    while let Some(cell) = cells.next() {
        let corner = cell.corner();
        match if cells.peek().is_some() { maze.edge(cell, side) } else { Edge::Open } {
            Edge::Wall => start = start.or(Some(corner)),
            Edge::Breached { .. } => {
                found(start.unwrap_or(corner), corner + stub);
                start = Some(corner + along * CELL_SIZE - stub);
            }
            Edge::Open => start.take().into_iter().for_each(|start| found(start, corner)),
        }
    }
}

/// The part of a line that lies within `radius` of the origin.
fn clip_to_circle(from: Vec2, to: Vec2, radius: f32) -> Option<[Vec2; 2]> {
    let (along, length) = (to - from).normalize_and_length();
    let nearest = -from.dot(along);
    let half_chord = (radius * radius - (from + along * nearest).length_squared()).max(0.0).sqrt();
    let (enter, leave) = ((nearest - half_chord).max(0.0), (nearest + half_chord).min(length));
    (enter < leave).then(|| [from + along * enter, from + along * leave])
}
