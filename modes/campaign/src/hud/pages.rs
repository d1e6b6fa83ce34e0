//! The pages round a level that is a map: its briefing, a death, and its tally.

use super::floor_plan::{FloorPlan, objectives};
use super::wording::{self, Keys};
use crate::rules::Campaign;
use glam::{Vec2, Vec4, vec2};
use sim::{LevelGame, Phase};
use std::fmt::Display;
use ui::palette::{AMBER, BLACK, GREEN, MUTED, RED, TEXT};
use ui::{Canvas, Key, Rect, Size, clock, panel, report};

/// In units: the page, its left column, and the space round things.
const PAGE: Vec2 = Vec2::new(312.0, 158.0);
const COLUMN: f32 = 112.0;
const PADDING: f32 = 7.0;
/// The tally holds back this long, so that the last explosion is seen.
const DELAY_SECONDS: f32 = 0.5;

pub fn briefing(canvas: &mut Canvas, game: &Campaign, plan: &FloorPlan, keys: &Keys) {
    let Some((map, text)) = game.map().zip(game.briefing()) else { return };
    let [column, rest] = page(canvas, game, (wording::number(game), AMBER), text, Some(keys));
    plan.draw(canvas, column, map);
    let leading = canvas.leading(Size::Body);
    let lines = (1..(rest.size().y / leading) as u32)
        .map(|row| rest.min + Vec2::Y * (row as f32 + 0.5) * leading);
    for (at, task) in lines.zip(objectives(map).filter_map(|it| it.message.as_deref())) {
        canvas.text_within(Size::Body.left(AMBER), at, rest.size().x, task);
    }
}

/// After a death, or once the level is cleared.
pub fn outcome(canvas: &mut Canvas, game: &Campaign, keys: &Keys) {
    let Some(mechanisms) = game.mechanisms() else { return };
    if !game.phase().is_cleared() {
        let is_late = mechanisms.objectives().any(|it| it.seconds_left == Some(0.0));
        let title = if is_late { "Out of time" } else { "You were killed" };
        return report::headline(
            canvas,
            (title, RED),
            panel::top(canvas),
            game.phase_seconds(),
            |canvas| {
                let mut report = report::Report::new(canvas, 1.0);
                let is_at_start = game.checkpoint().is_some_and(|it| it.is_at_start());
                report.line(
                    TEXT,
                    if is_at_start { "Back to the start" } else { "Back to the last checkpoint" },
                );
                report.prompt(game.can_advance().then_some(&keys.advance));
            },
        );
    }
    let heading = if game.is_mission() && game.phase() == Phase::Won {
        "The war is over"
    } else {
        "Mission complete"
    };
    let ([found, secrets], stats) = (mechanisms.secrets(), game.stats());
    canvas.faded((game.phase_seconds() - DELAY_SECONDS) * 3.0, |canvas| {
        let text = mechanisms.map().debriefing.as_deref().unwrap_or_default();
        let [column, _] =
            page(canvas, game, (heading, GREEN), text, game.can_advance().then_some(keys));
        let rows: [(&str, &dyn Display); 8] = [
            ("Time", &clock(stats.seconds() as u32)),
            ("Par", &clock(game.par_seconds() as u32)),
            ("Kills", &stats.kills),
            ("Secrets", &format_args!("{found}/{secrets}")),
            ("Accuracy", &format_args!("{:.0}%", stats.accuracy() * 100.0)),
            ("Deaths", &stats.deaths),
            ("Points", &stats.score()),
            (if game.cheated() { "Score (void)" } else { "Score" }, &game.score()),
        ];
        for (row, (name, value)) in rows.iter().enumerate() {
            let y = column.min.y + column.size().y * (row as f32 + 0.5) / rows.len() as f32;
            canvas.text(Size::Body.left(MUTED), vec2(column.min.x, y), name);
            canvas.text(
                Size::Figure.right(if row + 1 == rows.len() { AMBER } else { TEXT }),
                vec2(column.max.x - PADDING, y),
                value,
            );
        }
    });
}

/// Covers the picture, and gives the left column and what the text leaves of the right. With `keys`, it says how to go on.
fn page(
    canvas: &mut Canvas,
    game: &Campaign,
    (heading, colour): (impl Display, Vec4),
    text: &str,
    keys: Option<&Keys>,
) -> [Rect; 2] {
    canvas.fill(Rect { min: Vec2::ZERO, max: canvas.size }, BLACK.with_w(0.55));
    let window = Rect::around(canvas.size / 2.0 + vec2(0.0, 3.0), PAGE / 2.0);
    let (middle, inside) = (window.centre().x, window.grown(-PADDING));
    canvas.text(Size::Body.centred(TEXT), vec2(middle, window.min.y - 33.0), heading);
    canvas.text(
        Size::Title.centred(colour),
        vec2(middle, window.min.y - 15.0),
        wording::place(game),
    );
    canvas.window(window);
    let left = inside.min.x + COLUMN + PADDING;
    let height = canvas.paragraph(
        Size::Body.left(TEXT),
        vec2(left, inside.min.y),
        inside.max.x - left,
        text,
    );
    if let Some(keys) = keys {
        canvas.text(
            Size::Body.centred(TEXT),
            vec2(middle, window.max.y + 6.0),
            format_args!("{} to go on", Key(&keys.advance)),
        );
    }
    [
        Rect::new(inside.min.x, inside.min.y, COLUMN, inside.size().y),
        Rect { min: vec2(left, inside.min.y + height), ..inside },
    ]
}
