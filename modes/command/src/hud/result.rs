//! The end of a war: a table of the sides, and a graph of their armies over time.

use super::history::History;
use super::state::HudState;
use crate::rules::tuning::MAX_UNITS;
use glam::{Vec2, vec2};
use sim::multiplayer::{NetGame, Verdict};
use sim::{Outcome, Simulation, TICKS_PER_SECOND};
use ui::palette::{AMBER, BLACK, MUTED, RED, TEXT, seat_colour};
use ui::report::{headline, verdict_title};
use ui::{Canvas, Key, Rect, Size, clock};

/// All in units.
const WIDTH: f32 = 308.0;
const TOP: f32 = 57.0;
const PADDING: f32 = 7.0;
const TABLE_WIDTH: f32 = 172.0;
const NAME_WIDTH: f32 = 62.0;
const ROW: f32 = 11.0;
/// The graph takes this many rows of sides, however few there are.
const LEAST_ROWS: usize = 5;
/// Each with its right edge.
const COLUMNS: [(&str, f32); 3] = [("Kills", 100.0), ("Lost", 130.0), ("Score", 165.0)];

/// `go_on` names the keys that leave it, once they work.
pub fn draw(
    canvas: &mut Canvas,
    state: &HudState,
    history: &History,
    seconds: f32,
    go_on: Option<&str>,
) {
    let war = state.war;
    let title = match war.verdict() {
        None => ("Defeat", RED),
        Some(Verdict::Winner(_))
            if war.outcome(state.seat) == Outcome::Won && !state.is_watched =>
        {
            ("Victory", AMBER)
        }
        Some(verdict) => verdict_title(verdict, (!state.is_watched).then_some(state.seat)),
    };
    headline(canvas, title, state.layout.size.y, seconds, |canvas| {
        let rows = (war.sides().count().max(LEAST_ROWS) + 1) as f32;
        let window = Rect::new(
            (canvas.size.x - WIDTH) / 2.0,
            TOP,
            WIDTH,
            (rows + 2.0) * ROW + 2.0 * PADDING + 4.0,
        );
        canvas.window(window);
        let inside = window.grown(-PADDING);
        let (style, at) =
            (Size::Body.centred(TEXT), inside.centre().with_y(inside.min.y + ROW / 2.0));
        match war.verdict() {
            Some(Verdict::Winner(seat)) if war.allies(seat).count() > 1 => canvas.text(
                style,
                at,
                format_args!("Alliance {} holds the island", war.alliance_letter(seat)),
            ),
            Some(Verdict::Winner(seat)) => {
                canvas.text(style, at, format_args!("{} holds the island", state.names[seat]))
            }
            Some(Verdict::Draw) => canvas.text(style, at, "Nobody holds the island"),
            None => canvas.text(style, at, "Your headquarters has fallen"),
        };
        let body = inside.padded(0.0, -ROW - 2.0);
        table(canvas, state, body.min);
        graph(canvas, state, history, Rect { min: body.min + Vec2::X * TABLE_WIDTH, ..body });
        if let Some(keys) = go_on {
            canvas.text(
                style,
                at.with_y(inside.max.y - ROW / 2.0),
                format_args!("{} to go on", Key(keys)),
            );
        }
    });
}

fn table(canvas: &mut Canvas, state: &HudState, corner: Vec2) {
    let (war, mut at) = (state.war, corner + Vec2::Y * (ROW / 2.0));
    for (heading, right) in COLUMNS {
        canvas.text(Size::Caption.right(MUTED), at + Vec2::X * right, heading);
    }
    for (seat, home) in war.sides() {
        at.y += ROW;
        if seat == state.seat && !state.is_watched {
            let row = Rect::new(at.x - 2.0, at.y - ROW / 2.0, TABLE_WIDTH - 3.0, ROW);
            canvas.fill(row, TEXT.with_w(0.12));
        }
        let (ink, score) = (if home.stands() { TEXT } else { MUTED }, war.score(seat));
        let mut name = at;
        if war.has_alliances() {
            canvas.text(Size::Body.left(ink), at, war.alliance_letter(seat));
            name.x += 9.0;
        }
        canvas.text_within(Size::Body.left(seat_colour(seat)), name, NAME_WIDTH, state.names[seat]);
        let figures = [score.kills.into(), score.deaths.into(), i64::from(score.points)];
        for (figure, (_, right)) in figures.into_iter().zip(COLUMNS) {
            canvas.text(Size::Body.right(ink), at + Vec2::X * right, figure);
        }
    }
}

fn graph(canvas: &mut Canvas, state: &HudState, history: &History, area: Rect) {
    let most = history.armies.iter().flatten().max().map_or(0, |&most| u32::from(most));
    let most = most.next_multiple_of(MAX_UNITS / 4).max(MAX_UNITS / 4);
    let heading = area.min + Vec2::Y * (ROW / 2.0);
    canvas.text(Size::Caption.left(MUTED), heading, format_args!("Units, 0 to {most}"));
    canvas.text(
        Size::Caption.right(MUTED),
        heading.with_x(area.max.x),
        clock(history.ticks / TICKS_PER_SECOND),
    );
    let plot = Rect { min: area.min + Vec2::Y * ROW, ..area };
    canvas.fill(plot, BLACK.with_w(0.5));
    let plot = plot.grown(-1.5);
    let middle = Rect::new(plot.min.x, plot.centre().y, plot.size().x, canvas.hairline());
    canvas.fill(middle, MUTED.with_w(0.25));
    let steps = history.armies.len().saturating_sub(1).max(1) as f32;
    let others = state.war.sides().map(|(seat, _)| seat).filter(|&seat| seat != state.seat);
    for seat in others.chain([state.seat]) {
        let point = |nth: usize| {
            let height = f32::from(history.armies[nth][seat]) / most as f32;
            plot.min + plot.size() * vec2(nth as f32 / steps, 1.0 - height)
        };
        let width = if seat == state.seat { 1.2 } else { 0.7 };
        for nth in 1..history.armies.len() {
            canvas.line(point(nth - 1), point(nth), width, seat_colour(seat));
        }
    }
}
