//! One light for the whole of a small face that has a lightmap.

use super::material::SpanMaterial;
use crate::color;
use crate::lighting::LightSample;
use crate::simd::{Float4, Scalar, Vec3s};
use crate::triangle::Order;
use glam::Vec2;

/// In pixels.
pub const MAX_AREA: f32 = 200.0;
/// Stands in for the diffuse term of a moving light, since the face's normal is not worked out.
const DIFFUSE: f32 = 0.8;

/// Blue, green, red and alpha, for a face whose middle shows at `pixel` with this `q`.
#[inline(never)]
pub fn at(material: &SpanMaterial, order: Order, pixel: Vec2, q: f32) -> Float4 {
    let SpanMaterial { view, rays, .. } = material;
    let (draw, illumination) = (&view.draws[order.draw as usize], &view.illumination);
    let mut sum = Float4::new([0.0, 0.0, 0.0, 1.0]);
    if let Some(lightmap) = view.lightmap(draw) {
        let mapping = view.geometry(draw).lightmap_mappings.get(order.rank as usize);
        let middle = mapping.map_or(Vec2::ZERO, |it| it.bounds[0].midpoint(it.bounds[1]));
        sum = sum + lightmap.color_at(middle) * color::bgr(illumination.lightmap_tint);
    }
    for light in illumination.lights_of(draw.lights) {
        if let Some(sample) = LightSample::<Scalar>::new(light, Vec3s::splat(rays.point(pixel, q)))
        {
            sum = sum + color::bgr(light.color) * (sample.attenuation.value() * DIFFUSE);
        }
    }
    sum.max(0.0)
}
