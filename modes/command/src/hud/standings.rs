//! How each side's headquarters stands, and at the end the result.

use super::state::{HudState, colour_of};
use glam::vec2;
use sim::TICKS_PER_SECOND;
use sim::multiplayer::{NetGame, Verdict};
use ui::palette::{BLACK, MUTED, RED, TEXT};
use ui::panel::bar;
use ui::report::{RULE_ROWS, Report, headline, verdict_title};
use ui::{Canvas, MARGIN, Rect, Size, clock, count};

/// In units.
const BAR: f32 = 26.0;
/// As a multiple of a capital's height.
const NAME_WIDTH: f32 = 9.0;

/// Gives the width that it takes.
pub fn draw(canvas: &mut Canvas, state: &HudState) -> f32 {
    let (war, size) = (state.war, Size::Caption);
    let (leading, name_width) = (canvas.leading(size), NAME_WIDTH * canvas.text_height(size));
    let has_pings = state.pings.iter().any(Option::is_some);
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
        let margin = 2.0 * canvas.text_height(size) / canvas.text_height(Size::Body);
        let name = canvas.truncate(size, name_width - margin, state.names[seat], "");
        canvas.text(size.left(ink), at, name);
        bar(canvas, Rect::new(at.x + name_width, at.y - 1.0, BAR, 2.0), site.condition(), ink);
        if let Some(ping) = state.pings[seat] {
            canvas.text(size.right(MUTED), at.with_x(rect.max.x - 2.0), ping);
        }
        at.y += leading;
    }
    let seconds = war.options().ticks.saturating_sub(war.now()) / TICKS_PER_SECOND;
    canvas.text(size.left(TEXT), at, format_args!("{} left", clock(seconds)));
    width + MARGIN
}

/// `go_on` names the keys that leave it, once they work.
pub fn result(canvas: &mut Canvas, state: &HudState, seconds: f32, go_on: Option<&str>) {
    let (war, score) = (state.war, state.war.score(state.seat));
    let own_seat = (!state.is_watched).then_some(state.seat);
    let title = war.verdict().map_or(("Defeat", RED), |verdict| verdict_title(verdict, own_seat));
    headline(canvas, title, state.layout.view().max.y, seconds, |canvas| {
        let mut report = Report::new(canvas, 4.0 + RULE_ROWS);
        match war.verdict() {
            Some(Verdict::Winner(seat)) => {
                report.line(TEXT, format_args!("{} holds the island", state.names[seat]))
            }
            Some(Verdict::Draw) => report.line(TEXT, "Nobody holds the island"),
            None => report.line(TEXT, "Your headquarters has fallen"),
        }
        let kills = count(score.kills, "unit", "units");
        report.line(MUTED, format_args!("{kills} destroyed, {} lost", score.deaths));
        report.rule();
        report.score(score.points);
        report.prompt(go_on);
    });
}
