//! What is still to be done on a map, in the top left corner.

use super::wording;
use crate::rules::Campaign;
use glam::vec2;
use std::fmt;
use ui::palette::{AMBER, MUTED, TEXT};
use ui::{Canvas, MARGIN, Rect, Size, panel};

const MAX_LINES: usize = 4;
const MAX_CHARS: usize = 44;
const BAR_WIDTH: f32 = 60.0;

/// Gives the height that it takes. `baked` is the share of the light that is ready, unless all is.
pub fn draw(canvas: &mut Canvas, game: &Campaign, top: f32, baked: Option<f32>) -> f32 {
    let (leading, mut y) = (canvas.leading(Size::Body), top);
    for (text, left) in wording::tasks(game).take(MAX_LINES) {
        let count = fmt::from_fn(|f| if left > 1 { write!(f, ": {left} left") } else { Ok(()) });
        canvas.text(
            Size::Body.left(TEXT),
            vec2(MARGIN, y + leading / 2.0),
            format_args!("{text:.MAX_CHARS$}{count}"),
        );
        y += leading;
    }
    if let Some(share) = baked {
        canvas.text(Size::Body.left(MUTED), vec2(MARGIN, y + leading / 2.0), "Lighting");
        let left = 2.0 * MARGIN + canvas.text_width(Size::Body, "Lighting");
        panel::bar(canvas, Rect::new(left, y + leading / 2.0 - 1.5, BAR_WIDTH, 3.0), share, AMBER);
        y += leading;
    }
    y - top
}
