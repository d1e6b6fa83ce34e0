//! The screens after a base, with its choice of upgrade, after a death and at the end.

use super::briefing::{Keys, place};
use super::style::{CYAN, plate};
use crate::rules::{Raid, Upgrade};
use glam::vec2;
use sim::{LevelGame, Phase};
use std::fmt;
use ui::palette::{AMBER, GREEN, MUTED, RED, TEXT};
use ui::report::{RULE_ROWS, Report, headline};
use ui::{Canvas, Key, MARGIN, Rect, Size, clock, count};

const FIGURES_ROWS: f32 = 8.0 + 2.0 * RULE_ROWS;
/// In units.
const CARD_SIZE: [f32; 2] = [72.0, 14.0];
const CARD_GAP: f32 = 4.0;

pub fn draw(canvas: &mut Canvas, game: &Raid, keys: &Keys) {
    let title = match game.phase() {
        Phase::Playing => return,
        Phase::LevelCleared => ("Base taken", GREEN),
        Phase::Dead => ("Walker destroyed", RED),
        Phase::Won => ("Raid complete", AMBER),
        Phase::Lost => ("Raid failed", RED),
    };
    headline(canvas, title, canvas.size.y, game.phase_seconds(), |canvas| {
        let is_death = game.phase() == Phase::Dead;
        let mut report = Report::new(canvas, if is_death { 2.0 } else { FIGURES_ROWS });
        if is_death {
            report.line(TEXT, count(game.lives().into(), "walker left", "walkers left"));
            report
                .line(MUTED, count(game.base().enemies_left(), "enemy remains", "enemies remain"));
        } else {
            figures(&mut report, game);
        }
        report.prompt(game.can_advance().then_some(&keys.advance));
        if game.phase() == Phase::LevelCleared {
            upgrades(canvas, game, keys);
        }
    });
}

fn figures(report: &mut Report, game: &Raid) {
    let (stats, tally) = match game.phase() {
        Phase::LevelCleared => (*game.stats(), game.base().tally),
        _ => (game.total(), game.total_tally()),
    };
    report.line(TEXT, format_args!("{} · {:?}", place(game), game.difficulty()));
    report.rule();
    let others = tally.sabotage_points.saturating_add(tally.stealth_points);
    report.entry("Destroyed", stats.kills, stats.kill_points.saturating_sub(others));
    report.entry("Sabotaged", tally.sabotaged, tally.sabotage_points);
    let eluded = fmt::from_fn(|f| match tally.alarms {
        0 => write!(f, "{}", tally.eluded),
        alarms => write!(f, "{} ({})", tally.eluded, count(alarms, "alarm", "alarms")),
    });
    report.entry("Unseen by", eluded, tally.stealth_points);
    report.entry("Time", clock(stats.seconds() as u32), stats.time_bonus);
    report.entry(
        "Accuracy",
        format_args!("{:.0}%", stats.accuracy() * 100.0),
        stats.accuracy_bonus,
    );
    report.rule();
    report.score(game.total().score());
}

/// A row of cards at the foot of the picture, over what the chosen one does.
fn upgrades(canvas: &mut Canvas, game: &Raid, keys: &Keys) {
    let (offer, [width, height]) = (game.walker().upgrades.on_offer(), CARD_SIZE);
    let (middle, leading) = (canvas.size.x / 2.0, canvas.leading(Size::Body));
    let top = canvas.size.y - MARGIN - height - 2.0 * leading;
    let mut left = middle - (offer.clone().count() as f32 * (width + CARD_GAP) - CARD_GAP) / 2.0;
    for upgrade in offer {
        let ([name, effect], card) = (words(upgrade), Rect::new(left, top, width, height));
        let is_chosen = game.choice() == Some(upgrade);
        plate(canvas, card, if is_chosen { AMBER } else { CYAN.with_w(0.5) });
        let text =
            fmt::from_fn(|f| if is_chosen { write!(f, "> {name} <") } else { f.write_str(name) });
        canvas.text(Size::Body.centred(if is_chosen { AMBER } else { MUTED }), card.centre(), text);
        if is_chosen {
            let at = vec2(middle, card.max.y + (CARD_GAP + leading) / 2.0);
            canvas.text(Size::Body.centred(AMBER), at, effect);
            let hint =
                format_args!("{} and {} choose an upgrade", Key(&keys.left), Key(&keys.right));
            canvas.text(Size::Body.centred(TEXT), at + vec2(0.0, leading), hint);
        }
        left += width + CARD_GAP;
    }
}

/// Its name and its effect.
fn words(upgrade: Upgrade) -> [&'static str; 2] {
    match upgrade {
        Upgrade::Shield => ["Shield", "The shield takes 70 damage in place of 40"],
        Upgrade::Coolant => ["Coolant", "The cannons fire far longer before they lock up"],
        Upgrade::Mufflers => ["Mufflers", "Your shots and dashes are heard half as far"],
        Upgrade::Sensors => ["Sensors", "You hear enemies twice as far, through any wall"],
    }
}
