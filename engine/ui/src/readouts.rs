//! What every mode's HUD shows in its top left corner: the frames' timings, and notices.

use super::canvas::Canvas;
use super::notices::Notices;
use super::palette::TEXT;
use super::performance::Performance;
use super::status::{FrameTimes, Timings};
use glam::Vec2;
use std::fmt::Display;

/// Between the overlay and the notices, in units.
const GAP: f32 = 4.0;

#[derive(Default)]
pub struct Readouts {
    pub notices: Notices,
    performance: Performance,
}

impl Readouts {
    /// With notices that show for this long.
    pub fn lasting(seconds: f32) -> Self {
        Self { notices: Notices::lasting(seconds), ..Self::default() }
    }

    /// Shows a line for a moment.
    pub fn notify(&mut self, text: impl Display) {
        self.notices.post(TEXT, text);
    }

    /// Feeds the frame rate and the performance overlay. Until it is called, the rate reads 60.
    pub fn record(&mut self, times: FrameTimes) {
        self.performance.record(times);
    }

    /// Notices wrap at `width`.
    pub fn draw(&self, canvas: &mut Canvas, mut corner: Vec2, width: f32, timings: Timings) {
        if timings.frame_rate || timings.overlay {
            corner.y += self.performance.draw_rate(canvas, corner) + GAP;
        }
        if timings.overlay {
            corner.y += self.performance.draw(canvas, corner) + GAP;
        }
        self.notices.draw(canvas, corner, width);
    }
}
