//! Briefings and hints, shown one at a time above the panel while play goes on.

use super::wording;
use super::wording::Keys;
use crate::rules::{Campaign, EnemyKind, Event, ItemKind, Phase, Weapon};
use map::{EntityId, Signal};
use sim::{LevelGame, Simulation, TICK};
use std::collections::VecDeque;
use std::fmt;
use ui::card::{show, title};
use ui::{Canvas, Icon, MARGIN, panel};

const BRIEFING_SECONDS: f32 = 7.0;
const TITLE_SECONDS: f32 = 3.5;
const HINT_SECONDS: f32 = 5.0;
const MESSAGE_SECONDS: f32 = 8.5;
/// How much faster a card goes while another waits.
const SPEED_UP: f32 = 1.7;
const FADE_SECONDS: f32 = 0.3;
/// Room for every hint, and some messages.
const MAX_WAITING: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Card {
    Briefing {
        level: u8,
    },
    Controls,
    Hint(ItemKind),
    Boss(EnemyKind, u8),
    /// One of a map's.
    Message(EntityId),
}

pub struct Cards {
    /// The first is the one shown.
    waiting: VecDeque<Card>,
    seconds_shown: f32,
    seconds_since_message: f32,
}

impl Card {
    fn seconds(self) -> f32 {
        match self {
            Card::Briefing { .. } => BRIEFING_SECONDS,
            Card::Message(_) => MESSAGE_SECONDS,
            _ => HINT_SECONDS,
        }
    }
}

impl Default for Cards {
    fn default() -> Self {
        Self {
            waiting: VecDeque::with_capacity(MAX_WAITING),
            seconds_shown: 0.0,
            seconds_since_message: 0.0,
        }
    }
}

impl Cards {
    pub fn tick(&mut self, game: &Campaign) {
        if let Some(card) = self
            .waiting
            .front()
            .filter(|_| game.phase() == Phase::Playing && game.briefing().is_none())
        {
            self.seconds_shown += if self.waiting.len() > 1 { TICK * SPEED_UP } else { TICK };
            if self.seconds_shown >= card.seconds() {
                self.waiting.pop_front();
                self.seconds_shown = 0.0;
            }
        }
        self.seconds_since_message += TICK;
        if game.events().iter().any(|it| matches!(it, Event::Map(Signal::ObjectiveMet(_)))) {
            self.drop_stale_messages();
        }
        for event in game.events() {
            match *event {
                Event::LevelStarted { level } if game.briefing().is_some() => {
                    *self = Self::default();
                    self.waiting
                        .extend((game.is_mission() && level == 1).then_some(Card::Controls));
                }
                Event::LevelStarted { level } => self.interrupt(Card::Briefing { level }),
                Event::BossPhase { kind, phase, .. } => match self.waiting.front() {
                    Some(Card::Message(_)) => self.show_next(Card::Boss(kind, phase)),
                    _ => self.interrupt(Card::Boss(kind, phase)),
                },
                Event::Spawned { .. } if game.map().is_some() => {
                    self.waiting
                        .retain(|card| matches!(card, Card::Hint(_) | Card::Briefing { .. }));
                    self.seconds_shown = 0.0;
                }
                Event::Map(Signal::Message(id))
                    if self.waiting.len() < MAX_WAITING
                        && !self.waiting.contains(&Card::Message(id)) =>
                {
                    self.waiting.push_back(Card::Message(id));
                    self.seconds_since_message = 0.0;
                }
                Event::PlayerHurt { .. } | Event::EnemyHurt { by_player: true, .. } => {
                    self.cut_briefing_short();
                }
                // The weapon's own hint says it all.
                Event::PickedUp { kind: ItemKind::Ammo(weapon), .. }
                    if weapon != Weapon::Launcher => {}
                Event::PickedUp { kind, first: true, .. } => {
                    self.waiting.retain(|&card| card != Card::Hint(kind));
                    // What was just picked up is wanted now, and talk can wait.
                    let talk =
                        self.waiting.iter().skip(1).position(|it| matches!(it, Card::Message(_)));
                    self.waiting
                        .insert(talk.map_or(self.waiting.len(), |it| it + 1), Card::Hint(kind));
                }
                _ => {}
            }
        }
    }

    /// Those that the player has outrun would give advice on what is done. One that has only just come
    /// is from whatever met the objective.
    fn drop_stale_messages(&mut self) {
        let is_message = |card: &&Card| matches!(card, Card::Message(_));
        let newest = self.waiting.iter().rfind(is_message);
        let kept = [self.waiting.front(), newest.filter(|_| self.seconds_since_message < 1.0)]
            .map(|it| it.copied());
        self.waiting.retain(|card| kept.contains(&Some(*card)) || !is_message(&card));
    }

    /// In place of any that waits for a boss's earlier phase.
    fn show_next(&mut self, card: Card) {
        self.waiting.retain(|card| !matches!(card, Card::Boss(..)));
        self.waiting.insert(1, card);
    }

    /// A fight needs the whole view.
    fn cut_briefing_short(&mut self) {
        if let Some(Card::Briefing { .. }) = self.waiting.front() {
            self.seconds_shown = self.seconds_shown.max(BRIEFING_SECONDS - FADE_SECONDS);
        }
    }

    /// Hints and messages wait their turn again, since each is given only once.
    fn interrupt(&mut self, card: Card) {
        self.waiting.retain(|card| matches!(card, Card::Hint(_) | Card::Message(_)));
        self.waiting.push_front(card);
        self.seconds_shown = 0.0;
    }

    pub fn draw(&self, canvas: &mut Canvas, game: &Campaign, keys: &Keys) {
        let Some(&card) = self.waiting.front() else { return };
        let bottom = panel::top(canvas) - MARGIN;
        let fading = |seconds: f32| (seconds - self.seconds_shown) / FADE_SECONDS;
        canvas.faded(fading(card.seconds()), |canvas| match card {
            Card::Briefing { level } => {
                canvas.faded(fading(TITLE_SECONDS), |canvas| {
                    title(canvas, wording::number(game), wording::place(game))
                });
                if game.maze().is_some() {
                    let briefing = wording::briefing(level);
                    let advice = fmt::from_fn(|f| (briefing.advice)(f, keys));
                    show(canvas, bottom, Icon::Tank, briefing.heading, advice);
                }
            }
            Card::Message(id) => {
                let message = game
                    .map()
                    .and_then(|map| map.entities.get(id)?.message.as_deref())
                    .unwrap_or_default();
                match wording::radio(message) {
                    Some((speaker, words)) => show(canvas, bottom, Icon::Radio, speaker, words),
                    None => show(canvas, bottom, Icon::Objective, wording::place(game), message),
                }
            }
            Card::Controls => show(
                canvas,
                bottom,
                Icon::Missile,
                "On foot",
                fmt::from_fn(|f| wording::controls(f, keys)),
            ),
            Card::Hint(kind) => {
                let (icon, name) = wording::item(kind);
                show(canvas, bottom, icon, name, fmt::from_fn(|f| wording::hint(f, kind, keys)));
            }
            Card::Boss(kind, phase) => {
                let (name, advice) = wording::phase(kind, phase);
                show(
                    canvas,
                    bottom,
                    Icon::Commander,
                    format_args!("{}: {name}", kind.name()),
                    advice,
                );
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Card::{Hint, Message};

    #[test]
    fn an_objective_drops_the_messages_that_wait_but_not_hints_or_its_own() {
        let all = [Message(0), Message(1), Hint(ItemKind::Map), Message(2)];
        for (seconds_since_message, kept) in [(0.1, &[0, 2, 3][..]), (3.0, &[0, 2])] {
            let mut cards =
                Cards { waiting: all.into(), seconds_shown: 0.0, seconds_since_message };
            cards.drop_stale_messages();
            assert_eq!(cards.waiting, Vec::from_iter(kept.iter().map(|&it| all[it])));
        }
    }
}
