//! Vertex lighting for a small meshlet. Lights whose range is much larger than
//! it are summed once, at its centre, so a vertex costs the same however many there are.

use crate::bits::set_bits;
use crate::color;
use crate::front::DrawSetup;
use crate::geometry::MeshletSummary;
use crate::light::{Illumination, LightSet};
use crate::lighting::{LightSample, diffuse, normalize};
use crate::simd::{Float4, Lanes4, Scalar, Vec3s};
use glam::{Mat3, Vec3};

/// A light is taken as uniform over a meshlet if its range is this many of the meshlet's radii.
const MIN_RANGE_RATIO: f32 = 2.4;
const MIN_SPOT_RANGE_RATIO: f32 = 6.0;
/// Wrap lighting: the fraction of a light that reaches a surface edge on.
const WRAP_LIGHTING: f32 = 0.3;

/// Directions are in the mesh's own space. Colours are blue, green and red.
pub struct MeshletLight {
    ambient: Float4,
    toward_sun: Vec3,
    sun: Float4,
    constant: Float4,
    /// What each axis of a normal adds to `constant`.
    slopes: [Float4; 3],
}

impl MeshletLight {
    /// Fails with the lights that may reach the meshlet, if any of them changes too much across it.
    pub fn new(
        setup: &DrawSetup,
        illumination: &Illumination,
        summary: &MeshletSummary,
    ) -> Result<Self, LightSet> {
        let Mat3 { x_axis, y_axis, z_axis } = Mat3::from_mat4(setup.to_view);
        let stretch =
            x_axis.length_squared().max(y_axis.length_squared()).max(z_axis.length_squared());
        let radius = (summary.half_size.length_squared() * stretch).sqrt();
        let center = setup.to_view.transform_point3(summary.center);

        let (mut sum, mut toward) = (Float4::from(0.0), [Float4::from(0.0); 3]);
        let (mut reaching, mut is_uniform) = (0, summary.has_unit_normals);
        let lights = &illumination.lights;
        for index in set_bits(setup.draw.lights.0).take_while(|&index| index < lights.len()) {
            let light = &lights[index];
            let per_range = light.inverse_range_squared.sqrt();
            if ((light.position - center).length_squared().sqrt() - radius) * per_range >= 1.0 {
                continue;
            }
            reaching |= 1 << index;
            let min = if light.cone == Vec3::ZERO { MIN_RANGE_RATIO } else { MIN_SPOT_RANGE_RATIO };
            is_uniform &= radius * min * per_range <= 1.0;
            if let Some(sample) = LightSample::<Scalar>::new(light, Vec3s::splat(center)) {
                let color = color::bgr(light.color) * sample.attenuation.value();
                let (weighted, Vec3s(x, y, z)) =
                    (color * sample.inverse_distance.value(), sample.to_light);
                sum = sum + color;
                toward = [
                    toward[0] + weighted * x.value(),
                    toward[1] + weighted * y.value(),
                    toward[2] + weighted * z.value(),
                ];
            }
        }
        if !is_uniform {
            return Err(LightSet(reaching));
        }
        let axes = [normalize(x_axis), normalize(y_axis), normalize(z_axis)];
        let slope = |axis: Vec3| {
            (toward[0] * axis.x + toward[1] * axis.y + toward[2] * axis.z) * (1.0 - WRAP_LIGHTING)
        };
        let sunward = |axis: usize| axes[axis].dot(setup.probe.toward);
        Ok(Self {
            ambient: color::bgr(setup.probe.ambient),
            toward_sun: Vec3::new(sunward(0), sunward(1), sunward(2)),
            sun: color::bgr(setup.probe.direct),
            constant: sum * WRAP_LIGHTING,
            slopes: [slope(axes[0]), slope(axes[1]), slope(axes[2])],
        })
    }

    /// The same light, multiplied by a surface's colour.
    pub fn modulated(self, color: Vec3) -> Self {
        let color = color::bgr(color.max(Vec3::ZERO));
        let [x, y, z] = self.slopes;
        Self {
            ambient: self.ambient * color,
            sun: self.sun * color,
            constant: self.constant * color,
            slopes: [x * color, y * color, z * color],
            ..self
        }
    }

    /// Blue, green and red for four normals, up to [`color::MAX_FACTOR`].
    #[inline(always)]
    pub fn at(&self, normal: Vec3s<Lanes4>) -> [Float4; 3] {
        let sun = diffuse(normal.dot_splat(self.toward_sun));
        let channel = |at: usize| {
            let slope = Vec3::from(self.slopes.map(|slope| slope.lanes()[at]));
            let lamps = (normal.dot_splat(slope) + self.constant.lanes()[at]).max(0.0);
            (lamps + sun * self.sun.lanes()[at] + self.ambient.lanes()[at])
                .clamp(0.0, color::MAX_FACTOR)
        };
        [channel(0), channel(1), channel(2)]
    }
}
