//! The faces whose textures move: the sky and liquids. They are mapped afresh in each frame.

use super::clouds::CloudMapping;
use crate::context::RenderContext;
use content::Bounds;
use glam::{Vec2, Vec3};
use map::Look;
use raster::{Material, Vertex};

/// How far a liquid's texture sways, in repeats, how often in a second, and its waves in a metre.
const SWAY: f32 = 0.1;
const SWAY_HERTZ: f32 = 0.16;
const RIPPLE: f32 = 0.5;
/// In metres off a liquid's surface: where its light is taken.
const PROBE_HEIGHT: f32 = 0.3;

/// The triangles of one surface in one chunk.
pub struct MovingFaces {
    pub surface: usize,
    pub bounds: Bounds,
    pub triangles: Vec<[Vertex; 3]>,
}

impl MovingFaces {
    pub fn draw(
        &self,
        context: &mut RenderContext,
        (look, material): (Look, &Material),
        offset: Vec3,
    ) {
        if !context.should_draw(self.bounds.moved(offset)) {
            return;
        }
        let (eye, time) = (context.visibility.frustum.eye, context.time);
        let clouds = CloudMapping::of(material);
        for triangle in &self.triangles {
            let corners = triangle.map(|Vertex { position, normal, uv, .. }| {
                let position = position + offset;
                let Look::Liquid { opacity, glows } = look else {
                    let ray = (position - eye).normalize_or_zero();
                    return Vertex::new(position, clouds.uv(ray, time.seconds));
                };
                let sway = Vec2::new(
                    time.wave(SWAY_HERTZ, position.z * RIPPLE),
                    time.wave(SWAY_HERTZ, position.x * RIPPLE + position.y),
                );
                let above = position.move_towards(self.bounds.center(), PROBE_HEIGHT)
                    + normal * PROBE_HEIGHT;
                let light = if glows {
                    Vec3::ONE
                } else {
                    context.average_light(above) + context.irradiance_at(above)
                };
                Vertex::new(position, uv + sway * SWAY).with_color(light.extend(opacity))
            });
            context.view.triangle(material, corners);
        }
    }
}
