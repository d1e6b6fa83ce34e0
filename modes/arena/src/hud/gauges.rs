//! What the control panel shows.

use super::{HudState, colour_of, place_of};
use crate::rules::tuning::OVERDRIVE_TICKS;
use glam::{Vec4, vec2};
use sim::TICKS_PER_SECOND;
use sim::multiplayer::NetGame;
use std::fmt::Display;
use ui::canvas::{Canvas, Rect};
use ui::kit::{ICON_SIDE, Icon, Size};
use ui::palette::{AMBER, BLUE, GREEN, MUTED, RED, TEXT, VIOLET, WHITE};
use ui::panel::{self, bar, lamps};
use ui::text::shortened;

/// Captions and least widths, which fill the narrowest picture.
const BAYS: [(&str, f32); 6] = [
    ("ARMOUR", 58.0),
    ("SPEED · BOOST", 50.0),
    ("ROCKETS", 38.0),
    ("KILLS", 48.0),
    ("LEADER", 76.0),
    ("TIME", 50.0),
];
const KILOMETRES_AN_HOUR: f32 = 3.6;
const LAST_SECONDS: u32 = 30;

pub fn draw(canvas: &mut Canvas, state: &HudState) {
    let [armour, boost, rockets, kills, leader, time] = panel::housing(canvas, BAYS);
    let (arena, tank) = (state.arena, state.arena.tank(state.seat).copied().unwrap_or_default());

    let colour = match tank.condition() {
        _ if tank.shielded_until > arena.now() => BLUE,
        ..0.25 => RED,
        ..0.5 => AMBER,
        _ => GREEN,
    };
    let strip = readout(canvas, armour, Icon::FirstAid, tank.health, colour);
    bar(canvas, strip, tank.condition(), colour);

    let speed = (tank.craft.speed() * KILOMETRES_AN_HOUR) as u32;
    let strip = readout(canvas, boost, Icon::Jetpack, speed, TEXT);
    bar(canvas, strip, tank.craft.charge, if tank.craft.boosting { WHITE } else { BLUE });

    let colour = if tank.rockets == 0 { RED } else { AMBER };
    let strip = readout(canvas, rockets, Icon::Missile, tank.rockets, colour);
    lamps(canvas, strip, tank.rockets.into(), tank.kind.specs().rockets.into(), colour);

    let strip = readout(canvas, kills, Icon::Tank, tank.score.kills, AMBER);
    lamps(canvas, strip, tank.score.kills, arena.options().kills, AMBER);

    if let Some(first) = arena.ranking().next() {
        let score = arena.score(first).kills;
        let room = leader.size().x - canvas.text_width(Size::Body, score) - 3.0;
        let name = shortened(canvas, state.names[first], room);
        line(canvas, leader, 0, (name, colour_of(first)), (score, TEXT));
        line(
            canvas,
            leader,
            1,
            (if state.is_watched { "Place" } else { "You" }, MUTED),
            (place_of(arena, state.seat), AMBER),
        );
    }

    let seconds = arena.ticks_left().div_ceil(TICKS_PER_SECOND);
    let clock = format_args!("{}:{:02}", seconds / 60, seconds % 60);
    let colour = if seconds <= LAST_SECONDS { RED } else { TEXT };
    canvas.text(Size::Figure.centred(colour), time.centre(), clock);

    let overdrive = tank.overdrive_until.saturating_sub(arena.now());
    if overdrive > 0 && tank.is_alive() {
        let gauge = Rect::new(armour.min.x, panel::top(canvas) - 5.0, 54.0, 2.0);
        bar(canvas, gauge, overdrive as f32 / OVERDRIVE_TICKS as f32, VIOLET);
        canvas.text(Size::Body.left(VIOLET), gauge.min - vec2(0.0, 5.0), "Overdrive");
    }
}

/// An icon and a figure. Gives the place for a gauge under them.
fn readout(canvas: &mut Canvas, bay: Rect, icon: Icon, figure: impl Display, colour: Vec4) -> Rect {
    canvas.icon(icon, bay.min + ICON_SIDE / 2.0, WHITE);
    canvas.text(Size::Figure.right(colour), vec2(bay.max.x - 1.0, bay.min.y + 7.0), figure);
    Rect { min: bay.min.with_y(bay.max.y - 2.0), ..bay }
}

/// The upper or the lower line of a bay, with something at each end.
fn line(
    canvas: &mut Canvas,
    bay: Rect,
    row: u8,
    left: (impl Display, Vec4),
    right: (impl Display, Vec4),
) {
    let y = if row == 0 { bay.min.y + 3.8 } else { bay.max.y - 3.8 };
    canvas.text(Size::Body.left(left.1), vec2(bay.min.x, y), left.0);
    canvas.text(Size::Body.right(right.1), vec2(bay.max.x, y), right.0);
}
