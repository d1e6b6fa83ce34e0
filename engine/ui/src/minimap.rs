//! A map of the world from above: a round dial that turns with the player, or a rectangle with north up.

use super::canvas::{Canvas, MARGIN, Rect};
use super::palette::WHITE;
use super::skin::{DIAL_SIDE, Mark};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2};
use level::{Level, Wall};
use raster::{Blend, Material, Texture, Vertex};
use sim::{Bounds, angle};
use std::f32::consts::TAU;

/// On a dial, a mark for something out of range stops this many units from the centre.
const MAX_MARK_RADIUS: f32 = 29.0;
const DIAL_SEGMENTS: u8 = 24;
/// In metres: how thick a dial draws walls.
const WALL_WIDTH: f32 = 0.6;
/// In metres above the feet. Walls that reach between these are on the same storey.
const STOREY: [f32; 2] = [0.6, 1.8];
/// In metres. Walls farther below that are left out, and what is farther above or below a point has a mark.
const DEPTH_SHOWN: f32 = 12.0;
const OTHER_STOREY: f32 = 2.5;
/// Multiplies the colour of the walls below.
const BELOW: Vec4 = Vec4::new(0.6, 0.7, 1.1, 0.4);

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

    /// Points up or down beside the mark of something on another storey than the focus.
    pub fn storey(&self, canvas: &mut Canvas, at: Vec3, size: f32, colour: Vec4) {
        let rise = at.y - self.focus.y;
        if rise.abs() > OTHER_STOREY {
            let way = Vec2::NEG_Y * rise.signum() * size;
            canvas.mark(Mark::Pointer, self.clamped(at) + way * 1.2, way * 0.8, colour);
        }
    }

    /// The walls of the storey that the focus is on, and faintly those below it.
    ///
    /// A dial draws them as smooth lines, no thinner than `pen`. A rectangular map draws them in
    /// whole pixels, by sweeping `pen` along each, so they must run north or east.
    pub fn walls(&self, canvas: &mut Canvas, level: &Level, pen: Rect, colour: Vec4) {
        let [low, high] = STOREY.map(|height| self.focus.y + height);
        let reach = match self.shape {
            Shape::Dial { range, .. } => range + WALL_WIDTH,
            Shape::Rectangle(_) => f32::INFINITY,
        };
        let shown = Bounds {
            min: (self.focus - reach).with_y(low - DEPTH_SHOWN),
            max: (self.focus + reach).with_y(high),
        };
        let below =
            level.outline(shown).filter(|wall| (shown.min.y..low).contains(&wall.heights[1]));
        for_each_run(below, |ends| self.wall(canvas, ends, pen, colour * BELOW));
        let beside =
            level.outline(shown).filter(|wall| wall.heights[1] >= low && wall.heights[0] <= high);
        for_each_run(beside, |ends| self.wall(canvas, ends, pen, colour));
    }

    fn wall(&self, canvas: &mut Canvas, ends: [Vec2; 2], pen: Rect, colour: Vec4) {
        let [from, to] = ends.map(|end| self.offset(Vec3::new(end.x, 0.0, end.y)));
        let Shape::Dial { radius, .. } = self.shape else {
            return canvas.fill(
                Rect { min: self.origin + from + pen.min, max: self.origin + to + pen.max },
                colour,
            );
        };
        // Such as the end of a wall, which the lines along its sides cover.
        let is_speck = ((to - from).abs() * canvas.sheets.scale).max_element() < 1.0;
        if is_speck || from.min(to).max_element() > radius || from.max(to).min_element() < -radius {
            return;
        }
        // Half a wall more at each end closes the corners.
        let width = (WALL_WIDTH * self.scale).max(pen.size().x);
        let overhang = (to - from).normalize_or_zero() * width / 2.0;
        if let Some([from, to]) = clip_to_circle(from - overhang, to + overhang, radius) {
            canvas.line(self.origin + from, self.origin + to, width, colour);
        }
    }

    fn offset(&self, point: Vec3) -> Vec2 {
        self.rotation.rotate((point - self.focus).xz()) * self.scale
    }
}

/// Gives the ends of each straight, unbroken run of walls.
fn for_each_run<'a>(walls: impl Iterator<Item = &'a Wall>, mut found: impl FnMut([Vec2; 2])) {
    let mut walls = walls.peekable();
    while let Some(first) = walls.next() {
        let mut last = first;
        while let Some(next) = walls.next_if(|next| last.runs_into(next)) {
            last = next;
        }
        found([first.ends[0], last.ends[1]]);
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
