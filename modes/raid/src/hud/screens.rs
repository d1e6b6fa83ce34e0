//! Each base's briefing, and the screens after a base, after a death and at the end.

use super::Keys;
use crate::rules::tuning::BASES;
use crate::rules::{Event, Raid};
use sim::{LevelGame, Phase, Simulation, TICK};
use std::fmt;
use ui::canvas::Canvas;
use ui::card;
use ui::kit::{Icon, Size};
use ui::palette::{AMBER, GREEN, MUTED, RED, TEXT};
use ui::report::{Form, TALLY_ROWS, count, headline};
use ui::text::Key;

const PLACES: [&str; BASES as usize] = ["Aurora Station", "Ember Citadel", "Obsidian Keep"];
/// A base's name shows for the first of these, and each of its two cards for the second.
const TITLE_SECONDS: f32 = 2.5;
const CARD_SECONDS: f32 = 5.0;
const FADE_SECONDS: f32 = 0.3;
/// From the top of the picture to a card, in units.
const CARD_TOP: f32 = 34.0;

#[derive(Default)]
pub struct Briefing {
    /// Out of fights, since the base was entered.
    seconds: f32,
}

impl Briefing {
    pub fn tick(&mut self, game: &Raid) {
        if game.events().contains(&Event::BaseEntered) {
            self.seconds = 0.0;
        } else if !is_fighting(game) {
            self.seconds += TICK;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, game: &Raid, keys: &Keys) {
        let fighting = is_fighting(game);
        canvas.faded(
            (TITLE_SECONDS - self.seconds) / FADE_SECONDS * f32::from(!fighting),
            |canvas| {
                card::title(canvas, format_args!("BASE {} OF {BASES}", game.level()), place(game));
            },
        );
        let cards = (self.seconds - TITLE_SECONDS) / CARD_SECONDS;
        if fighting || !(0.0..2.0).contains(&cards) {
            return;
        }
        let (fire, rocket, dash) = (Key(&keys.fire), Key(&keys.rocket), Key(&keys.dash));
        let page = (game.level(), cards as u8);
        let advice = fmt::from_fn(|f| match page {
            (1, 0) => write!(f, "{fire} fires the cannons, {rocket} a rocket, and {dash} dashes."),
            (1, _) => write!(
                f,
                "Keep out of the green fans of light. A first hit from unseen does fourfold damage."
            ),
            (2, 0) => write!(f, "Shoot a green fuel cell when an enemy walks past it."),
            (2, _) => write!(
                f,
                "Your shield recovers out of fire. {} opens the menu of effects.",
                Key(&keys.effects)
            ),
            (_, 0) => write!(f, "Red seekers always know where you are. Deal with them first."),
            _ => write!(
                f,
                "The overseer will come when the rest have fallen. Keep some rockets for it."
            ),
        });
        let share = cards - f32::from(page.1);
        canvas.faded(share.min(1.0 - share) * CARD_SECONDS / FADE_SECONDS, |canvas| {
            let bottom = CARD_TOP + 4.0 * canvas.leading(Size::Body);
            card::show(canvas, bottom, Icon::Radar, "Destroy the garrison", advice);
        });
    }
}

/// A fight needs the whole view, so the briefing waits for its end.
fn is_fighting(game: &Raid) -> bool {
    game.base().enemies.iter().any(|enemy| enemy.has_spotted())
}

fn place(game: &Raid) -> &'static str {
    PLACES[usize::from(game.level() - 1)]
}

pub fn draw(canvas: &mut Canvas, game: &Raid, keys: &Keys) {
    let (title, stats) = match game.phase() {
        Phase::Playing => return,
        Phase::LevelCleared => (("Base taken", GREEN), Some(game.base().stats)),
        Phase::Dead => (("Walker destroyed", RED), None),
        Phase::Won => (("Raid complete", AMBER), Some(game.total())),
        Phase::Lost => (("Raid failed", RED), Some(game.total())),
    };
    headline(canvas, title, canvas.size.y, game.phase_seconds(), |canvas| {
        let mut form = Form::new(canvas, stats.map_or(2.0, |_| 1.0 + TALLY_ROWS));
        if let Some(stats) = &stats {
            form.line(TEXT, format_args!("{} · {:?}", place(game), game.base().difficulty));
            form.tally("Destroyed", stats, game.total().score());
        } else {
            form.line(TEXT, count(game.lives().into(), "walker left", "walkers left"));
            form.line(MUTED, count(game.base().enemies_left(), "enemy remains", "enemies remain"));
        }
        form.prompt(game.can_advance().then_some(&keys.advance));
    });
}
