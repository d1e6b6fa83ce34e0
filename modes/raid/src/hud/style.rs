//! The glass plates and colours that Raid's HUD is made of.

use crate::rules::AiState;
use glam::{Vec2, Vec4, vec2, vec4};
use ui::palette::{AMBER, GREEN, HOSTILE};
use ui::{Canvas, Rect};

/// How much of a plate's corners is cut off, in units.
const CHAMFER: f32 = 4.0;
const GLASS: Vec4 = vec4(0.01, 0.05, 0.09, 0.72);
pub const CYAN: Vec4 = vec4(0.42, 0.9, 1.0, 1.0);

pub fn alert_colour(ai_state: AiState) -> Vec4 {
    match ai_state {
        AiState::Calm => GREEN,
        AiState::Searching => AMBER,
        AiState::Hunting | AiState::Running => HOSTILE,
    }
}

/// Dark glass with two corners cut off, and a bright edge round those.
pub fn plate(canvas: &mut Canvas, Rect { min, max }: Rect, edge: Vec4) {
    let (across, down) = (Vec2::X * CHAMFER, Vec2::Y * CHAMFER);
    let outline = [
        min + across,
        vec2(max.x, min.y),
        max - down,
        max - across,
        vec2(min.x, max.y),
        min + down,
    ];
    for quad in [[0, 1, 2, 3], [3, 4, 5, 0]] {
        canvas.shade(quad.map(|corner| (outline[corner], GLASS)));
    }
    for (side, &from) in outline.iter().enumerate() {
        let (width, alpha) = if side % 3 == 2 { (1.2, 1.0) } else { (0.4, 0.55) };
        canvas.line(from, outline[(side + 1) % outline.len()], width, edge.with_w(alpha));
    }
}
