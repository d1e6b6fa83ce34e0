//! The painted steel that instruments are set in: the panel, the radar's dial and a window's frame.

use super::canvas::{self, BLACK, Canvas, WHITE, lit, rgb};
use super::shape::{Shape, disc, line, polygon, rect, rounded};
use crate::math::ease;
use glam::{Vec2, Vec4, vec2};
use image::RgbaImage;

const PAINT: u32 = 0x444a40;
const BARE_METAL: u32 = 0x858a84;
const WARNING: u32 = 0xd9a324;

/// Two cells: a bay with a sunken display, whose middle the game cuts out to make it narrower, and
/// the plate that fills a wide screen.
pub fn panel() -> RgbaImage {
    canvas::atlas(&[bay(), wing()], 2)
}

pub fn dial() -> RgbaImage {
    let middle = Vec2::splat(36.0);
    let circle = |radius| disc(middle.x, middle.y, radius);
    let glow = rgb(0x58d890);
    let mut canvas = Canvas::new(72, 72);
    canvas.paint(&circle(32.0), |p| {
        rgb(0x0d2a20).lerp(rgb(0x030b0a), p.distance(middle) / 32.0).with_w(0.93)
    });
    let hairs = rect(35.85, 5.0, 36.15, 67.0).around(middle, 4);
    canvas.fill(&hairs.or(circle(15.6).rim(0.3)), glow.with_w(0.2));
    canvas.fill(&rect(35.8, 4.0, 36.2, 6.4).around(middle, 24), glow.with_w(0.45));
    canvas.fill(&circle(36.0).rim(5.0), BLACK.with_w(0.8));
    canvas.emboss(&circle(35.5).rim(4.0), 0.9, |p| lit(steel(p), 1.45 - p.y / 110.0));
    for corner in [Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)] {
        rivet(&mut canvas, middle + corner.normalize() * 33.5);
    }
    canvas::atlas(&[canvas], 1)
}

/// Nine parts: the game keeps eight units at each corner and stretches what lies between.
pub fn window() -> RgbaImage {
    let outline = polygon(&[
        (3., 0.),
        (21., 0.),
        (24., 3.),
        (24., 21.),
        (21., 24.),
        (3., 24.),
        (0., 21.),
        (0., 3.),
    ]);
    let frame = outline.grown(-0.5).rim(1.5);
    let corners = rect(0.0, 0.0, 7.0, 7.0).around(Vec2::splat(12.0), 4);
    let mut canvas = Canvas::new(24, 24);
    canvas.fill(&outline, rgb(0x080c0d).with_w(0.88));
    canvas.emboss(&frame, 0.5, |_| lit(rgb(PAINT), 1.35));
    canvas.emboss(&frame.intersect(corners), 0.5, |_| rgb(WARNING));
    canvas::atlas(&[canvas], 1)
}

fn bay() -> Canvas {
    let mut canvas = plate(27);
    let well = rounded(2.0, 2.4, 94.0, 21.0, 1.5);
    canvas.emboss(&well.grown(0.8), -0.8, |p| lit(steel(p), 1.1));
    canvas.paint(&well, |p| {
        let shade = (-well.distance(p) / 1.5).min(1.0) * ((p.y - 2.0) / 4.0).min(1.0);
        rgb(0x020303).lerp(rgb(0x141b19), shade)
    });
    canvas.fill(&well.intersect(rect(0.0, 3.5, 96.0, 11.0)), WHITE.with_w(0.025));
    for x in [3.2, 92.8] {
        rivet(&mut canvas, vec2(x, 24.3));
    }
    canvas
}

fn wing() -> Canvas {
    let mut canvas = plate(27);
    let band = rect(2.0, 4.0, 12.0, 25.0);
    canvas.fill(&band.grown(0.4), BLACK.with_w(0.4)).paint(&band, |p| {
        let worn = noise(p * 0.9) * noise(p * 0.3) > 0.58;
        if worn {
            steel(p)
        } else {
            lit(warning_stripes(p), 0.85 + 0.3 * noise(p * 0.5) - p.y / 90.0)
        }
    });
    for (left, right) in [(19.0, 45.0), (59.0, 89.0)] {
        for top in [7.0, 11.0, 15.0, 19.0] {
            let slot = rounded(left, top, right, top + 2.0, 1.0);
            canvas.emboss(&slot.grown(0.7), -0.7, steel).fill(&slot, rgb(0x080a09));
        }
    }
    seam(&mut canvas, 52.0);
    for x in [15.5, 48.5, 55.5, 92.5] {
        rivet(&mut canvas, vec2(x, 5.5));
        rivet(&mut canvas, vec2(x, 23.5));
    }
    canvas
}

pub fn plate(height: u32) -> Canvas {
    let mut canvas = Canvas::new(96, height);
    canvas.paint(&Shape::new(|_| -1.0), |p| lit(steel(p), 1.2 - p.y / 60.0));
    canvas.emboss(&rect(-9.0, 0.0, 105.0, 1.4), 0.6, |p| {
        lit(steel(p), 1.3).lerp(rgb(BARE_METAL), (2.0 * noise(p * vec2(0.35, 1.0)) - 1.2).max(0.0))
    });
    canvas.fill(&rect(-9.0, 1.4, 105.0, 1.8), BLACK.with_w(0.45));
    seam(&mut canvas, 0.0);
    seam(&mut canvas, 96.0);
    canvas
}

fn seam(canvas: &mut Canvas, x: f32) {
    let joint = |width| line(&[(x, 2.0), (x, 30.0)], width);
    canvas.fill(&joint(1.4), WHITE.with_w(0.08)).fill(&joint(0.7), BLACK.with_w(0.7));
}

pub fn rivet(canvas: &mut Canvas, at: Vec2) {
    canvas.fill(&disc(at.x, at.y + 0.3, 1.25), BLACK.with_w(0.55));
    canvas.emboss(&disc(at.x, at.y, 0.95), 0.7, |_| rgb(BARE_METAL));
}

pub fn warning_stripes(p: Vec2) -> Vec4 {
    let stripe = (((p.x + p.y) % 8.0 - 4.0).abs() - 2.0) * 4.0;
    rgb(0x1a1a18).lerp(rgb(WARNING), (stripe + 0.5).clamp(0.0, 1.0))
}

/// Blotched paint, with stains that run downward and a fine grain.
pub fn steel(p: Vec2) -> Vec4 {
    let wear = 0.16 * noise(p * 0.22) + 0.1 * noise(p * vec2(0.9, 0.1)) + 0.08 * noise(p * 2.0);
    lit(rgb(PAINT), 0.83 + wear)
}

/// Smooth noise from 0 to 1, with one feature a unit.
fn noise(p: Vec2) -> f32 {
    let corner = |x: u32, y: u32| {
        let mixed =
            (p.x as u32 + x).wrapping_mul(0x9e37_79b1) ^ (p.y as u32 + y).wrapping_mul(0x85eb_ca6b);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as f32 / 255.0
    };
    let t = p.fract().map(ease);
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * t.x;
    row(0) + (row(1) - row(0)) * t.y
}
