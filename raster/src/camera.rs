//! Where a view looks from, and where on the target it lands.

use glam::{Mat3, Mat4, Vec2, Vec3};

/// A rectangle of the target, in pixels from its top left corner. It may reach past the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// How many columns.
    pub width: u32,
    /// How many rows.
    pub height: u32,
}

impl Viewport {
    /// The rectangle with this top left corner and size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }
}

/// A perspective or orthographic camera, whose frustum may be off its axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// From world space to the camera's own. It may rotate, move and mirror.
    pub world_to_view: Mat4,
    /// The bottom left corner of what is seen, on the plane one unit ahead.
    pub min: Vec2,
    /// The top right corner of what is seen, on the plane one unit ahead.
    pub max: Vec2,
    /// Nothing nearer is drawn. With perspective it is above zero.
    pub near: f32,
    /// Nothing farther is drawn. With perspective it may be infinite, at no cost in depth precision.
    pub far: f32,
    /// Whether its rays are parallel, so that it sees from `min` to `max` at every distance.
    pub is_orthographic: bool,
}

impl Camera {
    /// A symmetric frustum, `fov_y` radians high and `aspect` times as wide as it is high.
    pub fn perspective(world_to_view: Mat4, fov_y: f32, aspect: f32, near: f32, far: f32) -> Self {
        let corner = Vec2::new(aspect, 1.0) * libm::tanf(fov_y / 2.0);
        Self::off_axis(world_to_view, -corner, corner, near, far)
    }

    /// A frustum through the window from `min` to `max`, one unit ahead: what one eye of a stereo
    /// pair needs.
    pub fn off_axis(world_to_view: Mat4, min: Vec2, max: Vec2, near: f32, far: f32) -> Self {
        Self { world_to_view, min, max, near, far, is_orthographic: false }
    }

    /// A box of this width and height round the axis. Depth has 23 bits from `near` to `far`.
    pub fn orthographic(world_to_view: Mat4, size: Vec2, near: f32, far: f32) -> Self {
        Self { world_to_view, min: -size / 2.0, max: size / 2.0, near, far, is_orthographic: true }
    }

    /// This camera, moved to `eye` and turned toward `target`, with `up` as nearly upright as can be.
    /// It may look straight along `up`.
    pub fn look_at(self, eye: Vec3, target: Vec3, up: Vec3) -> Self {
        let back = (eye - target).normalize_or(Vec3::Z);
        let fallback = || Vec3::X.reject_from_normalized(back).normalize_or(Vec3::Z);
        let right = up.cross(back).try_normalize().unwrap_or_else(fallback);
        let turn = Mat4::from_mat3(Mat3::from_cols(right, back.cross(right), back).transpose());
        Self { world_to_view: turn * Mat4::from_translation(-eye), ..self }
    }
}
