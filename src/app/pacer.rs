//! Keeps frames to an even beat.

use serde::Serialize;
use std::time::{Duration, Instant};

/// A frame is on time if it is shown this near to one period after the frame before.
const TOLERANCE: Duration = Duration::from_millis(2);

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

/// How evenly frames have reached the window.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Punctuality {
    frames: u64,
    frames_on_time: u64,
    #[serde(skip)]
    last_shown: Option<Instant>,
}

impl Punctuality {
    pub fn note(&mut self, shown: Instant, period: Duration) {
        if let Some(last) = self.last_shown.replace(shown) {
            self.frames += 1;
            self.frames_on_time += u64::from((shown - last).abs_diff(period) <= TOLERANCE);
        }
    }

    /// The next frame follows a pause, and so has no schedule.
    pub fn interrupt(&mut self) {
        self.last_shown = None;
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

    #[test]
    fn early_and_late_frames_are_counted_and_a_pause_is_not() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut tally = Punctuality::default();
        for run in [[0, 10, 22, 35], [900, 907, 917, 926]] {
            run.into_iter().for_each(|at| tally.note(start + ms(at), ms(10)));
            tally.interrupt();
        }
        assert_eq!((tally.frames, tally.frames_on_time), (6, 4));
    }
}
