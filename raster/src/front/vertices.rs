//! Transforms, lights and projects one patch's vertices.

use super::Lens;
use super::lens::GUARD;
use crate::color;
use crate::geometry::{Geometry, PATCH_SIZE, Paint, Patch, Shape};
use crate::light::Illumination;
use crate::shine::{self, Vector};
use crate::simd::{Float4, Floats, Ints, Lanes, Quad, WIDEST};
use crate::triangle::{Coat, Place, pair};
use crate::{Draw, LightSet, Lighting, View};
use glam::{Mat3, Mat4, Vec4};

/// Brings a decal forward by a thousandth of its distance, well past the error of interpolation.
const DECAL_BIAS: f32 = 1.001;
/// Stands for the pixel of a vertex that is too near, too far out or not finite.
const UNPLACED: u32 = pair(i16::MIN as i32, i16::MIN as i32);

/// How one draw's vertices reach the screen.
pub struct Placement<'a> {
    pub lens: &'a Lens,
    pub depth_bias: f32,
    /// Whether triangles whose corners run clockwise on the screen are drawn, and the others.
    pub draws_clockwise: bool,
    pub draws_counter_clockwise: bool,
    pub draw: &'a Draw,
    pub illumination: Option<&'a Illumination>,
    pub to_view: Mat4,
    to_screen: Mat4,
}

impl<'a> Placement<'a> {
    pub fn new(view: &'a View, lens: &'a Lens, draw: &'a Draw) -> Self {
        let to_view = product(&view.world_to_view(), &draw.transform);
        let mirrored = Mat3::from_mat4(to_view).determinant() < 0.0;
        let two_sided = draw.material.two_sided || lens.flat;
        let lit = draw.material.lighting == Lighting::Vertex && !lens.flat;
        Self {
            lens,
            depth_bias: if draw.material.decal { DECAL_BIAS } else { 1.0 },
            draws_clockwise: two_sided || mirrored,
            draws_counter_clockwise: two_sided || !mirrored,
            draw,
            illumination: lit.then_some(&view.illumination),
            to_view,
            to_screen: product(&lens.projection, &to_view),
        }
    }

    /// The `x`, `y` and `w` of [`Lens::projection`].
    #[inline(always)]
    pub fn project<L: Lanes>(&self, shape: &Shape, part: usize) -> [Floats<L>; 3] {
        let at = Vector::load(&shape.position, part);
        let to_screen = &self.to_screen;
        [at.affine(to_screen.row(0)), at.affine(to_screen.row(1)), at.affine(to_screen.row(3))]
    }

    #[inline(always)]
    fn place<L: Lanes>(&self, shape: &Shape, part: usize) -> [Ints<L>; 4] {
        let [x, y, w] = self.project::<L>(shape, part);
        let (reach, in_front) = (w * GUARD, !w.less(self.lens.near));
        let within = x.abs().less(reach) & y.abs().less(reach) & reach.less(f32::INFINITY);
        let [x, y, q, pixel] = self.lens.snap([x, y, w], self.depth_bias);
        // A vertex behind the near plane counts as beyond the far one, to be culled the same way.
        [x, y, q.or_else(in_front, 0), pixel.or_else(within & in_front, UNPLACED)]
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
        (shape, paint): (&Shape, &Paint),
        part: usize,
        normal_to_view: &Mat3,
        lights: LightSet,
    ) -> [Ints<L>; 2] {
        let mut words = paint.colors(part);
        let tint = self.draw.tint;
        if self.illumination.is_some() || tint != Vec4::ONE {
            let (mut rgb, alpha) = color::unpack_lanes(words);
            if let Some(illumination) = self.illumination {
                let at = Vector::load(&shape.position, part).transformed(&self.to_view);
                let normal = Vector::load(&shape.normal, part).turned(normal_to_view).normalized();
                rgb = rgb.times(shine::on_vertices(illumination, lights, at, normal));
            }
            words = color::pack_lanes(rgb.times(Vector::splat(tint.truncate())), alpha * tint.w);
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

/// The vertices of the patch in hand.
#[repr(align(64))]
pub struct VertexCache {
    places: [[Quad; WIDEST]; PATCH_SIZE / WIDEST],
    pub(super) coats: [[Quad; WIDEST]; PATCH_SIZE / WIDEST],
}

impl VertexCache {
    pub fn new() -> Self {
        let empty = [[[0; 4]; WIDEST]; PATCH_SIZE / WIDEST];
        Self { places: empty, coats: empty }
    }

    pub fn fill<L: Lanes>(&mut self, placement: &Placement, geometry: &Geometry, patch: &Patch) {
        let shapes = &geometry.shapes[patch.vertex_groups()];
        let paints = &geometry.paints[patch.vertex_groups()];
        let (normal_to_view, lights) = (placement.normal_to_view(), placement.draw.lights);
        L::enter(
            #[inline(always)]
            || {
                for (shape, places) in shapes.iter().zip(&mut self.places) {
                    for part in 0..L::PARTS {
                        Ints::store_quads(placement.place::<L>(shape, part), places, part);
                    }
                }
                for (group, coats) in shapes.iter().zip(paints).zip(&mut self.coats) {
                    for part in 0..L::PARTS {
                        let colors = placement.colors::<L>(group, part, &normal_to_view, lights);
                        Ints::store_quads(group.1.coats(part, colors), coats, part);
                    }
                }
            },
        );
    }

    #[inline(always)]
    pub fn place(&self, vertex: u16) -> &Place {
        bytemuck::cast_ref(&self.places.as_flattened()[usize::from(vertex) % PATCH_SIZE])
    }

    #[inline(always)]
    pub fn coat(&self, vertex: u16) -> &Coat {
        bytemuck::cast_ref(&self.coats.as_flattened()[usize::from(vertex) % PATCH_SIZE])
    }
}

/// The lanes in which `first`, the least of some vertices' pixels, shows that one of them has none.
#[inline(always)]
pub fn any_unplaced<L: Lanes>(first: Ints<L>) -> u32 {
    // No pixel within the guard band is this far above the target.
    (first + pair(0, 1 << 14)).signs()
}
