//! Keeps frames to an even beat.

use std::time::{Duration, Instant};

pub struct Pacer {
    /// When the last frame was due to start.
    due: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// How long to sleep before the next frame.
    ///
    /// Frames are due at fixed steps, so that oversleeping does not add up. After a late frame the
    /// beat starts afresh, since hurrying to catch up would look like a second hitch.
    pub fn delay(&mut self, now: Instant, period: Duration) -> Duration {
        self.due = (self.due + period).max(now);
        self.due - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_keep_the_beat_and_a_late_one_is_not_made_up_for() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut pacer = Pacer::new(start);
        let delays = [3, 17, 55, 57].map(|now| pacer.delay(start + ms(now), ms(10)));
        assert_eq!(delays, [7, 3, 0, 8].map(ms));
    }
}
