//! The viewer's camera.

use super::toggles::{DOWN, LEFT, RIGHT, SPIN, UP, ZOOM_IN, ZOOM_OUT};
use client::controls::Controls;
use content::{Model, ModelCamera};
use glam::{Mat4, Vec2, Vec3};
use platform::Key;
use std::f32::consts::FRAC_PI_2;

/// For a model with no camera of its own, in radians.
const FOV_Y: f32 = 0.7;
/// Keeps the model's corners clear of the text along the bottom.
const ROOM: f32 = 1.08;

const SPIN_RADIANS_PER_SECOND: f32 = 0.4;
const KEY_RADIANS_PER_SECOND: f32 = 1.5;
const DRAG_RADIANS_PER_COUNT: f32 = 0.006;
const ZOOM_PER_NOTCH: f32 = 1.15;
const MOST_ZOOM: f32 = 20.0;

/// A direction to look at a model from, in radians.
#[derive(Clone, Copy)]
pub struct Side {
    pub yaw: f32,
    pub pitch: f32,
}

/// How far the camera has moved round the model from where it began.
pub struct Orbit {
    /// Where it begins, when it takes in the whole model.
    side: Side,
    /// Round the model's upright, and up over it, in radians.
    turn: Vec2,
    /// As a multiple of the first distance.
    distance: f32,
    /// It turns by itself until the user takes over.
    spinning: bool,
}

impl Orbit {
    pub fn new(side: Side) -> Self {
        Self { side, turn: Vec2::ZERO, distance: 1.0, spinning: true }
    }

    /// Goes back to where it began, and waits there.
    pub fn reset(&mut self) {
        *self = Self { spinning: false, ..Self::new(self.side) };
    }

    /// Tells whether the camera moved.
    pub fn handle_input(&mut self, controls: Controls, seconds: f32) -> bool {
        let (before, input) = ((self.turn, self.distance), controls.input);
        let keys = Vec2::new(controls.axis(LEFT, RIGHT), controls.axis(UP, DOWN));
        let drag = if input.is_held(Key::LeftButton) { input.motion() } else { Vec2::ZERO };
        let turn = keys * KEY_RADIANS_PER_SECOND * seconds + drag * DRAG_RADIANS_PER_COUNT;
        self.spinning &= turn == Vec2::ZERO;
        self.distance *= ZOOM_PER_NOTCH.powi(controls.steps(ZOOM_IN, ZOOM_OUT));
        self.spinning ^= controls.presses(SPIN) % 2 == 1;
        self.turn += turn;
        if self.spinning && input.is_focused() {
            self.turn.x += SPIN_RADIANS_PER_SECOND * seconds;
        }
        self.turn.y = self.turn.y.clamp(-FRAC_PI_2 - self.side.pitch, FRAC_PI_2 - self.side.pitch);
        self.distance = self.distance.clamp(MOST_ZOOM.recip(), MOST_ZOOM);
        before != (self.turn, self.distance)
    }

    /// It begins as the file's `own` camera, or else as one that takes in the whole model.
    pub fn camera(&self, model: &Model, own: Option<ModelCamera>, aspect: f32) -> ModelCamera {
        let first = own.unwrap_or_else(|| framing(model, self.side, aspect));
        let centre = model.bounds.center();
        let centre_in_view = first.world_to_view.transform_point3(centre);
        let about = |pivot: Vec3, turn: Mat4| {
            Mat4::from_translation(pivot) * turn * Mat4::from_translation(-pivot)
        };
        let world_to_view = Mat4::from_translation(centre_in_view * (self.distance - 1.0))
            * about(centre_in_view, Mat4::from_rotation_x(self.turn.y))
            * first.world_to_view
            * about(centre, Mat4::from_rotation_y(self.turn.x));
        ModelCamera { world_to_view, ..first }
    }
}

pub fn framing(model: &Model, side: Side, aspect: f32) -> ModelCamera {
    let radius = ROOM * model.bounds.radius().max(f32::MIN_POSITIVE);
    let narrowest = libm::atanf(libm::tanf(FOV_Y / 2.0) * aspect.min(1.0));
    let world_to_view = Mat4::from_translation(Vec3::NEG_Z * radius / libm::sinf(narrowest))
        * Mat4::from_rotation_x(side.pitch)
        * Mat4::from_rotation_y(side.yaw)
        * Mat4::from_translation(-model.bounds.center());
    ModelCamera { world_to_view, fov_y: FOV_Y, near: radius / 100.0, far: f32::INFINITY }
}
