//! The state of the gamepad in use.

use super::{Brand, Button, Stick};
use glam::Vec2;

/// A trigger or a stick is pressed from this share of its travel, until it is back below the second.
pub(super) const PRESSED: f32 = 0.5;
const RELEASED: f32 = 0.35;
/// Worn sticks, and most diagonals, never report their whole travel.
const FULL_TRAVEL: f32 = 0.95;

#[derive(Debug, Default)]
pub struct Gamepad {
    /// From 0 to 1, with no dead zone.
    values: [f32; Button::ALL.len()],
    held: [bool; Button::ALL.len()],
    presses: Vec<Button>,
    pub brand: Brand,
    /// Whether it was unplugged since the last frame.
    pub is_lost: bool,
}

impl Gamepad {
    /// Presses since the last frame, oldest first.
    pub fn presses(&self) -> &[Button] {
        &self.presses
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held[button as usize]
    }

    /// From 0 at the edge of the dead zone to 1. A stick's dead zone is round, so that it keeps its
    /// direction.
    pub fn value(&self, button: Button, dead_zone: f32) -> f32 {
        let value = self.values[button as usize];
        let travel = button.stick().map_or(value, |(stick, _)| self.position(stick).length());
        if travel <= dead_zone {
            return 0.0;
        }
        value / travel * ((travel - dead_zone) / (FULL_TRAVEL - dead_zone)).min(1.0)
    }

    fn position(&self, stick: Stick) -> Vec2 {
        let [right, up, left, down] = stick.directions.map(|button| self.values[button as usize]);
        Vec2::new(right - left, up - down)
    }

    pub fn begin_frame(&mut self) {
        self.presses.clear();
        self.is_lost = false;
    }

    pub fn release_all(&mut self) {
        (self.values, self.held) = Default::default();
    }

    /// Tells whether that pressed it.
    pub fn set(&mut self, button: Button, value: f32) -> bool {
        self.values[button as usize] = value;
        // A slanting push presses only its main direction, or a menu would take both.
        let across =
            button.stick().map_or(0.0, |(stick, way)| self.position(stick).perp_dot(way).abs());
        let held = &mut self.held[button as usize];
        let pressed = !*held && value >= PRESSED && value > across;
        *held = pressed || *held && value >= RELEASED;
        self.presses.extend(pressed.then_some(button));
        pressed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Button::*;

    #[test]
    fn a_stick_rises_smoothly_from_a_round_dead_zone_and_keeps_its_direction() {
        for degrees in (0..=90).step_by(15) {
            let way = Vec2::from_angle((degrees as f32).to_radians());
            let read = |travel: f32| {
                let mut pad = Gamepad::default();
                pad.set(LsRight, way.x * travel);
                pad.set(LsUp, way.y * travel);
                Vec2::new(pad.value(LsRight, 0.2), pad.value(LsUp, 0.2))
            };
            for (travel, length) in [(0.19, 0.0), (0.215, 0.02), (0.575, 0.5), (0.96, 1.0)] {
                assert!(read(travel).distance(way * length) < 1e-4, "{degrees}: {travel}");
            }
        }
    }

    #[test]
    fn a_trembling_or_slanting_push_presses_once() {
        let mut pad = Gamepad::default();
        for (button, value) in [(LsDown, 0.52), (LsDown, 0.48), (LsDown, 0.8), (LsLeft, 0.6)] {
            pad.set(button, value);
        }
        assert_eq!(pad.presses(), [LsDown]);
        pad.set(LsDown, 0.1);
        assert!(!pad.is_held(LsDown));
    }
}
