//! What is still to be done on a map, in the top left corner.

use crate::rules::{Campaign, Task};
use glam::{Vec2, vec2};
use map::{Mechanisms, Objective};
use std::fmt;
use ui::palette::{AMBER, BLACK, GREEN, MUTED, RED, TEXT, WHITE};
use ui::{Canvas, ICON_SIDE, Icon, MARGIN, Rect, Size, panel};

const MAX_LINES: usize = 4;
const MAX_CHARS: usize = 44;
const BAR_WIDTH: f32 = 60.0;
const CLOCK_WIDTH: f32 = 54.0;
/// As a share of the picture's.
const MISTAKE_WIDTH: f32 = 0.7;

/// What a mapper is told of the map in play.
#[derive(Default)]
pub struct MapStatus {
    /// The share of its light that is baked, while that goes on.
    pub baked: Option<f32>,
    /// A mistake in it, and the seconds for which that is still shown.
    pub mistake: Option<(String, f32)>,
}

/// Gives the height that it takes.
pub fn draw(canvas: &mut Canvas, game: &Campaign, top: f32, status: &MapStatus) -> f32 {
    let (leading, mut y) = (canvas.leading(Size::Body), top);
    let mut line = |canvas: &mut Canvas, text: fmt::Arguments| {
        let width = canvas.text_width(Size::Body, text);
        back(canvas, y, vec2(width, leading));
        canvas.text(Size::Body.left(TEXT), vec2(MARGIN, y + leading / 2.0), text);
        y += leading;
    };
    let objectives = game.mechanisms().into_iter().flat_map(Mechanisms::objectives);
    for Objective { id, left, total, .. } in objectives.clone().take(MAX_LINES) {
        let text = game
            .map()
            .and_then(|map| map.entities[id].message.as_deref())
            .unwrap_or("Meet the objective");
        let count =
            fmt::from_fn(
                |f| if total > 1 && left > 0 { write!(f, ": {left} left") } else { Ok(()) },
            );
        line(canvas, format_args!("{text:.MAX_CHARS$}{count}"));
    }
    if game.goals().any(|goal| matches!(goal.task, Task::Exit(_))) {
        line(canvas, format_args!("Reach the exit"));
    }
    let feet = game.player().body.position;
    let deadline = objectives.filter_map(|it| Some((it.seconds_left?, RED)));
    let hold = game.goals().filter_map(|goal| match goal.task {
        Task::Hold(field, left) => Some((
            left,
            if game.player().shape().bounds(feet).overlaps(&field) { GREEN } else { MUTED },
        )),
        _ => None,
    });
    if let Some((seconds, colour)) = deadline.chain(hold).next() {
        let middle = y + ICON_SIDE / 2.0 + 1.0;
        back(canvas, y, vec2(CLOCK_WIDTH, ICON_SIDE + 2.0));
        canvas.icon(Icon::Clock, vec2(MARGIN + ICON_SIDE / 2.0, middle), WHITE);
        canvas.text(
            Size::Figure.left(colour),
            vec2(MARGIN + ICON_SIDE + 2.0, middle),
            ui::clock(seconds.ceil() as u32),
        );
        y += ICON_SIDE + 2.0;
    }
    if let Some(share) = status.baked {
        canvas.text(Size::Body.left(MUTED), vec2(MARGIN, y + leading / 2.0), "Lighting");
        let left = 2.0 * MARGIN + canvas.text_width(Size::Body, "Lighting");
        panel::bar(canvas, Rect::new(left, y + leading / 2.0 - 1.5, BAR_WIDTH, 3.0), share, AMBER);
        y += leading;
    }
    if let Some((mistake, _)) = &status.mistake {
        let width = canvas.size.x * MISTAKE_WIDTH;
        let size = canvas.paragraph_size(Size::Body, width, mistake);
        back(canvas, y, size);
        canvas.paragraph(Size::Body.left(AMBER), vec2(MARGIN, y), width, mistake);
        y += size.y;
    }
    y - top
}

/// Darkens what is behind some text.
fn back(canvas: &mut Canvas, top: f32, size: Vec2) {
    canvas.fill(Rect::new(MARGIN, top, size.x, size.y).padded(2.0, 0.0), BLACK.with_w(0.45));
}
