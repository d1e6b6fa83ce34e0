//! Each base's briefing, and the screens after a base, after a death and at the end.

use crate::rules::tuning::BASES;
use crate::rules::{Event, Raid};
use sim::{LevelGame, Simulation, TICK};
use std::fmt;
use ui::{Canvas, Icon, Key, LevelScreen, Size, card};

const PLACES: [&str; BASES as usize] = ["Aurora Station", "Ember Citadel", "Obsidian Keep"];
/// A base's name shows for the first of these, and each of its two cards for the second.
const TITLE_SECONDS: f32 = 2.5;
const CARD_SECONDS: f32 = 5.0;
const FADE_SECONDS: f32 = 0.3;
/// From the top of the picture to a card, in units.
const CARD_TOP: f32 = 34.0;

/// The names of the keys that the briefings mention.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub fire: String,
    pub rocket: String,
    pub dash: String,
    pub effects: String,
    pub advance: String,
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

pub fn level_screen<'a>(game: &Raid, keys: &'a Keys) -> LevelScreen<'a> {
    LevelScreen {
        titles: ["Base taken", "Walker destroyed", "Raid complete", "Raid failed"],
        subtitle: place(game),
        kills_label: "Destroyed",
        lives_label: ["walker left", "walkers left"],
        enemies_label: ["enemy remains", "enemies remain"],
        enemies_left: game.base().enemies_left(),
        cheated: false,
        advance: &keys.advance,
    }
}
