//! Where a frame is seen from, and the mapping between the world and the screen.

use crate::stereo::Eye;
use glam::{EulerRot, FloatExt, Mat4, Quat, UVec2, Vec2, Vec3};
use raster::Camera;
use sim::angle;

/// A camera's position and orientation. Angles are in radians, as in [`sim::angle`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub roll: f32,
}

impl Pose {
    pub fn new(position: Vec3, yaw: f32, pitch: f32) -> Self {
        Self { position, yaw, pitch, roll: 0.0 }
    }

    /// Adds `angles` to the yaw, the pitch and the roll.
    pub fn turned(self, angles: Vec3) -> Self {
        let (yaw, pitch, roll) = (self.yaw + angles.x, self.pitch + angles.y, self.roll + angles.z);
        Self { yaw, pitch, roll, ..self }
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, t),
            yaw: angle::lerp(self.yaw, other.yaw, t),
            pitch: self.pitch.lerp(other.pitch, t),
            roll: self.roll.lerp(other.roll, t),
        }
    }

    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, self.roll)
    }

    fn world_to_view(self) -> Mat4 {
        Mat4::from_quat(self.rotation().conjugate()) * Mat4::from_translation(-self.position)
    }
}

/// The camera of one frame, midway between the two eyes. Screen coordinates run from (0, 0) at the
/// top left to (1, 1).
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pose: Pose,
    camera: Camera,
    /// Overrides the player's stereo convergence, in metres.
    convergence: Option<f32>,
}

impl Viewpoint {
    /// For a picture of `size` pixels. `field_of_view` is vertical, in radians.
    pub fn new(pose: Pose, size: UVec2, field_of_view: f32, near: f32) -> Self {
        let (world_to_view, aspect) = (pose.world_to_view(), size.x as f32 / size.y as f32);
        let camera = Camera::perspective(world_to_view, field_of_view, aspect, near, f32::INFINITY);
        Self { pose, camera, convergence: None }
    }

    /// In stereo, what is `metres` away will seem to lie on the screen.
    pub fn converging_at(self, metres: f32) -> Self {
        Self { convergence: Some(metres), ..self }
    }

    /// See [`Pose::turned`].
    pub fn turned(mut self, angles: Vec3) -> Self {
        self.pose = self.pose.turned(angles);
        self.camera.world_to_view = self.pose.world_to_view();
        self
    }

    pub fn pose(&self) -> Pose {
        self.pose
    }

    pub(crate) fn camera(&self) -> &Camera {
        &self.camera
    }

    pub(crate) fn converge(&self, eye: Eye) -> Eye {
        self.convergence.map_or(eye, |metres| eye.converging_at(metres))
    }

    /// The screen coordinates of a point, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        project(&self.camera, point, 0.0)
    }

    /// The screen coordinates at which one eye draws a point, unless the near plane clips it.
    pub fn project_for(&self, eye: &Eye, point: Vec3) -> Option<Vec2> {
        project(&self.converge(*eye).camera(&self.camera), point, self.camera.near)
    }

    /// The unit vector through a point of the screen: the inverse of [`project`](Self::project).
    pub fn ray(&self, screen: Vec2) -> Vec3 {
        let offset = (2.0 * screen - 1.0) * self.camera.max;
        let direction = Vec3::new(offset.x, -offset.y, -1.0).normalize();
        self.camera.world_to_view.transpose().transform_vector3(direction)
    }

    /// The share of the screen's height that one metre covers at `point`.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        self.focal_length() / -self.camera.world_to_view.transform_point3(point).z
    }

    /// The picture's width over its height.
    pub fn aspect(&self) -> f32 {
        self.camera.max.x / self.camera.max.y
    }

    /// In screen heights.
    pub fn focal_length(&self) -> f32 {
        0.5 / self.camera.max.y
    }
}

fn project(camera: &Camera, point: Vec3, near: f32) -> Option<Vec2> {
    let in_view = camera.world_to_view.transform_point3(point);
    let screen = (in_view.truncate() / -in_view.z - camera.min) / (camera.max - camera.min);
    (-in_view.z > near).then(|| screen.with_y(1.0 - screen.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_through_the_screen_projects_back_and_a_point_behind_does_not() {
        let pose = Pose::new(Vec3::new(12.0, 3.0, 6.0), 0.7, -0.2);
        let viewpoint = Viewpoint::new(pose, UVec2::new(640, 512), 1.08, 0.1).turned(Vec3::Z * 0.3);
        let screen = Vec2::new(0.15, 0.8);
        let along = |metres| viewpoint.project(pose.position + viewpoint.ray(screen) * metres);
        assert!(along(9.0).unwrap().abs_diff_eq(screen, 1e-4));
        assert_eq!(along(-9.0), None);
        assert!(viewpoint.ray(Vec2::splat(0.5)).abs_diff_eq(angle::direction(0.7, -0.2), 1e-5));
    }
}
