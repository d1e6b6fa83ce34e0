//! The size of each army over a war, for the result's graph.

use crate::rules::War;
use sim::TICKS_PER_SECOND;
use sim::multiplayer::MAX_PLAYERS;

/// When it has this many, it drops every second one.
const SAMPLES: usize = 96;

pub struct History {
    /// At even intervals from the start. Those from before a client joined are empty.
    pub armies: Vec<[u8; MAX_PLAYERS]>,
    /// In ticks.
    interval: u32,
    pub ticks: u32,
}

impl Default for History {
    fn default() -> Self {
        Self { armies: Vec::with_capacity(SAMPLES), interval: TICKS_PER_SECOND, ticks: 0 }
    }
}

impl History {
    /// Follows a tick. The last sample is kept up to date.
    pub fn tick(&mut self, war: &War) {
        self.ticks = war.now();
        while (self.ticks / self.interval) as usize >= SAMPLES {
            let mut nth = 0..;
            self.armies.retain(|_| nth.next().is_some_and(|nth| nth % 2 == 0));
            self.interval *= 2;
        }
        let index = (self.ticks / self.interval) as usize;
        self.armies.resize(index + 1, [0; _]);
        self.armies[index] = std::array::from_fn(|seat| war.army(seat).len() as u8);
    }
}
