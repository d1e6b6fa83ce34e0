//! What a map's sky faces show. One dome is drawn in place of all that enclose the map.

use crate::context::RenderContext;
use crate::sky::{RADIUS, SkyLayer, dome_direction};
use content::Bounds;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::Grouped;
use map::{Face, Map, OuterSky};
use raster::{Material, Vertex};

/// The clouds are a layer that curves down to meet the horizon. More makes it curve more.
const CURVATURE: f32 = 0.45;
/// In repeats for each unit of the layer's height, of a large texture and of a small one; and a second.
const REPEATS: [f32; 2] = [0.7, 1.8];
const DRIFT: Vec2 = Vec2::new(0.004, 0.008);
/// The sine of the elevation of each ring of the dome.
const RINGS: [f32; 9] = [-1.0, -0.5, -0.2, 0.0, 0.12, 0.28, 0.5, 0.78, 1.0];
/// In metres.
const MARGIN: f32 = 0.01;

/// How a sky's texture is mapped.
#[derive(Clone, Copy)]
pub struct CloudMapping {
    repeats: f32,
}

impl CloudMapping {
    pub fn of(material: &Material) -> Self {
        let is_small = material.texture.as_ref().is_some_and(|it| it.size().0 <= 128);
        Self { repeats: REPEATS[usize::from(is_small)] }
    }

    /// `ray` is a unit vector from the eye.
    pub fn uv(self, ray: Vec3, seconds: f32) -> Vec2 {
        (ray.xz() / (ray.y.abs() + CURVATURE) + DRIFT * seconds) * self.repeats
    }
}

pub struct Dome {
    layer: SkyLayer,
    /// The bounds of each face that it stands for.
    faces: Grouped<Bounds>,
}

impl Dome {
    /// None if the map has no outer sky, or would reach through a dome.
    pub fn sky_of(map: &Map) -> Option<OuterSky> {
        // The middle of a panel is nearer than its corners.
        OuterSky::of(map).filter(|it| it.bounds.size().length() < 0.9 * RADIUS)
    }

    pub fn new(map: &Map, sky: &OuterSky, material: &Material) -> Self {
        let mapping = CloudMapping::of(material);
        let mut layer = SkyLayer::new(material.clone(), &RINGS, |turn, rise| {
            let ray = dome_direction(0.0, turn, rise);
            Vertex::new(ray * RADIUS, mapping.uv(ray, 0.0))
        });
        layer.drift = DRIFT * mapping.repeats;
        let faces = map.chunks.iter().flat_map(|it| &it.faces).filter(|it| sky.has(it));
        let bounds = |face: &Face| Bounds::around(face.corners.clone()).grown(Vec3::splat(MARGIN));
        Self { layer, faces: Grouped::new(faces.map(bounds).collect(), |&it| it) }
    }

    pub fn draw(&self, context: &mut RenderContext) {
        let may_show = |bounds| context.should_draw(bounds);
        if self.faces.search(may_show).any(|&bounds| may_show(bounds)) {
            self.layer.draw_behind_walls(context);
        }
    }
}
