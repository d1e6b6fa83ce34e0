//! The faces whose textures move: the sky and liquids. They are mapped afresh in each frame.

use crate::context::RenderContext;
use content::Bounds;
use glam::{Vec2, Vec3, Vec3Swizzles};
use map::Look;
use raster::{Material, Vertex};

/// The clouds are a layer that curves down to meet the horizon. More makes it curve more.
const SKY_CURVATURE: f32 = 0.45;
/// In repeats for each unit of the layer's height, of a large texture and of a small one; and a second.
const SKY_REPEATS: [f32; 2] = [0.7, 1.8];
const SKY_DRIFT: Vec2 = Vec2::new(0.004, 0.008);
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
        let is_small = material.texture.as_ref().is_some_and(|it| it.size().0 <= 128);
        for triangle in &self.triangles {
            let corners = triangle.map(|Vertex { position, normal, uv, .. }| {
                let position = position + offset;
                let Look::Liquid { opacity, glows } = look else {
                    let ray = (position - eye).normalize_or_zero();
                    let on_layer = ray.xz() / (ray.y.abs() + SKY_CURVATURE);
                    let uv =
                        (on_layer + SKY_DRIFT * time.seconds) * SKY_REPEATS[usize::from(is_small)];
                    return Vertex::new(position, uv);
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
