//! Dynamic resolution: draws the world smaller while frames take too long.

use std::time::Duration;

/// Of the picture's width and height. Enlarging has a cost, which a smaller first step would not repay.
const SHARES: [f32; 5] = [1.0, 0.8, 0.7, 0.6, 0.5];
/// A frame is in danger once it takes this much of its period.
const TIGHT: f32 = 0.92;
/// A larger picture must promise to take no more than this, or the two would alternate.
const ROOMY: f32 = 0.8;
/// One slow frame is a hitch, and this many in a row are a fight.
const SLOW_FRAMES: u32 = 3;
const CALM_BEFORE_GROWING: Duration = Duration::from_millis(750);

#[derive(Default)]
pub struct Governor {
    /// An index into [`SHARES`].
    step: usize,
    slow_frames: u32,
    calm: Duration,
}

impl Governor {
    /// At which to draw the next frame.
    pub fn share(&self) -> f32 {
        SHARES[self.step]
    }

    /// Takes in a frame that was `busy` for this long, of which `pixels` depends on its size.
    pub fn note(&mut self, busy: Duration, pixels: Duration, budget: Duration) {
        let load_at = |step: usize| {
            let growth = SHARES[step] / SHARES[self.step];
            (busy.saturating_sub(pixels) + pixels.mul_f32(growth * growth)).div_duration_f32(budget)
        };
        let has_room = self.step > 0 && load_at(self.step - 1) < ROOMY;
        self.slow_frames = if load_at(self.step) > TIGHT { self.slow_frames + 1 } else { 0 };
        self.calm = if has_room { self.calm + budget } else { Duration::ZERO };
        if self.slow_frames == SLOW_FRAMES {
            let enough = (self.step..SHARES.len()).find(|&step| load_at(step) < TIGHT);
            *self = Self { step: enough.unwrap_or(SHARES.len() - 1), ..Self::default() };
        } else if self.calm >= CALM_BEFORE_GROWING {
            *self = Self { step: self.step - 1, ..Self::default() };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share and the milliseconds of each frame, on a machine whose budget is 20 of them.
    fn play(governor: &mut Governor, full_size_ms: f32, frames: usize) -> Vec<(f32, f32)> {
        let ms = |ms: f32| Duration::from_secs_f32(ms / 1000.0);
        let frame = |_| {
            let share = governor.share();
            let pixels = full_size_ms * share * share + if share < 1.0 { 1.0 } else { 0.0 };
            governor.note(ms(3.0 + pixels), ms(pixels), ms(20.0));
            (share, 3.0 + pixels)
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn a_heavy_fight_is_brought_within_the_budget_and_stays_at_one_size() {
        for load in 1..=56 {
            let mut governor = Governor::default();
            let frames = play(&mut governor, load as f32, 400);
            let settled = frames[2 * SLOW_FRAMES as usize];
            assert!(
                settled.1 <= 20.0 && frames[6..].iter().all(|&frame| frame == settled),
                "{load}"
            );
            assert_eq!(settled.0 == 1.0, load <= 15, "{load}");
            assert_eq!(play(&mut governor, 8.0, 200)[199].0, 1.0, "{load}");
        }
    }

    #[test]
    fn a_hitch_changes_nothing_and_a_hopeless_load_stops_at_half() {
        let mut governor = Governor::default();
        for _ in 0..10 {
            play(&mut governor, 900.0, 2);
            assert_eq!(play(&mut governor, 8.0, 1)[0].0, 1.0);
        }
        assert_eq!(play(&mut governor, 900.0, 50)[49].0, 0.5);
    }
}
