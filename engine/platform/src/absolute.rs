//! Aiming with a pointer that reports positions, as under VNC, RDP or in a virtual machine.
//!
//! Such a pointer cannot be held in place. Its steps count as mouse motion, and since they end at
//! the edge of the screen, resting near an edge counts as motion too.

use glam::Vec2;
use std::time::Duration;

/// How far from an edge the view keeps turning, as a share of the shorter side.
const EDGE_BAND: f32 = 0.1;
/// At the very edge, sideways and vertically. A full turn is 3,600 counts.
const EDGE_COUNTS_PER_SECOND: Vec2 = Vec2::new(1500.0, 450.0);
/// The share of that speed at the inner side of the band.
const MIN_SPEED: f32 = 0.2;
/// A step across more of the screen than this is the pointer coming back on its other side.
const MAX_STEP: f32 = 0.7;
/// A stall must not become a spin.
const MAX_FRAME_TIME: Duration = Duration::from_millis(250);

/// In the desktop's pixels. `max` is the last pixel inside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + (size - 1.0).max(Vec2::ZERO) }
    }

    /// For each axis, from -1 at the top or left edge to 1 at the other, and 0 between the bands.
    fn edge_depth(self, point: Vec2) -> Vec2 {
        let band = (EDGE_BAND * (self.max - self.min).min_element()).max(1.0);
        let outside = point - point.max(self.min + band).min(self.max - band);
        (outside / band).clamp(Vec2::NEG_ONE, Vec2::ONE)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub point: Vec2,
    pub window: Bounds,
    pub screen: Bounds,
}

#[derive(Default)]
pub struct AbsolutePointer {
    last: Option<Position>,
    /// Until then only the screen's edges count, so that a pointer left beside the window rests.
    has_entered_window: bool,
}

impl AbsolutePointer {
    /// Gives the counts that the step is worth: one for each pixel.
    pub fn move_to(&mut self, position: Position) -> Vec2 {
        let Position { point, window, screen } = position;
        self.has_entered_window |= window.edge_depth(point) == Vec2::ZERO;
        let step = self.last.replace(position).map_or(Vec2::ZERO, |last| point - last.point);
        let is_jump = step.abs().cmpgt(MAX_STEP * (screen.max - screen.min)).any();
        if is_jump { Vec2::ZERO } else { step }
    }

    /// The counts that resting for `time` is worth.
    pub fn edge_motion(&self, time: Duration) -> Vec2 {
        let Some(Position { point, window, screen }) = self.last else { return Vec2::ZERO };
        let depth = if self.has_entered_window { window } else { screen }.edge_depth(point);
        let speed = depth.map(|depth| match depth {
            0.0 => 0.0,
            _ => MIN_SPEED.copysign(depth) + (1.0 - MIN_SPEED) * depth,
        });
        speed * EDGE_COUNTS_PER_SECOND * time.min(MAX_FRAME_TIME).as_secs_f32()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    const FRAME: Duration = Duration::from_millis(20);

    fn at(x: f32, y: f32) -> Position {
        Position {
            point: vec2(x, y),
            window: Bounds::new(vec2(200.0, 150.0), vec2(600.0, 400.0)),
            screen: Bounds::new(Vec2::ZERO, vec2(1000.0, 700.0)),
        }
    }

    #[test]
    fn steps_count_as_motion_but_arriving_and_coming_back_do_not() {
        let mut pointer = AbsolutePointer::default();
        let path = [at(500.0, 350.0), at(501.0, 348.0), at(999.0, 348.0), at(0.0, 348.0)];
        let counts = path.map(|position| pointer.move_to(position));
        assert_eq!(counts, [Vec2::ZERO, vec2(1.0, -2.0), vec2(498.0, 0.0), Vec2::ZERO]);
    }

    #[test]
    fn resting_turns_toward_a_near_edge_and_faster_the_nearer_it_is() {
        let mut pointer = AbsolutePointer::default();
        let speeds = [500.0, 750.0, 770.0, 799.0, 900.0, 200.0].map(|x| {
            pointer.move_to(at(x, 350.0));
            assert_eq!(pointer.edge_motion(FRAME).y, 0.0);
            (pointer.edge_motion(FRAME).x / FRAME.as_secs_f32()).round()
        });
        assert_eq!(speeds, [0.0, 0.0, 628.0, 1500.0, 1500.0, -1500.0]);
        pointer.move_to(at(500.0, 150.0));
        assert!(pointer.edge_motion(FRAME).y < 0.0);
    }

    #[test]
    fn a_pointer_that_was_left_beside_the_window_turns_only_at_the_edge_of_the_screen() {
        let mut pointer = AbsolutePointer::default();
        pointer.move_to(at(850.0, 100.0));
        assert_eq!(pointer.edge_motion(FRAME), Vec2::ZERO);
        pointer.move_to(at(999.0, 100.0));
        assert!(pointer.edge_motion(FRAME).x > 0.0);
    }
}
