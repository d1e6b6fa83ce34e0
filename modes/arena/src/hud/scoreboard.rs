//! Every seat's standing, and at the end the result.

use super::banner::{Keys, backdrop};
use super::state::HudState;
use crate::rules::RuleSet;
use glam::{Vec2, Vec4, vec2};
use sim::multiplayer::{NetGame, Standing, Verdict};
use std::fmt;
use ui::palette::{AMBER, MUTED, RED, TEXT, WHITE};
use ui::{Canvas, Key, Mark, Rect, Size};

/// In units.
const TITLE_Y: f32 = 26.0;
const TOP: f32 = 54.0;
const PADDING: f32 = 9.0;
/// As a multiple of a capital's height.
const WIDTH: f32 = 39.0;
/// As shares of the width: where the name and the tank begin, and where the three figures end.
const NAME: f32 = 0.05;
const TANK: f32 = 0.42;
const FIGURES: [f32; 3] = [0.69, 0.87, 1.0];

fn title(state: &HudState) -> (&'static str, Vec4) {
    match state.arena.standing(state.seat) {
        None => ("Scores", TEXT),
        Some(_) if state.is_watched => ("Result", TEXT),
        Some(Standing::Won) => ("Victory", AMBER),
        Some(Standing::Drawn) => ("Draw", TEXT),
        Some(Standing::Lost) => ("Defeat", RED),
    }
}

pub fn draw(canvas: &mut Canvas, state: &HudState, keys: &Keys) {
    let (arena, middle) = (state.arena, canvas.size.x / 2.0);
    let ((title, colour), rules) = (title(state), arena.options().rules);
    backdrop(canvas, TITLE_Y - 13.0, TOP - 3.0);
    canvas.text(Size::Title.centred(colour), vec2(middle, TITLE_Y), title);
    let (style, at) = (Size::Body.centred(TEXT), vec2(middle, TITLE_Y + 18.0));
    let subtitle = fmt::from_fn(|f| {
        match arena.verdict() {
            Some(Verdict::Winner(seat)) => write!(
                f,
                "{} wins",
                arena.side(seat).map_or(state.names[seat], |it| it.team().name)
            )?,
            Some(Verdict::Draw) => write!(f, "Time is up, with the lead shared")?,
            None => write!(f, "{}", state.goal())?,
        }
        if rules == RuleSet::Deathmatch { Ok(()) } else { write!(f, " · {}", state.side_scores()) }
    });
    canvas.text(style, at, subtitle);

    let leading = canvas.leading(Size::Body) + 3.5;
    let width = WIDTH * canvas.text_height(Size::Body);
    let rows = arena.ranking().count() as f32 + 1.0;
    let inside = Rect::new(middle - width / 2.0, TOP + PADDING / 2.0, width, rows * leading);
    canvas.window(inside.padded(PADDING, PADDING / 2.0));
    let place =
        |row: usize, share: f32| inside.min + vec2(share * width, (row as f32 + 0.5) * leading);
    canvas.text(Size::Body.left(MUTED), place(0, NAME), "Name");
    let has_flags = rules == RuleSet::Flag;
    canvas.text(Size::Body.left(MUTED), place(0, TANK), if has_flags { "Flags" } else { "Tank" });
    let ping = if state.pings.iter().any(Option::is_some) { "Ping" } else { "" };
    for (share, heading) in FIGURES.into_iter().zip(["Kills", "Deaths", ping]) {
        canvas.text(Size::Body.right(MUTED), place(0, share), heading);
    }
    for (row, seat) in (1..).zip(arena.ranking()) {
        let Some(tank) = arena.tank(seat) else { continue };
        let ink = if seat == state.seat { AMBER } else { TEXT };
        if seat == state.seat {
            let middle_line = Rect { min: place(row, 0.0), max: place(row, 1.0) };
            canvas.fill(middle_line.padded(3.0, leading / 2.0), WHITE.with_w(0.12));
        }
        let up = Vec2::NEG_Y * (0.42 * leading);
        canvas.mark(Mark::Tank, place(row, NAME * 0.3), up, state.colour(seat));
        let name = canvas.truncate(Size::Body, (TANK - NAME) * width - 3.0, state.names[seat], "");
        let name_ink = tank.side.map_or(ink, |_| state.colour(seat));
        canvas.text(Size::Body.left(name_ink), place(row, NAME), name);
        if has_flags {
            canvas.text(Size::Body.left(ink), place(row, TANK), tank.captures);
        } else {
            canvas.text(Size::Body.left(MUTED), place(row, TANK), tank.kind.specs().name);
        }
        canvas.text(Size::Body.right(ink), place(row, FIGURES[0]), tank.score.kills);
        canvas.text(Size::Body.right(ink), place(row, FIGURES[1]), tank.score.deaths);
        if let Some(ping) = state.pings[seat] {
            canvas.text(Size::Body.right(ink), place(row, FIGURES[2]), ping);
        }
    }
    if state.can_leave {
        let foot = vec2(middle, inside.max.y + PADDING + 4.0);
        let (rematch, advance) = (Key(&keys.rematch), Key(&keys.advance));
        backdrop(canvas, foot.y - 6.0, foot.y + leading + 4.0);
        canvas.text(style, foot, format_args!("{rematch} for a rematch"));
        canvas.text(style, foot + vec2(0.0, leading - 2.0), format_args!("{advance} to go on"));
    }
}
