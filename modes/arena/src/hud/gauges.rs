//! What the control panel shows.

use super::state::{HudState, side_colour};
use crate::rules::tuning::OVERDRIVE_TICKS;
use crate::rules::{Flag, RuleSet, Side};
use glam::vec2;
use sim::TICKS_PER_SECOND;
use sim::multiplayer::NetGame;
use ui::palette::{AMBER, BLUE, MUTED, RED, TEXT, VIOLET, WHITE, health_colour};
use ui::panel::{self, bar, counter, lamps, strip};
use ui::{Canvas, Icon, Rect, Size, clock};

/// Captions and least widths, which fill the narrowest picture.
const BAYS: [(&str, f32); 6] = [
    ("ARMOUR", 58.0),
    ("SPEED · BOOST", 50.0),
    ("ROCKETS", 38.0),
    ("KILLS", 48.0),
    ("LEADER", 76.0),
    ("TIME", 50.0),
];
/// The bay that shows the leader, or both teams.
const STANDINGS: usize = 4;
const KILOMETRES_AN_HOUR: f32 = 3.6;
const LAST_SECONDS: u32 = 30;

pub fn draw(canvas: &mut Canvas, state: &HudState) {
    let (mut bays, rules) = (BAYS, state.arena.options().rules);
    bays[STANDINGS].0 = ["LEADER", "TEAMS", "CAPTURES"][rules as usize];
    let [armour, boost, rockets, kills, leader, time] = panel::bays(canvas, bays);
    let (arena, tank) = (state.arena, state.arena.tank(state.seat).copied().unwrap_or_default());

    let colour =
        if tank.shielded_until > arena.now() { BLUE } else { health_colour(tank.condition()) };
    counter(canvas, armour, (Icon::FirstAid, WHITE), tank.health, colour);
    bar(canvas, strip(armour), tank.condition(), colour);

    let speed = (tank.craft.speed() * KILOMETRES_AN_HOUR) as u32;
    counter(canvas, boost, (Icon::Jetpack, WHITE), speed, TEXT);
    bar(canvas, strip(boost), tank.craft.charge, if tank.craft.boosting { WHITE } else { BLUE });

    let colour = if tank.rockets == 0 { RED } else { AMBER };
    counter(canvas, rockets, (Icon::Missile, WHITE), tank.rockets, colour);
    lamps(canvas, strip(rockets), tank.rockets.into(), tank.kind.specs().rockets.into(), colour);

    counter(canvas, kills, (Icon::Tank, WHITE), tank.score.kills, AMBER);
    let progress = tank.side.map_or(tank.score.kills, |side| arena.side_score(side));
    if rules != RuleSet::Flag {
        lamps(canvas, strip(kills), progress, arena.options().limit, AMBER);
    }

    if rules != RuleSet::Deathmatch {
        draw_sides(canvas, state, leader);
    } else if let Some(first) = arena.ranking().next() {
        let score = arena.score(first).kills;
        let room = leader.size().x - canvas.text_width(Size::Body, score) - 3.0;
        let (upper, lower) = (leader.min.y + 3.8, leader.max.y - 3.8);
        let (left, right) = (|y| leader.min.with_y(y), |y| leader.max.with_y(y));
        let name = canvas.truncate(Size::Body, room, state.names[first], "");
        canvas.text(Size::Body.left(state.colour(first)), left(upper), name);
        canvas.text(Size::Body.right(TEXT), right(upper), score);
        let label = if state.is_watched { "Place" } else { "You" };
        canvas.text(Size::Body.left(MUTED), left(lower), label);
        canvas.text(Size::Body.right(AMBER), right(lower), state.place());
    }

    let seconds = arena.ticks_left().div_ceil(TICKS_PER_SECOND);
    let colour = if seconds <= LAST_SECONDS { RED } else { TEXT };
    canvas.text(Size::Figure.centred(colour), time.centre(), clock(seconds));

    let overdrive = tank.overdrive_until.saturating_sub(arena.now());
    if overdrive > 0 && tank.is_alive() {
        let gauge = Rect::new(armour.min.x, panel::top(canvas) - 5.0, 54.0, 2.0);
        bar(canvas, gauge, overdrive as f32 / OVERDRIVE_TICKS as f32, VIOLET);
        canvas.text(Size::Body.left(VIOLET), gauge.min - vec2(0.0, 5.0), "Overdrive");
    }
}

/// Each side's score, and what has become of its flag.
fn draw_sides(canvas: &mut Canvas, state: &HudState, bay: Rect) {
    for (side, y) in Side::ALL.into_iter().zip([bay.min.y + 3.8, bay.max.y - 3.8]) {
        let note = match state.arena.flag(side) {
            Flag::Carried(_) => " taken",
            Flag::Dropped { .. } => " down",
            Flag::Home if state.arena.side(state.seat) == Some(side) && !state.is_watched => {
                " (you)"
            }
            Flag::Home => "",
        };
        let label = format_args!("{}{note}", side.name());
        canvas.text(Size::Body.left(side_colour(side)), bay.min.with_y(y), label);
        canvas.text(Size::Body.right(TEXT), bay.max.with_y(y), state.arena.side_score(side));
    }
}
