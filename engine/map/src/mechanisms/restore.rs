//! Checkpoints. One lists by label what the player has done, and is restored by doing all that
//! again, so it still holds after its map has been changed.

use super::{Mechanisms, State};
use crate::entity::{Effect, Entity, EntityId, Mover, MoverKind, Role};
use level::{Level, SolidState};
use sim::TICKS_PER_SECOND;
use std::collections::BTreeSet;

/// What follows from a restored checkpoint is run for at most this long.
const MAX_SETTLING_TICKS: u32 = 180 * TICKS_PER_SECOND;

impl Mechanisms {
    /// The labels of what the player has destroyed, taken, set off and met.
    pub fn achieved(&self) -> impl Iterator<Item = String> {
        let all = self.map.entities.iter().zip(&self.states);
        let alarms = all.clone().filter(|it| it.1.has_raised_alarm).map(|it| alarm_label(it.0));
        all.filter(|it| it.1.firings > 0 && is_players_doing(it.0))
            .map(|it| it.0.label.clone())
            .chain(alarms)
    }

    /// Brings new mechanisms to a checkpoint. The objective labelled `latest` is met anew in the next
    /// tick, so that what it sets off is seen, and in time.
    pub fn restore(&mut self, is_achieved: impl Fn(&str) -> bool, latest: &str, level: &mut Level) {
        let map = self.map.clone();
        let achieved = || map.entities.iter().enumerate().filter(|it| is_achieved(&it.1.label));
        // What has been added or moved since must not stand in the way of an objective that was met.
        let mut done = BTreeSet::from_iter(achieved().map(|it| it.0));
        for (id, _) in achieved() {
            for earlier in self.earlier(id) {
                if !done.insert(earlier) {
                    break;
                }
            }
        }
        let takes_all = |it: &&Entity| matches!(it.role, Role::Objective { count: 0, .. });
        let met = BTreeSet::from_iter(
            done.iter().map(|&id| &map.entities[id]).filter(takes_all).filter_map(|it| it.name),
        );
        for (id, entity) in map.entities.iter().enumerate() {
            if done.contains(&id) || entity.target.is_some_and(|name| met.contains(&name)) {
                self.repeat(id, level);
            }
            if entity.alarm.is_some() && is_achieved(&alarm_label(entity)) {
                self.raise_alarm(id, level);
            }
        }
        let latest = achieved().find(|it| it.1.label == latest).map(|it| it.0);
        latest.into_iter().for_each(|id| self.states[id].count = u32::MAX);
        for _ in 0..MAX_SETTLING_TICKS {
            self.tick(level, &mut []);
            self.signals.clear();
            if self.is_settled(level) {
                break;
            }
        }
        latest.into_iter().for_each(|id| self.states[id].count = 0);
        for (entity, state) in map.entities.iter().zip(&mut self.states) {
            if let Role::Objective { .. } = entity.role {
                state.progress = 0.0;
            }
        }
    }

    /// What runs in a loop is not waited for.
    fn is_settled(&self, level: &Level) -> bool {
        let is_moving = |state: SolidState| !state.is_gone && state.previous != state.offset;
        let is_busy = |(entity, state): (&Entity, &State)| {
            state.firings == 1
                && (state.delay.is_some()
                    || entity.solid().is_some_and(|it| is_moving(level.state(it))))
        };
        !self.map.entities.iter().zip(&self.states).any(is_busy)
            && self.objectives().all(|it| it.left > 0)
    }

    fn repeat(&mut self, id: EntityId, level: &mut Level) {
        let entity = &self.map.entities[id];
        match entity.role {
            _ if !is_players_doing(entity) || self.has_fired(id) || !self.is_present(id) => {}
            Role::Objective { .. } => self.states[id].count = 0,
            Role::Actor(_) => self.use_up(id, -1.0),
            Role::Trigger { wait, .. } => self.use_up(id, wait),
            _ => self.trigger(id, level),
        }
    }
}

fn alarm_label(objective: &Entity) -> String {
    format!("alarm of {}", objective.label)
}

/// The rest follows from these.
fn is_players_doing(entity: &Entity) -> bool {
    match entity.role {
        Role::Actor(_) | Role::Breakable(_) | Role::Objective { .. } => true,
        Role::Trigger { effect, .. } => {
            matches!(effect, Effect::None | Effect::Secret | Effect::Hold(_))
        }
        Role::Mover(Mover { kind, .. }) => kind == MoverKind::Button || entity.is_shootable,
        _ => false,
    }
}
