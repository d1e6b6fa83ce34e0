//! Rates, sizes and patience.

use crate::sim::TICKS_PER_SECOND;
use std::ops::RangeInclusive;
use std::time::Duration;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

pub const DEFAULT_PORT: u16 = 19440;
/// A host takes the first of these that is free, and discovery asks them all.
pub const PORTS: RangeInclusive<u16> = DEFAULT_PORT..=DEFAULT_PORT + 3;

pub const SNAPSHOTS_PER_SECOND: u32 = 12;
pub const BATCHES_PER_SECOND: u32 = 15;
/// The ticks of input in a batch: its own, and those of the three before it.
pub const BATCH_TICKS: usize = 16;
/// How far a client may run ahead of the server, in ticks.
pub const LONGEST_LEAD: u32 = 120;
/// For how many ticks the last input stands in for those that have not come.
pub const INPUT_HOLDS: u32 = 30;

/// In characters.
pub const LONGEST_NAME: usize = 16;
pub const LONGEST_CHAT: usize = 100;
pub const LONGEST_PASSWORD: usize = 64;

/// In bytes.
pub const LARGEST_DATAGRAM: usize = 1200;
pub const LARGEST_MESSAGE: usize = 1024;
/// A client that leaves this many reliable bytes unacknowledged is dropped.
pub const LARGEST_BACKLOG: usize = 16 * 1024;
/// Past this many, it misses chat and notices.
pub const CROWDED_BACKLOG: usize = 2 * 1024;

/// The most datagrams that are read at one go, so that a flood cannot stop the game.
pub const READS_AT_ONCE: usize = 512;
/// Datagrams from a connected address.
pub const PEER_RATE: Rate = Rate { per_second: 120, burst: 120 };
/// Datagrams from one unconnected machine, and from all of them.
pub const STRANGER_RATE: Rate = Rate { per_second: 40, burst: 80 };
pub const ALL_STRANGERS_RATE: Rate = Rate { per_second: 200, burst: 400 };
pub const CHAT_RATE: Rate = Rate { per_second: 1, burst: 4 };

/// After this long with nothing heard, the other side is taken to be gone.
pub const SILENCE: Duration = Duration::from_secs(15);
/// How long a client tries to get in.
pub const HANDSHAKE: Duration = Duration::from_secs(8);
/// How long a match waits for players who are not ready, or not there.
pub const COUNTDOWN_SECONDS: u32 = 15;
/// How long a match is shown once it is decided.
pub const AFTERMATH_SECONDS: u32 = 8;

#[derive(Clone, Copy)]
pub struct Rate {
    pub per_second: u32,
    pub burst: u32,
}

/// Keeps something to a [`Rate`].
#[derive(Clone, Copy, Default)]
pub struct Allowance {
    /// When all that has been taken will have been earned.
    paid_off: Duration,
}

impl Allowance {
    /// Tells whether one more is allowed.
    pub fn take(&mut self, rate: Rate, now: Duration) -> bool {
        let price = Duration::from_secs(1) / rate.per_second;
        let paid_off = self.paid_off.max(now) + price;
        let allowed = paid_off <= now + price * rate.burst;
        if allowed {
            self.paid_off = paid_off;
        }
        allowed
    }
}
