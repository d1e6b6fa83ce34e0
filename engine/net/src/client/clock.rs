//! Keeps a client's clock just far enough ahead of the server's for its inputs to come in time.
//!
//! The server says what shift each batch would have needed. A high percentile of the recent
//! reports covers the link's delay, its jitter and, if it loses any, a lost batch.

use crate::limits::{BATCH_TICKS, MAX_LEAD_TICKS, SNAPSHOTS_PER_SECOND};

const MAX_SAMPLES: usize = 10 * SNAPSHOTS_PER_SECOND as usize;
/// One sample in this many is ignored as an outlier.
const OUTLIER_EVERY: usize = 50;
const MARGIN_TICKS: i32 = 2;
/// Until the server reports a shift. It suits a round trip of 200 ms.
const INITIAL_LEAD_TICKS: u32 = 24;
/// The clock loses at most one tick in this many.
const SLOWDOWN_PERIOD_TICKS: u32 = 12;
const LEAD_LIMIT_TICKS: u32 = MAX_LEAD_TICKS - BATCH_TICKS as u32;

#[derive(Default)]
pub struct ClientClock {
    tick: Option<u32>,
    /// The ticks that the clock has gained, in all.
    shift: i32,
    /// The oldest comes first.
    needed: Vec<i32>,
    wanted: Option<i32>,
    since_slowdown: u32,
}

impl ClientClock {
    pub fn tick(&self) -> Option<u32> {
        self.tick
    }

    pub fn shift(&self) -> i32 {
        self.shift
    }

    pub fn add_needed_shift(&mut self, needed: i32) {
        if self.needed.len() == MAX_SAMPLES {
            self.needed.remove(0);
        }
        self.needed.push(needed);
        let sorted = &mut [0; MAX_SAMPLES][..self.needed.len()];
        sorted.copy_from_slice(&self.needed);
        sorted.sort_unstable();
        let most = sorted[sorted.len() - 1 - sorted.len() / OUTLIER_EVERY];
        self.wanted = Some(most.saturating_add(MARGIN_TICKS));
    }

    /// Jumps ahead of the latest snapshot, if the clock has not started or has been left behind.
    /// Gives the tick at which it stands.
    pub fn catch_up(&mut self, known_tick: u32) -> u32 {
        if let Some(tick) = self.tick.filter(|&tick| tick >= known_tick) {
            return tick;
        }
        let tick = known_tick + INITIAL_LEAD_TICKS;
        self.shift = self.shift.saturating_add_unsigned(tick - self.tick.unwrap_or(tick));
        self.needed.clear();
        (self.tick, self.wanted) = (Some(tick), None);
        tick
    }

    /// Moves on by one tick, or by none or two to keep the lead. Gives the tick that it reaches.
    pub fn advance(&mut self, known_tick: u32) -> u32 {
        let (tick, wanted) = (self.catch_up(known_tick), self.wanted.unwrap_or(self.shift));
        self.since_slowdown = self.since_slowdown.saturating_add(1);
        let gain = if tick >= known_tick + LEAD_LIMIT_TICKS {
            -1
        } else if wanted > self.shift {
            1
        } else if wanted.saturating_add(1) < self.shift
            && self.since_slowdown >= SLOWDOWN_PERIOD_TICKS
        {
            self.since_slowdown = 0;
            -1
        } else {
            0
        };
        self.shift = self.shift.saturating_add(gain);
        *self.tick.insert(tick.saturating_add_signed(1 + gain))
    }
}
