//! Shows where each flag is, through walls and hills.

use super::state::{HudState, side_colour};
use crate::rules::{Flag, Side};
use glam::{Vec2, Vec3, Vec4, vec2};
use render::Eye;
use sim::TICKS_PER_SECOND;
use ui::palette::{BLACK, WHITE};
use ui::{Canvas, Rect, Size, panel};

/// In metres: how far over its foot a flag is marked, and within which it needs no mark.
const MARK_HEIGHT: f32 = 10.0;
const NEAR: f32 = 22.0;
/// In units.
const MARK_SIZE: f32 = 4.5;

pub fn draw(canvas: &mut Canvas, eye: &Eye, state: &HudState) {
    let (arena, camera) = (state.arena, state.viewpoint.pose().position);
    for (side, flag) in arena.flags() {
        let place = arena.flag_position(side);
        let share = state.viewpoint.project_for(eye, place + Vec3::Y * MARK_HEIGHT);
        let at = share.map(|share| share * canvas.size).filter(|at| at.y < panel::top(canvas));
        let Some(at) = at.filter(|_| camera.distance(place) > NEAR) else { continue };
        pennant(canvas, at, MARK_SIZE, side_colour(side));
        let (style, above) = (Size::Caption.centred(WHITE), at - vec2(0.0, 2.0 * MARK_SIZE + 4.0));
        if let Flag::Dropped { returns_at, .. } = flag {
            let seconds = returns_at.saturating_sub(arena.now()).div_ceil(TICKS_PER_SECOND);
            canvas.text(style, above, format_args!("{} {seconds}", advice(state, side, flag)));
        } else {
            canvas.text(style, above, advice(state, side, flag));
        }
    }
}

fn advice(state: &HudState, side: Side, flag: Flag) -> &'static str {
    match (state.arena.side(state.seat) == Some(side), flag) {
        (true, Flag::Home) if state.arena.carries_flag(state.seat) => "CAPTURE",
        (true, Flag::Home) => "DEFEND",
        (true, Flag::Carried(_)) => "STOP",
        (true, Flag::Dropped { .. }) => "RETURN",
        (false, Flag::Carried(_)) => "ESCORT",
        (false, _) => "TAKE",
    }
}

/// A small flag, whose pole stands on `foot` and is twice `size` high.
pub fn pennant(canvas: &mut Canvas, foot: Vec2, size: f32, colour: Vec4) {
    let (top, line) = (foot.y - 2.0 * size, canvas.hairline());
    let pole = Rect::new(foot.x - line, top, line, 2.0 * size);
    let cloth = Rect::new(foot.x, top, 1.5 * size, size);
    for part in [pole, cloth] {
        canvas.fill(part.grown(line), BLACK.with_w(0.7));
    }
    canvas.fill(pole, WHITE);
    canvas.fill(cloth, colour);
}
