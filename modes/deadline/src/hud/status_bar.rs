//! What is always on screen: the clock, the question, the score and the inventory.

use super::board::{BoardSkin, FRAME};
use super::wording::Keys;
use crate::art::Badge;
use crate::rules::Deadline;
use glam::{Vec4, vec2};
use ui::palette::{AMBER, BLACK, GREEN, HOSTILE, MUTED, TEXT, VIOLET, WHITE};
use ui::{Canvas, ICON_SIDE, MARGIN, Rect, Size, clock, panel};

/// Widths of the bays at the two ends, and the most that all together take, in units.
const CLOCK_WIDTH: f32 = 76.0;
const SCORE_WIDTH: f32 = 66.0;
const TOOL_WIDTH: f32 = 21.0;
const WIDEST: f32 = 520.0;
/// The width of the inventory, in heights of its capitals.
const LIST_WIDTH: f32 = 12.0;
const OFF: Vec4 = Vec4::new(0.55, 0.6, 0.55, 0.45);

pub fn draw(canvas: &mut Canvas, skin: &BoardSkin, game: &Deadline, keys: &Keys) {
    let top = panel::top(canvas);
    let whole = Rect { min: vec2(0.0, top), max: canvas.size };
    skin.board(canvas, whole);
    let inner = whole.grown(-FRAME);
    let (y, spare) = (inner.centre().y + 0.5, (inner.size().x - WIDEST).max(0.0) / 2.0);
    let clock_end = inner.min.x + spare + CLOCK_WIDTH;
    let score_start = inner.max.x - spare - SCORE_WIDTH;
    let tool_start = score_start - TOOL_WIDTH - FRAME;
    for x in [clock_end, tool_start, score_start] {
        skin.rail(canvas, Rect::new(x, inner.min.y, FRAME, inner.size().y));
    }

    let left = clock_end - CLOCK_WIDTH;
    let hurry = game.alarm() > 0.0;
    let rattle = if hurry { 0.8 * libm::sinf(game.seconds() * 40.0) } else { 0.0 };
    skin.badge(canvas, Badge::Clock, vec2(left + 10.0 + rattle, y), WHITE);
    let style = Size::Figure.centred(if hurry { HOSTILE } else { TEXT });
    canvas.text(style, vec2(left + 47.0, y), clock(game.seconds_left()));

    let bay = Rect { min: inner.min.with_x(clock_end + FRAME), max: inner.max.with_x(tool_start) };
    question(canvas, game, bay);

    let tool = vec2(tool_start + FRAME + TOOL_WIDTH / 2.0, y);
    let fine = canvas.text_height(Size::Caption) < 5.0;
    let lit = if game.beam().is_some() { WHITE } else { OFF };
    skin.badge(canvas, Badge::Flashlight, tool - vec2(0.0, if fine { 3.0 } else { 0.0 }), lit);
    if !game.assignment().allows_flashlight {
        let half = vec2(TOOL_WIDTH, -TOOL_WIDTH) / 3.0;
        canvas.line(tool - half, tool + half, 1.5, HOSTILE);
    } else if fine {
        let key = canvas.truncate(Size::Caption, TOOL_WIDTH, &keys.flashlight, "…");
        canvas.text(Size::Caption.centred(MUTED), tool + vec2(0.0, 6.0), key);
    }

    let right = score_start + SCORE_WIDTH - 3.0;
    skin.badge(canvas, Badge::Score, vec2(score_start + FRAME + 9.0, y), WHITE);
    let size = if fine { Size::Figure } else { Size::Body };
    canvas.text(size.right(AMBER), vec2(right, y), game.score().total());
}

/// The question in the largest text that fits, or else the title.
fn question(canvas: &mut Canvas, game: &Deadline, bay: Rect) {
    let (question, width) = (&game.round().question, bay.size().x - 6.0);
    for size in [Size::Body, Size::Caption] {
        let height = canvas.paragraph_size(size, width, question).y;
        if height <= bay.size().y {
            let at = bay.centre() - vec2(0.0, height / 2.0 - 0.3);
            canvas.paragraph(size.centred(TEXT), at, width, question);
            return;
        }
    }
    let title = canvas.truncate(Size::Body, width, &game.assignment().title, "…");
    canvas.text(Size::Body.centred(TEXT), bay.centre(), title);
}

/// The room that the inventory takes at the right of the picture, in units.
pub fn list_width(canvas: &Canvas) -> f32 {
    LIST_WIDTH * canvas.text_height(Size::Body) + 6.0 + MARGIN
}

/// The answers that are held, and below them the student's changes of size and pace.
pub fn inventory(canvas: &mut Canvas, skin: &BoardSkin, game: &Deadline) {
    let (leading, width) =
        (canvas.leading(Size::Body), LIST_WIDTH * canvas.text_height(Size::Body));
    let (held, wanted) = (game.inventory().len(), game.round().right.len());
    let height = leading * (held + 1) as f32 + 9.0;
    let list = Rect::new(canvas.size.x - MARGIN - width - 6.0, MARGIN, width + 6.0, height);
    canvas.fill(list, BLACK.with_w(0.5));
    let mut at = list.min + vec2(3.0, 2.0 + leading / 2.0);
    canvas.text(Size::Body.left(MUTED), at, "Found");
    canvas.text(Size::Body.right(AMBER), at + vec2(width, 0.0), format_args!("{held} of {wanted}"));
    let lamps = Rect::new(at.x, at.y + leading / 2.0, width, 2.0);
    panel::lamps(canvas, lamps, held as u32, wanted as u32, GREEN);
    at.y += 5.0;
    for answer in game.inventory() {
        at.y += leading;
        let answer = canvas.truncate(Size::Body, width, answer, "…");
        canvas.text(Size::Body.left(TEXT), at, answer);
    }

    let student = game.student();
    let mut at = vec2(list.max.x - ICON_SIDE / 2.0, list.max.y + ICON_SIDE / 2.0 + 2.0);
    let factors = [(Badge::Bigger, student.full_size), (Badge::Faster, student.pace)];
    for (badge, factor) in factors.into_iter().filter(|&(_, factor)| factor != 1.0) {
        skin.badge(canvas, badge, at, WHITE);
        let style = Size::Body.right(if factor < 1.0 { HOSTILE } else { GREEN });
        canvas.text(style, at - vec2(ICON_SIDE / 2.0, 0.0), format_args!("{:.0}%", 100.0 * factor));
        at.y += ICON_SIDE;
    }
    if game.villains().len() > 1 {
        skin.badge(canvas, Badge::Villain, at, WHITE);
        canvas.text(Size::Body.right(VIOLET), at - vec2(ICON_SIDE / 2.0, 0.0), "×2");
    }
}
