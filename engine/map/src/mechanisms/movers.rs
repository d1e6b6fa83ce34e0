//! Doors, lifts and buttons: brushes that slide between two places.

use super::{Mechanisms, Occupant, Signal, State};
use crate::entity::{EntityId, Mover, MoverKind};
use level::Level;
use sim::{TICK, World, count_down};

/// In metres. A body this near over a mover rides on it.
const RIDING_GAP: f32 = 0.03;

/// A lift that waits for a trigger stays up, and so is on, until it is triggered.
pub(super) fn start(mover: Mover, state: &mut State, level: &mut Level) {
    if mover.kind == MoverKind::Lift && state.waits {
        (state.is_on, state.wait) = (true, f32::MAX);
    }
    state.progress = f32::from(state.is_on != mover.rests_away);
    level
        .move_solid(mover.solid, [level.solids()[mover.solid as usize].travel * state.progress; 2]);
}

impl Mechanisms {
    /// Sets a mover off if someone is in its field, and holds it there for as long.
    pub(super) fn approach(&mut self, id: EntityId, mover: Mover, occupants: &[Occupant]) {
        let entity = &self.map.entities[id];
        let is_locked = mover.kind == MoverKind::Door && self.states[id].waits;
        let counts = |it: &&Occupant| it.is_player || (mover.kind == MoverKind::Door && !is_locked);
        if entity.is_shootable || !occupants.iter().filter(counts).any(|it| it.is_in(entity)) {
            return;
        }
        match (self.states[id].is_on, is_locked) {
            (false, true) => self.say(id),
            (false, false) => self.switch(id, mover),
            (true, _) if mover.kind != MoverKind::Button => {
                self.states[id].wait = self.states[id].wait.max(mover.wait);
            }
            (true, _) => {}
        }
    }

    /// Triggers a mover.
    pub(super) fn switch(&mut self, id: EntityId, mover: Mover) {
        let state = &mut self.states[id];
        if state.is_on && (mover.toggles || mover.kind == MoverKind::Lift) {
            state.is_on = false;
        } else if !state.is_on {
            (state.is_on, state.wait) = (true, mover.wait.max(0.0));
            self.fire(id);
        }
    }

    pub(super) fn advance(
        &mut self,
        id: EntityId,
        mover: Mover,
        level: &mut Level,
        occupants: &mut [Occupant],
    ) {
        let (state, travel) = (&mut self.states[id], level.solids()[mover.solid as usize].travel);
        let (goal, before) = (f32::from(state.is_on != mover.rests_away), state.progress);
        let step = mover.speed * TICK / travel.length().max(1e-3);
        let after =
            if goal > before { (before + step).min(goal) } else { (before - step).max(goal) };
        let was_moving = level.state(mover.solid).previous != level.state(mover.solid).offset;
        let [from, to] = [before, after].map(|share| travel * share);
        if after == before {
            level.move_solid(mover.solid, [from; 2]);
            state.is_on &= mover.wait < 0.0 || mover.toggles || !count_down(&mut state.wait);
            return self.signals.extend(was_moving.then_some(Signal::MoverStopped(id)));
        }

        // Those that ride on it, or that it runs into, go with it if there is room.
        let rides =
            |it: &Occupant| level.touches(mover.solid, it.shape, it.body.position, RIDING_GAP);
        self.riders.clear();
        self.riders.extend(occupants.iter().map(rides));
        level.move_solid(mover.solid, [from, to]);
        let is_pushed = |it: &Occupant| level.touches(mover.solid, it.shape, it.body.position, 0.0);
        let has_room = |it: &Occupant| level.fits(it.shape, it.body.position + to - from);
        if occupants.iter().any(|it| is_pushed(it) && !has_room(it)) {
            // Nobody is crushed: it goes back the way that it came.
            level.move_solid(mover.solid, [from; 2]);
            state.is_on ^= mover.wait >= 0.0;
            state.wait = mover.wait.max(0.0);
            return;
        }
        for (it, &is_rider) in occupants.iter_mut().zip(&self.riders) {
            if (is_rider || is_pushed(it)) && has_room(it) {
                it.body.position += to - from;
            }
        }
        state.progress = after;
        self.signals.extend((!was_moving).then_some(Signal::MoverStarted(id)));
    }
}
