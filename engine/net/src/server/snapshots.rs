//! Chooses what goes into one client's snapshots.
//!
//! A record is owed from the time that it changes until the client acknowledges the change. While
//! it is owed its urgency grows by its importance, and each snapshot takes the most urgent that fit.

use crate::rules::ServerGame;
use crate::wire::records::{History, Records};
use sim::multiplayer::{Fields, Key, MOST_FIELDS, Seat};

const LEAST_IMPORTANCE: f32 = 0.01;
/// A change that is on its way has probably not been lost, and counts for this much.
const REPEAT_WEIGHT: f32 = 0.25;

struct Track {
    key: Key,
    /// `None` once the record is gone.
    fields: Option<Fields>,
    /// The first frame that could carry these fields, and the last that carried any.
    changed: u32,
    sent: u32,
    /// The last frame for which the game described it.
    described: u32,
    is_owed: bool,
    importance: f32,
    urgency: f32,
    /// The latest that the client is known to have, and its frame.
    base: Option<(u32, Fields)>,
}

#[derive(Default)]
pub struct Snapshots {
    /// In the order of their keys.
    tracks: Vec<Track>,
    history: History,
    records: Records,
    queue: Vec<usize>,
}

impl Snapshots {
    /// Notes what has changed, for the frame with this number.
    pub fn survey(&mut self, game: &dyn ServerGame, viewer: Seat, frame: u32) {
        game.list(viewer, &mut |key, importance, given| {
            let mut fields = [0; MOST_FIELDS];
            fields.iter_mut().zip(given).for_each(|(field, given)| *field = *given);
            let index = self.find(key).unwrap_or_else(|index| {
                self.tracks.insert(index, Track::new(key));
                index
            });
            let track = &mut self.tracks[index];
            (track.described, track.importance) = (frame, importance.max(LEAST_IMPORTANCE));
            track.set(Some(fields), frame);
        });
        for track in self.tracks.iter_mut().filter(|track| track.described != frame) {
            track.set(None, frame);
        }
        self.tracks.retain(|track| track.is_owed || track.fields.is_some());
    }

    /// Codes a frame's records in `room` bytes. `own` comes first, changed or not.
    pub fn write(&mut self, frame: u32, own: Option<Key>, room: usize) -> &[u8] {
        self.queue.clear();
        for (index, track) in self.tracks.iter_mut().enumerate() {
            let weight = if track.sent >= track.changed { REPEAT_WEIGHT } else { 1.0 };
            if Some(track.key) == own {
                track.urgency = f32::INFINITY;
            } else if track.is_owed {
                track.urgency += weight * track.importance;
            } else {
                continue;
            }
            self.queue.push(index);
        }
        let urgency = |index: &usize| self.tracks[*index].urgency;
        self.queue.sort_unstable_by(|one, other| urgency(other).total_cmp(&urgency(one)));

        self.records.clear();
        let sent = self.history.start(frame);
        for &index in &self.queue {
            let track = &mut self.tracks[index];
            let entry = (track.key, track.fields);
            let base = track.base.as_ref().map(|(known, fields)| (frame - known, fields));
            if self.records.add(&entry, base, room) {
                (track.sent, track.urgency) = (frame, 0.0);
                sent.push(entry);
            } else if self.records.bytes().len() + 4 > room {
                break;
            }
        }
        self.records.bytes()
    }

    pub fn acknowledge(&mut self, frame: u32) {
        for &(key, fields) in self.history.entries(frame) {
            let Ok(index) = self.find(key) else { continue };
            let track = &mut self.tracks[index];
            track.is_owed &= frame < track.changed;
            if track.base.is_none_or(|(known, _)| known < frame) {
                track.base = fields.map(|fields| (frame, fields));
            }
        }
    }

    fn find(&self, key: Key) -> Result<usize, usize> {
        self.tracks.binary_search_by_key(&key, |track| track.key)
    }
}

impl Track {
    fn new(key: Key) -> Self {
        Self {
            key,
            fields: None,
            changed: 0,
            sent: 0,
            described: 0,
            is_owed: true,
            importance: 0.0,
            urgency: 0.0,
            base: None,
        }
    }

    fn set(&mut self, fields: Option<Fields>, frame: u32) {
        if self.fields != fields {
            (self.fields, self.changed, self.is_owed) = (fields, frame, true);
        }
    }
}
