//! Draws any face, a cell of its [`LightGrid`] at a time. It divides for perspective at both ends of each row of a cell.

use super::band::Band;
use super::barycentrics::{Barycentrics, Plane};
use super::light_grid::{LightGrid, Node};
use super::material::{LIGHT_BIAS, SpanMaterial};
use super::scan::Span;
use crate::mip_chain::UV_ONE;
use crate::sampler::Wrap;
use crate::simd::{Float4, PixelOp, ROUND_BIAS, STEP_BITS, truncate};
use crate::surface_light::{LightsInRange, SurfaceLight};
use crate::triangle::Triangle;

/// Pixels between columns, where depth changes by less than the fraction [`MAX_DEPTH_CHANGE`]
/// between them. Elsewhere they are half as far apart.
const SPACING: usize = 32;
const MAX_DEPTH_CHANGE: f32 = 0.15;
const STEP: f32 = (1 << STEP_BITS) as f32;
/// Turns a distance in the texture into the shader's step, indexed by the number of steps.
static RECIPROCALS: [f32; SPACING] =
    table!(SPACING, |steps| if steps == 0 { 0.0 } else { STEP / steps as f32 });
/// How far from its first corner the shader can follow a texture that repeats.
const MAX_UV_RANGE: f32 = (1 << 22) as f32;

#[inline(never)]
pub fn draw(
    face: &Triangle,
    bary: &Barycentrics,
    material: &mut SpanMaterial,
    spans: &[Span],
    band: &mut Band,
) {
    let Triangle { positions, attrs } = face;
    let [first_u, first_v] = attrs[0].uv;
    let over_depth = |corner: usize| {
        let ([u, v], q) = (attrs[corner].uv, positions[corner].q);
        Float4::new([(u - first_u) * UV_ONE * q, (v - first_v) * UV_ONE * q, 1.0, q])
    };
    let plane = &bary.plane([over_depth(0), over_depth(1), over_depth(2)]);
    let (mut lights, surface) = (LightsInRange::new(), &mut None);
    if material.state.lit {
        let rays = material.rays.counted_from(band.origin());
        *surface = Some(SurfaceLight::new(face, material.view, rays, &material.state, &mut lights));
    }

    let (left, end) = spans
        .iter()
        .fold((usize::MAX, 0), |(left, end), span| (left.min(span.from()), end.max(span.to())));
    let is_shallow =
        plane.dx.lanes()[3].abs() * SPACING as f32 <= MAX_DEPTH_CHANGE * face.q_range()[0];
    let width = if is_shallow { SPACING } else { SPACING / 2 };
    // Neighbouring faces meet without a seam where their columns line up.
    let (left, spacing) = match end - left {
        narrow if narrow <= width => (left, (narrow - 1).max(1)),
        _ => (left & !(width - 1), width),
    };
    let (top, bottom) = (spans[0].y(), spans[spans.len() - 1].y());
    let [spacing, top, height] = [spacing, top, (bottom - top).max(1)].map(|it| it as i32 as f32);
    let ys = Float4::new([0.0, 1.0, 0.0, 1.0]) * height + top;
    let grid = LightGrid { triangle: face, bary, plane, surface: surface.as_ref(), ys };
    let cells = Cells {
        mapping: Mapping::new(plane, bary, attrs[0].uv, material.wrap),
        per_column: spacing.recip(),
        top,
        per_row: height.recip(),
    };
    let halves =
        spans.split_at(spans.partition_point(|span| 2 * span.y() <= spans[0].y() + bottom));

    let mut xs = Float4::new([0.0, 0.0, 1.0, 1.0]) * spacing + left as i32 as f32;
    let mut columns = [[[Node::black(); 2]; 2]; 2];
    for column in 0..(end - left).div_ceil(width) + 1 {
        if column % 2 == 0 {
            grid.columns(xs, material, &mut columns[column / 2 % 2]);
            xs = xs + 2.0 * spacing;
        }
        if let Some(before) = column.checked_sub(1) {
            let (sides, first) =
                ([before, column].map(|it| &columns.as_flattened()[it % 4]), left + before * width);
            cells.draw(first..first + width, sides, halves.into(), material, band);
        }
    }
}

/// What the cells of one face have in common.
struct Cells {
    mapping: Mapping,
    /// The share of a cell that a column of pixels is, its upper row, and the share that a row is.
    per_column: f32,
    top: f32,
    per_row: f32,
}

impl Cells {
    /// Draws the parts of some spans that lie within `columns`. Those of each half take their mip level and emboss
    /// from the nearest node on the left.
    #[inline(never)]
    fn draw(
        &self,
        columns: std::ops::Range<usize>,
        [left, right]: [&[Node; 2]; 2],
        halves: [&[Span]; 2],
        material: &mut SpanMaterial,
        band: &mut Band,
    ) {
        // A value in the band's first row, and what each row adds.
        let by_row = |[upper, lower]: [Float4; 2]| {
            let dy = (lower - upper) * self.per_row;
            [upper - dy * self.top, dy]
        };
        let fog = by_row([0, 1].map(|row| (left[row].fog + right[row].fog) * 0.5));
        let on_left = by_row([left[0].light, left[1].light]);
        let step = by_row([0, 1].map(|row| (right[row].light - left[row].light) * self.per_column));
        let first_column = Float4::from(columns.start as i32 as f32);
        for (spans, node) in halves.into_iter().zip(left) {
            material.bind_level(node.level);
            let (op, gain) =
                if node.embossed { (PixelOp::Emboss, 2.0) } else { (material.op, 1.0) };
            let ([on_left, step], shader) =
                ([on_left, step].map(|it| it.map(|it| it * gain)), &mut material.shader);
            shader.shift[0] = node.shift;
            for span in spans {
                let (from, to) = (span.from().max(columns.start), span.to().min(columns.end));
                if from >= to {
                    continue;
                }
                let [x, last, y] = [from, to - 1, span.y()].map(|it| it as i32 as f32);
                let uvs = self.mapping.at(Float4::new([x, x, last, last]), y.into());
                let to_last = uvs.rotated().rotated() - uvs;
                shader.uv = uvs + ROUND_BIAS;
                shader.step = to_last * RECIPROCALS[(to - 1 - from) % SPACING] + ROUND_BIAS;
                let step = step[1] * y + step[0];
                let light = step * (Float4::from(x) - first_column) + on_left[1] * y + on_left[0];
                (shader.light, shader.light_step) =
                    (light + (ROUND_BIAS + LIGHT_BIAS), step + ROUND_BIAS);
                shader.fog = fog[1] * y + fog[0] + ROUND_BIAS;
                shader.draw(op, band.span_mut(span.y(), from, to));
            }
        }
    }
}

/// A face's texture coordinates, for two pixels at a time: `u` and `v` of each.
struct Mapping {
    /// These start from the band's first pixel.
    over_depth: Plane,
    q: Plane,
    first: Float4,
    bounds: [Float4; 2],
    /// Set if either axis is.
    mirrored: Option<[Wrap; 2]>,
}

impl Mapping {
    #[inline(always)]
    fn new(plane: &Plane, bary: &Barycentrics, [u, v]: [f32; 2], wrap: [Wrap; 2]) -> Self {
        let axis = |at: f32, wrap: Wrap| match wrap {
            Wrap::Repeat => [(at - truncate(at) as f32) * UV_ONE, -MAX_UV_RANGE, MAX_UV_RANGE],
            Wrap::Clamp => [at * UV_ONE, 1.0, UV_ONE - 2.0],
            Wrap::Mirror => [at * UV_ONE, f32::MIN, f32::MAX],
        };
        let (u, v) = (axis(u, wrap[0]), axis(v, wrap[1]));
        let [first, min, max] = [0, 1, 2].map(|it| Float4::new([u[it], v[it], u[it], v[it]]));
        let terms = [plane.at(bary.dx(0), bary.dy(0)), plane.dx, plane.dy].map(Float4::lanes);
        let plane_of = |[first, dx, dy]: [Float4; 3]| Plane { first, dx, dy };
        Self {
            over_depth: plane_of(terms.map(|[u, v, ..]| Float4::new([u, v, u, v]))),
            q: plane_of(terms.map(|[.., q]| q.into())),
            first,
            bounds: [min, max],
            mirrored: wrap.contains(&Wrap::Mirror).then_some(wrap),
        }
    }

    #[inline(always)]
    fn at(&self, x: Float4, y: Float4) -> Float4 {
        let at = |plane: &Plane| plane.dx * x + plane.dy * y + plane.first;
        let uvs = (at(&self.over_depth) / at(&self.q) + self.first)
            .max(self.bounds[0])
            .min(self.bounds[1]);
        self.mirrored.map_or(uvs, |wrap| mirror(uvs, wrap))
    }
}

#[cold]
fn mirror(uv: Float4, wrap: [Wrap; 2]) -> Float4 {
    let mut lanes = uv.lanes();
    for (at, _) in
        lanes.iter_mut().zip(wrap.into_iter().cycle()).filter(|(_, wrap)| *wrap == Wrap::Mirror)
    {
        let nearest_start = (*at / (2.0 * UV_ONE)).round() * (2.0 * UV_ONE);
        *at = (*at - nearest_start).abs().clamp(1.0, UV_ONE - 2.0);
    }
    Float4::new(lanes)
}
