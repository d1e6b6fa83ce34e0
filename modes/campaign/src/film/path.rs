//! The paths along which cameras and tanks move.

use glam::{FloatExt, Vec3};
use sim::angle;

#[derive(Clone, Copy, Debug)]
pub enum Path {
    Still(Vec3),
    Line(Vec3, Vec3),
    /// A quadratic Bézier curve.
    Curve(Vec3, Vec3, Vec3),
    /// A horizontal arc round `centre`, from one bearing to the other.
    Orbit {
        centre: Vec3,
        radius: f32,
        bearings: [f32; 2],
    },
}

impl Path {
    /// `progress` runs from 0 to 1, and the path goes on beyond both.
    pub fn at(self, progress: f32) -> Vec3 {
        match self {
            Self::Still(position) => position,
            Self::Line(from, to) => from.lerp(to, progress),
            Self::Curve(from, pull, to) => {
                from.lerp(pull, progress).lerp(pull.lerp(to, progress), progress)
            }
            Self::Orbit { centre, radius, bearings: [from, to] } => {
                centre + angle::heading(from.lerp(to, progress)) * radius
            }
        }
    }

    /// The direction of travel, unless it stands still.
    pub fn yaw_at(self, progress: f32) -> Option<f32> {
        (self.at(progress + 0.01) - self.at(progress - 0.01)).try_normalize().map(angle::yaw_of)
    }
}
