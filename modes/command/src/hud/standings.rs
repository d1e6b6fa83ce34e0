//! How each side's headquarters stands.

use super::state::HudState;
use glam::vec2;
use sim::TICKS_PER_SECOND;
use ui::palette::{BLACK, MUTED, TEXT, seat_colour};
use ui::panel::bar;
use ui::{Canvas, MARGIN, Rect, Size, clock};

/// In units.
const BAR: f32 = 26.0;
/// As a multiple of a capital's height.
const NAME_WIDTH: f32 = 9.0;

/// Gives the width that it takes.
pub fn draw(canvas: &mut Canvas, state: &HudState) -> f32 {
    let (war, size) = (state.war, Size::Caption);
    let (leading, name_width) = (canvas.leading(size), NAME_WIDTH * canvas.text_height(size));
    let has_pings = state.pings.iter().any(Option::is_some);
    let indent = if war.has_alliances() { 1.3 * canvas.text_height(size) } else { 0.0 };
    let width = indent
        + name_width
        + BAR
        + 6.0
        + if has_pings { 3.0 * canvas.text_height(size) } else { 0.0 };
    let height = leading * (war.sides().count() + 1) as f32 + 3.0;
    let rect = Rect::new(canvas.size.x - MARGIN - width, MARGIN, width, height);
    canvas.fill(rect, BLACK.with_w(0.45));
    let mut at = rect.min + vec2(2.5, 1.5 + leading / 2.0);
    for (seat, site) in war.sides() {
        if indent > 0.0 {
            let ink = if state.is_friend(seat) { TEXT } else { MUTED };
            canvas.text(size.left(ink), at, war.alliance_letter(seat));
        }
        let ink = if site.stands() { seat_colour(seat) } else { MUTED };
        let margin = 2.0 * canvas.text_height(size) / canvas.text_height(Size::Body);
        let name = canvas.truncate(size, name_width - margin, state.names[seat], "");
        canvas.text(size.left(ink), at + vec2(indent, 0.0), name);
        bar(
            canvas,
            Rect::new(at.x + indent + name_width, at.y - 1.0, BAR, 2.0),
            site.condition(),
            ink,
        );
        if let Some(ping) = state.pings[seat] {
            canvas.text(size.right(MUTED), at.with_x(rect.max.x - 2.0), ping);
        }
        at.y += leading;
    }
    let seconds = war.options().ticks.saturating_sub(war.now()) / TICKS_PER_SECOND;
    canvas.text(size.left(TEXT), at, format_args!("{} left", clock(seconds)));
    width + MARGIN
}
