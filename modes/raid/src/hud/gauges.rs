//! The plates along the edges: the walker's state, the garrison's, and the score.

use super::{CYAN, MARGIN, mood_colour, plate};
use crate::rules::tuning::{DASH_RECHARGE_SECONDS, MAX_ARMOUR, MAX_ROCKETS, MAX_SHIELD};
use crate::rules::{AiState, Base, EnemyKind, Raid, Walker};
use glam::{Vec2, vec2};
use sim::LevelGame;
use ui::canvas::{Canvas, Rect};
use ui::kit::{Icon, Mark, Size};
use ui::palette::{AMBER, GREEN, HOSTILE, MUTED, RED, TEXT, UNLIT, WHITE};
use ui::panel::{bar, lamps};

const TOP_HEIGHT: f32 = 19.0;

pub fn draw(canvas: &mut Canvas, game: &Raid) {
    walker(canvas, game.walker());
    threat(canvas, game.base());

    let left = Rect::new(MARGIN, MARGIN, 76.0, TOP_HEIGHT);
    let y = left.centre().y;
    plate(canvas, left, CYAN);
    canvas.mark(Mark::Tank, vec2(left.min.x + 10.0, y), Vec2::NEG_Y * 6.0, HOSTILE);
    canvas.text(Size::Figure.left(TEXT), vec2(left.min.x + 18.0, y), game.base().enemies_left());
    canvas.icon(Icon::Life, vec2(left.max.x - 21.0, y), WHITE);
    canvas.text(Size::Body.left(TEXT), vec2(left.max.x - 13.0, y), game.lives());
    canvas.text(Size::Caption.left(TEXT), vec2(left.min.x + 2.0, left.max.y + 6.0), "ENEMIES");

    let right = Rect::new(canvas.size.x - MARGIN - 76.0, MARGIN, 76.0, TOP_HEIGHT);
    plate(canvas, right, CYAN);
    canvas.text(
        Size::Figure.centred(AMBER),
        right.centre(),
        format_args!("{:05}", game.total().score()),
    );
}

fn walker(canvas: &mut Canvas, walker: &Walker) {
    let frame = Rect::new(MARGIN, canvas.size.y - MARGIN - 36.0, 110.0, 36.0);
    let (corner, share) = (frame.min, walker.armour / MAX_ARMOUR);
    let colour = match share {
        ..0.25 => RED,
        ..0.5 => AMBER,
        _ => GREEN,
    };
    plate(canvas, frame, if colour == RED { RED } else { CYAN });
    canvas.text(Size::Figure.right(colour), corner + vec2(38.0, 11.5), libm::ceilf(walker.armour));
    bar(
        canvas,
        Rect::new(corner.x + 43.0, corner.y + 5.0, 62.0, 3.0),
        walker.shield / MAX_SHIELD,
        CYAN,
    );
    lamps(
        canvas,
        Rect::new(corner.x + 42.0, corner.y + 10.0, 64.0, 8.0),
        libm::ceilf(share * 10.0) as u32,
        10,
        colour,
    );

    canvas.icon(
        Icon::Missile,
        corner + vec2(11.0, 27.0),
        if walker.rockets > 0 { WHITE } else { UNLIT },
    );
    let rack = Rect::new(corner.x + 20.0, corner.y + 24.0, 42.0, 7.0);
    lamps(canvas, rack, walker.rockets.into(), MAX_ROCKETS.into(), AMBER);
    let charge = 1.0 - walker.dash_wait / DASH_RECHARGE_SECONDS;
    let ink = if charge < 1.0 { MUTED } else { TEXT };
    canvas.text(Size::Caption.centred(ink), corner + vec2(85.0, 25.0), "DASH");
    bar(
        canvas,
        Rect::new(corner.x + 68.0, corner.y + 30.0, 34.0, 2.5),
        charge,
        if charge < 1.0 { MUTED } else { CYAN },
    );
}

/// Whether the garrison knows where the walker is, and how the overseer fares.
fn threat(canvas: &mut Canvas, base: &Base) {
    let (word, ai_state) = if base.enemies.iter().any(|enemy| enemy.has_spotted()) {
        ("SPOTTED", AiState::Hunting)
    } else if base.enemies.iter().any(|enemy| enemy.ai_state() == AiState::Searching) {
        ("SEARCHING", AiState::Searching)
    } else {
        ("UNSEEN", AiState::Calm)
    };
    let (middle, colour) = (canvas.size.x / 2.0, mood_colour(ai_state));
    let overseer = base.enemies.iter().find(|enemy| enemy.kind == EnemyKind::Overseer);
    let half = if overseer.is_some() { 64.0 } else { 5.5 * canvas.text_height(Size::Body) };
    let frame = Rect::new(
        middle - half,
        MARGIN,
        2.0 * half,
        if overseer.is_some() { TOP_HEIGHT } else { 12.0 },
    );
    plate(canvas, frame, colour);
    canvas.text(
        Size::Body.centred(colour),
        vec2(middle, MARGIN + 6.0),
        overseer.map_or(word, |_| "OVERSEER"),
    );
    if let Some(overseer) = overseer {
        let track = Rect::new(frame.min.x + 6.0, frame.max.y - 7.0, 2.0 * half - 12.0, 4.0);
        bar(canvas, track, overseer.health / overseer.specs().health, RED);
    }
}
