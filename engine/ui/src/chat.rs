//! The message area of a match: chat, taunts and notices, which scroll up and fade.

use super::canvas::{Canvas, Rect};
use super::format::Key;
use super::notices::outdates;
use super::palette::{AMBER, BLACK, BLUE, GREEN, HOSTILE, MUTED, TEXT, WHITE};
use super::renderer::UiRenderer;
use super::skin::Size;
use anyhow::Result;
use content::Assets;
use glam::{UVec2, Vec4, vec2};
use net::{ChatLine, LineKind, Messages};
use raster::Frame;
use render::Stereo;
use std::fmt::{self, Display};

/// Its edges, as shares of the picture. A mode's cards have the room above it.
const ROWS: [f32; 2] = [0.23, 0.54];
/// Above a table of results.
const ROWS_AT_END: [f32; 2] = [0.02, 0.16];
const WIDTH: f32 = 0.42;
/// In units.
const MARGIN: f32 = 5.0;
const PADDING: f32 = 2.0;
const MIN_WIDTH: f32 = 150.0;
/// The most that show while nobody is typing.
const RECENT: usize = 6;
const SPEECH_SECONDS: f32 = 10.0;
const NOTICE_SECONDS: f32 = 5.0;
const FADE_SECONDS: f32 = 0.5;
const BLINKS_PER_SECOND: f32 = 2.0;

/// A line that is being typed.
#[derive(Default)]
pub struct Draft {
    pub text: String,
    /// How many of the latest lines are scrolled out of view.
    pub scrolled: usize,
}

/// What the player is doing.
#[derive(Clone, Copy)]
pub enum Stage<'a> {
    Playing,
    Watching(Watching<'a>),
    Results,
}

/// The player whom a spectator follows.
#[derive(Clone, Copy)]
pub struct Watching<'a> {
    pub name: &'a str,
    /// Whether they have a seat in the next match.
    pub plays_next: bool,
}

pub struct MessageArea {
    ui: UiRenderer,
    state: State,
}

struct State {
    posted: u64,
    /// In seconds. The newest line's comes first.
    ages: [f32; RECENT],
    blink: f32,
}

impl MessageArea {
    /// Lines that are in `messages` already are not shown as new.
    pub fn new(assets: &Assets, messages: &Messages) -> Result<Self> {
        let state = State { posted: messages.posted(), ages: [f32::INFINITY; RECENT], blink: 0.0 };
        Ok(Self { ui: UiRenderer::new(assets)?, state })
    }

    pub fn advance(&mut self, messages: &Messages, seconds: f32) {
        let State { posted, ages, blink } = &mut self.state;
        let new = (messages.posted() - std::mem::replace(posted, messages.posted())) as usize;
        ages.iter_mut().for_each(|age| *age += seconds);
        ages.rotate_right(new.min(RECENT));
        ages[..new.min(RECENT)].fill(0.0);
        *blink = (*blink + seconds * BLINKS_PER_SECOND).fract();
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        size: UVec2,
        stereo: &Stereo,
        messages: &Messages,
        draft: Option<&Draft>,
        stage: Stage,
    ) {
        self.ui.draw(frame, size, stereo, |canvas, _| {
            if let Stage::Watching(watching) = stage {
                draw_watching(canvas, watching);
            }
            let rows = if matches!(stage, Stage::Results) { ROWS_AT_END } else { ROWS };
            let [top, bottom] = rows.map(|share| share * canvas.size.y);
            let area = Rect::new(MARGIN, top, (canvas.size.x * WIDTH).max(MIN_WIDTH), bottom - top);
            match draft {
                Some(draft) => self.state.draw_history(canvas, area, messages, draft),
                None => self.state.draw_recent(canvas, area, messages),
            }
        });
    }
}

impl State {
    fn draw_recent(&self, canvas: &mut Canvas, area: Rect, messages: &Messages) {
        let newest_first = messages.lines().rev();
        let is_current = |&(index, (line, _)): &(usize, (&ChatLine, f32))| {
            let replaces =
                |new: &ChatLine| new.kind == LineKind::Local && outdates(&new.text, &line.text);
            line.kind != LineKind::Local || !newest_first.clone().take(index).any(replaces)
        };
        let lines = newest_first.clone().zip(self.ages).enumerate().filter(is_current);
        let lines = lines.map(|(_, (line, age))| {
            let life = if line.speaker.is_some() { SPEECH_SECONDS } else { NOTICE_SECONDS };
            (line, (life - age) / FADE_SECONDS)
        });
        stack(canvas, area, lines.filter(|&(_, opacity)| opacity > 0.0), 0.4);
    }

    fn draw_history(&self, canvas: &mut Canvas, area: Rect, messages: &Messages, draft: &Draft) {
        let caret = if self.blink < 0.6 { "_" } else { " " };
        let (prompt, width) = (Key("Say:"), area.size().x);
        let room =
            canvas.paragraph_size(Size::Body, width, format_args!("{prompt} {}_", draft.text));
        let entry = Rect::new(area.min.x, area.max.y + 2.0 * PADDING, width, room.y);
        canvas.fill(Rect { min: area.min, max: entry.max }.grown(PADDING), BLACK.with_w(0.6));
        let rule = Rect::new(area.min.x, area.max.y + PADDING, width, canvas.hairline());
        canvas.fill(rule, AMBER.with_w(0.6));
        let text = format_args!("{prompt} {}{caret}", draft.text);
        canvas.paragraph(Size::Body.left(WHITE), entry.min, width, text);
        let lines = messages.lines().rev().skip(draft.scrolled).map(|line| (line, 1.0));
        stack(canvas, area, lines, 0.0);
    }
}

/// At the top, between the notices on the left and a mode's radar or standings on the right.
fn draw_watching(canvas: &mut Canvas, Watching { name, plays_next }: Watching) {
    let lines: [(Size, Vec4, &dyn Display); 3] = [
        (Size::Body, WHITE, &format_args!("Watching {}", Key(name))),
        (Size::Caption, TEXT, &format_args!("{} or {} for others", Key("Left"), Key("Right"))),
        (Size::Caption, GREEN, &"You play in the next match"),
    ];
    let mut at = vec2(canvas.size.x / 2.0, MARGIN);
    for (size, ink, text) in lines.into_iter().take(if plays_next { 3 } else { 2 }) {
        let room = vec2(canvas.text_width(size, text) + 2.0 * PADDING, canvas.leading(size));
        canvas.fill(Rect::new(at.x - room.x / 2.0, at.y, room.x, room.y), BLACK.with_w(0.5));
        canvas.text(size.centred(ink), at + vec2(0.0, room.y / 2.0), text);
        at.y += room.y;
    }
}

/// Draws as many as fit, each with its opacity, from the newest at the bottom upward. With no
/// `shade` of their own they stand on the area's foot, and otherwise they hang from its top.
fn stack<'a>(
    canvas: &mut Canvas,
    area: Rect,
    lines: impl Iterator<Item = (&'a ChatLine, f32)> + Clone,
    shade: f32,
) {
    let (width, mut height, mut count) = (area.size().x, 0.0, 0);
    for (line, _) in lines.clone() {
        let taller = height + canvas.paragraph_size(Size::Body, width, line_text(line)).y;
        if taller > area.size().y {
            break;
        }
        (height, count) = (taller, count + 1);
    }
    let mut foot = if shade > 0.0 { area.min.y + height } else { area.max.y };
    for (line, opacity) in lines.take(count) {
        let room = canvas.paragraph_size(Size::Body, width, line_text(line));
        foot -= room.y;
        canvas.faded(opacity, |canvas| {
            let strip = Rect::new(area.min.x - PADDING, foot, room.x + 2.0 * PADDING, room.y);
            canvas.faded(shade, |canvas| canvas.fill(strip, BLACK));
            let style = Size::Body.left(colour(line));
            canvas.paragraph(style, vec2(area.min.x, foot), width, line_text(line));
        });
    }
}

/// The speaker's name stands out.
fn line_text(line: &ChatLine) -> impl Display {
    fmt::from_fn(|f| match &line.speaker {
        Some(name) => write!(f, "{}: {}", Key(name), line.text),
        None => f.write_str(&line.text),
    })
}

fn colour(line: &ChatLine) -> Vec4 {
    match line.kind {
        LineKind::Chat => WHITE,
        LineKind::Taunt => HOSTILE,
        LineKind::News => GREEN,
        LineKind::Headline => TEXT.lerp(MUTED, 0.3),
        LineKind::Local => BLUE,
    }
}
