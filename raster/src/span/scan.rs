//! Scan conversion and depth test: finds the spans in which a face is visible.

use super::band::{Band, ROWS};
use super::barycentrics::{Barycentrics, Plane};
use crate::front::{Pass, ScreenTransform, TinyFace};
use crate::simd::{DepthRows, Float4, Lanes4, SPARE_PIXELS, Trapezoid, truncate};
use crate::triangle::{SUBPIXEL_BITS, SUBPIXELS, ScreenPos, Triangle, first_pixel};
use glam::IVec2;
use std::ops::Range;

/// The fractional bits of an edge's `x`.
const FRACTION_BITS: i32 = 16;

/// Some pixels of one row of a band.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    pub fn y(self) -> usize {
        (self.start >> 16) as usize
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        (self.start & 0xffff) as usize
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        (self.end & 0xffff) as usize
    }
}

#[derive(Default)]
pub struct ScanConverter {
    band: DepthRows,
    /// The rows of the target that may be drawn.
    rows: [i32; 2],
    /// The band's first pixel.
    origin: IVec2,
    is_overlay: bool,
}

impl ScanConverter {
    pub fn begin(&mut self, screen: &ScreenTransform, band: &Band) {
        let [first, end] = screen.scissor;
        let origin = band.origin();
        (self.origin, self.is_overlay, self.band.width) = (origin, screen.is_overlay, band.width);
        self.band.columns =
            [first.x, end.x].map(|x| (x - origin.x).clamp(0, band.width as i32) as u16);
        self.rows = [first.y.max(origin.y), end.y.min(origin.y + ROWS as i32)];
        self.band.boundaries.resize(2 * ROWS * (band.width + SPARE_PIXELS), 0);
        if !screen.is_overlay {
            self.band.depths.resize(ROWS * band.width + SPARE_PIXELS, 0.0);
            Lanes4::fill(bytemuck::cast_slice_mut(&mut self.band.depths), screen.far_q.to_bits());
        }
    }

    /// Draws the pixels of a face that pass the depth test.
    #[inline(always)]
    pub fn draw_tiny(&mut self, face: &TinyFace, band: &mut Band) {
        let corner = IVec2::new(face.left.into(), face.top.into()) - self.origin;
        for row in (0..4).filter(|&row| face.from[row] < face.to[row]) {
            let column = |x: u8| (corner.x + i32::from(x)).clamp(0, band.width as i32) as usize;
            let (y, from, to) =
                (corner.y as usize + row, column(face.from[row]), column(face.to[row]));
            let depths = &mut self.band.depths[y * self.band.width + from..];
            for (pixel, depth) in band.span_mut(y, from, to).iter_mut().zip(depths) {
                if *depth < face.q {
                    (*pixel, *depth) = (face.color, face.q);
                }
            }
        }
    }

    /// Those that [`scan`](Self::scan) found, from the top.
    #[inline(always)]
    pub fn spans(&self) -> &[Span] {
        bytemuck::cast_slice(&self.band.boundaries[..self.band.found & !1])
    }

    #[inline(always)]
    pub fn scan(&mut self, face: &Triangle, bary: &Barycentrics, pass: Pass) {
        match pass {
            _ if self.is_overlay => self.scan_without_depth(face),
            Pass::Opaque => self.test::<true>(face, bary),
            Pass::Masked | Pass::Ordered => self.test::<false>(face, bary),
        }
    }

    /// Copies the pixels of the spans whose alpha is at least `cutoff`, and writes their depth.
    pub fn alpha_test(
        &mut self,
        triangle: &Triangle,
        bary: &Barycentrics,
        cutoff: u32,
        from: &Band,
        to: &mut Band,
    ) {
        let q = depth_plane(triangle, bary);
        for index in 0..self.spans().len() {
            let span = self.spans()[index];
            let (y, first) = (span.y(), span.from());
            let mut here = q.first + q.dy * bary.dy(y) + q.dx * bary.dx(first);
            let pixels =
                from.span(y, first, span.to()).iter().zip(to.span_mut(y, first, span.to()));
            for (at, (&source, pixel)) in (y * self.band.width + first..).zip(pixels) {
                if source >> 24 >= cutoff {
                    *pixel = source & 0xff_ffff;
                    if !self.is_overlay {
                        self.band.depths[at] = here;
                    }
                }
                here += q.dx;
            }
        }
    }

    #[inline(never)]
    fn scan_without_depth(&mut self, face: &Triangle) {
        let (boundaries, [min, max]) =
            (self.band.boundaries.as_chunks_mut().0, self.band.columns.map(i32::from));
        let mut found = 0;
        walk(face, self.rows, self.origin.x, |rows, [mut left, mut right]| {
            for y in rows.start - self.origin.y..rows.end - self.origin.y {
                let (from, to) =
                    ((left.x >> FRACTION_BITS).max(min), (right.x >> FRACTION_BITS).min(max));
                boundaries[found] = [from, to].map(|x| (y << 16 | x) as u32);
                found += usize::from(from < to);
                (left, right) = (left.after(1), right.after(1));
            }
        });
        self.band.found = 2 * found;
    }

    #[inline(never)]
    fn test<const WRITE: bool>(&mut self, face: &Triangle, bary: &Barycentrics) {
        let Plane { first, dx, dy } = depth_plane(face, bary);
        let first_four = (Float4::new([0.0, 1.0, 2.0, 3.0]) + bary.dx(0)) * dx + first;
        self.band.found = 0;
        walk(face, self.rows, self.origin.x, |rows, [left, right]| {
            let first_row = (rows.start - self.origin.y) as usize;
            self.band.test::<WRITE>(&Trapezoid {
                q: first_four + dy * bary.dy(first_row),
                dx,
                dy,
                edges: [left.x, right.x],
                steps: [left.step, right.step],
                first_row,
                rows: (rows.end - rows.start) as usize,
            });
        });
    }
}

#[inline(always)]
fn depth_plane(triangle: &Triangle, bary: &Barycentrics) -> Plane<f32> {
    let [a, b, c, _] = &triangle.positions;
    bary.plane([a.q, b.q, c.q])
}

/// An edge, a row at a time. Both faces along it work it out alike, so they leave no crack.
#[derive(Clone, Copy)]
struct Edge {
    /// Its whole part is the first pixel whose centre is not to the left.
    x: i32,
    step: i32,
}

impl Edge {
    #[inline(always)]
    fn new(upper: &ScreenPos, lower: &ScreenPos, row: i32) -> Self {
        let slope = (lower.xy[0] - upper.xy[0]) as f32 / (lower.xy[1] - upper.xy[1]) as f32;
        let step = slope * (1 << FRACTION_BITS) as f32;
        let below = (row * SUBPIXELS + SUBPIXELS / 2 - upper.xy[1]) as f32 / SUBPIXELS as f32;
        let x =
            (upper.xy[0] << (FRACTION_BITS - SUBPIXEL_BITS)).wrapping_add(truncate(step * below));
        Self { x: x.wrapping_add((1 << (FRACTION_BITS - 1)) - 1), step: truncate(step) }
    }

    #[inline(always)]
    fn after(self, rows: i32) -> Self {
        Self { x: self.x.wrapping_add(self.step.wrapping_mul(rows)), ..self }
    }
}

/// The left or the right of a face, from the top down.
struct Side {
    edge: Edge,
    /// The corner at which `edge` ends, and the first row past it.
    corner: usize,
    stop: i32,
}

impl Side {
    /// Goes on to the edge that crosses row `y`. `direction` is 1 for clockwise, and else 3.
    #[inline(always)]
    fn advance_to(&mut self, y: i32, corners: &[&ScreenPos; 4], direction: usize) {
        while self.stop <= y {
            let upper = corners[self.corner % 4];
            self.corner += direction;
            self.stop = first_pixel(corners[self.corner % 4].xy[1]);
            if self.stop > y {
                self.edge = Edge::new(upper, corners[self.corner % 4], y);
            }
        }
    }
}

/// Calls `trapezoid` for each stretch of a face's rows, with its left and right edges, counted from `first_column`.
#[inline(always)]
fn walk(
    face: &Triangle,
    [first_row, end_row]: [i32; 2],
    first_column: i32,
    mut trapezoid: impl FnMut(Range<i32>, [Edge; 2]),
) {
    let (corners, [highest, lowest]) = (face.positions.each_ref(), face.extent(1));
    let corner = corners[..3].iter().position(|corner| corner.xy[1] == highest).unwrap_or(3);
    let (mut y, end) = (first_pixel(highest).max(first_row), first_pixel(lowest).min(end_row));
    let [mut left, mut right] =
        [(); 2].map(|()| Side { edge: Edge { x: 0, step: 0 }, corner, stop: y });
    while y < end {
        left.advance_to(y, &corners, 3);
        right.advance_to(y, &corners, 1);
        let stop = left.stop.min(right.stop).min(end);
        let moved =
            |edge: Edge| Edge { x: edge.x.wrapping_sub(first_column << FRACTION_BITS), ..edge };
        trapezoid(y..stop, [moved(left.edge), moved(right.edge)]);
        (left.edge, right.edge) = (left.edge.after(stop - y), right.edge.after(stop - y));
        y = stop;
    }
}
