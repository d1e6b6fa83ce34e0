//! Finds the runs of pixels in which a face shows.

use super::band::{Band, ROWS};
use super::slopes::{Plane, Slopes};
use crate::front::{Face, Lens, Pass};
use crate::simd::{Float4, Four, truncate};
use crate::triangle::{Place, SUBPIXEL_BITS, SUBPIXELS, Triangle};

/// Of an edge's place in a row.
const FRACTION_BITS: i32 = 16;
/// `q`, held down to these, passes no depth test in the lanes after the last.
static TO_LANE: [[f32; 4]; 4] =
    table!(4, |last| table!(4, |lane| if lane > last { 0.0 } else { f32::INFINITY }));
static LANES_TO: [u32; 4] = [0b1, 0b11, 0b111, 0b1111];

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
    /// One over the depth of each pixel, and three to spare.
    depths: Vec<f32>,
    width: usize,
    /// Where runs start and end, by turns: the row in the high half, and the column in the low.
    turns: Vec<u32>,
    found: usize,
    /// The pixels of the target that may be drawn.
    pub columns: [i32; 2],
    pub rows: [i32; 2],
    top: i32,
    flat: bool,
}

impl Scanner {
    pub fn begin(&mut self, lens: &Lens, band: &Band) {
        let [first, end] = lens.scissor;
        (self.top, self.flat, self.width) = (band.top(), lens.flat, band.width);
        self.columns = [first.x, end.x];
        self.rows = [first.y.max(self.top), end.y.min(self.top + ROWS as i32)];
        self.turns.resize(ROWS * (band.width + 1), 0);
        if !lens.flat {
            self.depths.resize(ROWS * self.width + 3, 0.0);
            Four::fill(bytemuck::cast_slice_mut(&mut self.depths), lens.far_q.to_bits());
        }
    }

    /// Takes one pixel for something at `q`, unless it is hidden there.
    #[inline(always)]
    pub fn claim(&mut self, x: usize, y: usize, q: f32) -> bool {
        let depth = &mut self.depths[y * self.width + x];
        let nearer = *depth < q;
        if nearer {
            *depth = q;
        }
        nearer
    }

    /// Those that [`scan`](Self::scan) found, from the top.
    #[inline(always)]
    pub fn runs(&self) -> &[Run] {
        bytemuck::cast_slice(&self.turns[..self.found & !1])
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
            for (at, (&source, pixel)) in (y * self.width + first..).zip(pixels) {
                if source >> 24 >= cutoff {
                    *pixel = source & 0xff_ffff;
                    if !self.flat {
                        self.depths[at] = here;
                    }
                }
                here += q.across;
            }
        }
    }

    #[inline(never)]
    fn outline(&mut self, face: Face) {
        let (turns, mut found) = (&mut self.turns[..], 0);
        walk(face, self.columns, self.rows, self.top, |y, from, to| {
            turns[found..found + 2].copy_from_slice(&[from, to].map(|x| (y << 16 | x) as u32));
            found += 2;
        });
        self.found = found;
    }

    /// Tests depth four pixels at a time, and notes where the verdict changes.
    #[inline(never)]
    fn test<const WRITE: bool>(&mut self, face: Face, slopes: &Slopes) {
        let plane = depth_plane(face.triangle, slopes);
        let Plane { across, down, .. } = plane;
        let at_start = plane.first + across * slopes.across(0) + down * slopes.down(0);
        let first_four = Float4::new([0.0, 1.0, 2.0, 3.0]) * across + at_start;
        let step = Float4::from(4.0 * across);
        let (turns, depths, mut found) = (&mut self.turns[..], &mut self.depths[..], 0);
        let width = self.width;
        walk(
            face,
            self.columns,
            self.rows,
            self.top,
            #[inline(always)]
            |y, from, to| {
                let mut q = first_four + (across * from as i32 as f32 + down * y as i32 as f32);
                let (start, last) = (y * width + from, to - from - 1);
                let (whole, end) = depths[start..][..(last | 3) + 1].split_at_mut(last & !3);
                let (mut place, mut before) = ((y << 16 | from) as u32, 0);
                let mut test = |depths: &mut [f32; 4], q: Float4, lanes: u32| {
                    let depth = Float4::read(depths);
                    let nearer = depth.less(q);
                    if WRITE {
                        q.max(depth).write(depths);
                    }
                    if nearer != before & lanes {
                        let mut changes = (nearer ^ (nearer << 1 | before & 1)) & lanes;
                        while changes != 0 {
                            turns[found] = place + changes.trailing_zeros();
                            (found, changes, before) =
                                (found + 1, changes & (changes - 1), before ^ 15);
                        }
                    }
                    place += 4;
                };
                for depths in whole.as_chunks_mut().0 {
                    test(depths, q, 15);
                    q = q + step;
                }
                let held = q.min(Float4::read(&TO_LANE[last % 4]));
                test(&mut end.as_chunks_mut().0[0], held, LANES_TO[last % 4]);
                if before != 0 {
                    turns[found] = (y << 16 | to) as u32;
                    found += 1;
                }
            },
        );
        self.found = found;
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

/// Calls `span` with the row within the band, first column and end of each row of a face.
#[inline(always)]
fn walk(
    face: Face,
    [least, most]: [i32; 2],
    [first_row, end_row]: [i32; 2],
    top: i32,
    mut span: impl FnMut(usize, usize, usize),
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
        for row in y - top..stop - top {
            let from = (left.edge.x >> FRACTION_BITS).max(least);
            let to = (right.edge.x >> FRACTION_BITS).min(most);
            if from < to {
                span(row as usize, from as usize, to as usize);
            }
            left.edge.x = left.edge.x.wrapping_add(left.edge.step);
            right.edge.x = right.edge.x.wrapping_add(right.edge.step);
        }
        y = stop;
    }
}
