//! Each base's briefing.

use crate::rules::tuning::BASES;
use crate::rules::{Event, Raid};
use sim::{LevelGame, Simulation, TICK};
use std::fmt;
use ui::{Canvas, Icon, Key, Size, card};

const PLACES: [&str; BASES as usize] = ["Aurora Station", "Ember Citadel", "Obsidian Keep"];
/// A base's name shows for the first of these, and each of its cards for the second.
const TITLE_SECONDS: f32 = 2.5;
const CARD_SECONDS: f32 = 5.0;
const CARDS: [u8; BASES as usize] = [4, 2, 2];
const FADE_SECONDS: f32 = 0.3;
/// From the top of the picture to a card, in units.
const CARD_TOP: f32 = 40.0;

/// The names of the keys that the briefings mention.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub fire: String,
    pub rocket: String,
    pub dash: String,
    pub effects: String,
    pub advance: String,
    pub left: String,
    pub right: String,
}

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
        let opacity = (TITLE_SECONDS - self.seconds) / FADE_SECONDS * f32::from(!fighting);
        canvas.faded(opacity, |canvas| {
            card::title(canvas, format_args!("BASE {} OF {BASES}", game.level()), place(game));
        });
        let cards = (self.seconds - TITLE_SECONDS) / CARD_SECONDS;
        if fighting || !(0.0..CARDS[usize::from(game.level() - 1)].into()).contains(&cards) {
            return;
        }
        let (fire, rocket, dash) = (Key(&keys.fire), Key(&keys.rocket), Key(&keys.dash));
        let page = (game.level(), cards as u8);
        let advice = fmt::from_fn(|f| match page {
            (1, 0) => f.write_str(
                "Stand beside each of the three yellow squares on the map, and return to the pad.",
            ),
            (1, 1) => write!(
                f,
                "{fire} fires, {rocket} launches a rocket, and {dash} dashes. All are heard."
            ),
            (1, 2) => f.write_str(
                "Keep out of the green fans of light. Fire at arm's length for a silent takedown.",
            ),
            (1, _) => {
                f.write_str("One that spots you runs for a red alarm post. Shoot either first.")
            }
            (2, 0) => {
                f.write_str("Without the generator they see half as far. A dash lures them away.")
            }
            (2, _) => write!(
                f,
                "Your shield recovers out of fire. {} opens the menu of effects.",
                Key(&keys.effects)
            ),
            (_, 0) => f.write_str("Without the transmitter, an alarm brings no seekers."),
            _ => f.write_str(
                "Destroy the garrison, and the overseer will come. Keep rockets for it.",
            ),
        });
        let share = cards - f32::from(page.1);
        canvas.faded(share.min(1.0 - share) * CARD_SECONDS / FADE_SECONDS, |canvas| {
            let bottom = CARD_TOP + 4.0 * canvas.leading(Size::Body);
            card::show(
                canvas,
                bottom,
                Icon::Radar,
                "Sabotage the base, or destroy its garrison",
                advice,
            );
        });
    }
}

/// A fight needs the whole view, so the briefing waits for its end.
fn is_fighting(game: &Raid) -> bool {
    game.base().enemies.iter().any(|enemy| enemy.has_spotted())
}

pub fn place(game: &Raid) -> &'static str {
    PLACES[usize::from(game.level() - 1)]
}
