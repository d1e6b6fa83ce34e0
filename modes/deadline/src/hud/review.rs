//! The pages that follow a round's result: its answers with their explanations, and after the last
//! of several rounds the grade of each.

use super::board::{BoardSkin, FRAME};
use super::screens::{GAP, PADDING, WIDTH};
use super::wording::Keys;
use crate::rules::Deadline;
use glam::{Vec4, vec2};
use std::fmt;
use ui::palette::{AMBER, GREEN, HOSTILE, MUTED, TEXT};
use ui::{Canvas, Key, MARGIN, Rect, Size, clock, panel};

/// Of an explanation, in units.
const INDENT: f32 = 8.0;
/// Under the heading and under each entry, in units.
const ENTRY_GAP: f32 = 3.0;

/// It takes as many pages as the picture's size makes it need.
struct List {
    heading: &'static str,
    subject: String,
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    verdict: String,
    colour: Vec4,
    explanation: String,
}

#[derive(Default)]
pub struct Review {
    /// Those that are still to be read, in order.
    lists: Vec<List>,
    /// The entry at the top of the open page.
    first: Option<usize>,
    /// The entry after its last, once it has been drawn.
    end: Option<usize>,
}

impl Review {
    /// For a round that has just ended.
    pub fn of(game: &Deadline) -> Self {
        let answers = (!game.round().explanations.is_empty()).then(|| answers(game));
        let grades = (game.is_over() && game.results().len() > 1).then(|| grades(game));
        Self { lists: answers.into_iter().chain(grades).collect(), first: None, end: None }
    }

    pub fn is_open(&self) -> bool {
        self.first.is_some() && !self.lists.is_empty()
    }

    /// Opens the next page, and tells whether there was one.
    pub fn turn_page(&mut self) -> bool {
        match (self.end.take(), self.lists.first()) {
            (Some(end), Some(list)) if end == list.entries.len() => {
                self.lists.remove(0);
                self.first = Some(0);
            }
            (end, _) => self.first = end.or(self.first).or(Some(0)),
        }
        self.is_open()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, skin: &BoardSkin, keys: &Keys) {
        let (Some(first), Some(list)) = (self.first, self.lists.first()) else { return };
        let (width, leading) = (WIDTH - 2.0 * PADDING, canvas.leading(Size::Body));
        let subject = canvas.paragraph_size(Size::Body, width, &list.subject).y;
        let mut height = 2.0 * (PADDING + leading) + subject + 3.0 * GAP + ENTRY_GAP;
        let (room, mut end) = (panel::top(canvas) - 2.0 * (FRAME + MARGIN), first);
        for entry in &list.entries[first..] {
            let taller = height + entry.height(canvas, width);
            if taller > room && end > first {
                break;
            }
            (height, end) = (taller, end + 1);
        }
        self.end = Some(end);

        let top = ((panel::top(canvas) - height) / 2.0).max(0.0);
        let board = Rect::new((canvas.size.x - WIDTH) / 2.0, top, WIDTH, height);
        skin.board(canvas, board.grown(FRAME));
        let mut at = vec2(board.centre().x, top + PADDING);
        at.y += canvas.paragraph(Size::Body.centred(AMBER), at, width, list.heading) + ENTRY_GAP;
        at.y += canvas.paragraph(Size::Body.centred(TEXT), at, width, &list.subject) + GAP;
        let left = at.x - width / 2.0;
        canvas.fill(Rect::new(left, at.y, width, canvas.hairline()), MUTED.with_w(0.4));
        at.y += GAP;
        for entry in &list.entries[first..end] {
            let name_width = entry.name_width(canvas, width);
            let (coloured, verdict) = (Size::Body.right(entry.colour), &entry.verdict);
            canvas.paragraph(coloured, at.with_x(left + width), width, verdict);
            let style = Size::Body.left(entry.colour);
            at.y += canvas.paragraph(style, at.with_x(left), name_width, &entry.name);
            let (style, indented) = (Size::Body.left(TEXT), at.with_x(left + INDENT));
            at.y +=
                canvas.paragraph(style, indented, width - INDENT, &entry.explanation) + ENTRY_GAP;
        }
        let prompt = fmt::from_fn(|f| match list.entries.len() - end {
            0 => write!(f, "{} to go on", Key(&keys.advance)),
            more => write!(f, "{} for {more} more", Key(&keys.advance)),
        });
        canvas.paragraph(Size::Body.centred(MUTED), at + vec2(0.0, GAP), width, prompt);
    }
}

impl Entry {
    fn name_width(&self, canvas: &mut Canvas, width: f32) -> f32 {
        width - canvas.text_width(Size::Body, &self.verdict) - 2.0 * GAP
    }

    fn height(&self, canvas: &mut Canvas, width: f32) -> f32 {
        let name_width = self.name_width(canvas, width);
        canvas.paragraph_size(Size::Body, name_width, &self.name).y
            + canvas.paragraph_size(Size::Body, width - INDENT, &self.explanation).y
            + ENTRY_GAP
    }
}

/// Every mistake, and then the other answers that have an explanation.
fn answers(game: &Deadline) -> List {
    let mut entries = Vec::new();
    for (is_right, is_taken, verdict, colour) in [
        (false, true, "Wrong answer, taken", HOSTILE),
        (true, false, "Right answer, missed", AMBER),
        (true, true, "Right answer, found", GREEN),
        (false, false, "Wrong answer, not taken", MUTED),
    ] {
        for answer in game.answers(is_right, is_taken) {
            let explanation = game.round().explanation(answer);
            if explanation.is_some() || is_right != is_taken {
                let (name, explanation) = (answer.into(), explanation.unwrap_or_default().into());
                entries.push(Entry { name, verdict: verdict.into(), colour, explanation });
            }
        }
    }
    List { heading: "Review", subject: game.round().question.clone(), entries }
}

fn grades(game: &Deadline) -> List {
    let (rounds, results) = (&game.assignment().rounds, game.results());
    let entries = (1..).zip(rounds).zip(results).map(|((number, round), result)| Entry {
        name: format!("{number}. {}", round.question),
        verdict: format!("{} in {}", result.grade(), clock(result.seconds)),
        colour: if result.won && !result.cheated { GREEN } else { HOSTILE },
        explanation: String::new(),
    });
    let (title, won) = (&game.assignment().title, results.iter().filter(|it| it.won).count());
    let subject =
        format!("{title}: {won} of {} handed in, {} points", results.len(), game.total_points());
    List { heading: "Your grades", subject, entries: entries.collect() }
}
