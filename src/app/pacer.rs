//! Keeps frames to an even beat.

use serde::Serialize;
use std::time::{Duration, Instant};

/// A frame is on time if it is shown this near to one period after the frame before.
const TOLERANCE: Duration = Duration::from_millis(2);

/// A frame starts this many times as far ahead of its showing as the slowest of late took.
const SAFETY: f32 = 1.5;
/// What is left of that head start after each frame that needed less.
const FORGETTING: f32 = 0.995;

/// Frames take uneven times to draw, so each starts a little early and is held until it is due.
pub struct Pacer {
    /// When the present frame is to be shown.
    due: Instant,
    started: Instant,
    head_start: Duration,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now, started: now, head_start: Duration::ZERO }
    }

    /// How long to sleep before the next frame.
    ///
    /// Frames are due at fixed steps, so that oversleeping does not add up. After a late frame the
    /// beat starts afresh, since hurrying to catch up would look like a second hitch.
    pub fn delay(&mut self, now: Instant, period: Duration) -> Duration {
        self.head_start = self.head_start.min(period);
        self.due = (self.due + period).max(now);
        let delay = (self.due - now).saturating_sub(self.head_start);
        self.started = now + delay;
        delay
    }

    /// How long a frame that is now ready must wait to be shown.
    pub fn hold(&mut self, now: Instant) -> Duration {
        let needed = now.saturating_duration_since(self.started).mul_f32(SAFETY);
        self.head_start = needed.max(self.head_start.mul_f32(FORGETTING));
        self.due = self.due.max(now);
        self.due - now
    }
}

/// How evenly frames have reached the window.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct PacingStats {
    frames: u64,
    frames_on_time: u64,
    #[serde(skip)]
    last_shown: Option<Instant>,
}

impl PacingStats {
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

    /// When each frame started and was shown, in milliseconds, if they take this long.
    fn play(work: impl IntoIterator<Item = u64>) -> Vec<[u128; 2]> {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let (mut pacer, mut now) = (Pacer::new(start), start);
        let frame = |work| {
            let began = now + pacer.delay(now, ms(20));
            now = began + ms(work) + pacer.hold(began + ms(work));
            [began, now].map(|at| (at - start).as_millis())
        };
        work.into_iter().map(frame).collect()
    }

    #[test]
    fn uneven_frames_are_shown_evenly_and_soon_after_their_input() {
        let frames = play([6, 2, 7, 3, 2, 8, 2, 5].repeat(20));
        assert!(frames.windows(2).all(|two| two[1][1] - two[0][1] == 20), "{frames:?}");
        assert!(frames.iter().all(|[began, shown]| shown - began <= 13), "{frames:?}");
    }

    #[test]
    fn a_slow_machine_never_waits_and_a_hitch_is_forgotten() {
        let frames = play([30; 10].into_iter().chain([2; 600]));
        assert!(frames[..10].windows(2).all(|two| two[1][1] - two[0][1] == 30));
        assert!(frames[609][1] - frames[609][0] <= 4);
    }

    #[test]
    fn early_and_late_frames_are_counted_and_a_pause_is_not() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut tally = PacingStats::default();
        for run in [[0, 10, 22, 35], [900, 907, 917, 926]] {
            run.into_iter().for_each(|at| tally.note(start + ms(at), ms(10)));
            tally.interrupt();
        }
        assert_eq!((tally.frames, tally.frames_on_time), (6, 4));
    }
}
