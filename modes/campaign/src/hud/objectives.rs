//! What is still to be done on a map, in the top left corner.

use super::wording;
use crate::rules::Campaign;
use glam::{Vec2, vec2};
use std::fmt;
use ui::palette::{AMBER, BLACK, MUTED, TEXT};
use ui::{Canvas, MARGIN, Rect, Size, panel};

const MAX_LINES: usize = 4;
const MAX_CHARS: usize = 44;
const BAR_WIDTH: f32 = 60.0;
/// As a share of the picture's.
const MISTAKE_WIDTH: f32 = 0.7;

/// What a mapper is told of the map in play.
#[derive(Default)]
pub struct MapStatus {
    /// The share of its light that is baked, while that goes on.
    pub baked: Option<f32>,
    /// A mistake in it, and the seconds for which that is still shown.
    pub mistake: Option<(String, f32)>,
}

/// Gives the height that it takes.
pub fn draw(canvas: &mut Canvas, game: &Campaign, top: f32, status: &MapStatus) -> f32 {
    let (leading, mut y) = (canvas.leading(Size::Body), top);
    for (text, left) in wording::tasks(game).take(MAX_LINES) {
        let count = fmt::from_fn(|f| if left > 1 { write!(f, ": {left} left") } else { Ok(()) });
        let line = format_args!("{text:.MAX_CHARS$}{count}");
        let width = canvas.text_width(Size::Body, line);
        back(canvas, y, vec2(width, leading));
        canvas.text(Size::Body.left(TEXT), vec2(MARGIN, y + leading / 2.0), line);
        y += leading;
    }
    if let Some(share) = status.baked {
        canvas.text(Size::Body.left(MUTED), vec2(MARGIN, y + leading / 2.0), "Lighting");
        let left = 2.0 * MARGIN + canvas.text_width(Size::Body, "Lighting");
        panel::bar(canvas, Rect::new(left, y + leading / 2.0 - 1.5, BAR_WIDTH, 3.0), share, AMBER);
        y += leading;
    }
    if let Some((mistake, _)) = &status.mistake {
        let width = canvas.size.x * MISTAKE_WIDTH;
        let size = canvas.paragraph_size(Size::Body, width, mistake);
        back(canvas, y, size);
        canvas.paragraph(Size::Body.left(AMBER), vec2(MARGIN, y), width, mistake);
        y += size.y;
    }
    y - top
}

/// Darkens what is behind some text.
fn back(canvas: &mut Canvas, top: f32, size: Vec2) {
    canvas.fill(Rect::new(MARGIN, top, size.x, size.y).padded(2.0, 0.0), BLACK.with_w(0.45));
}
