//! The pointer that a gamepad moves in place of the mouse's.

use super::keys::POINT;
use crate::hud::Layout;
use client::controls::Controls;
use glam::{Vec2, vec2};
use platform::Device;
use sim::TICK;

/// In heights of the picture a second, with the stick pushed all the way.
const SPEED: f32 = 1.2;
/// As a share of the picture. It stays this far from the edges, where it would scroll the view.
const MARGIN: f32 = 0.012;

#[derive(Default)]
pub struct Cursor {
    /// As a share of the picture, while a gamepad is in use.
    pub place: Option<Vec2>,
    /// To the right and up.
    pub stick: Vec2,
    /// For each tick.
    step: Vec2,
}

impl Cursor {
    /// Takes in a frame. While a unit `is_steered` the stick is the unit's, and the cursor rests in
    /// the sights.
    pub fn read(&mut self, controls: Controls, curve: f32, layout: &Layout, is_steered: bool) {
        let sights = layout.view().centre() / layout.size;
        let place = self.place.filter(|_| !is_steered).unwrap_or(sights);
        self.place = (controls.input.device() == Device::Gamepad).then_some(place);
        self.stick = controls.stick(POINT, curve);
        let speed = if is_steered { 0.0 } else { SPEED };
        self.step = self.stick * vec2(layout.size.y / layout.size.x, -1.0) * speed * TICK;
    }

    pub fn tick(&mut self) {
        if let Some(place) = &mut self.place {
            *place = (*place + self.step).clamp(Vec2::splat(MARGIN), Vec2::splat(1.0 - MARGIN));
        }
    }
}
