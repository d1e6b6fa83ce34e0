//! Transforms, lights and projects one meshlet's vertices.

use super::screen_transform::{GUARD_BAND, ScreenTransform};
use crate::bits::pair;
use crate::color;
use crate::geometry::{AttributeGroup, Geometry, MESHLET_SIZE, Meshlet, PositionGroup};
use crate::light::{Illumination, LightSet};
use crate::lighting;
use crate::material::Lighting;
use crate::simd::{Float4, Floats, Ints, Lanes, MAX_LANES, Quad, Vec3s, vectorize};
use crate::triangle::{ScreenPos, VertexAttributes};
use crate::view::{Draw, View};
use glam::{Mat3, Mat4, Vec4};

/// Brings a decal forward by a thousandth of its distance, well past the error of interpolation.
const DECAL_BIAS: f32 = 1.001;
/// Replaces the pixel of a vertex that is too near, outside the guard band or not finite.
const NEEDS_CLIPPING: u32 = pair(i16::MIN as i32, i16::MIN as i32);

/// The transforms, culling and lighting of one draw.
pub struct DrawSetup<'a> {
    pub screen: &'a ScreenTransform,
    pub depth_bias: f32,
    /// Whether triangles whose corners run clockwise on the screen are drawn, and the others.
    pub draws_clockwise: bool,
    pub draws_counter_clockwise: bool,
    pub draw: &'a Draw,
    pub illumination: Option<&'a Illumination>,
    pub to_view: Mat4,
    to_screen: Mat4,
}

impl<'a> DrawSetup<'a> {
    pub fn new(view: &'a View, screen: &'a ScreenTransform, draw: &'a Draw) -> Self {
        let to_view = product(&view.world_to_view(), &draw.transform);
        let mirrored = Mat3::from_mat4(to_view).determinant() < 0.0;
        let two_sided = draw.material.two_sided || screen.is_overlay;
        let lit = draw.material.lighting == Lighting::Vertex && !screen.is_overlay;
        Self {
            screen,
            depth_bias: if draw.material.decal { DECAL_BIAS } else { 1.0 },
            draws_clockwise: two_sided || mirrored,
            draws_counter_clockwise: two_sided || !mirrored,
            draw,
            illumination: lit.then_some(&view.illumination),
            to_view,
            to_screen: product(&screen.projection, &to_view),
        }
    }

    /// The `x`, `y` and `w` of [`ScreenTransform::projection`].
    #[inline(always)]
    pub fn project<L: Lanes>(&self, positions: &PositionGroup, part: usize) -> [Floats<L>; 3] {
        let at = Vec3s::load(&positions.position, part);
        let to_screen = &self.to_screen;
        [at.dot_row(to_screen.row(0)), at.dot_row(to_screen.row(1)), at.dot_row(to_screen.row(3))]
    }

    #[inline(always)]
    fn position<L: Lanes>(&self, positions: &PositionGroup, part: usize) -> [Ints<L>; 4] {
        let [x, y, w] = self.project::<L>(positions, part);
        let (reach, in_front) = (w * GUARD_BAND, !w.less(self.screen.near));
        let within = x.abs().less(reach) & y.abs().less(reach) & reach.less(f32::INFINITY);
        let [x, y, q, pixel] = self.screen.snap([x, y, w], self.depth_bias);
        // A vertex behind the near plane counts as beyond the far one, to be culled the same way.
        [x, y, q.select(in_front, 0), pixel.select(within & in_front, NEEDS_CLIPPING)]
    }

    pub fn normal_to_view(&self) -> Mat3 {
        match self.illumination {
            Some(_) => Mat3::from_mat4(self.to_view).inverse().transpose(),
            None => Mat3::IDENTITY,
        }
    }

    /// Tinted, and lit if it is lit by vertex.
    #[inline(always)]
    pub fn colors<L: Lanes>(
        &self,
        (positions, attrs): (&PositionGroup, &AttributeGroup),
        part: usize,
        normal_to_view: &Mat3,
        lights: LightSet,
    ) -> [Ints<L>; 2] {
        let mut words = attrs.colors(part);
        let tint = self.draw.tint;
        if self.illumination.is_some() || tint != Vec4::ONE {
            let (mut rgb, alpha) = color::unpack_lanes(words);
            if let Some(illumination) = self.illumination {
                let at = Vec3s::load(&positions.position, part).transformed(&self.to_view);
                let normal =
                    Vec3s::load(&positions.normal, part).rotated(normal_to_view).normalized();
                rgb = rgb.modulate(lighting::light_vertices(illumination, lights, at, normal));
            }
            words = color::pack_lanes(rgb.modulate(Vec3s::splat(tint.truncate())), alpha * tint.w);
        }
        words
    }
}

/// The same bits as `a * b`, four lanes at a time.
#[inline(always)]
fn product(a: &Mat4, b: &Mat4) -> Mat4 {
    let [x, y, z, w] = a.to_cols_array_2d().map(Float4::new);
    let column = |b: Vec4| Vec4::from((x * b.x + y * b.y + z * b.z + w * b.w).lanes());
    Mat4::from_cols(column(b.x_axis), column(b.y_axis), column(b.z_axis), column(b.w_axis))
}

/// The current meshlet's transformed vertices.
#[repr(align(64))]
pub struct VertexCache {
    positions: [[Quad; MAX_LANES]; MESHLET_SIZE / MAX_LANES],
    pub(super) attrs: [[Quad; MAX_LANES]; MESHLET_SIZE / MAX_LANES],
}

impl VertexCache {
    pub fn new() -> Self {
        let empty = [[[0; 4]; MAX_LANES]; MESHLET_SIZE / MAX_LANES];
        Self { positions: empty, attrs: empty }
    }

    pub fn fill<L: Lanes>(&mut self, setup: &DrawSetup, geometry: &Geometry, meshlet: &Meshlet) {
        let (sources, source_attrs) = geometry.vertices(meshlet);
        let (normal_to_view, lights) = (setup.normal_to_view(), setup.draw.lights);
        vectorize!(L, || {
            for (group, positions) in sources.iter().zip(&mut self.positions) {
                for part in 0..L::PARTS {
                    Ints::store_quads(setup.position::<L>(group, part), positions, part);
                }
            }
            for (group, attrs) in sources.iter().zip(source_attrs).zip(&mut self.attrs) {
                for part in 0..L::PARTS {
                    let colors = setup.colors::<L>(group, part, &normal_to_view, lights);
                    Ints::store_quads(group.1.words(part, colors), attrs, part);
                }
            }
        });
    }

    #[inline(always)]
    pub fn position(&self, vertex: u16) -> &ScreenPos {
        bytemuck::cast_ref(&self.positions.as_flattened()[usize::from(vertex) % MESHLET_SIZE])
    }

    #[inline(always)]
    pub fn attrs(&self, vertex: u16) -> &VertexAttributes {
        bytemuck::cast_ref(&self.attrs.as_flattened()[usize::from(vertex) % MESHLET_SIZE])
    }
}

/// The lanes in which one of some vertices needs clipping, given the minimum of their pixels.
#[inline(always)]
pub fn needs_clipping<L: Lanes>(first: Ints<L>) -> u32 {
    // No pixel within the guard band is this far above the target.
    (first + pair(0, 1 << 14)).sign_mask()
}
