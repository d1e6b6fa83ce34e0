//! The parts of a screen that ends a level, a life or a game.

use super::canvas::{Canvas, Rect};
use super::format::{Key, clock};
use super::palette::{AMBER, BLACK, MUTED, RED, TEXT};
use super::skin::Size;
use glam::{Vec2, Vec4, vec2};
use sim::Stats;
use sim::multiplayer::{Seat, Verdict};
use std::fmt::Display;

/// The report holds back this long, so that the last explosion is seen.
const DELAY_SECONDS: f32 = 0.6;
const FADE_SECONDS: f32 = 0.4;
const TITLE_Y: f32 = 42.0;
const REPORT_Y: f32 = 60.0;
const PADDING: f32 = 10.0;
/// As a multiple of a capital's height.
const REPORT_WIDTH: f32 = 34.0;
pub const RULE_ROWS: f32 = 0.25;
pub const STATS_ROWS: f32 = 5.0 + 2.0 * RULE_ROWS;
const DARK_RED: Vec4 = Vec4::new(0.22, 0.0, 0.0, 1.0);

/// Dims the picture down to `bottom`, in red if the title is red, and shows the title. A moment
/// after the screen began, which was `seconds` ago, `report` fades in.
pub fn headline(
    canvas: &mut Canvas,
    (title, colour): (&str, Vec4),
    bottom: f32,
    seconds: f32,
    report: impl FnOnce(&mut Canvas),
) {
    let veil = if colour == RED { DARK_RED } else { BLACK };
    canvas.fill(Rect::new(0.0, 0.0, canvas.size.x, bottom), veil.with_w(0.4 * seconds.min(1.0)));
    canvas.text(Size::Title.centred(colour), vec2(canvas.size.x / 2.0, TITLE_Y), title);
    canvas.faded((seconds - DELAY_SECONDS) / FADE_SECONDS, report);
}

/// The title and its colour for the end of a match. A spectator has no `own_seat`.
pub fn verdict_title(verdict: Verdict, own_seat: Option<Seat>) -> (&'static str, Vec4) {
    match (verdict, own_seat) {
        (Verdict::Draw, _) => ("Draw", TEXT),
        (Verdict::Winner(_), None) => ("Result", TEXT),
        (Verdict::Winner(seat), Some(own)) if seat == own => ("Victory", AMBER),
        _ => ("Defeat", RED),
    }
}

/// A window that is filled a row at a time.
pub struct Report<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    window: Rect,
    leading: f32,
    y: f32,
}

impl<'a, 'b> Report<'a, 'b> {
    /// With room for this many rows, and then a rule and the prompt.
    pub fn new(canvas: &'a mut Canvas<'b>, rows: f32) -> Self {
        Self::on(canvas, rows, Canvas::window)
    }

    /// As [`Form::new`], on whatever `backing` draws in place of the window.
    pub fn on(
        canvas: &'a mut Canvas<'b>,
        rows: f32,
        backing: impl FnOnce(&mut Canvas<'b>, Rect),
    ) -> Self {
        let rows = rows + RULE_ROWS + 1.0;
        let leading = canvas.leading(Size::Body) + 3.0;
        let width = REPORT_WIDTH * canvas.text_height(Size::Body) + 2.0 * PADDING;
        let window =
            Rect::new((canvas.size.x - width) / 2.0, REPORT_Y, width, rows * leading + PADDING);
        backing(canvas, window);
        Self { canvas, window, leading, y: window.min.y + PADDING / 2.0 }
    }

    /// Takes this many rows, and gives the left and right ends of their middle.
    fn take(&mut self, rows: f32) -> (Vec2, Vec2) {
        let y = self.y + rows * self.leading / 2.0;
        self.y += rows * self.leading;
        (vec2(self.window.min.x + PADDING, y), vec2(self.window.max.x - PADDING, y))
    }

    pub fn line(&mut self, colour: Vec4, text: impl Display) {
        let (left, right) = self.take(1.0);
        self.canvas.text(Size::Body.centred(colour), left.midpoint(right), text);
    }

    pub fn rule(&mut self) {
        let (left, right) = self.take(RULE_ROWS);
        let rule = Rect { min: left, max: right + vec2(0.0, self.canvas.hairline()) };
        self.canvas.fill(rule, MUTED.with_w(0.4));
    }

    pub fn entry(&mut self, name: &str, value: impl Display, points: impl Into<i64>) {
        let (left, right) = self.take(1.0);
        self.canvas.text(Size::Body.left(MUTED), left, name);
        self.canvas.text(Size::Body.right(TEXT), left.lerp(right, 0.7), value);
        self.canvas.text(Size::Body.right(AMBER), right, format_args!("{:+}", points.into()));
    }

    /// Takes [`STATS_ROWS`]: what earned points, between two rules, and the whole game's `score`.
    pub fn stats(&mut self, kills: &str, stats: &Stats, score: u32) {
        self.rule();
        let accuracy = format_args!("{:.0}%", stats.accuracy() * 100.0);
        self.entry(kills, stats.kills, stats.kill_points);
        self.entry("Time", clock(stats.seconds() as u32), stats.time_bonus);
        self.entry("Accuracy", accuracy, stats.accuracy_bonus);
        self.rule();
        self.score(score);
    }

    /// Takes a row.
    pub fn cheated(&mut self) {
        self.line(RED, "A cheat was used: the record is void");
    }

    /// Takes two rows.
    pub fn score(&mut self, score: impl Display) {
        let (left, right) = self.take(2.0);
        self.canvas.text(Size::Figure.left(TEXT), left, "Score");
        self.canvas.text(Size::Figure.right(AMBER), right, score);
    }

    /// Ends it, and names the keys that go on once they work.
    pub fn prompt(mut self, keys: Option<&str>) {
        self.rule();
        if let Some(keys) = keys {
            self.line(TEXT, format_args!("{} to go on", Key(keys)));
        }
    }
}
