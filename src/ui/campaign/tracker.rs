//! The top of the picture: a compass with the bearings of the last tanks, and the commander's health.

use super::{MARGIN, wording};
use crate::sim::angle;
use crate::sim::campaign::Campaign;
use crate::ui::canvas::{Canvas, Rect};
use crate::ui::kit::{Icon, Mark, Size};
use crate::ui::palette::{AMBER, BLACK, MUTED, RED, TEXT, WHITE};
use crate::ui::panel;
use glam::{Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, TAU};

const HALF_WIDTH: f32 = 62.0;
const TAPE_HEIGHT: f32 = 11.0;
/// The compass shows this far to each side. What lies beyond waits at its end.
const HALF_ANGLE: f32 = FRAC_PI_2;
const GRADUATIONS: u8 = 24;

/// Gives the height that it takes.
pub fn draw(canvas: &mut Canvas, game: &Campaign, yaw: f32) -> f32 {
    if game.bearings().next().is_none() {
        return 0.0;
    }
    let left = canvas.size.x / 2.0 - HALF_WIDTH;
    let tape = Rect::new(left, MARGIN, 2.0 * HALF_WIDTH, TAPE_HEIGHT);
    compass(canvas, tape, yaw);
    for bearing in game.bearings() {
        let side = side_of(bearing, yaw);
        let at = tape.centre() + vec2(side.clamp(-1.0, 1.0) * HALF_WIDTH, 0.0);
        canvas.icon(Icon::Tank, at, WHITE);
        let (up, reach) =
            if side.abs() > 1.0 { (Vec2::X * side.signum(), 10.0) } else { (Vec2::NEG_Y, -8.0) };
        canvas.mark(Mark::Pointer, at + up * reach, up * 5.0, RED);
    }
    let mut bottom = tape.max.y + 6.0;

    if let Some((tank, phase)) = game.commander() {
        let track = Rect::new(left + 14.0, bottom + 2.0, 2.0 * HALF_WIDTH - 14.0, 4.0);
        canvas.fill(track.grown(1.0), BLACK.with_w(0.8));
        panel::bar(canvas, track, tank.health / tank.max_health, RED);
        canvas.fill(Rect { max: track.max.with_y(track.min.y + 1.0), ..track }, WHITE.with_w(0.25));
        canvas.icon(Icon::Commander, vec2(left + 5.0, bottom + 7.0), WHITE);
        let y = track.max.y + 1.0 + canvas.leading(Size::Body) / 2.0;
        canvas.text(Size::Body.left(TEXT), vec2(track.min.x, y), "Commander");
        canvas.text(Size::Body.right(AMBER), vec2(track.max.x, y), wording::phase(phase).0);
        bottom = y + canvas.leading(Size::Body) / 2.0;
    }
    bottom - MARGIN
}

/// Where a bearing falls on the compass, whose ends are -1 and 1.
fn side_of(bearing: f32, yaw: f32) -> f32 {
    angle::wrap(yaw - bearing) / HALF_ANGLE
}

fn compass(canvas: &mut Canvas, tape: Rect, yaw: f32) {
    canvas.fill(tape, BLACK.with_w(0.5));
    let thin = canvas.hairline();
    canvas.fill(Rect { min: tape.min.with_y(tape.max.y - thin), ..tape }, MUTED.with_w(0.7));
    for step in 0..GRADUATIONS {
        let side = side_of(f32::from(step) / f32::from(GRADUATIONS) * TAU, yaw);
        let at = tape.centre() + vec2(side * HALF_WIDTH, 0.0);
        canvas.faded((0.97 - side.abs()) * 6.0, |canvas| {
            if step.is_multiple_of(GRADUATIONS / 4) {
                let letter = ['N', 'W', 'S', 'E'][usize::from(step / (GRADUATIONS / 4))];
                canvas.text(Size::Body.centred(TEXT), at, letter);
            } else {
                canvas.fill(Rect::new(at.x, at.y - 1.5, thin, 3.0), MUTED);
            }
        });
    }
    canvas.mark(Mark::Pointer, tape.centre().with_y(tape.min.y - 0.5), Vec2::Y * 3.5, AMBER);
}
