//! Lakes and sea: one sheet of rings centred on the camera, which the land hides.
//!
//! It is most transparent at a grazing angle, where the mirrored world beneath it shows through.

use super::daylight::Daylight;
use super::sky;
use crate::context::RenderContext;
use content::Bounds;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec3};
use level::terrain::{Terrain, WATER_LEVEL};
use raster::{Blend, Camera, Lighting, Material, Texture, Vertex};
use sim::angle;
use std::f32::consts::TAU;

const SEGMENTS: usize = 12;
/// The radius of each ring, in heights of the eye above the water.
const RINGS: [f32; 8] = [0.0, 1.0, 2.0, 4.0, 8.0, 18.0, 50.0, 400.0];
const COLOR: Vec3 = vec3(0.2, 0.5, 0.56);
/// The share of the light that it reflects from straight above, and at the horizon.
const REFLECTANCE: [f32; 2] = [0.05, 0.78];
/// Cells after which the wavelets repeat, and how far they drift, in repeats a second.
const SPAN: f32 = 13.0;
const DRIFT: Vec2 = Vec2::new(0.021, 0.034);

/// The screen rectangle in which there may be water. Nothing else need be reflected.
pub struct WaterBounds {
    camera: Camera,
    /// On the plane one unit ahead of it.
    min: Vec2,
    max: Vec2,
}

impl WaterBounds {
    pub fn none(camera: Camera) -> Self {
        Self { camera, min: Vec2::MAX, max: Vec2::MIN }
    }

    pub fn everywhere(camera: Camera) -> Self {
        Self { camera, min: camera.min, max: camera.max }
    }

    /// Grows to cover a horizontal rectangle.
    pub fn add(&mut self, Bounds { min, max }: Bounds) {
        let Camera { world_to_view, near, .. } = self.camera;
        let corners = [min, min.with_x(max.x), max, min.with_z(max.z)]
            .map(|it| world_to_view.transform_point3(it));
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for (index, from) in corners.into_iter().enumerate() {
            let to = corners[(index + 1) % corners.len()];
            let ahead = [from, to].map(|corner| -corner.z > near);
            let crossing =
                (ahead[0] != ahead[1]).then(|| from.lerp(to, (-near - from.z) / (to.z - from.z)));
            for point in ahead[0].then_some(from).into_iter().chain(crossing) {
                let seen = point.truncate() / -point.z;
                (low, high) = (low.min(seen), high.max(seen));
            }
        }
        let (low, high) = (low.max(self.camera.min), high.min(self.camera.max));
        if low.cmplt(high).all() {
            (self.min, self.max) = (self.min.min(low), self.max.max(high));
        }
    }

    /// The camera, narrowed to the rectangle, unless that is empty.
    pub fn camera(&self) -> Option<Camera> {
        let Camera { world_to_view, near, far, .. } = self.camera;
        self.min
            .cmplt(self.max)
            .all()
            .then(|| Camera::off_axis(world_to_view, self.min, self.max, near, far))
    }
}

pub struct Water {
    material: Material,
    /// Without reflections, it is opaque and tinted by the sky.
    reflects: bool,
    spokes: [Vec3; SEGMENTS],
}

impl Water {
    pub fn new(wavelets: &Texture, reflects: bool) -> Self {
        let mut material = Material::textured(wavelets);
        if reflects {
            material = material.with_blend(Blend::Alpha).with_lighting(Lighting::Surface);
        }
        let spokes = std::array::from_fn(|it| angle::heading(it as f32 * TAU / SEGMENTS as f32));
        Self { material, reflects, spokes }
    }

    pub fn draw(&self, context: &mut RenderContext<Terrain>, daylight: &Daylight) {
        let height = (context.camera_position.y - WATER_LEVEL).max(1.0);
        let middle = context.camera_position.with_y(WATER_LEVEL);
        let span = SPAN * context.world.spacing();
        let drift = (DRIFT * context.time.seconds).fract();
        let place = |ring: usize, spoke: usize| {
            middle + self.spokes[spoke % SEGMENTS] * (RINGS[ring] * height).min(0.5 * sky::RADIUS)
        };
        for (ring, spoke) in (0..RINGS.len() - 1).flat_map(|it| (0..SEGMENTS).map(move |s| (it, s)))
        {
            let corners =
                [(ring, spoke), (ring + 1, spoke), (ring + 1, spoke + 1), (ring, spoke + 1)];
            if context.should_draw(Bounds::around(corners.map(|(ring, spoke)| place(ring, spoke))))
            {
                let corners = corners.map(|(ring, spoke)| {
                    let direction = self.spokes[spoke % SEGMENTS] * RINGS[ring] + Vec3::Y;
                    Vertex::new(place(ring, spoke), place(ring, spoke).xz() / span + drift)
                        .with_color(self.color(direction.normalize(), daylight))
                });
                context.view.quad(&self.material, corners);
            }
        }
    }

    /// Where it reflects the sky in the direction `direction`.
    fn color(&self, direction: Vec3, daylight: &Daylight) -> Vec4 {
        let grazing = (1.0 - direction.y) * (1.0 - direction.y);
        let reflectance = REFLECTANCE[0] + (REFLECTANCE[1] - REFLECTANCE[0]) * grazing;
        if self.reflects {
            // The wavelets let some light through even where this says none.
            return COLOR.extend((1.25 * (1.0 - reflectance)).min(1.0));
        }
        let own = COLOR * (daylight.ambient + daylight.sunlight(Vec3::Y));
        own.lerp(daylight.sky_toward(direction) * 1.7, reflectance).extend(1.0)
    }
}
