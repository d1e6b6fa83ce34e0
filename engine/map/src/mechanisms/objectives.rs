//! Objectives, exits and secrets: their order, their clocks, and what the player must do next.

use super::{Mechanisms, Signal, State};
use crate::entity::{Effect, Entity, EntityId, Mover, MoverKind, Role};
use level::Level;
use sim::TICK;

/// How many relays, counters and ambushes back a goal is traced.
const MAX_INDIRECTION: u8 = 4;
/// More goals than this are not looked for, which bounds the work.
const MAX_GOALS: usize = 64;

/// One that is active and not yet met.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub id: EntityId,
    /// Triggers that it still takes, and that it took at first.
    pub left: u32,
    pub total: u32,
    /// Seconds until its time runs out.
    pub seconds_left: Option<f32>,
}

impl Mechanisms {
    pub fn objectives(&self) -> impl Iterator<Item = Objective> + Clone {
        self.all_objectives().filter(|&(id, _)| self.is_active(id)).map(|(id, limit)| {
            let State { count, total, progress, .. } = self.states[id];
            Objective {
                id,
                left: count,
                total,
                seconds_left: limit.map(|it| (it - progress).max(0.0)),
            }
        })
    }

    /// The exit counts as one only in a map that has no others.
    pub fn objectives_met(&self) -> u32 {
        let met = self.all_objectives().filter(|&(id, _)| self.states[id].is_on).count() as u32;
        met.max(self.has_left.into())
    }

    pub fn exits(&self) -> impl Iterator<Item = &Entity> + Clone {
        self.triggers(Effect::Exit).map(|(entity, _)| entity)
    }

    pub fn is_exit_open(&self) -> bool {
        self.all_objectives().all(|(id, _)| self.states[id].is_on)
    }

    /// A map with no objective and no exit never is.
    pub fn is_complete(&self) -> bool {
        match self.exits().next() {
            Some(_) => self.has_left,
            None => self.all_objectives().next().is_some() && self.is_exit_open(),
        }
    }

    /// How many have been found, and how many there are.
    pub fn secrets(&self) -> [usize; 2] {
        let all = self.triggers(Effect::Secret);
        [all.clone().filter(|(_, state)| state.is_done).count(), all.count()]
    }

    /// Seconds for which a place must still be held.
    pub fn seconds_to_hold(&self, id: EntityId) -> Option<f32> {
        let Role::Trigger { effect: Effect::Hold(seconds), .. } = self.map.entities[id].role else {
            return None;
        };
        Some(seconds - self.states[id].progress)
    }

    /// Replaces `goals` with what the player can destroy, take, touch or hold toward an active objective.
    pub fn find_goals(&self, goals: &mut Vec<EntityId>) {
        goals.clear();
        for objective in self.objectives() {
            self.add_senders(objective.id, MAX_INDIRECTION, goals);
        }
    }

    /// Tells that an enemy sees the player.
    pub fn raise_alarms(&mut self, level: &mut Level) {
        for id in 0..self.states.len() {
            if self.map.entities[id].alarm.is_some() && self.is_active(id) {
                self.raise_alarm(id, level);
            }
        }
    }

    pub(super) fn tick_objective(&mut self, id: EntityId, limit: Option<f32>) {
        if !self.is_active(id) {
            return;
        }
        let state = &mut self.states[id];
        let was_late = limit.is_some_and(|it| state.progress >= it);
        state.progress += TICK;
        if state.count == 0 && !was_late {
            state.is_on = true;
            self.signals.push(Signal::ObjectiveMet(id));
            self.fire(id);
        } else if !was_late && limit.is_some_and(|it| state.progress >= it) {
            self.signals.push(Signal::OutOfTime);
        }
    }

    /// Counts a tick of the player's in a place that is to be held, and tells whether that is enough.
    pub(super) fn hold(&mut self, id: EntityId, seconds: f32) -> bool {
        let is_later =
            |goal: EntityId| self.map.entities[goal].after.is_some() && !self.is_active(goal);
        if !self.map.with_name(self.map.entities[id].target).any(is_later) {
            self.states[id].progress += TICK;
        }
        self.states[id].progress >= seconds
    }

    /// Each with its time limit.
    fn all_objectives(&self) -> impl Iterator<Item = (EntityId, Option<f32>)> + Clone {
        self.map.entities.iter().enumerate().filter_map(|(id, entity)| match entity.role {
            Role::Objective { limit, .. } if self.is_present(id) => Some((id, limit)),
            _ => None,
        })
    }

    fn is_active(&self, id: EntityId) -> bool {
        let before = self.earlier(id).find(|&it| self.is_present(it));
        self.is_present(id)
            && !self.states[id].is_on
            && before.is_none_or(|it| self.states[it].is_on)
    }

    /// The objectives before one, latest first. The compiler has seen to it that they end.
    pub(super) fn earlier(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        let is_objective =
            |&id: &EntityId| matches!(self.map.entities[id].role, Role::Objective { .. });
        let before = move |&id: &EntityId| {
            self.map.with_name(self.map.entities[id].after).find(is_objective)
        };
        std::iter::successors(before(&id), before)
    }

    pub(super) fn raise_alarm(&mut self, id: EntityId, level: &mut Level) {
        if !std::mem::replace(&mut self.states[id].has_raised_alarm, true) {
            let map = self.map.clone();
            map.with_name(map.entities[id].alarm).for_each(|id| self.trigger(id, level));
        }
    }

    fn add_senders(&self, receiver: EntityId, depth: u8, goals: &mut Vec<EntityId>) {
        let name = self.map.entities[receiver].name;
        for (id, entity) in self.map.entities.iter().enumerate() {
            if entity.target != name
                || name.is_none()
                || !self.is_present(id)
                || self.has_fired(id)
                || goals.len() >= MAX_GOALS
            {
                continue;
            }
            let is_indirect = match entity.role {
                Role::Objective { .. } => continue,
                Role::Relay | Role::Counter(_) => true,
                Role::Actor(_) | Role::Mover(Mover { kind: MoverKind::Door, .. }) => self.waits(id),
                _ => false,
            };
            if is_indirect && depth > 0 {
                self.add_senders(id, depth - 1, goals);
            } else if !is_indirect && !goals.contains(&id) {
                goals.push(id);
            }
        }
    }

    fn triggers(&self, wanted: Effect) -> impl Iterator<Item = (&Entity, &State)> + Clone {
        let all = self.map.entities.iter().zip(&self.states);
        all.filter(move |(entity, _)| matches!(entity.role, Role::Trigger { effect, .. } if effect == wanted))
    }
}
