//! Finds the runs of pixels in which a face shows.

use super::band::{Band, ROWS};
use super::slopes::{Plane, Slopes};
use crate::front::{Face, Lens, Pass};
use crate::simd::{DepthRows, Float4, Four, SPARE_PIXELS, Trapezoid, truncate};
use crate::triangle::{Place, SUBPIXEL_BITS, SUBPIXELS, Triangle};
use std::ops::Range;

/// Of an edge's place in a row.
const FRACTION_BITS: i32 = 16;

/// Some pixels of one row of a band.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Run {
    start: u32,
    end: u32,
}

impl Run {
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
pub struct Scanner {
    band: DepthRows,
    /// The pixels of the target that may be drawn.
    pub columns: [i32; 2],
    pub rows: [i32; 2],
    top: i32,
    flat: bool,
}

impl Scanner {
    pub fn begin(&mut self, lens: &Lens, band: &Band) {
        let [first, end] = lens.scissor;
        (self.top, self.flat, self.band.width) = (band.top(), lens.flat, band.width);
        self.columns = [first.x, end.x];
        self.band.columns = self.columns.map(|x| x as u16);
        self.rows = [first.y.max(self.top), end.y.min(self.top + ROWS as i32)];
        self.band.turns.resize(2 * ROWS * (band.width + SPARE_PIXELS), 0);
        if !lens.flat {
            self.band.depths.resize(ROWS * band.width + SPARE_PIXELS, 0.0);
            Four::fill(bytemuck::cast_slice_mut(&mut self.band.depths), lens.far_q.to_bits());
        }
    }

    /// Takes one pixel for something at `q`, unless it is hidden there.
    #[inline(always)]
    pub fn claim(&mut self, x: usize, y: usize, q: f32) -> bool {
        let depth = &mut self.band.depths[y * self.band.width + x];
        let nearer = *depth < q;
        if nearer {
            *depth = q;
        }
        nearer
    }

    /// Those that [`scan`](Self::scan) found, from the top.
    #[inline(always)]
    pub fn runs(&self) -> &[Run] {
        bytemuck::cast_slice(&self.band.turns[..self.band.found & !1])
    }

    #[inline(always)]
    pub fn scan(&mut self, face: Face, slopes: &Slopes, pass: Pass) {
        match pass {
            _ if self.flat => self.outline(face),
            Pass::Opaque => self.test::<true>(face, slopes),
            Pass::Masked | Pass::Ordered => self.test::<false>(face, slopes),
        }
    }

    /// Copies the pixels of the runs whose alpha is at least `cutoff`, and lets them hide others.
    pub fn cut_out(
        &mut self,
        triangle: &Triangle,
        slopes: &Slopes,
        cutoff: u32,
        from: &Band,
        to: &mut Band,
    ) {
        let q = depth_plane(triangle, slopes);
        for index in 0..self.runs().len() {
            let run = self.runs()[index];
            let (y, first) = (run.y(), run.from());
            let mut here = q.first + q.down * slopes.down(y) + q.across * slopes.across(first);
            let pixels = from.run(y, first, run.to()).iter().zip(to.run_mut(y, first, run.to()));
            for (at, (&source, pixel)) in (y * self.band.width + first..).zip(pixels) {
                if source >> 24 >= cutoff {
                    *pixel = source & 0xff_ffff;
                    if !self.flat {
                        self.band.depths[at] = here;
                    }
                }
                here += q.across;
            }
        }
    }

    #[inline(never)]
    fn outline(&mut self, face: Face) {
        let (turns, [least, most]) = (self.band.turns.as_chunks_mut().0, self.columns);
        let mut found = 0;
        walk(face, self.rows, |rows, [mut left, mut right]| {
            for y in rows.start - self.top..rows.end - self.top {
                let (from, to) =
                    ((left.x >> FRACTION_BITS).max(least), (right.x >> FRACTION_BITS).min(most));
                turns[found] = [from, to].map(|x| (y << 16 | x) as u32);
                found += usize::from(from < to);
                (left, right) = (left.after(1), right.after(1));
            }
        });
        self.band.found = 2 * found;
    }

    #[inline(never)]
    fn test<const WRITE: bool>(&mut self, face: Face, slopes: &Slopes) {
        let Plane { first, across, down } = depth_plane(face.triangle, slopes);
        let first_four = (Float4::new([0.0, 1.0, 2.0, 3.0]) + slopes.across(0)) * across + first;
        self.band.found = 0;
        walk(face, self.rows, |rows, [left, right]| {
            let first_row = (rows.start - self.top) as usize;
            self.band.test::<WRITE>(&Trapezoid {
                q: first_four + down * slopes.down(first_row),
                across,
                down,
                edges: [left.x, right.x],
                steps: [left.step, right.step],
                first_row,
                rows: (rows.end - rows.start) as usize,
            });
        });
    }
}

#[inline(always)]
fn depth_plane(Triangle { places: [a, b, c], .. }: &Triangle, slopes: &Slopes) -> Plane<f32> {
    slopes.plane([a.q, b.q, c.q])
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
    fn new(upper: &Place, lower: &Place, row: i32) -> Self {
        let slope = (lower.at[0] - upper.at[0]) as f32 / (lower.at[1] - upper.at[1]) as f32;
        let step = slope * (1 << FRACTION_BITS) as f32;
        let below = (row * SUBPIXELS + SUBPIXELS / 2 - upper.at[1]) as f32 / SUBPIXELS as f32;
        let x =
            (upper.at[0] << (FRACTION_BITS - SUBPIXEL_BITS)).wrapping_add(truncate(step * below));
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
    /// Goes on to the edge that crosses row `y`, by `turn` corners at a time.
    #[inline(always)]
    fn reach(&mut self, y: i32, corners: &[&Place; 4], turn: usize) {
        while self.stop <= y {
            let upper = corners[self.corner % 4];
            self.corner += turn;
            self.stop = row_at(corners[self.corner % 4].at[1]);
            if self.stop > y {
                self.edge = Edge::new(upper, corners[self.corner % 4], y);
            }
        }
    }
}

#[inline(always)]
fn row_at(y: i32) -> i32 {
    (y + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS
}

/// Calls `trapezoid` for each stretch of a face's rows, with its left and right edges.
#[inline(always)]
fn walk(
    face: Face,
    [first_row, end_row]: [i32; 2],
    mut trapezoid: impl FnMut(Range<i32>, [Edge; 2]),
) {
    let (corners, [highest, lowest]) = (face.corners(), face.extent(1));
    let corner = corners[..3].iter().position(|corner| corner.at[1] == highest).unwrap_or(3);
    let (mut y, end) = (row_at(highest).max(first_row), row_at(lowest).min(end_row));
    let [mut left, mut right] =
        [(); 2].map(|()| Side { edge: Edge { x: 0, step: 0 }, corner, stop: y });
    while y < end {
        left.reach(y, &corners, 3);
        right.reach(y, &corners, 1);
        let stop = left.stop.min(right.stop).min(end);
        trapezoid(y..stop, [left.edge, right.edge]);
        (left.edge, right.edge) = (left.edge.after(stop - y), right.edge.after(stop - y));
        y = stop;
    }
}
