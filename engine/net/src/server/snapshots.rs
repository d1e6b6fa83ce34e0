//! Chooses what goes into one client's snapshots.
//!
//! A priority accumulator: from the time that a record changes until the client acknowledges that,
//! its priority grows by its importance. Each snapshot takes the highest priorities that fit.

use crate::rules::ServerGame;
use crate::wire::records::{History, Records};
use sim::multiplayer::{Fields, Key, MAX_FIELDS, Seat};

const MIN_IMPORTANCE: f32 = 0.01;
/// A change that is on its way has probably not been lost, and counts for this much.
const REPEAT_WEIGHT: f32 = 0.25;

struct RecordState {
    key: Key,
    /// `None` once the record is gone.
    fields: Option<Fields>,
    /// The first frame that could carry these fields, and the last that carried any.
    changed: u32,
    sent: u32,
    /// The last frame for which the game described it.
    described: u32,
    is_unacked: bool,
    importance: f32,
    priority: f32,
    /// The latest that the client is known to have, and its frame.
    base: Option<(u32, Fields)>,
}

#[derive(Default)]
pub struct Snapshots {
    /// In the order of their keys.
    states: Vec<RecordState>,
    history: History,
    records: Records,
    queue: Vec<usize>,
}

impl Snapshots {
    /// Notes what has changed, for the frame with this number.
    pub fn collect_changes(&mut self, game: &dyn ServerGame, viewer: Seat, frame: u32) {
        game.describe_records(viewer, &mut |key, importance, given| {
            let mut fields = [0; MAX_FIELDS];
            fields.iter_mut().zip(given).for_each(|(field, given)| *field = *given);
            let index = self.find(key).unwrap_or_else(|index| {
                self.states.insert(index, RecordState::new(key));
                index
            });
            let state = &mut self.states[index];
            (state.described, state.importance) = (frame, importance.max(MIN_IMPORTANCE));
            state.set(Some(fields), frame);
        });
        for state in self.states.iter_mut().filter(|state| state.described != frame) {
            state.set(None, frame);
        }
        self.states.retain(|state| state.is_unacked || state.fields.is_some());
    }

    /// Codes a frame's records in `max_bytes`. `own` comes first, changed or not.
    pub fn write(&mut self, frame: u32, own: Option<Key>, max_bytes: usize) -> &[u8] {
        self.queue.clear();
        for (index, state) in self.states.iter_mut().enumerate() {
            let weight = if state.sent >= state.changed { REPEAT_WEIGHT } else { 1.0 };
            if Some(state.key) == own {
                state.priority = f32::INFINITY;
            } else if state.is_unacked {
                state.priority += weight * state.importance;
            } else {
                continue;
            }
            self.queue.push(index);
        }
        let priority = |index: &usize| self.states[*index].priority;
        self.queue.sort_unstable_by(|one, other| priority(other).total_cmp(&priority(one)));

        self.records.clear();
        let sent = self.history.start(frame);
        for &index in &self.queue {
            let state = &mut self.states[index];
            let entry = (state.key, state.fields);
            let base = state.base.as_ref().map(|(known, fields)| (frame - known, fields));
            if self.records.add(&entry, base, max_bytes) {
                (state.sent, state.priority) = (frame, 0.0);
                sent.push(entry);
            } else if self.records.bytes().len() + 4 > max_bytes {
                break;
            }
        }
        self.records.bytes()
    }

    pub fn acknowledge(&mut self, frame: u32) {
        for &(key, fields) in self.history.entries(frame) {
            let Ok(index) = self.find(key) else { continue };
            let state = &mut self.states[index];
            state.is_unacked &= frame < state.changed;
            if state.base.is_none_or(|(known, _)| known < frame) {
                state.base = fields.map(|fields| (frame, fields));
            }
        }
    }

    fn find(&self, key: Key) -> Result<usize, usize> {
        self.states.binary_search_by_key(&key, |state| state.key)
    }
}

impl RecordState {
    fn new(key: Key) -> Self {
        Self {
            key,
            fields: None,
            changed: 0,
            sent: 0,
            described: 0,
            is_unacked: true,
            importance: 0.0,
            priority: 0.0,
            base: None,
        }
    }

    fn set(&mut self, fields: Option<Fields>, frame: u32) {
        if self.fields != fields {
            (self.fields, self.changed, self.is_unacked) = (fields, frame, true);
        }
    }
}
