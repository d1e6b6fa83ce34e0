//! The plates along the edges: the walker's state, the garrison's, and the score.

use super::style::{CYAN, alert_colour, plate};
use crate::rules::tuning::{ALARM_SECONDS, DASH_RECHARGE_SECONDS, MAX_ARMOUR, MAX_ROCKETS};
use crate::rules::{AiState, Base, DeviceKind, Enemy, EnemyKind, Raid, Walker};
use glam::{Vec2, vec2};
use sim::LevelGame;
use ui::palette::{AMBER, GREEN, HOSTILE, MUTED, RED, TEXT, UNLIT, WHITE, health_colour};
use ui::panel::{bar, lamps};
use ui::{Canvas, Icon, MARGIN, Mark, Rect, Size};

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
    let score = format_args!("{:05}", game.total().score());
    canvas.text(Size::Figure.centred(AMBER), right.centre(), score);
    let below = vec2(right.max.x - 2.0, right.max.y + 6.0);
    if game.base().is_pad_open() {
        canvas.text(Size::Caption.right(GREEN), below, "TO THE PAD");
    } else {
        let (done, all) = (game.base().tally.sabotaged, DeviceKind::INSTALLATIONS.len());
        canvas.text(Size::Caption.right(TEXT), below, format_args!("SABOTAGE {done}/{all}"));
    }
}

fn walker(canvas: &mut Canvas, walker: &Walker) {
    let frame = Rect::new(MARGIN, canvas.size.y - MARGIN - 36.0, 110.0, 36.0);
    let (corner, share) = (frame.min, walker.armour / MAX_ARMOUR);
    let colour = health_colour(share);
    let part = |x, y, width, height| Rect::new(corner.x + x, corner.y + y, width, height);
    plate(canvas, frame, if colour == RED { RED } else { CYAN });
    canvas.text(Size::Figure.right(colour), corner + vec2(38.0, 11.5), libm::ceilf(walker.armour));
    bar(canvas, part(43.0, 5.0, 62.0, 3.0), walker.shield / walker.max_shield(), CYAN);
    lamps(canvas, part(42.0, 10.0, 64.0, 8.0), libm::ceilf(share * 10.0) as u32, 10, colour);

    let tint = if walker.rockets > 0 { WHITE } else { UNLIT };
    canvas.icon(Icon::Missile, corner + vec2(11.0, 27.0), tint);
    lamps(canvas, part(20.0, 24.0, 42.0, 7.0), walker.rockets.into(), MAX_ROCKETS.into(), AMBER);
    let charge = 1.0 - walker.dash_wait / DASH_RECHARGE_SECONDS;
    let (ink, fill) = if charge < 1.0 { (MUTED, MUTED) } else { (TEXT, CYAN) };
    canvas.text(Size::Caption.centred(ink), corner + vec2(85.0, 25.0), "DASH");
    bar(canvas, part(68.0, 30.0, 34.0, 2.5), charge, fill);
}

/// Whether the garrison knows where the walker is, how near it is to that, and how the overseer fares.
fn threat(canvas: &mut Canvas, base: &Base) {
    let (word, ai_state) = if base.alarm.is_some() {
        ("ALARM", AiState::Hunting)
    } else if base.enemies.iter().any(Enemy::has_spotted) {
        ("SPOTTED", AiState::Hunting)
    } else if base.enemies.iter().any(|enemy| enemy.ai_state() != AiState::Calm) {
        ("SEARCHING", AiState::Searching)
    } else {
        ("UNSEEN", AiState::Calm)
    };
    let (middle, colour) = (canvas.size.x / 2.0, alert_colour(ai_state));
    let overseer = base.enemies.iter().find(|enemy| enemy.kind == EnemyKind::Overseer);
    let (word, half, height) = match overseer {
        Some(_) => ("OVERSEER", 64.0, TOP_HEIGHT),
        None => (word, 5.5 * canvas.text_height(Size::Body), 12.0),
    };
    let frame = Rect::new(middle - half, MARGIN, 2.0 * half, height);
    plate(canvas, frame, colour);
    canvas.text(Size::Body.centred(colour), vec2(middle, MARGIN + 6.0), word);
    if let Some(overseer) = overseer {
        let track = Rect::new(frame.min.x + 6.0, frame.max.y - 7.0, 2.0 * half - 12.0, 4.0);
        bar(canvas, track, overseer.health / overseer.specs().health, RED);
        return;
    }
    let watching = base
        .enemies
        .iter()
        .filter(|it| matches!(it.ai_state(), AiState::Calm | AiState::Searching));
    let suspicion = watching.map(Enemy::suspicion).fold(0.0, f32::max);
    let (share, colour) =
        base.alarm.map_or((suspicion, AMBER), |it| (it.seconds_left / ALARM_SECONDS, RED));
    if share > 0.0 {
        bar(canvas, Rect::new(frame.min.x, frame.max.y + 2.0, 2.0 * half, 2.5), share, colour);
    }
}
