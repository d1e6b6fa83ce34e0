//! What gives light. Colours multiply a texture's own.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Light below this is left out, which gives every lamp a range.
const FAINTEST: f32 = 0.008;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sources {
    /// It reaches everything alike.
    pub ambient: Vec3,
    /// Where it seems to come from, for relief.
    pub toward_ambient: Vec3,
    /// Nothing is darker.
    pub minimum: Vec3,
    pub sun: Vec3,
    /// A unit vector.
    pub toward_sun: Vec3,
    /// Whether walls stop the sun.
    pub sun_shadows: bool,
    /// What an open floor gets from the whole sky.
    pub sky: Vec3,
    pub lamps: Vec<Lamp>,
    /// The share of the light that each texture reflects. With none, nothing bounces.
    pub albedos: Vec<Vec3>,
    /// The share of a lamp or the sun that a face gets edge on.
    pub wrap: f32,
    /// Whether to take several samples of each texel, for soft shadows.
    pub is_soft: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lamp {
    pub position: Vec3,
    /// It darkens if this is negative.
    pub color: Vec3,
    pub falloff: Falloff,
    pub cone: Option<Cone>,
    /// In metres. A larger lamp casts softer shadows.
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cone {
    pub direction: Vec3,
    /// Of the angles from `direction` at which it starts to fade, and is gone.
    pub cosines: [f32; 2],
}

/// Each has a distance in metres.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Falloff {
    /// Gone at that distance, as the rasterizer's own lights are.
    Smooth(f32),
    /// Gone at that distance.
    Linear(f32),
    /// At full strength at that distance.
    Inverse(f32),
    InverseSquare(f32),
    /// The same from that far behind the lamp, so that it is never over full strength.
    Bounded(f32),
    None,
}

impl Lamp {
    pub fn range(&self) -> f32 {
        let ratio = self.color.abs().max_element() / FAINTEST;
        match self.falloff {
            Falloff::Smooth(range) | Falloff::Linear(range) => range,
            Falloff::Inverse(unit) => unit * ratio,
            Falloff::InverseSquare(unit) | Falloff::Bounded(unit) => unit * ratio.sqrt(),
            Falloff::None => f32::MAX,
        }
        .min(2.0 * crate::cells::WORLD_REACH)
    }

    /// The share of its colour that arrives `distance` away. `toward` is the unit vector from there to it.
    pub fn strength(&self, toward: Vec3, distance: f32) -> f32 {
        let distance = distance.max(0.1);
        let squared = |it: f32| it * it;
        let by_distance = match self.falloff {
            Falloff::Smooth(range) => squared((1.0 - squared(distance / range)).max(0.0)),
            Falloff::Linear(range) => (1.0 - distance / range).max(0.0),
            Falloff::Inverse(unit) => unit / distance,
            Falloff::InverseSquare(unit) => squared(unit / distance),
            Falloff::Bounded(unit) => squared(unit / (distance + unit)),
            Falloff::None => 1.0,
        };
        let by_angle = self.cone.map_or(1.0, |Cone { direction, cosines: [inner, outer] }| {
            ((-toward.dot(direction) - outer) / (inner - outer).max(1e-4)).clamp(0.0, 1.0)
        });
        by_distance * by_angle
    }
}
