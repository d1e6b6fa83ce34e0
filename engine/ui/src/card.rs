//! A level's title, and a card with a hint, shown while play goes on.

use super::canvas::{Canvas, Rect};
use super::palette::{AMBER, GREEN, TEXT, WHITE};
use super::skin::{ICON_SIDE, Icon, Size};
use glam::vec2;
use std::fmt::Display;

const PADDING: f32 = 6.0;
/// The longest line, as a multiple of a capital's height.
const LINE_WIDTH: f32 = 38.0;

pub fn title(canvas: &mut Canvas, number: impl Display, place: &str) {
    let at = vec2(canvas.size.x / 2.0, canvas.size.y / 2.0 - 52.0);
    let half = canvas.text(Size::Body.centred(TEXT), at - vec2(0.0, 17.0), number) / 2.0;
    for x in [-half - 30.0, half + 6.0] {
        canvas.fill(Rect::new(at.x + x, at.y - 17.0, 24.0, canvas.hairline()), TEXT.with_w(0.7));
    }
    canvas.text(Size::Title.centred(AMBER), at, place);
}

/// It stands in the middle of the picture's width, with its foot at the height `bottom`.
pub fn show(
    canvas: &mut Canvas,
    bottom: f32,
    icon: Icon,
    heading: impl Display,
    body: impl Display,
) {
    let indent = ICON_SIDE + 2.0 * PADDING;
    let measure = LINE_WIDTH * canvas.text_height(Size::Body);
    let leading = canvas.leading(Size::Body);
    let text = canvas.paragraph_size(Size::Body, measure, &body);
    let width = indent + text.x.max(canvas.text_width(Size::Body, &heading)) + PADDING + 2.0;
    let height = leading + text.y + PADDING + 2.0;
    let top = bottom - height;
    let card = Rect::new((canvas.size.x - width) / 2.0, top, width, height);
    canvas.window(card);
    canvas.icon(icon, vec2(card.min.x + indent / 2.0 + 1.0, card.centre().y), WHITE);
    let corner = card.min + vec2(indent, PADDING / 2.0 + 1.0);
    canvas.text(Size::Body.left(GREEN), corner + vec2(0.0, leading / 2.0), heading);
    let style = Size::Body.left(TEXT);
    canvas.paragraph(style, corner + vec2(0.0, leading), measure, body);
}
