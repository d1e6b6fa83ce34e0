//! The eyepieces that frame the view through the periscope, the rifle's scope and a guided missile.

use crate::rules::Campaign;
use crate::rules::tuning::GUIDED_SECONDS;
use glam::{FloatExt, Vec2, Vec4};
use sim::TICK;
use std::f32::consts::FRAC_PI_2;
use ui::palette::{BLACK, GREEN};
use ui::{Canvas, Rect, panel};

const CORNER_RADIUS: f32 = 72.0;
const MONITOR_RADIUS: f32 = 24.0;
const CORNER_STEPS: usize = 10;
/// Between the picture's edge and the glass, in units.
const BORDER: f32 = 9.0;
const STEEL: Vec4 = Vec4::new(0.36, 0.39, 0.35, 1.0);
const RUBBER: Vec4 = Vec4::new(0.035, 0.04, 0.04, 1.0);

pub fn draw(canvas: &mut Canvas, game: &Campaign, fraction: f32) {
    let (room, middle, player) =
        (Rect::new(0.0, 0.0, canvas.size.x, panel::top(canvas)), canvas.size / 2.0, game.player());
    // Each closes in from beyond the picture as it rises.
    let slack = |lift: f32| (1.0 - lift) * (1.0 - lift);
    let (lift, scope) = (
        player.periscope_lift_at(fraction),
        player.hands.scope[0].lerp(player.hands.scope[1], fraction),
    );
    if let Some(missile) = game.guided_missile() {
        canvas.fill(room, GREEN.with_w(0.12));
        eyepiece(canvas, room.grown(-BORDER), MONITOR_RADIUS);
        reticle(canvas, middle, GREEN.with_w(0.7));
        let fuel = Rect::new(middle.x - 40.0, room.max.y - 3.0 * BORDER, 80.0, 3.0);
        panel::bar(canvas, fuel, 1.0 - missile.age as f32 * TICK / GUIDED_SECONDS, GREEN);
    } else if lift > 0.0 {
        eyepiece(canvas, room.grown(slack(lift) * CORNER_RADIUS * 0.7 - BORDER), CORNER_RADIUS);
        canvas.faded(lift * 2.0 - 1.0, |canvas| reticle(canvas, middle, GREEN.with_w(0.55)));
    } else if scope > 0.0 {
        let radius = room.max.y - middle.y + slack(scope) * canvas.size.x;
        eyepiece(canvas, Rect::square(middle, radius), radius);
        canvas.faded(scope * 2.0 - 1.0, |canvas| reticle(canvas, middle, BLACK.with_w(0.85)));
    }
}

fn eyepiece(canvas: &mut Canvas, glass: Rect, radius: f32) {
    let hubs = glass.grown(-radius);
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
        (canvas.size.max_element(), RUBBER),
    ];
    for pair in rings.windows(2) {
        for (a, b) in ribs.iter().zip(ribs.iter().cycle().skip(1)) {
            let corner = |(hub, outward): &(Vec2, Vec2), (beyond, colour): (f32, Vec4)| {
                (*hub + *outward * (radius + beyond), colour)
            };
            let (inner, outer) = (pair[0], pair[1]);
            canvas.shade([corner(a, inner), corner(b, inner), corner(b, outer), corner(a, outer)]);
        }
    }
}

fn reticle(canvas: &mut Canvas, middle: Vec2, ink: Vec4) {
    const GRADUATION: f32 = 12.0;
    let thin = canvas.hairline();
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
