//! The assignment on its blackboard, and the report at the end of a round.

use super::board::{BoardSkin, FRAME};
use super::wording::Keys;
use crate::rules::tuning::{EXTRA_SECONDS, STARTING_POINTS};
use crate::rules::{Deadline, Phase};
use glam::{Vec4, vec2};
use std::fmt::{self, Display};
use ui::palette::{AMBER, BLACK, GREEN, HOSTILE, MUTED, RED, TEXT};
use ui::report::{RULE_ROWS, Report, headline};
use ui::{Canvas, Key, Rect, Size, clock, panel};

/// In units.
pub const WIDTH: f32 = 296.0;
pub const PADDING: f32 = 7.0;
pub const GAP: f32 = 5.0;
const MAX_COLUMNS: f32 = 4.0;

/// Shows the assignment, or how it ended. `warning` is about its text, and may be empty.
pub fn draw(canvas: &mut Canvas, skin: &BoardSkin, game: &Deadline, keys: &Keys, warning: &str) {
    let (assignment, bottom) = (game.assignment(), panel::top(canvas));
    let title = (assignment.title.as_str(), TEXT);
    let prompt = |to| fmt::from_fn(move |f| write!(f, "{} to {to}", Key(&keys.advance)));
    match game.phase() {
        Phase::Playing => blackboard(canvas, skin, game, title, &[]),
        Phase::Briefing => {
            let (count, time) = (game.round().right.len(), clock(game.round().seconds));
            let find = fmt::from_fn(|f| match assignment.rounds.len() {
                1 => write!(f, "Find"),
                rounds => write!(f, "Round {} of {rounds}: find", game.round_number()),
            });
            let task = format_args!(
                "{find} {count} in {time}. {} takes the cube that you point at. Wrong ones cost \
                 points. Beware of the proctor.",
                Key(&keys.take)
            );
            let [flashlight, map, sheet, more] =
                [&keys.flashlight, &keys.map, &keys.assignment, &keys.more_time]
                    .map(|key| Key(key));
            let light = fmt::from_fn(|f| match assignment.allows_flashlight {
                true => write!(f, "For points, {flashlight} lights up the right cubes and"),
                false => write!(f, "No flashlight is allowed. For points,"),
            });
            let tools = format_args!(
                "{map} map · {sheet} assignment. {light} {more} buys {EXTRA_SECONDS} seconds."
            );
            let notes: [(Vec4, &dyn Display); 4] = [
                (MUTED, &task),
                (MUTED, &tools),
                (HOSTILE, &warning),
                (TEXT, &prompt("start the clock")),
            ];
            blackboard(canvas, skin, game, title, &notes);
        }
        Phase::Lost => {
            headline(canvas, ("Time is up", RED), bottom, game.phase_seconds(), |canvas| {
                let score = format_args!("Grade F · {} points", game.score().total());
                let notes: [(Vec4, &dyn Display); 2] = [(AMBER, &score), (TEXT, &prompt("go on"))];
                blackboard(canvas, skin, game, ("What you missed", TEXT), &notes);
            })
        }
        Phase::Won => {
            headline(canvas, ("Handed in", GREEN), bottom, game.phase_seconds(), |canvas| {
                draw_report(canvas, skin, game, keys);
            })
        }
    }
}

/// The question, a line for each right answer, and some notes under them.
fn blackboard(
    canvas: &mut Canvas,
    skin: &BoardSkin,
    game: &Deadline,
    (heading, colour): (&str, Vec4),
    notes: &[(Vec4, &dyn Display)],
) {
    let (round, width) = (game.round(), WIDTH - 2.0 * PADDING);
    let lost = game.phase() == Phase::Lost;
    let slots = if game.phase() == Phase::Briefing { 0 } else { round.right.len() };
    let widths = round.right.iter().map(|answer| canvas.text_width(Size::Body, answer));
    let widest = widths.fold(0.0, f32::max) + 2.0 * GAP;
    let columns = (width / widest).clamp(1.0, MAX_COLUMNS).min(slots.max(1) as f32) as usize;
    let (pitch, rows) = (width / columns as f32, slots.div_ceil(columns));
    let answer_heights =
        round.right.iter().map(|it| canvas.paragraph_size(Size::Body, pitch, it).y);
    let row_height = answer_heights.fold(0.0, f32::max) + if rows > 8 { 0.0 } else { 3.0 };

    let large = !lost && canvas.text_width(Size::Figure, heading) <= width;
    let heading_size = if large { Size::Figure } else { Size::Body };
    let mut room = |size, text: &dyn Display| match canvas.paragraph_size(size, width, text).y {
        0.0 => 0.0,
        height => height + GAP,
    };
    let words = room(heading_size, &heading) + room(Size::Body, &round.question);
    let words = words + notes.iter().map(|note| room(Size::Body, note.1)).sum::<f32>();
    let height =
        words + rows as f32 * row_height + if rows > 0 { GAP } else { 0.0 } + 2.0 * PADDING - GAP;
    let spare = panel::top(canvas) - height;
    let top = if lost { spare.min(60.0 + FRAME) } else { spare / 2.0 }.max(0.0);
    let board = Rect::new((canvas.size.x - WIDTH) / 2.0, top, WIDTH, height);
    skin.board(canvas, board.grown(FRAME));

    let mut at = vec2(board.centre().x, top + PADDING);
    at.y += canvas.paragraph(heading_size.centred(colour), at, width, heading) + GAP;
    let height = canvas.paragraph_size(Size::Body, width, &round.question).y;
    let band = Rect::new(at.x - width / 2.0, at.y, width, height).grown(GAP / 2.0);
    canvas.fill(band, BLACK.with_w(0.45));
    at.y += canvas.paragraph(Size::Body.centred(AMBER), at, width, &round.question) + GAP;
    let missed = game.answers(true, false).filter(|_| lost).map(|answer| (answer, HOSTILE));
    let mut answers =
        missed.chain(game.inventory().map(|answer| (answer, if lost { MUTED } else { GREEN })));
    for slot in 0..slots {
        let (column, row) = ((slot % columns) as f32 + 0.5, (slot / columns) as f32);
        let place = at + vec2(column * pitch - width / 2.0, row * row_height);
        if let Some((answer, colour)) = answers.next() {
            canvas.paragraph(Size::Body.centred(colour), place, pitch, answer);
        } else {
            let (blank, y) =
                (pitch.min(120.0) - 2.0 * GAP, place.y + canvas.leading(Size::Body) - 1.0);
            canvas.fill(Rect::new(place.x - blank / 2.0, y, blank, canvas.hairline()), MUTED);
        }
    }
    at.y += if rows > 0 { rows as f32 * row_height + GAP } else { 0.0 };
    for &(colour, note) in notes {
        let height = canvas.paragraph(Size::Body.centred(colour), at, width, note);
        at.y += if height > 0.0 { height + GAP } else { 0.0 };
    }
}

fn draw_report(canvas: &mut Canvas, skin: &BoardSkin, game: &Deadline, keys: &Keys) {
    let score = game.score();
    let rows = 8.0 + 2.0 * RULE_ROWS;
    let mut report = Report::on(canvas, rows, |canvas, rect| skin.board(canvas, rect.grown(1.0)));
    match game.results().last().is_some_and(|result| result.cheated) {
        true => report.cheated(),
        false => {
            report.line(GREEN, format_args!("Grade {} · {:?}", score.grade(), game.difficulty()))
        }
    }
    report.rule();
    report.entry("Turning up", "", STARTING_POINTS);
    report.entry("Right answers", game.inventory().len(), score.answers);
    report.entry("Wrong answers", score.mistakes, -i64::from(score.penalties));
    report.entry("Light and extra time", "", -i64::from(score.help));
    report.entry("Time to spare", clock(game.seconds_left()), score.time_left);
    report.rule();
    report.score(score.total());
    report.prompt(game.can_go_on().then_some(&keys.advance));
}
