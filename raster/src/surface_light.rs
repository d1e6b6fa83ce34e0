//! Lighting across a triangle, for [`Lighting::Surface`](crate::Lighting::Surface).

use crate::front::ViewRays;
use crate::light::{Light, LightSet};
use crate::lighting::{LightSample, diffuse, normalize};
use crate::mip_chain::UV_ONE;
use crate::shading_state::ShadingState;
use crate::simd::{Floats, Lanes, Scalar, Vec3s};
use crate::triangle::Triangle;
use crate::view::View;
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// Depth is extrapolated outside a triangle, but by no more than this factor past its corners'.
pub const MAX_EXTRAPOLATION: f32 = 1.4;

/// The lights in range of a plane, each with its height above it.
pub type LightsInRange<'a> = ArrayVec<(&'a Light, f32), { LightSet::CAPACITY }>;

/// What lighting needs to know of a triangle, in view space.
pub struct SurfaceLight<'a> {
    rays: ViewRays,
    q_range: [f32; 2],
    lights: &'a [(&'a Light, f32)],
    /// The ambient light and the sun.
    constant_light: Vec3,
    /// Toward the sun, weighted by its brightness here.
    sun_direction: Vec3,
    /// The directions in which `u` and `v` grow, scaled to the longest emboss shift.
    tangents: [Vec3; 2],
}

impl<'a> SurfaceLight<'a> {
    pub fn new<'b: 'a>(
        triangle: &Triangle,
        view: &'b View,
        rays: ViewRays,
        state: &ShadingState,
        lights: &'a mut LightsInRange<'b>,
    ) -> Self {
        let (illumination, draw) = (&view.illumination, &view.draws[triangle.draw()]);
        let point =
            |index| rays.point(triangle.corner(index, rays.origin), triangle.positions[index].q);
        let [a, b, c] = [point(0), point(1), point(2)];
        let normal = normalize((b - a).cross(c - a));
        let normal = if normal.dot(a) > 0.0 { -normal } else { normal };
        for light in illumination.lights_of(draw.lights) {
            let height = normal.dot(light.position - a);
            if height > 0.0 && height * height * light.inverse_range_squared < 1.0 {
                lights.push((light, height));
            }
        }
        let sun = illumination.sun_color
            * diffuse::<Scalar>(normal.dot(illumination.toward_sun).into()).value();
        let tangents =
            state.texture.filter(|_| state.embossed).map_or([Vec3::ZERO; 2], |texture| {
                let [at_a, at_b, at_c] = triangle.attrs.map(|vertex| Vec2::from(vertex.uv));
                let (to_b, to_c) = (at_b - at_a, at_c - at_a);
                let shift = draw.material.emboss * UV_ONE * to_b.perp_dot(to_c).signum();
                [
                    normalize((b - a) * to_c.y - (c - a) * to_b.y) * (shift / texture.width as f32),
                    normalize((c - a) * to_b.x - (b - a) * to_c.x)
                        * (shift / texture.height as f32),
                ]
            });
        let [min, max] = triangle.q_range();
        Self {
            rays,
            q_range: [min / MAX_EXTRAPOLATION, max * MAX_EXTRAPOLATION],
            lights,
            constant_light: illumination.ambient + sun,
            sun_direction: illumination.toward_sun * sun.element_sum(),
            tangents,
        }
    }

    #[inline(always)]
    pub fn depth<L: Lanes>(&self, q: Floats<L>) -> Floats<L> {
        q.clamp(self.q_range[0], self.q_range[1]).recip()
    }

    /// The light at some pixels, and the emboss shift in `u` and `v`, out of [`UV_ONE`].
    #[inline(always)]
    pub fn light<L: Lanes>(
        &self,
        [x, y]: [Floats<L>; 2],
        depth: Floats<L>,
    ) -> (Vec3s<L>, [Floats<L>; 2]) {
        let ViewRays { at_origin, step, .. } = self.rays;
        let at = Vec3s(x * step.x + at_origin.x, y * step.y + at_origin.y, (-1.0).into()) * depth;
        let (mut sum, mut direction) =
            (Vec3s::splat(self.constant_light), Vec3s::splat(self.sun_direction));
        for &(light, height) in self.lights {
            if let Some(sample) = LightSample::new(light, at) {
                let intensity = sample.attenuation * diffuse(sample.inverse_distance * height);
                sum = sum + Vec3s::splat(light.color) * intensity;
                direction = direction
                    + sample.to_light
                        * (sample.inverse_distance * intensity * light.color.element_sum());
            }
        }
        let per_brightness = (sum.0 + sum.1 + sum.2).max(1e-6).recip();
        let [u, v] = self.tangents;
        (sum, [direction.dot_splat(u) * per_brightness, direction.dot_splat(v) * per_brightness])
    }
}
