//! The light on a triangle of a [`Lighting::Surface`](crate::Lighting::Surface) material.

use crate::front::Rays;
use crate::shine::{Beam, Vector, response, unit};
use crate::simd::{Floats, Lanes, Scalar};
use crate::style::Style;
use crate::texels::WHOLE;
use crate::triangle::Triangle;
use crate::{Light, LightSet, View};
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// Points outside a triangle follow its plane only this factor past the depth of its corners.
pub const OVERSHOOT: f32 = 1.4;

/// Lights that can reach a plane, each with its height above it.
pub type Overhead<'a> = ArrayVec<(&'a Light, f32), { LightSet::CAPACITY }>;

/// A triangle in view space.
pub struct Facet<'a> {
    rays: Rays,
    q_range: [f32; 2],
    lights: &'a [(&'a Light, f32)],
    /// The ambient light and the sun.
    even_light: Vec3,
    /// Toward the sun, times its brightness here.
    sun_pull: Vec3,
    /// The longest shift of `u` and of `v`, along the direction in which each grows.
    tangents: [Vec3; 2],
}

impl<'a> Facet<'a> {
    pub fn new<'b: 'a>(
        triangle: &Triangle,
        view: &'b View,
        rays: Rays,
        style: &Style,
        lights: &'a mut Overhead<'b>,
    ) -> Self {
        let (illumination, draw) = (&view.illumination, &view.draws[triangle.draw()]);
        let point =
            |index| rays.point(triangle.corner(index, rays.origin), triangle.places[index].q);
        let [a, b, c] = [point(0), point(1), point(2)];
        let normal = unit((b - a).cross(c - a));
        let normal = if normal.dot(a) > 0.0 { -normal } else { normal };
        for light in illumination.lights_of(draw.lights) {
            let height = normal.dot(light.position - a);
            if height > 0.0 && height * height * light.inverse_range_squared < 1.0 {
                lights.push((light, height));
            }
        }
        let sun = illumination.sun_color
            * response::<Scalar>(normal.dot(illumination.toward_sun).into()).value();
        let tangents = style.texels.filter(|_| style.embossed).map_or([Vec3::ZERO; 2], |texels| {
            let [at_a, at_b, at_c] = triangle.coats.map(|coat| Vec2::from(coat.uv));
            let (to_b, to_c) = (at_b - at_a, at_c - at_a);
            let shift = draw.material.emboss * WHOLE * to_b.perp_dot(to_c).signum();
            [
                unit((b - a) * to_c.y - (c - a) * to_b.y) * (shift / texels.width as f32),
                unit((c - a) * to_b.x - (b - a) * to_c.x) * (shift / texels.height as f32),
            ]
        });
        let [least, most] = triangle.q_range();
        Self {
            rays,
            q_range: [least / OVERSHOOT, most * OVERSHOOT],
            lights,
            even_light: illumination.ambient + sun,
            sun_pull: illumination.toward_sun * sun.element_sum(),
            tangents,
        }
    }

    #[inline(always)]
    pub fn depth<L: Lanes>(&self, q: Floats<L>) -> Floats<L> {
        q.clamp(self.q_range[0], self.q_range[1]).recip()
    }

    /// The light at some pixels, and the emboss shift across and down, out of [`WHOLE`].
    #[inline(always)]
    pub fn light<L: Lanes>(
        &self,
        [x, y]: [Floats<L>; 2],
        depth: Floats<L>,
    ) -> (Vector<L>, [Floats<L>; 2]) {
        let Rays { at_origin, step, .. } = self.rays;
        let at = Vector(x * step.x + at_origin.x, y * step.y + at_origin.y, (-1.0).into()) * depth;
        let (mut sum, mut pull) = (Vector::splat(self.even_light), Vector::splat(self.sun_pull));
        for &(light, height) in self.lights {
            if let Some(beam) = Beam::new(light, at) {
                let taken = beam.strength * response(beam.inverse_distance * height);
                sum = sum + Vector::splat(light.color) * taken;
                pull = pull
                    + beam.to_light * (beam.inverse_distance * taken * light.color.element_sum());
            }
        }
        let per_brightness = (sum.0 + sum.1 + sum.2).max(1e-6).recip();
        let [u, v] = self.tangents;
        (sum, [pull.along(u) * per_brightness, pull.along(v) * per_brightness])
    }
}
