//! The eyepiece that frames the view through the periscope.

use glam::{Vec2, Vec4};
use std::f32::consts::FRAC_PI_2;
use ui::palette::{BLACK, GREEN};
use ui::{Canvas, Rect, panel};

const CORNER_RADIUS: f32 = 72.0;
const CORNER_STEPS: usize = 10;
/// Between the picture's edge and the glass, in units.
const BORDER: f32 = 9.0;
const STEEL: Vec4 = Vec4::new(0.36, 0.39, 0.35, 1.0);
const RUBBER: Vec4 = Vec4::new(0.035, 0.04, 0.04, 1.0);

/// `lift` is how far the periscope has risen, from 0 to 1.
pub fn draw(canvas: &mut Canvas, lift: f32) {
    if lift == 0.0 {
        return;
    }
    // The eyepiece closes in from beyond the picture as the periscope rises.
    let room = Rect::new(0.0, 0.0, canvas.size.x, panel::top(canvas));
    let glass = room.grown((1.0 - lift) * (1.0 - lift) * CORNER_RADIUS * 0.7 - BORDER);
    eyepiece(canvas, glass);
    canvas.faded(lift * 2.0 - 1.0, |canvas| reticle(canvas, canvas.size / 2.0));
}

fn eyepiece(canvas: &mut Canvas, glass: Rect) {
    let hubs = glass.grown(-CORNER_RADIUS);
    let hubs = [hubs.max, hubs.max.with_x(hubs.min.x), hubs.min, hubs.min.with_x(hubs.max.x)];
    let ribs: [(Vec2, Vec2); 4 * (CORNER_STEPS + 1)] = std::array::from_fn(|index| {
        let (corner, step) = (index / (CORNER_STEPS + 1), index % (CORNER_STEPS + 1));
        let turn = corner as f32 + step as f32 / CORNER_STEPS as f32;
        (hubs[corner], Vec2::from_angle(turn * FRAC_PI_2))
    });
    // How far each ring lies outside the glass, and its colour.
    let rings = [
        (-9.0, BLACK.with_w(0.0)),
        (0.0, BLACK.with_w(0.6)),
        (0.7, STEEL),
        (2.2, (STEEL * 0.5).with_w(1.0)),
        (3.0, RUBBER),
        (CORNER_RADIUS * 0.7, RUBBER),
    ];
    for pair in rings.windows(2) {
        for (a, b) in ribs.iter().zip(ribs.iter().cycle().skip(1)) {
            let corner = |(hub, outward): &(Vec2, Vec2), (beyond, colour): (f32, Vec4)| {
                (*hub + *outward * (CORNER_RADIUS + beyond), colour)
            };
            let (inner, outer) = (pair[0], pair[1]);
            canvas.shade([corner(a, inner), corner(b, inner), corner(b, outer), corner(a, outer)]);
        }
    }
}

fn reticle(canvas: &mut Canvas, middle: Vec2) {
    const GRADUATION: f32 = 12.0;
    let (thin, ink) = (canvas.hairline(), GREEN.with_w(0.55));
    let mut rule = |from: Vec2, to: Vec2| {
        canvas.fill(Rect { min: middle + from.min(to), max: middle + from.max(to) + thin }, ink);
    };
    for (arm, marks) in [(Vec2::X, 8), (Vec2::NEG_X, 8), (Vec2::Y, 5), (Vec2::NEG_Y, 5)] {
        rule(arm * GRADUATION, arm * GRADUATION * marks as f32);
        for mark in 1..=marks {
            let at = arm * GRADUATION * mark as f32;
            let half = arm.perp() * if mark % 2 == 0 { 3.0 } else { 1.5 };
            rule(at - half, at + half);
        }
    }
}
