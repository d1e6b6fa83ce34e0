//! Where a scene's cast shadows fall, and how far from the eye they reach.

use crate::camera::Pose;
use crate::lights::GlobalLight;
use content::Bounds;
use glam::Vec3;
use raster::Shadow;

/// Of the map, in texels.
const SIDE: u32 = 768;
/// The middle of the map is this many of its radii ahead of the eye.
const LEAD: f32 = 0.8;
/// Casters within this share of the radius have all their shadow on the map.
const INNER_SHARE: f32 = 0.9;
/// Ground beyond this share of it is not searched for shadows.
const MAX_SHARE: f32 = 1.1;
/// A high eye sees more ground from close by.
const MIN_RADIUS_IN_HEIGHTS: f32 = 1.8;
/// In metres.
const MAX_RADIUS: f32 = 2000.0;

/// What suits a kind of world.
#[derive(Clone, Copy, Debug)]
pub struct ShadowStyle {
    /// In metres.
    pub radius: f32,
    /// Of the eye, above the ground that it looks at.
    pub eye_height: f32,
    /// The sun counts as rising at least this far for each metre toward it.
    pub min_slope: f32,
    /// The share of the ambient light that a shadow blocks, beside the sun.
    pub occlusion: f32,
}

/// The sun's shadow in one frame.
#[derive(Clone, Copy, Debug)]
pub struct CastShadows {
    style: ShadowStyle,
    toward_sun: Vec3,
    center: Vec3,
    tint: Vec3,
}

impl CastShadows {
    pub fn new(mut style: ShadowStyle, light: &GlobalLight, eye: Pose) -> Self {
        // It grows in steps, since edges crawl while it changes.
        while style.radius < (MIN_RADIUS_IN_HEIGHTS * style.eye_height).min(MAX_RADIUS) {
            style.radius *= 1.25;
        }
        let level = light.toward_sun.with_y(0.0);
        let toward_sun = level.with_y(light.toward_sun.y.max(level.length() * style.min_slope));
        let center = eye.position + eye.rotation() * Vec3::NEG_Z * (LEAD * style.radius);
        let cosine = light.toward_sun.normalize().y;
        let on_level_ground = light.ambient + light.sun * cosine * (2.0 - cosine);
        let tint = light.ambient * (1.0 - style.occlusion) / on_level_ground;
        Self { style, toward_sun, center, tint }
    }

    pub fn shadow(&self) -> Shadow {
        let mut shadow = Shadow::of_sun(self.toward_sun, self.center, self.style.radius, SIDE);
        shadow.tint = Some(self.tint);
        shadow
    }

    /// Whether something over this point on the ground casts one.
    pub fn covers(&self, ground: Vec3) -> bool {
        ground.distance(self.center) < INNER_SHARE * self.style.radius
    }

    /// Whether any may fall within a box.
    pub fn may_reach(&self, Bounds { min, max }: Bounds) -> bool {
        self.center.clamp(min, max).distance(self.center) < MAX_SHARE * self.style.radius
    }

    /// Round a caster, and its shadow on ground of this height.
    pub fn bounds(&self, Bounds { min, max }: Bounds, ground: f32) -> Bounds {
        let reach = self.toward_sun * ((ground - max.y).min(0.0) / self.toward_sun.y);
        let level = reach.with_y(0.0);
        Bounds { min: min.min(min + level).with_y(min.y.min(ground)), max: max.max(max + level) }
    }
}
