//! Draws what the player holds.
//!
//! It is shrunk toward the eye, where it looks the same and never reaches into a wall. It then shares
//! the world's depth buffer, so nothing that it hides is shaded.

use crate::context::RenderContext;
use crate::instance::{LocalLight, ModelInstance};
use crate::sprites::Sprite;
use crate::stereo::Eye;
use glam::{Mat4, Vec3};
use raster::Camera;

const SCALE: f32 = 0.2;
/// In stereo, it converges at this many metres, and gets this share of the parallax. At full depth
/// the eyes could not fuse something so near.
const CONVERGENCE: f32 = 1.0;
const PARALLAX: f32 = 0.3;

impl RenderContext<'_> {
    pub fn draw_view_model(&mut self, parts: &[ModelInstance], light: LocalLight) {
        let shrinking = shrinking(self.eye);
        for part in parts {
            let shrunk = part.with_transform(shrinking * part.transform);
            shrunk.draw_with(self.view, light, self.options.bump, false);
        }
    }

    pub fn view_model_sprite(&mut self, mut sprite: Sprite) {
        sprite.billboard.center = shrinking(self.eye).transform_point3(sprite.billboard.center);
        sprite.billboard.size *= SCALE;
        self.sprite(sprite);
    }
}

/// Moves a point to where this eye sees it as a flatter one would, and [`SCALE`] times as far away.
fn shrinking((eye, center): (Eye, &Camera)) -> Mat4 {
    let (real, flat) =
        (eye.camera(center), eye.converging_at(CONVERGENCE).flattened(PARALLAX).camera(center));
    let mut in_view = Mat4::from_scale(Vec3::splat(SCALE));
    in_view.z_axis.x = (flat.min.x - real.min.x) * SCALE;
    real.world_to_view.inverse() * in_view * flat.world_to_view
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stereo::{Stereo, StereoMode};
    use glam::{uvec2, vec3};

    #[test]
    fn shrinking_keeps_a_point_where_each_eye_should_see_it() {
        let to_view = Mat4::from_rotation_y(0.7) * Mat4::from_translation(vec3(3.0, -1.6, 5.0));
        let center = Camera::perspective(to_view, 1.0, 1.5, 0.02, 100.0);
        let point = to_view.inverse().transform_point3(vec3(0.3, -0.2, -0.8));
        let seen = |camera: Camera, point: Vec3| {
            let at = camera.world_to_view.transform_point3(point);
            (at.truncate() / -at.z - camera.min).extend(-at.z)
        };
        for mode in [StereoMode::Off, StereoMode::SideBySide] {
            for eye in (Stereo { mode, ..Stereo::default() }).eyes(uvec2(600, 400)) {
                let flat = eye.converging_at(CONVERGENCE).flattened(PARALLAX).camera(&center);
                let shrunk = shrinking((eye, &center)).transform_point3(point);
                let wanted = seen(flat, point) * vec3(1.0, 1.0, SCALE);
                assert!(seen(eye.camera(&center), shrunk).abs_diff_eq(wanted, 1e-4), "{mode:?}");
            }
        }
    }
}
