//! A match's buffers: updates that the replica has yet to apply, and inputs to send.

use super::clock::ClientClock;
use crate::limits::{MAX_BACKLOG_BYTES, MAX_LEAD_TICKS};
use crate::wire::batch::Batch;
use crate::wire::records::History;
use crate::wire::{Inputs, Snapshot};
use sim::multiplayer::{Fields, Key, PackedInput, Setup, Viewer};

/// Two years of play. Nothing that is added to a tick below this can overflow.
const LAST_TICK: u32 = u32::MAX / 4;

pub(super) struct Update {
    pub key: Key,
    pub fields: Option<Fields>,
    pub tick: u32,
}

pub struct Round {
    pub number: u8,
    pub setup: Setup,
    pub viewer: Viewer,
    /// Of the latest snapshot.
    pub(super) known_tick: Option<u32>,
    /// The latest of each record that has come, in the order of their keys.
    pub(super) updates: Vec<Update>,
    pub(super) events: Vec<u8>,
    pub(super) clock: ClientClock,
    history: History,
    /// Each with its tick.
    inputs: [(u32, Option<PackedInput>); MAX_LEAD_TICKS as usize],
    batch: Batch,
}

impl Round {
    pub(super) fn new(number: u8, setup: Setup, viewer: Viewer) -> Self {
        Self {
            number,
            setup,
            viewer,
            known_tick: None,
            updates: Vec::new(),
            events: Vec::new(),
            clock: ClientClock::default(),
            history: History::default(),
            inputs: [(0, None); MAX_LEAD_TICKS as usize],
            batch: Batch::default(),
        }
    }

    /// Tells whether the snapshot was kept.
    pub(super) fn receive(&mut self, frame: u32, snapshot: &Snapshot) -> bool {
        let tick = snapshot.tick;
        if snapshot.round != self.number || Some(tick) < self.known_tick || tick > LAST_TICK {
            return false;
        }
        let Some(entries) = self.history.read(frame, snapshot.records) else { return false };
        for &(key, fields) in entries {
            match self.updates.binary_search_by_key(&key, |update| update.key) {
                Ok(index) => self.updates[index] = Update { key, fields, tick },
                Err(index) => self.updates.insert(index, Update { key, fields, tick }),
            }
        }
        self.known_tick = Some(tick);
        self.add_events(snapshot.events);
        snapshot.needed_shift.into_iter().for_each(|needed| self.clock.add_needed_shift(needed));
        true
    }

    pub(super) fn add_events(&mut self, events: &[u8]) {
        if self.events.len() < MAX_BACKLOG_BYTES {
            self.events.extend_from_slice(events);
        }
    }

    pub(super) fn record(&mut self, tick: u32, input: Option<PackedInput>) {
        self.inputs[(tick % MAX_LEAD_TICKS) as usize] = (tick, input);
    }

    pub(super) fn input(&self, tick: u32) -> Option<PackedInput> {
        recorded(&self.inputs, tick)
    }

    /// The latest, in `max_bytes`.
    pub(super) fn inputs(&mut self, max_bytes: usize) -> Option<Inputs<'_>> {
        let (last_tick, shift) = (self.clock.tick()?, self.clock.shift());
        let ticks = (self.known_tick? + 1..=last_tick).rev();
        let batch = self.batch.write(ticks.map(|tick| recorded(&self.inputs, tick)), max_bytes);
        Some(Inputs { round: self.number, last_tick, shift, batch })
    }
}

fn recorded(inputs: &[(u32, Option<PackedInput>)], tick: u32) -> Option<PackedInput> {
    let (stamp, input) = inputs[(tick % MAX_LEAD_TICKS) as usize];
    input.filter(|_| stamp == tick)
}
