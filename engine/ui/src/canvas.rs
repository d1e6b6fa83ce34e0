//! Draws shapes and pictures into one eye's overlay. Places are in units, from the top left.

use super::palette::WHITE;
use super::sheet::ScaledSheet;
use super::skin::{Icon, Mark, ScaledSkin, Sight, Skin, WINDOW_SIDE};
use glam::{Vec2, Vec4, vec2};
use raster::{Vertex, View};

/// Between the picture's edge and a HUD's elements, in units.
pub const MARGIN: f32 = 4.0;
/// The part of a window's frame that is not stretched, in units.
const WINDOW_CORNER: f32 = WINDOW_SIDE / 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    pub fn around(centre: Vec2, half_size: Vec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub fn square(centre: Vec2, half_side: f32) -> Self {
        Self::around(centre, Vec2::splat(half_side))
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn grown(self, by: f32) -> Self {
        self.padded(by, by)
    }

    pub fn padded(self, across: f32, down: f32) -> Self {
        Self { min: self.min - vec2(across, down), max: self.max + vec2(across, down) }
    }

    /// The part between two shares of its width.
    pub fn slice(self, from: f32, to: f32) -> Self {
        let x = |share: f32| self.min.x + self.size().x * share.clamp(0.0, 1.0);
        Self { min: self.min.with_x(x(from)), max: self.max.with_x(x(to)) }
    }
}

pub struct Canvas<'a> {
    pub view: &'a mut View,
    pub(crate) skin: &'a Skin,
    pub sheets: &'a ScaledSkin,
    /// Where text is formatted. It is reused, so that drawing does not allocate.
    pub(crate) scratch: &'a mut String,
    /// The size of the whole picture, in units.
    pub size: Vec2,
    /// Multiplies the alpha of everything drawn.
    pub opacity: f32,
}

impl Canvas<'_> {
    /// The pixel corner nearest to a place.
    pub fn pixel(&self, place: Vec2) -> Vec2 {
        round_to_pixel(place * self.sheets.scale)
    }

    /// The thickness of a fine line, in units.
    pub fn hairline(&self) -> f32 {
        self.at_least(0.4, 1.0)
    }

    /// A length in units, made longer if it would cover fewer than `pixels`.
    pub fn at_least(&self, units: f32, pixels: f32) -> f32 {
        units.max(pixels / self.sheets.scale.min_element())
    }

    /// Draws with a share of the present opacity.
    pub fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let before = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        if self.opacity > 0.0 {
            draw(self);
        }
        self.opacity = before;
    }

    pub fn fill(&mut self, rect: Rect, colour: Vec4) {
        let (corners, colour) = ([self.pixel(rect.min), self.pixel(rect.max)], self.ink(colour));
        if corners[0].cmplt(corners[1]).all() {
            self.view.rectangle(&self.skin.blended, corners, [Vec2::ZERO; 2], colour);
        }
    }

    /// A convex quadrilateral with a colour at each corner.
    pub fn shade(&mut self, corners: [(Vec2, Vec4); 4]) {
        let corners = corners.map(|(place, colour)| self.vertex(place, Vec2::ZERO, colour));
        let solid = corners.iter().all(|corner| corner.color.w >= 1.0);
        self.view.quad(if solid { &self.skin.solid } else { &self.skin.blended }, corners);
    }

    /// Shades from the left to the right.
    pub fn gradient(&mut self, Rect { min, max }: Rect, left: Vec4, right: Vec4) {
        self.shade([
            (min, left),
            (min.with_y(max.y), left),
            (max, right),
            (max.with_y(min.y), right),
        ]);
    }

    /// A smooth line at any angle, never thinner than a pixel.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Vec4) {
        // A third of the quadrilateral's width goes to its soft edges.
        let width = 1.5 * self.at_least(width, 1.2);
        let side = (to - from).normalize_or_zero().perp() * (width / 2.0);
        let corners = [(from - side, 1.0), (from + side, 7.0), (to + side, 7.0), (to - side, 1.0)];
        let corners = corners.map(|(place, u)| self.vertex(place, vec2(u / 8.0, 0.5), colour));
        self.view.quad(&self.skin.stroke, corners);
    }

    /// Copies `size` pixels, from `source` in a cell of `sheet` to the pixel `at`.
    pub fn copy(&mut self, sheet: &ScaledSheet, cell: u32, source: Vec2, size: Vec2, at: Vec2) {
        let uv = [sheet.uv(cell, source), sheet.uv(cell, source + size)];
        self.view.rectangle(&sheet.material, [at, at + size], uv, self.ink(WHITE));
    }

    /// A whole cell, upright and at its own size.
    pub fn sprite(&mut self, sheet: &ScaledSheet, cell: u32, centre: Vec2, colour: Vec4) {
        let at = round_to_pixel(centre * self.sheets.scale - sheet.cell / 2.0);
        let uv = [sheet.uv(cell, Vec2::ZERO), sheet.uv(cell, sheet.cell)];
        self.view.rectangle(&sheet.material, [at, at + sheet.cell], uv, self.ink(colour));
    }

    pub fn icon(&mut self, icon: Icon, centre: Vec2, tint: Vec4) {
        let (sheet, cell) = icon.place();
        self.sprite(&self.sheets.icons[sheet], cell, centre, tint);
    }

    pub fn sight(&mut self, sight: Sight, centre: Vec2, colour: Vec4) {
        self.sprite(&self.sheets.sights, sight as u32, centre, colour);
    }

    /// A mark whose top points along `up`, which reaches from its middle to its edge.
    pub fn mark(&mut self, mark: Mark, centre: Vec2, up: Vec2, colour: Vec4) {
        let sheet = &self.sheets.marks;
        let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| {
            let place = centre + up.perp() * (2.0 * corner.x - 1.0) - up * (2.0 * corner.y - 1.0);
            self.vertex(place, sheet.uv(mark as u32, corner * sheet.cell), colour)
        });
        self.view.quad(&sheet.material, corners);
    }

    /// Dark glass in a steel frame.
    pub fn window(&mut self, rect: Rect) {
        let sheet = &self.sheets.window;
        let (min, max) = (self.pixel(rect.min), self.pixel(rect.max));
        let corner = self.pixel(Vec2::splat(WINDOW_CORNER)).min(((max - min) / 2.0).floor());
        let lines = [min, min + corner, max - corner, max];
        let cuts = [Vec2::ZERO, corner, sheet.cell - corner, sheet.cell].map(|at| sheet.uv(0, at));
        for (x, y) in (0..9).map(|part| (part % 3, part / 3)) {
            let pick = |of: [Vec2; 4]| [vec2(of[x].x, of[y].y), vec2(of[x + 1].x, of[y + 1].y)];
            self.view.rectangle(&sheet.material, pick(lines), pick(cuts), self.ink(WHITE));
        }
    }

    /// A colour at the present opacity.
    pub fn ink(&self, colour: Vec4) -> Vec4 {
        colour.with_w(colour.w * self.opacity)
    }

    fn vertex(&self, place: Vec2, uv: Vec2, colour: Vec4) -> Vertex {
        Vertex::new((place * self.sheets.scale).extend(0.0), uv).with_color(self.ink(colour))
    }
}

/// Rounds a place on the screen. `round` is a library call on older processors.
pub fn round_to_pixel(pixels: Vec2) -> Vec2 {
    (pixels + 0.5).as_ivec2().as_vec2()
}
