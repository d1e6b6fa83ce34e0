//! A draft's light on a small patch: the lights that reach well past it are summed once, at its
//! middle, so that a vertex costs the same however many there are.

use super::vertices::Placement;
use crate::bits::ones;
use crate::geometry::Outline;
use crate::light::Illumination;
use crate::shine::{Beam, Vector, response, unit};
use crate::simd::{Float4, Four, Scalar};
use crate::{LightSet, color};
use glam::{Mat3, Vec3};

/// A light counts as even across a patch if its range is this many of the patch's radii.
const EVEN_RANGE: f32 = 2.4;
const EVEN_RANGE_OF_A_SPOT: f32 = 6.0;
/// The share of a light that a surface takes edge on. The rest follows the cosine.
const WRAPPED: f32 = 0.3;

/// Directions are in the mesh's own space. Colours are blue, green and red.
pub struct Glow {
    ambient: Float4,
    toward_sun: Vec3,
    sun: Float4,
    even: Float4,
    /// What each axis of a normal adds to `even`.
    slopes: [Float4; 3],
}

impl Glow {
    /// Fails with the lights that may reach the patch, if any of them changes too much across it.
    pub fn new(
        placement: &Placement,
        illumination: &Illumination,
        outline: &Outline,
    ) -> Result<Self, LightSet> {
        let Mat3 { x_axis, y_axis, z_axis } = Mat3::from_mat4(placement.to_view);
        let stretch =
            x_axis.length_squared().max(y_axis.length_squared()).max(z_axis.length_squared());
        let radius = outline.radius * stretch.sqrt();
        let middle = placement.to_view.transform_point3(outline.middle);

        let (mut sum, mut toward) = (Float4::from(0.0), [Float4::from(0.0); 3]);
        let (mut reaching, mut is_even) = (0, outline.has_unit_normals);
        let lights = &illumination.lights;
        for index in ones(placement.draw.lights.0).take_while(|&index| index < lights.len()) {
            let light = &lights[index];
            let per_range = light.inverse_range_squared.sqrt();
            if ((light.position - middle).length_squared().sqrt() - radius) * per_range >= 1.0 {
                continue;
            }
            reaching |= 1 << index;
            let least = if light.cone == Vec3::ZERO { EVEN_RANGE } else { EVEN_RANGE_OF_A_SPOT };
            is_even &= radius * least * per_range <= 1.0;
            if let Some(beam) = Beam::<Scalar>::new(light, Vector::splat(middle)) {
                let color = channels(light.color) * beam.strength.value();
                let (pull, Vector(x, y, z)) =
                    (color * beam.inverse_distance.value(), beam.to_light);
                sum = sum + color;
                toward = [
                    toward[0] + pull * x.value(),
                    toward[1] + pull * y.value(),
                    toward[2] + pull * z.value(),
                ];
            }
        }
        if !is_even {
            return Err(LightSet(reaching));
        }
        let axes = [unit(x_axis), unit(y_axis), unit(z_axis)];
        let slope = |axis: Vec3| {
            (toward[0] * axis.x + toward[1] * axis.y + toward[2] * axis.z) * (1.0 - WRAPPED)
        };
        let sunward = |axis: usize| axes[axis].dot(illumination.toward_sun);
        Ok(Self {
            ambient: channels(illumination.ambient),
            toward_sun: Vec3::new(sunward(0), sunward(1), sunward(2)),
            sun: channels(illumination.sun_color),
            even: sum * WRAPPED,
            slopes: [slope(axes[0]), slope(axes[1]), slope(axes[2])],
        })
    }

    /// What leaves a surface of this colour.
    pub fn on(self, color: Vec3) -> Self {
        let color = channels(color.max(Vec3::ZERO));
        let [x, y, z] = self.slopes;
        Self {
            ambient: self.ambient * color,
            sun: self.sun * color,
            even: self.even * color,
            slopes: [x * color, y * color, z * color],
            ..self
        }
    }

    /// Blue, green and red for four normals, up to [`color::BRIGHTEST`].
    #[inline(always)]
    pub fn at(&self, normal: Vector<Four>) -> [Float4; 3] {
        let sun = response(normal.along(self.toward_sun));
        let channel = |at: usize| {
            let slope = Vec3::from(self.slopes.map(|slope| slope.lanes()[at]));
            let lamps = (normal.along(slope) + self.even.lanes()[at]).max(0.0);
            (lamps + sun * self.sun.lanes()[at] + self.ambient.lanes()[at])
                .clamp(0.0, color::BRIGHTEST)
        };
        [channel(0), channel(1), channel(2)]
    }
}

#[inline(always)]
fn channels(color: Vec3) -> Float4 {
    Float4::new([color.z, color.y, color.x, 0.0])
}
