//! The screens after a level, after a death and at the end of the game.

use super::wording;
use crate::sim::campaign::{Campaign, Phase, Tally};
use crate::ui::canvas::{Canvas, Rect};
use crate::ui::kit::Size;
use crate::ui::palette::{AMBER, BLACK, GREEN, MUTED, RED, TEXT};
use crate::ui::text::Key;
use crate::ui::{Keys, panel};
use glam::{Vec2, Vec4, vec2};
use std::fmt::{self, Display};

/// The report holds back this long, so that the last explosion is seen.
const DELAY_SECONDS: f32 = 0.6;
const FADE_SECONDS: f32 = 0.4;
const TITLE_Y: f32 = 42.0;
const REPORT_Y: f32 = 60.0;
const PADDING: f32 = 10.0;
/// As a multiple of a capital's height.
const REPORT_WIDTH: f32 = 34.0;
const RULE_ROWS: f32 = 0.25;
const DRIED_BLOOD: Vec4 = Vec4::new(0.22, 0.0, 0.0, 1.0);

pub fn draw(canvas: &mut Canvas, game: &Campaign, keys: &Keys) {
    let (title, colour, veil, next) = match game.phase() {
        Phase::Playing => return,
        Phase::LevelCleared => ("Level cleared", GREEN, BLACK, "go on"),
        Phase::Dead => ("You were killed", RED, DRIED_BLOOD, "go on"),
        Phase::Won => ("Victory", AMBER, BLACK, "go on"),
        Phase::Lost => ("Game over", RED, DRIED_BLOOD, "go on"),
    };
    let (middle, seconds) = (canvas.size.x / 2.0, game.phase_seconds());
    let world = Rect::new(0.0, 0.0, canvas.size.x, panel::top(canvas));
    canvas.fill(world, veil.with_w(0.4 * seconds.min(1.0)));
    canvas.text(Size::Title.centred(colour), vec2(middle, TITLE_Y), title);
    canvas.faded((seconds - DELAY_SECONDS) / FADE_SECONDS, |canvas| {
        let mut form = match game.phase() {
            Phase::Dead => lives(canvas, game),
            Phase::LevelCleared => report(canvas, game, game.tally()),
            _ => report(canvas, game, &game.total()),
        };
        form.rule();
        if game.can_advance() {
            form.line(TEXT, format_args!("{} to {next}", Key(&keys.advance)));
        }
    });
}

/// A window that is filled a row at a time.
struct Form<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    window: Rect,
    leading: f32,
    y: f32,
}

impl<'a, 'b> Form<'a, 'b> {
    /// With room for this many rows, and then a rule and the prompt.
    fn new(canvas: &'a mut Canvas<'b>, rows: f32) -> Self {
        let rows = rows + RULE_ROWS + 1.0;
        let leading = canvas.leading(Size::Body) + 3.0;
        let width = REPORT_WIDTH * canvas.text_height(Size::Body) + 2.0 * PADDING;
        let window =
            Rect::new((canvas.size.x - width) / 2.0, REPORT_Y, width, rows * leading + PADDING);
        canvas.window(window);
        Self { canvas, window, leading, y: window.min.y + PADDING / 2.0 }
    }

    /// Takes this many rows, and gives the left and right ends of their middle.
    fn take(&mut self, rows: f32) -> (Vec2, Vec2) {
        let y = self.y + rows * self.leading / 2.0;
        self.y += rows * self.leading;
        (vec2(self.window.min.x + PADDING, y), vec2(self.window.max.x - PADDING, y))
    }

    fn line(&mut self, colour: Vec4, text: impl Display) {
        let (left, right) = self.take(1.0);
        self.canvas.text(Size::Body.centred(colour), left.midpoint(right), text);
    }

    fn rule(&mut self) {
        let (left, right) = self.take(RULE_ROWS);
        let rule = Rect { min: left, max: right + vec2(0.0, self.canvas.hairline()) };
        self.canvas.fill(rule, MUTED.with_w(0.4));
    }

    fn entry(&mut self, name: &str, value: impl Display, points: u32) {
        let (left, right) = self.take(1.0);
        self.canvas.text(Size::Body.left(MUTED), left, name);
        self.canvas.text(Size::Body.right(TEXT), left.lerp(right, 0.7), value);
        self.canvas.text(Size::Body.right(AMBER), right, format_args!("+{points}"));
    }
}

fn lives<'a, 'b>(canvas: &'a mut Canvas<'b>, game: &Campaign) -> Form<'a, 'b> {
    let count = |count: u32, one, many| {
        fmt::from_fn(move |f| write!(f, "{count} {}", if count == 1 { one } else { many }))
    };
    let mut form = Form::new(canvas, 2.0);
    form.line(TEXT, count(game.lives().into(), "life left", "lives left"));
    form.line(
        MUTED,
        count(game.tanks_left(), "tank is still out there", "tanks are still out there"),
    );
    form
}

fn report<'a, 'b>(canvas: &'a mut Canvas<'b>, game: &Campaign, tally: &Tally) -> Form<'a, 'b> {
    let mut form = Form::new(canvas, 6.0 + 2.0 * RULE_ROWS + f32::from(u8::from(game.cheated())));
    let (place, difficulty) = (wording::briefing(game.level()).place, game.difficulty());
    match game.phase() {
        Phase::Won => form.line(TEXT, format_args!("The commander has fallen · {difficulty:?}")),
        _ => form.line(TEXT, format_args!("{place} · {difficulty:?}")),
    }
    form.rule();
    let seconds = tally.seconds() as u32;
    let time = format_args!("{}:{:02}", seconds / 60, seconds % 60);
    let accuracy = format_args!("{:.0}%", tally.accuracy() * 100.0);
    form.entry("Tanks destroyed", tally.kills, tally.kill_points);
    form.entry("Time", time, tally.time_bonus);
    form.entry("Accuracy", accuracy, tally.accuracy_bonus);
    form.rule();
    let (left, right) = form.take(2.0);
    form.canvas.text(Size::Figure.left(TEXT), left, "Score");
    form.canvas.text(Size::Figure.right(AMBER), right, game.score());
    if game.cheated() {
        form.line(RED, "A cheat was used: the record is void");
    }
    form
}
