//! Turns passing time into ticks.

use sim::TICKS_PER_SECOND;
use std::time::Duration;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// Below this many frames a second the game slows down, so that catching up cannot spiral.
const LEAST_FULL_SPEED_FPS: u32 = 8;

#[derive(Default)]
pub struct Clock {
    /// Time that has passed and is too short for a tick.
    spare: Duration,
}

impl Clock {
    /// How many ticks fall due.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.spare += elapsed.min(Duration::from_secs(1) / LEAST_FULL_SPEED_FPS);
        let ticks = (self.spare.as_nanos() / TICK.as_nanos()) as u32;
        self.spare -= TICK * ticks;
        ticks
    }

    /// How far it is toward the next tick, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.spare.div_duration_f32(TICK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_runs_at_one_speed_whatever_the_frame_rate() {
        for fps in [8, 25, 50, 125, 1000] {
            let mut clock = Clock::default();
            let frame = Duration::from_secs(1) / fps;
            assert_eq!((0..10 * fps).map(|_| clock.advance(frame)).sum::<u32>(), 600, "{fps}");
        }
    }

    #[test]
    fn a_long_stall_is_not_caught_up_with() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_secs(60)), 7);
        assert!((clock.fraction() - 0.5).abs() < 1e-3);
    }
}
