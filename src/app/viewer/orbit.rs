//! The viewer's camera.

use crate::content::{Model, ModelCamera};
use glam::{Mat4, Vec3};
use raster::Camera;

/// For a model with no camera of its own, in radians.
const FOV_Y: f32 = 0.7;
const FIRST_YAW: f32 = 2.5;
const FIRST_PITCH: f32 = 0.4;

/// The file's own camera, or else one that takes in the whole model from the front and above.
pub fn camera(model: &Model, aspect: f32) -> Camera {
    let framing = || {
        let radius = model.bounds.radius().max(f32::MIN_POSITIVE);
        let narrowest = libm::atanf(libm::tanf(FOV_Y / 2.0) * aspect.min(1.0));
        let world_to_view = Mat4::from_translation(Vec3::NEG_Z * radius / libm::sinf(narrowest))
            * Mat4::from_rotation_x(FIRST_PITCH)
            * Mat4::from_rotation_y(FIRST_YAW)
            * Mat4::from_translation(-model.bounds.center());
        ModelCamera { world_to_view, fov_y: FOV_Y, near: radius / 100.0, far: f32::INFINITY }
    };
    model.camera.unwrap_or_else(framing).with_aspect(aspect)
}
