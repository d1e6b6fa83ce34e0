//! The pause screen, with the list of keys.

use super::canvas::{Canvas, Rect};
use super::kit::Size;
use super::palette::{AMBER, BLACK, GREEN, MUTED, TEXT};
use super::panel;
use glam::vec2;

const WIDTH: f32 = 316.0;
const MARGIN: f32 = 8.0;
const HEAD: f32 = 26.0;
const FOOT: f32 = 20.0;

/// `notice` answers a key that was pressed during the pause.
pub fn draw(canvas: &mut Canvas, list: &[(&str, String)], notice: Option<&str>) {
    let room = vec2(canvas.size.x, panel::top(canvas));
    canvas.fill(Rect::new(0.0, 0.0, room.x, room.y), BLACK.with_w(0.45));

    let rows = list.len().div_ceil(2).max(1);
    let tightest = (room.y - HEAD - FOOT - 4.0) / rows as f32;
    let leading = (canvas.leading(Size::Body) + 1.0).min(tightest);
    let height = HEAD + leading * rows as f32 + FOOT;
    let window = Rect::new((room.x - WIDTH) / 2.0, (room.y - height) / 2.0, WIDTH, height);
    canvas.window(window);
    let middle = window.centre().x;
    canvas.text(Size::Figure.centred(AMBER), vec2(middle, window.min.y + 14.0), "Paused");

    let column_width = (WIDTH - 3.0 * MARGIN) / 2.0;
    for (index, (action, keys)) in list.iter().enumerate() {
        let x = window.min.x + MARGIN + (index / rows) as f32 * (column_width + MARGIN);
        let y = window.min.y + HEAD + (index % rows) as f32 * leading;
        let row = Rect::new(x, y, column_width, leading);
        if (index % rows).is_multiple_of(2) {
            canvas.fill(row, MUTED.with_w(0.08));
        }
        canvas.text(Size::Body.left(TEXT), row.centre().with_x(row.min.x + 2.0), action);
        canvas.text(Size::Body.right(AMBER), row.centre().with_x(row.max.x - 2.0), keys);
    }

    let foot = vec2(middle, window.max.y - 11.0);
    let width = canvas.text(Size::Body.centred(TEXT), foot, "Click to resume");
    if let Some(notice) = notice {
        let corner = vec2(window.min.x + MARGIN + 2.0, window.min.y + 4.0);
        canvas.paragraph(Size::Body.left(GREEN), corner, (WIDTH - width) / 2.0 - 10.0, notice);
    }
}
