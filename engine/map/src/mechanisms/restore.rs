//! Checkpoints. One lists by label what the player has done, and is restored by doing all that
//! again, so it still holds after its map has been changed.

use super::Mechanisms;
use crate::entity::{Effect, Entity, EntityId, Mover, MoverKind, Role};
use level::Level;
use sim::TICKS_PER_SECOND;

/// What follows from a restored checkpoint is run for at most this long.
const MAX_SETTLING_TICKS: u32 = 180 * TICKS_PER_SECOND;

impl Mechanisms {
    /// The labels of what the player has destroyed, taken, set off and met.
    pub fn achieved(&self) -> impl Iterator<Item = &str> {
        let all = self.map.entities.iter().enumerate();
        all.filter(|&(id, entity)| self.has_fired(id) && is_players_doing(entity))
            .map(|it| &*it.1.label)
    }

    /// Brings new mechanisms to a checkpoint. The objective labelled `latest` is met anew in the next
    /// tick, so that what it sets off is seen, and in time.
    pub fn restore(&mut self, is_achieved: impl Fn(&str) -> bool, latest: &str, level: &mut Level) {
        let map = self.map.clone();
        let achieved = || map.entities.iter().enumerate().filter(|it| is_achieved(&it.1.label));
        let mut is_met = vec![false; map.named.len()];
        for (id, entity) in achieved() {
            self.repeat(id, level);
            if let (Role::Objective { count: 0, .. }, Some(name)) = (&entity.role, entity.name) {
                is_met[name] = true;
            }
        }
        // What has been added or moved since must not stand in the way of an objective that was met.
        for (id, entity) in map.entities.iter().enumerate() {
            if entity.target.is_some_and(|name| is_met[name]) {
                self.repeat(id, level);
            }
        }
        let latest = achieved().find(|it| it.1.label == latest).map(|it| it.0);
        latest.into_iter().for_each(|id| self.states[id].count = u32::MAX);
        for _ in 0..MAX_SETTLING_TICKS {
            self.tick(level, &mut []);
            let is_moving = |solid| level.state(solid).previous != level.state(solid).offset;
            let is_busy = !self.signals.is_empty()
                || self.states.iter().any(|it| it.delay.is_some())
                || map
                    .entities
                    .iter()
                    .filter_map(Entity::solid)
                    .any(|it| !level.state(it).is_gone && is_moving(it));
            self.signals.clear();
            if !is_busy {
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
