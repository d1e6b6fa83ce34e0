//! Blast doors that slam over the picture after a level or a death, and part on what comes next.

use super::canvas::{Canvas, Rect};
use super::palette::{AMBER, BLACK, TEXT};
use super::skin::Size;
use anyhow::Result;
use content::Assets;
use glam::{FloatExt, Vec2, Vec4, vec2, vec4};
use raster::{Material, Vertex, Wrap};
use sim::TICK;
use std::fmt::Display;

const CLOSING_SECONDS: f32 = 0.3;
const OPENING_SECONDS: f32 = 0.5;
/// In units: the side of one square of plating, the warning band's height and its stripes' width.
const PLATING: f32 = 170.0;
const BAND: f32 = 11.0;
const STRIPE: f32 = 12.0;
/// The sign on the upper door, and how far its foot is from the seam.
const SIGN: Vec2 = vec2(210.0, 52.0);
const SIGN_RISE: f32 = 20.0;
/// The light on the plating at the middle of the seam, and far from there.
const LIT: Vec4 = vec4(1.35, 1.15, 0.9, 1.0);
const DIM: Vec4 = vec4(0.22, 0.24, 0.32, 1.0);
const WARNING: Vec4 = vec4(0.72, 0.54, 0.1, 1.0);
const SOOT: Vec4 = vec4(0.09, 0.085, 0.08, 1.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Close,
    /// After this many more seconds.
    Open(f32),
}

pub struct Shutter {
    plating: Material,
    motion: Motion,
    /// From 0 when open to 1 when shut, before the last tick and after it.
    travel: [f32; 2],
}

impl Shutter {
    /// It begins open.
    pub fn load(assets: &Assets) -> Result<Self> {
        let plating = Material::textured(&assets.texture("bunker/wall1.png", Wrap::Repeat)?);
        Ok(Self { plating, motion: Motion::Open(0.0), travel: [0.0; 2] })
    }

    pub fn close(&mut self) {
        self.motion = Motion::Close;
    }

    /// It is shut at once, and parts after this long.
    pub fn open_after(&mut self, seconds: f32) {
        (self.motion, self.travel) = (Motion::Open(seconds), [1.0; 2]);
    }

    pub fn is_open(&self) -> bool {
        self.travel[1] == 0.0
    }

    /// Whether it has closed, and waits to be opened.
    pub fn is_shut(&self) -> bool {
        self.motion == Motion::Close && self.travel[0] == 1.0
    }

    /// Whether the doors met in the last tick.
    pub fn has_slammed(&self) -> bool {
        self.travel[0] < 1.0 && self.travel[1] == 1.0
    }

    pub fn tick(&mut self) {
        let step = match &mut self.motion {
            Motion::Close => TICK / CLOSING_SECONDS,
            Motion::Open(wait) => {
                *wait -= TICK;
                if *wait > 0.0 { 0.0 } else { -TICK / OPENING_SECONDS }
            }
        };
        self.travel = [self.travel[1], (self.travel[1] + step).clamp(0.0, 1.0)];
    }

    /// Covers the picture down to `bottom`. The sign lights up once the doors have met.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        bottom: f32,
        fraction: f32,
        (heading, title): (impl Display, impl Display),
    ) {
        let travel = self.travel[0].lerp(self.travel[1], fraction);
        if travel <= 0.0 {
            return;
        }
        // They gather speed, whichever way they go.
        let gap = if self.motion == Motion::Close {
            1.0 - travel * travel
        } else {
            (1.0 - travel) * (1.0 - travel)
        };
        let seam = bottom * 0.6;
        let upper = seam * (1.0 - gap);
        self.door(canvas, upper, -seam);
        self.door(canvas, seam.lerp(bottom, gap), bottom - seam);

        let middle = vec2(canvas.size.x / 2.0, upper - SIGN_RISE - SIGN.y / 2.0);
        canvas.window(Rect::around(middle, SIGN / 2.0));
        if self.motion != Motion::Close {
            canvas.text(Size::Body.centred(TEXT), middle - vec2(0.0, 14.0), heading);
            canvas.text(Size::Title.centred(AMBER), middle + vec2(0.0, 7.0), title);
        }
    }

    /// A door whose lip is at the height `lip`, and which reaches `depth` down from it, or up.
    fn door(&self, canvas: &mut Canvas, lip: f32, depth: f32) {
        let (middle, band) = (canvas.size.x / 2.0, BAND.copysign(depth));
        // The plating is a wall's, without its head and its foot.
        let at_lip = Vec2::Y * if depth < 0.0 { 0.84 } else { 0.12 };
        for side in [-middle, middle] {
            let corners = [(0.0, 0.0), (side, 0.0), (side, depth), (0.0, depth)].map(|(x, y)| {
                let away = (x / side).max(0.8 * y / depth);
                let place = vec2(middle + x, lip + y) * canvas.sheets.scale;
                Vertex::new(place.extend(0.0), at_lip + vec2(x, y) / PLATING)
                    .with_color(LIT.lerp(DIM, away))
            });
            canvas.view.quad(&self.plating, corners);
        }
        let strip = |canvas: &mut Canvas, [from, to]: [f32; 2], [near, far]: [Vec4; 2]| {
            let at = |x, share: f32| vec2(x, lip + band * share);
            let right = 2.0 * middle;
            canvas.shade([
                (at(0.0, from), near),
                (at(right, from), near),
                (at(right, to), far),
                (at(0.0, to), far),
            ]);
        };
        strip(canvas, [0.0, 1.0], [SOOT; 2]);
        let stripes = (middle / STRIPE / 2.0) as i32 + 2;
        for left in (-stripes..stripes).map(|n| middle + 2.0 * STRIPE * n as f32) {
            let paint =
                (WARNING * (1.15 - 0.75 * (left / middle - 1.0).abs()).max(0.3)).with_w(1.0);
            let corners = [(0.0, 0.0), (STRIPE, 0.0), (STRIPE + BAND, band), (BAND, band)];
            canvas.shade(corners.map(|(x, y)| (vec2(left + x, lip + y), paint)));
        }
        strip(canvas, [0.0, 0.3], [BLACK, BLACK.with_w(0.0)]);
        strip(canvas, [0.9, 1.0], [TEXT.with_w(0.3); 2]);
        strip(canvas, [1.0, 1.7], [BLACK.with_w(0.7), BLACK.with_w(0.0)]);
    }
}
