//! Cast shadows, as a caller describes them.

use crate::camera::Camera;
use crate::light::{Light, LightSet};
use glam::{Mat4, Vec2, Vec3};

/// The texels along each edge of a map that are never drawn, so that all beyond it is lit.
pub const BORDER: u32 = 4;
/// The sun's casters may be this many radii toward it.
const SUN_DEPTH: f32 = 16.0;
/// The cosine of the widest angle from its axis at which a light casts shadows.
const MIN_COSINE: f32 = 0.25;
/// A spotlight's near plane, as a share of its range, and the farthest that it may be.
const NEAR_SHARE: f32 = 0.002;
const MAX_NEAR: f32 = 0.05;

/// A shadow map, which the renderer draws from a view's [casters](crate::View::caster).
///
/// Its `side` in texels is rounded up to a power of two, from 128 to 4096. A texel takes four bytes,
/// and only those near a caster take time. Edges are soft over about two texels.
/// A [draft](crate::Frame::draft) may leave shadows out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// What the light sees.
    pub camera: Camera,
    pub(crate) side: u32,
    /// If set, the shadow multiplies colours by this, in place of taking its own light away. That is
    /// quicker, and it shows under other lamps and on a lightmap.
    pub tint: Option<Vec3>,
    /// None for the sun.
    pub(crate) lights: Option<LightSet>,
}

impl Shadow {
    /// How many a view holds.
    pub const CAPACITY: usize = 4;

    /// The shadow of the sun, in the direction `toward`, on what lies within `radius` of `center`.
    ///
    /// The map moves by whole texels, so that its edges do not crawl as `center` moves.
    pub fn of_sun(toward: Vec3, center: Vec3, radius: f32, side: u32) -> Self {
        let corner = Vec2::splat(radius);
        let camera =
            Camera::orthographic(Mat4::IDENTITY, corner * 2.0, -SUN_DEPTH * radius, radius)
                .look_at(Vec3::ZERO, -toward, Vec3::Y);
        let mut shadow = Self { camera, side, tint: None, lights: None };
        let texel = 2.0 * radius / (shadow.texels() - 2 * BORDER) as f32;
        let middle = (camera.world_to_view.transform_point3(center) / texel).round() * texel;
        shadow.camera.world_to_view.w_axis = (-middle).extend(1.0);
        shadow
    }

    /// The shadow of a spotlight, for which [`View::light`](crate::View::light) returned `set`. It reaches up
    /// to 75 degrees from the cone's axis. A light with no cone casts its shadows downward.
    pub fn of_spotlight(light: &Light, set: LightSet, side: u32) -> Self {
        let (axis, steepness) = light.cone.normalize_and_length();
        let axis = if steepness > 0.0 { axis } else { Vec3::NEG_Y };
        let cosine = (-light.cone_offset / steepness).max(MIN_COSINE);
        let corner = Vec2::splat((1.0 - cosine * cosine).sqrt() / cosine);
        let range = light.inverse_range_squared.sqrt().recip();
        let near = (range * NEAR_SHARE).min(MAX_NEAR);
        let camera = Camera::off_axis(Mat4::IDENTITY, -corner, corner, near, range).look_at(
            light.position,
            light.position + axis,
            Vec3::Y,
        );
        Self { camera, side, tint: None, lights: Some(set) }
    }

    /// Along a side of the map.
    pub(crate) fn texels(&self) -> u32 {
        self.side.clamp(128, 4096).next_power_of_two()
    }
}
