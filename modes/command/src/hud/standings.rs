//! How each side's headquarters stands, and at the end the result.

use super::{HudState, colour_of};
use glam::vec2;
use sim::TICKS_PER_SECOND;
use sim::multiplayer::{NetGame, Verdict};
use ui::canvas::{Canvas, Rect};
use ui::kit::Size;
use ui::palette::{AMBER, BLACK, MUTED, RED, TEXT};
use ui::panel::bar;
use ui::report::{self, Form, RULE_ROWS};
use ui::text::shortened;

/// In units.
const MARGIN: f32 = 4.0;
const BAR: f32 = 26.0;
/// As a multiple of a capital's height.
const NAME_WIDTH: f32 = 9.0;

/// Gives its width.
pub fn draw(canvas: &mut Canvas, hud_state: &HudState) -> f32 {
    let (war, size) = (hud_state.war, Size::Caption);
    let (leading, name_width) = (canvas.leading(size), NAME_WIDTH * canvas.text_height(size));
    let has_pings = hud_state.pings.iter().any(Option::is_some);
    let width =
        name_width + BAR + 6.0 + if has_pings { 3.0 * canvas.text_height(size) } else { 0.0 };
    let sides = war.sites().iter().filter(|site| site.is_headquarters);
    let height = leading * (sides.clone().count() + 1) as f32 + 3.0;
    let rect = Rect::new(canvas.size.x - MARGIN - width, MARGIN, width, height);
    canvas.fill(rect, BLACK.with_w(0.45));
    let mut at = rect.min + vec2(2.5, 1.5 + leading / 2.0);
    for site in sides {
        let seat = site.owner.unwrap_or(0);
        let ink = if site.stands() { colour_of(site.owner) } else { MUTED };
        let room = name_width * canvas.text_height(Size::Body) / canvas.text_height(size);
        let name = shortened(canvas, hud_state.names[seat], room - 2.0);
        canvas.text(size.left(ink), at, name);
        bar(canvas, Rect::new(at.x + name_width, at.y - 1.0, BAR, 2.0), site.condition(), ink);
        if let Some(ping) = hud_state.pings[seat] {
            canvas.text(size.right(MUTED), at.with_x(rect.max.x - 2.0), ping);
        }
        at.y += leading;
    }
    let seconds = war.options().ticks.saturating_sub(war.now()) / TICKS_PER_SECOND;
    canvas.text(size.left(TEXT), at, format_args!("{}:{:02} left", seconds / 60, seconds % 60));
    width + MARGIN
}

/// `go_on` names the keys that leave it, if they would be heeded.
pub fn result(canvas: &mut Canvas, hud_state: &HudState, seconds: f32, go_on: Option<&str>) {
    let (war, score) = (hud_state.war, hud_state.war.score(hud_state.seat));
    let title = match war.verdict() {
        Some(Verdict::Winner(_)) if hud_state.is_watched => ("Result", TEXT),
        Some(Verdict::Winner(seat)) if seat == hud_state.seat => ("Victory", AMBER),
        Some(Verdict::Draw) => ("Draw", TEXT),
        _ => ("Defeat", RED),
    };
    report::headline(canvas, title, hud_state.layout.view().max.y, seconds, |canvas| {
        let mut form = Form::new(canvas, 4.0 + RULE_ROWS);
        match war.verdict() {
            Some(Verdict::Winner(seat)) => {
                form.line(TEXT, format_args!("{} holds the island", hud_state.names[seat]))
            }
            Some(Verdict::Draw) => form.line(TEXT, "Nobody holds the island"),
            None => form.line(TEXT, "Your headquarters has fallen"),
        }
        form.line(
            MUTED,
            format_args!(
                "{} destroyed, {} lost",
                report::count(score.kills, "unit", "units"),
                score.deaths
            ),
        );
        form.rule();
        form.score(score.points);
        form.prompt(go_on);
    });
}
