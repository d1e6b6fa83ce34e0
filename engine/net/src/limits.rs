//! Rates, sizes and timeouts.

use sim::TICKS_PER_SECOND;
use sim::multiplayer::MAX_PLAYERS;
use std::ops::RangeInclusive;
use std::time::Duration;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

pub const DEFAULT_PORT: u16 = 19440;
/// A host takes the first of these that is free, and discovery asks them all.
pub const PORTS: RangeInclusive<u16> = DEFAULT_PORT..=DEFAULT_PORT + 3;

pub const MAX_SPECTATORS: usize = 8;
pub const SLOTS: usize = MAX_PLAYERS + MAX_SPECTATORS;

pub const SNAPSHOTS_PER_SECOND: u32 = 12;
pub const BATCHES_PER_SECOND: u32 = 15;
/// The ticks of input in a batch: its own, and those of the three before it.
pub const BATCH_TICKS: usize = 16;
/// How far a client may run ahead of the server.
pub const MAX_LEAD_TICKS: u32 = 120;
/// For how many ticks the last input stands in for those that have not come.
pub const INPUT_REPEAT_TICKS: u32 = 30;

pub const MAX_NAME_CHARS: usize = 16;
pub const MAX_CHAT_CHARS: usize = 100;
pub const MAX_PASSWORD_CHARS: usize = 64;

pub const MAX_DATAGRAM_BYTES: usize = 1200;
pub const MAX_MESSAGE_BYTES: usize = 1280;
/// A client that leaves this many reliable bytes unacknowledged is dropped.
pub const MAX_BACKLOG_BYTES: usize = 16 * 1024;
/// Past this many, it is sent no chat, announcements or pings.
pub const CONGESTED_BACKLOG_BYTES: usize = 2 * 1024;

/// The most datagrams that are read at one go, so that a flood cannot stop the game.
pub const MAX_READS_PER_POLL: usize = 512;
/// Nothing acknowledges the end of a connection, so it is sent this many times.
pub const DISCONNECT_COPIES: usize = 3;
/// Datagrams of one connection.
pub const CLIENT_RATE: Rate = Rate::per_second(120, 120);
pub const CHAT_RATE: Rate = Rate::per_second(1, 4);
/// Wrong passwords from one subscriber. A client waits longer than this for its turn.
pub const GUESS_RATE: Rate = Rate { period: Duration::from_secs(4), burst: 5 };
/// Handshakes of one subscriber, of one site, and of all. The last bounds the processor time they take.
pub const HANDSHAKE_RATE: Rate = Rate::per_second(2, SLOTS as u32);
pub const SITE_HANDSHAKE_RATE: Rate = Rate::per_second(4, 24);
pub const TOTAL_HANDSHAKE_RATE: Rate = Rate::per_second(8, 4);

/// After this long with nothing heard, the other side is taken to be gone.
pub const TIMEOUT: Duration = Duration::from_secs(15);
/// How long a client waits for each step of the handshake.
pub const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(8);
/// How long a seat in a match is kept for a player who has timed out. It covers a reboot.
pub const SEAT_HOLD_TIME: Duration = Duration::from_secs(300);
/// How long a match waits for players who are not ready, or not there.
pub const COUNTDOWN_SECONDS: u32 = 15;
/// How long a match is shown once it is decided.
pub const RESULTS_SECONDS: u32 = 8;

#[derive(Clone, Copy)]
pub struct Rate {
    pub period: Duration,
    pub burst: u32,
}

impl Rate {
    const fn per_second(count: u64, burst: u32) -> Self {
        Self { period: Duration::from_nanos(1_000_000_000 / count), burst }
    }
}

/// A token bucket.
#[derive(Clone, Copy, Default)]
pub struct RateLimiter {
    /// When it will be full again.
    full_at: Duration,
}

impl RateLimiter {
    pub fn allows(&self, rate: Rate, now: Duration) -> bool {
        self.full_at + rate.period <= now + rate.period * rate.burst
    }

    /// Tells whether one more is allowed, and if so counts it.
    pub fn take(&mut self, rate: Rate, now: Duration) -> bool {
        let allowed = self.allows(rate, now);
        if allowed {
            self.full_at = self.full_at.max(now) + rate.period;
        }
        allowed
    }

    pub fn refund(&mut self, rate: Rate) {
        self.full_at = self.full_at.saturating_sub(rate.period);
    }

    pub fn is_idle(&self, now: Duration) -> bool {
        self.full_at <= now
    }
}
