//! Lighting across a triangle, for [`Lighting::Surface`](crate::Lighting::Surface).

use crate::front::{DepthScale, ViewRays};
use crate::light::{Light, LightProbe, LightSet};
use crate::lighting::{Gloss, LightSample, diffuse, normalize};
use crate::lightmap::{Lightmap, LightmapMapping};
use crate::mip_chain::UV_ONE;
use crate::shading_state::ShadingState;
use crate::simd::{Floats, Lanes, Scalar, Vec3s};
use crate::triangle::Triangle;
use crate::view::View;
use arrayvec::ArrayVec;
use glam::{Affine3, Vec2, Vec3, Vec4};

/// Depth is extrapolated outside a triangle, but by no more than this factor past its corners'.
pub const MAX_EXTRAPOLATION: f32 = 1.4;

/// The lights in range of a plane, each with its height above it.
pub type LightsInRange<'a> = ArrayVec<(&'a Light, f32), { LightSet::CAPACITY }>;

/// What lighting needs to know of a triangle, in view space.
pub struct SurfaceLight<'a> {
    rays: ViewRays,
    q_range: [f32; 2],
    normal: Vec3,
    lights: &'a [(&'a Light, f32)],
    /// The ambient light and the sun, unless the light is baked.
    constant_light: Vec3,
    /// Toward those, weighted by their brightness here.
    constant_direction: Vec3,
    /// With the sun's direction and colour.
    gloss: Option<(Gloss, Vec3, Vec3)>,
    baked: Option<Baked<'a>>,
    /// The directions in which `u` and `v` grow, scaled to the longest emboss shift.
    tangents: [Vec3; 2],
}

/// A triangle's lightmap.
pub struct Baked<'a> {
    lightmap: &'a Lightmap,
    tint: Vec3,
    /// From view space.
    mapping: LightmapMapping,
    /// In the mesh's space.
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
        let (material, ([a, b, c], normal)) =
            (&view.materials[draw.material], rays.plane(triangle));
        for light in illumination.lights_of(draw.lights) {
            let height = normal.dot(light.position - a);
            if height > 0.0 && height * height * light.inverse_range_squared < 1.0 {
                lights.push((light, height));
            }
        }
        let LightProbe { ambient, direct: sun_color, toward: toward_sun } = match material.lightmap
        {
            Some(_) => LightProbe::default(),
            None => view.probe(draw),
        };
        let sun = sun_color * diffuse::<Scalar>(normal.dot(toward_sun).into()).value();
        let tangents =
            state.texture.filter(|_| state.embossed).map_or([Vec3::ZERO; 2], |texture| {
                let [at_a, at_b, at_c] = triangle.attrs.map(|vertex| Vec2::from(vertex.uv));
                let (to_b, to_c) = (at_b - at_a, at_c - at_a);
                let shift = material.emboss * UV_ONE * to_b.perp_dot(to_c).signum();
                [
                    normalize((b - a) * to_c.y - (c - a) * to_b.y) * (shift / texture.width as f32),
                    normalize((c - a) * to_b.x - (b - a) * to_c.x)
                        * (shift / texture.height as f32),
                ]
            });
        let [min, max] = triangle.q_range();
        let is_orthographic = rays.depth_scale != DepthScale::Perspective;
        Self {
            rays,
            q_range: match is_orthographic {
                true => [f32::MIN, f32::MAX],
                false => [min / MAX_EXTRAPOLATION, max * MAX_EXTRAPOLATION],
            },
            normal,
            lights,
            constant_light: ambient + sun,
            constant_direction: toward_sun * sun.element_sum()
                + illumination.toward_ambient * ambient.element_sum(),
            gloss: Gloss::of(material, is_orthographic).map(|it| (it, toward_sun, sun_color)),
            baked: Baked::new(triangle, view, tangents),
            tangents,
        }
    }

    #[inline(always)]
    pub fn depth<L: Lanes>(&self, q: Floats<L>) -> Floats<L> {
        self.rays.depth_scale.depth(q.clamp(self.q_range[0], self.q_range[1]))
    }

    #[inline(always)]
    pub fn w<L: Lanes>(&self, depth: Floats<L>) -> Floats<L> {
        self.rays.depth_scale.w(depth)
    }

    /// The light at some pixels, and the emboss shift in `u` and `v`, out of [`UV_ONE`].
    #[inline(always)]
    pub fn light<L: Lanes>(
        &self,
        pixels: [Floats<L>; 2],
        depth: Floats<L>,
    ) -> (Vec3s<L>, [Floats<L>; 2]) {
        let at = self.rays.points(pixels, depth);
        let (mut sum, mut direction) =
            (Vec3s::splat(self.constant_light), Vec3s::splat(self.constant_direction));
        let mut highlights = None;
        if let Some((gloss, toward_sun, sun_color)) = self.gloss {
            let highlights = highlights.insert(gloss.at(at, Vec3s::splat(self.normal)));
            let cosine = self.normal.dot(toward_sun).into();
            sum = sum + Vec3s::splat(sun_color) * highlights.of(Vec3s::splat(toward_sun), cosine);
        }
        for &(light, height) in self.lights {
            if let Some(sample) = LightSample::new(light, at) {
                let intensity = sample.intensity(sample.inverse_distance * height, &highlights);
                sum = sum + Vec3s::splat(light.color) * intensity;
                direction = direction
                    + sample.to_light
                        * (sample.inverse_distance * intensity * light.color.element_sum());
            }
        }
        let mut shift =
            [direction.dot_splat(self.tangents[0]), direction.dot_splat(self.tangents[1])];
        if let Some(baked) = &self.baked {
            let [color, direction] = baked.sample(at);
            sum = sum + color;
            for (shift, tangent) in shift.iter_mut().zip(baked.tangents) {
                *shift = *shift + direction.dot_splat(tangent) * (color.0 + color.1 + color.2);
            }
        }
        let per_brightness = (sum.0 + sum.1 + sum.2).max(1e-6).recip();
        (sum, [shift[0] * per_brightness, shift[1] * per_brightness])
    }
}

impl<'a> Baked<'a> {
    /// None if its material has none. `tangents` are in view space.
    #[inline]
    pub fn new(triangle: &Triangle, view: &'a View, mut tangents: [Vec3; 2]) -> Option<Self> {
        let draw = &view.draws[triangle.draw()];
        let lightmap = view.lightmap(draw)?;
        let mappings = &view.geometry(draw).lightmap_mappings;
        let mut mapping = mappings.get(triangle.order().rank as usize).copied().unwrap_or_default();
        // What has a lightmap seldom moves, and is given in world space.
        let mut from_view = view.view_to_world;
        if draw.transform == Affine3::IDENTITY {
            tangents = tangents.map(|it| from_view.transform_vector3(it));
        } else {
            (from_view, tangents) = into_mesh(draw.transform, from_view, tangents);
        }
        mapping.planes = mapping.planes.map(|plane: Vec4| {
            let gradient = from_view.matrix3.transpose() * plane.truncate();
            gradient.extend(plane.dot(from_view.translation.extend(1.0)))
        });
        Some(Self { lightmap, tint: view.illumination.lightmap_tint, mapping, tangents })
    }

    /// The colour and direction of the light at some points in view space.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, at: Vec3s<L>) -> [Vec3s<L>; 2] {
        let LightmapMapping { planes, bounds: [min, max] } = self.mapping;
        let [color, direction] = self.lightmap.sample([
            at.dot_row(planes[0]).clamp(min.x, max.x),
            at.dot_row(planes[1]).clamp(min.y, max.y),
        ]);
        [color.modulate(Vec3s::splat(self.tint)), direction]
    }
}

/// The transform from view space to that of a mesh, and `tangents` there, as long as they were.
#[inline(never)]
fn into_mesh(
    placement: Affine3,
    view_to_world: Affine3,
    tangents: [Vec3; 2],
) -> (Affine3, [Vec3; 2]) {
    let from_view = placement.inverse() * view_to_world;
    let turned = |it: Vec3| normalize(from_view.transform_vector3(it)) * it.length_squared().sqrt();
    (from_view, tangents.map(turned))
}
