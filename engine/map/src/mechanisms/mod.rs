//! Runs a map's doors, lifts, buttons, triggers and objectives. These are rules: they give the same
//! bits everywhere.

mod movers;
mod objectives;
mod restore;

pub use objectives::Objective;

use crate::compiled::Map;
use crate::entity::{Effect, Entity, EntityId, Mover, MoverKind, Role, can_be_triggered};
use glam::Vec3;
use level::{Level, SolidId};
use sim::body::Body;
use sim::hash::StateHasher;
use sim::{Cylinder, Difficulty, count_down};
use std::sync::Arc;

/// Seconds before a locked door repeats its message.
const LOCKED_SECONDS: f32 = 4.0;
/// The share of a blast's radius within which it sets things off.
const BLAST_SHARE: f32 = 0.3;

/// More than this many triggers wait for the next tick, so that relays in a circle cannot stall a game.
const MAX_TRIGGERS: usize = 4096;

/// A body that doors open for, and that lifts carry.
#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub body: Body,
    pub shape: Cylinder,
    pub is_player: bool,
}

/// Something for the mode to act on, show or play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// An entity's message is to be shown.
    Message(EntityId),
    MoverStarted(EntityId),
    MoverStopped(EntityId),
    /// A trigger opened a breakable wall.
    Broken(SolidId),
    /// An actor is to appear, or a speaker to play.
    Triggered(EntityId),
    /// An actor is to go.
    Removed(EntityId),
    /// The player has been moved, and is to face this way.
    Teleported {
        yaw: f32,
    },
    /// Damage to the player.
    Hurt(f32),
    SecretFound,
    ObjectiveMet(EntityId),
    /// The time for an objective has run out.
    OutOfTime,
    /// The player is at the exit too soon.
    ExitLocked,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    /// It has been used up or removed.
    is_done: bool,
    /// Something can trigger it, so it waits for that.
    waits: bool,
    /// How often it has fired.
    firings: u8,
    has_raised_alarm: bool,
    /// It has been triggered. A mover is then on its way from where it rests, or waits there, and an
    /// objective is met.
    is_on: bool,
    /// How far a mover is along its travel, from 0 to 1; or the seconds for which an objective has been
    /// active, or a place held.
    progress: f32,
    /// Seconds until a trigger works again, or a mover goes back.
    wait: f32,
    /// Seconds until it triggers its target.
    delay: Option<f32>,
    /// Triggers that it still takes.
    count: u32,
    /// Triggers that it took at first.
    total: u32,
    /// Seconds until it may speak again.
    silence: f32,
}

#[derive(Clone, Debug)]
pub struct Mechanisms {
    map: Arc<Map>,
    states: Vec<State>,
    has_left: bool,
    /// Scratch space: which occupants stand on a mover.
    riders: Vec<bool>,
    /// The mode takes them after each call.
    pub signals: Vec<Signal>,
}

impl Mechanisms {
    /// Puts the movers of `level` where they start.
    pub fn new(map: Arc<Map>, difficulty: Difficulty, level: &mut Level) -> Self {
        let mut senders = vec![0; map.named.len()];
        let present = map.entities.iter().filter(|it| it.appears_on(difficulty));
        present.filter_map(|it| it.target).for_each(|name| senders[name] += 1);
        let waits = can_be_triggered(&map.entities, &map.named, |it| it.appears_on(difficulty));
        let state = |(entity, waits): (&Entity, bool)| {
            let is_done = !entity.appears_on(difficulty);
            let mut state = State { is_done, waits, ..State::default() };
            let senders = entity.name.map_or(0, |name| senders[name]);
            match entity.role {
                Role::Objective { .. } if senders == 0 => state.is_done = true,
                Role::Objective { count: 0, .. } => state.count = senders,
                Role::Objective { count, .. } | Role::Counter(count) => state.count = count,
                Role::Mover(mover) => movers::start(mover, &mut state, level),
                _ => {}
            }
            state.total = state.count;
            entity.solid().filter(|_| state.is_done).map(|solid| level.remove_solid(solid));
            state
        };
        let states = map.entities.iter().zip(waits).map(state).collect();
        Self {
            map,
            states,
            has_left: false,
            riders: Vec::with_capacity(64),
            signals: Vec::with_capacity(64),
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn is_present(&self, id: EntityId) -> bool {
        !self.states[id].is_done
    }

    /// Whether an actor is still to appear.
    pub fn waits(&self, id: EntityId) -> bool {
        self.states[id].waits && !self.states[id].is_on
    }

    pub fn has_fired(&self, id: EntityId) -> bool {
        self.states[id].firings > 0
    }

    pub fn tick(&mut self, level: &mut Level, occupants: &mut [Occupant]) {
        let (map, mut triggers) = (self.map.clone(), 0);
        for (id, entity) in map.entities.iter().enumerate() {
            let state = &mut self.states[id];
            count_down(&mut state.silence);
            if state.delay.as_mut().is_some_and(count_down) && triggers < MAX_TRIGGERS {
                state.delay = None;
                let names = [entity.target, entity.kill_target].into_iter().flatten();
                triggers += names.map(|name| map.named[name].len()).sum::<usize>();
                self.trigger_targets(entity, level);
            }
            match entity.role {
                _ if self.states[id].is_done => {}
                Role::Mover(mover) => {
                    self.approach(id, mover, occupants);
                    self.advance(id, mover, level, occupants);
                }
                Role::Objective { limit, .. } => self.tick_objective(id, limit),
                Role::Trigger { effect, .. }
                    if count_down(&mut self.states[id].wait) && !entity.is_shootable =>
                {
                    let is_inside = |it: &&mut Occupant| it.is_player && it.is_in(entity);
                    occupants
                        .iter_mut()
                        .filter(is_inside)
                        .for_each(|it| self.touch(id, effect, &mut it.body));
                }
                _ => {}
            }
        }
    }

    /// Tells that an actor has been destroyed or picked up.
    pub fn fire(&mut self, id: EntityId) {
        let (entity, state) = (&self.map.entities[id], &mut self.states[id]);
        state.firings = state.firings.saturating_add(1);
        state.delay.get_or_insert(entity.delay);
        let is_said = !matches!(
            entity.role,
            Role::Objective { .. } | Role::Mover(Mover { kind: MoverKind::Door, .. })
        );
        if is_said {
            self.say(id);
        }
    }

    /// Tells that a breakable wall has been blown open.
    pub fn note_broken(&mut self, solid: SolidId) {
        if let Some(id) = self.map.entities.iter().position(|it| it.role == Role::Breakable(solid))
        {
            self.fire(id);
        }
    }

    /// Sets off whatever must be shot, near an explosion.
    pub fn blast(&mut self, position: Vec3, radius: f32, level: &mut Level) {
        let map = self.map.clone();
        for (id, entity) in map.entities.iter().enumerate().filter(|it| it.1.is_shootable) {
            let bounds =
                entity.solid().map_or(entity.field, |solid| level.solids()[solid as usize].bounds);
            if bounds.nearest(position).distance(position) <= radius * BLAST_SHARE {
                self.trigger(id, level);
            }
        }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        for state in &self.states {
            hasher
                .u32s([state.is_done.into(), state.is_on.into(), state.count])
                .f32s([state.wait, state.progress])
                .f32s(state.delay);
        }
    }

    fn say(&mut self, id: EntityId) {
        if self.map.entities[id].message.is_some() && self.states[id].silence == 0.0 {
            self.states[id].silence = LOCKED_SECONDS;
            self.signals.push(Signal::Message(id));
        }
    }

    fn trigger_targets(&mut self, entity: &Entity, level: &mut Level) {
        let map = self.map.clone();
        for id in map.with_name(entity.kill_target) {
            let State { is_done, firings, .. } = self.states[id];
            self.states[id].is_done = true;
            // An objective must not go on waiting for it.
            let targets = map.entities[id].target.filter(|_| !is_done && firings == 0);
            for goal in map.with_name(targets) {
                if matches!(map.entities[goal].role, Role::Objective { count: 0, .. }) {
                    self.trigger(goal, level);
                }
            }
            map.entities[id].solid().map(|solid| level.remove_solid(solid));
            self.signals.push(Signal::Removed(id));
        }
        for id in map.with_name(entity.target) {
            self.trigger(id, level);
        }
    }

    fn trigger(&mut self, id: EntityId, level: &mut Level) {
        let state = &mut self.states[id];
        match self.map.entities[id].role {
            _ if state.is_done => {}
            Role::Mover(mover) => self.switch(id, mover),
            Role::Breakable(solid) if level.remove_solid(solid) => {
                self.signals.push(Signal::Broken(solid));
                self.fire(id);
            }
            Role::Trigger { effect: Effect::None, wait } if state.wait == 0.0 => {
                self.use_up(id, wait)
            }
            Role::Trigger { .. } => state.is_on = true,
            Role::Relay => self.fire(id),
            Role::Objective { .. } => state.count = state.count.saturating_sub(1),
            Role::Counter(_) if state.count > 0 => {
                state.count -= 1;
                if state.count == 0 {
                    self.fire(id);
                }
            }
            Role::Actor(_) if state.waits && !std::mem::replace(&mut state.is_on, true) => {
                self.signals.push(Signal::Triggered(id))
            }
            Role::Speaker(_) => self.signals.push(Signal::Triggered(id)),
            _ => {}
        }
    }

    fn touch(&mut self, id: EntityId, effect: Effect, player: &mut Body) {
        if matches!(effect, Effect::Hold(seconds) if !self.hold(id, seconds)) {
            return;
        }
        let entity = &self.map.entities[id];
        match effect {
            Effect::None | Effect::Hold(_) => {}
            Effect::Teleport => {
                let works = !self.states[id].waits || self.states[id].is_on;
                let spot =
                    entity.target.and_then(|name| self.map.named[name].first()).filter(|_| works);
                let Some(&Entity { position, yaw, .. }) = spot.map(|&id| &self.map.entities[id])
                else {
                    return;
                };
                *player = Body::thrown(
                    position,
                    sim::angle::heading(yaw) * player.velocity.with_y(0.0).length(),
                );
                self.signals.push(Signal::Teleported { yaw });
            }
            Effect::Hurt(damage) => self.signals.push(Signal::Hurt(damage)),
            Effect::Push(velocity) => (player.velocity, player.grounded) = (velocity, false),
            Effect::Secret => self.signals.push(Signal::SecretFound),
            Effect::Exit if self.is_exit_open() => self.has_left = true,
            Effect::Exit => self.signals.push(Signal::ExitLocked),
        }
        if let Role::Trigger { wait, .. } = entity.role {
            self.use_up(id, wait);
        }
    }

    fn use_up(&mut self, id: EntityId, wait: f32) {
        (self.states[id].is_done, self.states[id].wait) = (wait < 0.0, wait.max(0.0));
        self.fire(id);
    }
}

impl Occupant {
    fn is_in(&self, entity: &Entity) -> bool {
        self.shape.bounds(self.body.position).overlaps(&entity.field)
    }
}
