//! Short lines in the top left corner that say what just happened.

use super::canvas::{Canvas, Rect};
use super::format::rewrite;
use super::skin::Size;
use glam::{Vec2, Vec4};
use sim::TICK;
use std::fmt::Display;

const LINES: usize = 4;
const SHOWN_SECONDS: f32 = 2.5;
const FADE_SECONDS: f32 = 0.4;
/// Keeps a notice legible over a bright or busy picture.
const BACKING: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.6);
/// Longer notices are cut short.
const MAX_BYTES: usize = 160;

struct Notice {
    text: String,
    colour: Vec4,
    seconds_left: f32,
}

/// Whether one notice repeats another, or gives its subject, which stands before a colon, a new value.
pub fn outdates(new: &str, old: &str) -> bool {
    new.split(':').next() == old.split(':').next()
}

pub struct Notices {
    /// The oldest comes first.
    lines: [Notice; LINES],
    /// How long each is shown.
    seconds: f32,
    scratch: String,
}

impl Default for Notices {
    fn default() -> Self {
        Self::lasting(SHOWN_SECONDS)
    }
}

impl Notices {
    pub fn lasting(seconds: f32) -> Self {
        let lines = std::array::from_fn(|_| Notice {
            text: String::with_capacity(MAX_BYTES),
            colour: Vec4::ZERO,
            seconds_left: 0.0,
        });
        Self { lines, seconds, scratch: String::with_capacity(2 * MAX_BYTES) }
    }

    /// Pushes out the oldest notice, or else one that it [`outdates`].
    pub fn post(&mut self, colour: Vec4, text: impl Display) {
        rewrite(&mut self.scratch, text);
        let text = &self.scratch[..self.scratch.floor_char_boundary(MAX_BYTES)];
        let leaving = self.lines.iter().rposition(|old| outdates(text, &old.text)).unwrap_or(0);
        self.lines[leaving..].rotate_left(1);
        let newest = &mut self.lines[LINES - 1];
        rewrite(&mut newest.text, text);
        (newest.colour, newest.seconds_left) = (colour, self.seconds);
    }

    pub fn clear(&mut self) {
        self.lines.iter_mut().for_each(|notice| notice.seconds_left = 0.0);
    }

    pub fn tick(&mut self) {
        for notice in &mut self.lines {
            notice.seconds_left = (notice.seconds_left - TICK).max(0.0);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, mut at: Vec2, width: f32) {
        for notice in &self.lines {
            canvas.faded(notice.seconds_left / FADE_SECONDS, |canvas| {
                let max = at + canvas.paragraph_size(Size::Body, width, &notice.text);
                canvas.fill(Rect { min: at, max }.padded(2.0, 0.0), BACKING);
                at.y += canvas.paragraph(Size::Body.left(notice.colour), at, width, &notice.text);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_has_one_line_whatever_came_between() {
        let mut notices = Notices::default();
        for text in ["Hit", "Stereo: On", "Music: Off", "Stereo: Off", "Music: On", "Music: On"] {
            notices.post(Vec4::ONE, text);
        }
        assert_eq!(
            notices.lines.map(|notice| notice.text),
            ["", "Hit", "Stereo: Off", "Music: On"]
        );
    }
}
