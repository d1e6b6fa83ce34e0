//! The depths that a light sees, and how they are looked up.

use crate::camera::{Camera, Viewport};
use crate::frame::Frame;
use crate::light::LightSet;
use crate::lighting::normalize;
use crate::occupancy::Occupancy;
use crate::shadow::{BORDER, Shadow};
use crate::simd::{Floats, Ints, Lanes, Vec3s, fetch_rows};
use crate::target::Target;
use crate::view::View;
use glam::{Mat4, Vec2, Vec3, Vec4};

/// In texels. A point is looked up this far off its surface, which would else shadow itself.
const NORMAL_OFFSET: f32 = 1.75;
/// How far from a point a texel may then begin and still have weight.
const FILTER_REACH: f32 = NORMAL_OFFSET + 1.05;
/// The most that perspective lengthens that, toward the edge of a spotlight's map.
const MAX_STRETCH: f32 = 3.0;
/// Keeps depths finite, and a point behind a spotlight off its map.
const MAX_DEPTH: f32 = 1e30;
const MIN_W: f32 = 1e-12;

#[derive(Default)]
pub struct ShadowMap {
    /// None for the sun.
    pub lights: Option<LightSet>,
    pub tint: Option<Vec3>,
    side: usize,
    /// Infinite wherever `occupancy` has no caster.
    depths: Vec<f32>,
    occupancy: Occupancy,
    /// From view space to `(x, y, depth, w)`, where `x / w` and `y / w` are in texels.
    from_view: Mat4,
    /// The size of a texel where `w` is 1.
    texel: f32,
    /// In view space: where a spotlight is, or with `w` zero the direction toward the sun.
    source: Vec4,
}

impl ShadowMap {
    /// Empties the map, and puts in `frame` what must be drawn into the target that it returns.
    pub fn begin(
        &mut self,
        view: &View,
        shadow: &Shadow,
        frame: &mut Frame,
    ) -> (Target<'_>, &Occupancy) {
        let side = shadow.texels() as usize;
        if std::mem::replace(&mut self.side, side) == side {
            for [rows, columns] in self.occupancy.spans() {
                rows.for_each(|row| self.depths[row * side..][columns.clone()].fill(f32::INFINITY));
            }
        } else {
            self.depths.clear();
            self.depths.resize(side * side, f32::INFINITY);
        }
        self.occupancy.reset(side);
        self.aim(view, shadow);

        let inner = shadow.texels() - 2 * BORDER;
        frame.clear();
        let casters = frame.view(Viewport::new(BORDER, BORDER, inner, inner), shadow.camera);
        for (mesh, material, transform) in &view.casters {
            casters.mesh(mesh, material, *transform);
        }
        let depths = &mut self.depths;
        (
            Target { pixels: &mut [], depths, width: side, height: side, stride: side },
            &self.occupancy,
        )
    }

    /// Call it when the map has been drawn.
    pub fn finish(&mut self) {
        self.occupancy.build_levels();
    }

    fn aim(&mut self, view: &View, shadow: &Shadow) {
        let Camera { world_to_view, min, max, is_orthographic, .. } = shadow.camera;
        let scale = (shadow.texels() - 2 * BORDER) as f32 / (max - min) * Vec2::new(1.0, -1.0);
        let offset = BORDER as f32 - min.with_y(max.y) * scale;
        let w = if is_orthographic { Vec4::W } else { Vec4::NEG_Z };
        let (x, y) = (Vec4::X * scale.x + w * offset.x, Vec4::Y * scale.y + w * offset.y);
        let projection = Mat4::from_cols(x, y, Vec4::NEG_Z, w).transpose();
        self.from_view = projection * world_to_view * view.world_to_view().inverse();
        self.texel = scale.abs().min_element().recip();
        let source = if is_orthographic { Vec4::Z } else { Vec4::W };
        self.source = view.world_to_view() * world_to_view.inverse() * source;
        (self.lights, self.tint) =
            (shadow.lights, shadow.tint.map(|it| it.max(Vec3::ZERO).min(Vec3::ONE)));
    }

    #[inline(always)]
    fn is_orthographic(&self) -> bool {
        self.source.w == 0.0
    }

    /// A mask of the volumes, in view space, that a shadow may fall in. Each reaches from its centre
    /// by `along` either way, and by `w` times `aside` along the view's X and Y.
    #[inline(always)]
    pub fn may_reach<L: Lanes>(
        &self,
        [center, along]: [Vec3s<L>; 2],
        w: Floats<L>,
        aside: Vec2,
    ) -> u32 {
        let [x, y, _, w_row] = self.from_view.transpose().to_cols_array_2d().map(Vec4::from);
        let mut place = [center.dot_row(x), center.dot_row(y)];
        let mut reach = [extent(x, along, w, aside), extent(y, along, w, aside)];
        let (mut ahead, mut filter) = (L::ALL, FILTER_REACH);
        if !self.is_orthographic() {
            let (middle, spread) = (center.dot_row(w_row), extent(w_row, along, w, aside));
            let [per_w, per_nearest] =
                [middle.max(MIN_W).recip(), (middle - spread).max(MIN_W).recip()];
            for (place, reach) in place.iter_mut().zip(&mut reach) {
                *place = *place * per_w;
                *reach = (*reach + place.abs() * spread) * per_nearest;
            }
            (ahead, filter) = ((middle + spread).greater(0.0), MAX_STRETCH * FILTER_REACH);
        }
        ahead & self.occupancy.any(place, [reach[0] + filter, reach[1] + filter])
    }

    /// The cosine between a surface's normal and the direction toward the light, at a point of it.
    #[inline(always)]
    pub fn cosine(&self, at: Vec3, normal: Vec3) -> f32 {
        normal.dot(normalize(self.source.truncate() - at * self.source.w))
    }

    /// How much of the light is blocked at some points of a surface, from 0 to 1: a quadratic
    /// B-spline over the tests of 3x3 texels.
    #[inline(always)]
    pub fn blocked<L: Lanes>(&self, at: Vec3s<L>, normal: Vec3) -> Floats<L> {
        let (offset, w_row) =
            (Vec3s::splat(normal * (self.texel * NORMAL_OFFSET)), self.from_view.row(3));
        let Vec3s(x, y, depth) = if self.is_orthographic() {
            (at + offset).transformed(&self.from_view)
        } else {
            let at = at + offset * at.dot_row(w_row);
            let (Vec3s(x, y, depth), per_w) =
                (at.transformed(&self.from_view), at.dot_row(w_row).max(MIN_W).recip());
            Vec3s(x * per_w, y * per_w, depth)
        };
        let (depth, max) = (depth.clamp(-MAX_DEPTH, MAX_DEPTH), self.side as i32 as f32 - 2.5);
        let ((left, across), (top, down)) = (spline(x.clamp(1.5, max)), spline(y.clamp(1.5, max)));
        let firsts = (top << self.side.ilog2() as i32) + left;
        let rows = fetch_rows::<L, 3>(bytemuck::cast_slice(&self.depths), firsts, self.side);
        let mut sum = Floats::from(0.0);
        for (texels, weight) in rows.into_iter().zip(down) {
            let mut in_row = Floats::from(0.0);
            for (texel, weight) in texels.into_iter().zip(across) {
                let is_nearer = (texel.as_floats() - depth).bits().signed_shr(31);
                in_row = in_row + (weight.bits() & is_nearer).as_floats();
            }
            sum = sum + in_row * weight;
        }
        sum
    }
}

/// How far a row of the matrix changes within a volume of [`ShadowMap::may_reach`].
#[inline(always)]
fn extent<L: Lanes>(row: Vec4, along: Vec3s<L>, w: Floats<L>, aside: Vec2) -> Floats<L> {
    along.dot_splat(row.truncate()).abs() + w * row.truncate().truncate().abs().dot(aside)
}

/// The first of the three texels round a place, and the weight of each.
#[inline(always)]
fn spline<L: Lanes>(place: Floats<L>) -> (Ints<L>, [Floats<L>; 3]) {
    let middle = place.truncate();
    let past = place - middle.to_floats();
    let (first, last) = ((past - 1.0) * (past - 1.0) * 0.5, past * past * 0.5);
    (middle - 1, [first, Floats::from(1.0) - first - last, last])
}
