//! Stretches a finished picture, for drawing small and showing large.
//!
//! Each source row is stretched across once, and rows of the result are then copies or plain
//! vector blends of two of those. The more a picture grows, the less each pixel costs.

use crate::sampler::Filter;
use crate::simd::{Fetcher, Ints, Kernel, Lanes, Lanes4, MAX_LANES, vectorize};
use crate::target::Target;

type Line = Vec<[u32; MAX_LANES]>;

/// The two source pixels round one pixel of the result, and the weight of the second out of 256.
fn neighbours(index: usize, from: usize, to: usize, filter: Filter) -> (usize, usize, u32) {
    let middle = ((2 * index as u64 + 1) * from as u64 * 128 / to as u64) as usize;
    match filter {
        Filter::Nearest => (middle / 256, middle / 256, 0),
        Filter::Bilinear => {
            let at = middle.saturating_sub(128);
            (at / 256, (at / 256 + 1).min(from - 1), at as u32 % 256)
        }
    }
}

/// Where each column of the result comes from.
#[derive(Default)]
pub struct Columns {
    left: Line,
    right: Line,
    /// In both halves.
    weights: Line,
    made_for: Option<(usize, usize, Filter)>,
}

impl Columns {
    pub fn update(&mut self, from: usize, to: usize, filter: Filter) {
        if self.made_for.replace((from, to, filter)) == Some((from, to, filter)) {
            return;
        }
        for line in [&mut self.left, &mut self.right, &mut self.weights] {
            line.clear();
            line.resize(to.div_ceil(MAX_LANES), [0; MAX_LANES]);
        }
        for x in 0..to {
            let (left, right, weight) = neighbours(x, from, to, filter);
            self.left.as_flattened_mut()[x] = left as u32;
            self.right.as_flattened_mut()[x] = right as u32;
            self.weights.as_flattened_mut()[x] = weight * 0x1_0001;
        }
    }
}

/// One thread's working memory: two stretched source rows, and their blend.
#[derive(Default)]
pub struct Lines([Line; 3]);

impl Lines {
    pub fn fit(&mut self, columns: &Columns) {
        self.0.iter_mut().for_each(|line| line.resize(columns.left.len(), [0; MAX_LANES]));
    }
}

/// Fills some rows of the result, from an even one. As a kernel, it filters bilinearly.
pub struct ScaleBand<'a> {
    pub from: &'a Target<'a>,
    pub columns: &'a Columns,
    pub lines: &'a mut Lines,
    pub band: &'a mut [u32],
    pub first_row: usize,
    /// Width, height and stride of the whole result.
    pub to: [usize; 3],
}

impl ScaleBand<'_> {
    pub fn run_nearest(self) {
        let Self { from, columns, band, first_row, to: [width, height, stride], .. } = self;
        let source = |y: usize| &from.pixels[y * from.stride..][..from.width];
        if [width, height] == [2 * from.width, 2 * from.height] {
            for (y, rows) in (first_row / 2..).zip(band.chunks_mut(stride.saturating_mul(2))) {
                rows[stride..][from.width..width].copy_from_slice(source(y));
                double_rows(rows, width, stride);
            }
            return;
        }
        let mut above: Option<(usize, &[u32])> = None;
        for (y, row) in (first_row..).zip(band.chunks_mut(stride)) {
            let (row, (nearest, ..)) =
                (&mut row[..width], neighbours(y, from.height, height, Filter::Nearest));
            match above {
                Some((held, pixels)) if held == nearest => row.copy_from_slice(pixels),
                _ => pick(source(nearest), &columns.left, row),
            }
            above = Some((nearest, row));
        }
    }
}

/// Fills two rows from the right half of the lower.
pub fn double_rows(rows: &mut [u32], width: usize, stride: usize) {
    let (upper, lower) = rows.split_at_mut(stride);
    Lanes4::double(&mut upper[..width], &mut lower[..width]);
}

#[inline(never)]
fn pick(pixels: &[u32], columns: &Line, row: &mut [u32]) {
    let copy = |to: &mut [u32], columns: &[u32; MAX_LANES]| {
        to.iter_mut().zip(columns).for_each(|(to, &column)| *to = pixels[column as usize]);
    };
    let (groups, rest) = row.as_chunks_mut::<MAX_LANES>();
    groups.iter_mut().zip(columns).for_each(|(to, columns)| copy(to, columns));
    copy(rest, &columns[columns.len() - 1]);
}

impl Kernel for ScaleBand<'_> {
    fn run<L: Lanes>(self) {
        let Self { from, columns, lines, band, first_row, to: [width, height, stride] } = self;
        let [even, odd, blend] = &mut lines.0;
        // Neighbouring source rows differ in parity, so each has a line to itself.
        let (stretched, mut holds) = ([even, odd], [None; 2]);
        for (y, row) in (first_row..).zip(band.chunks_mut(stride)) {
            let (above, below, weight) = neighbours(y, from.height, height, Filter::Bilinear);
            for source in [above, below] {
                if holds[source % 2].replace(source) != Some(source) {
                    let pixels = &from.pixels[source * from.stride..][..from.width];
                    stretch::<L>(pixels, columns, stretched[source % 2]);
                }
            }
            let mut line = &*stretched[above % 2];
            if weight != 0 {
                blend_lines::<L>([line, stretched[below % 2]], weight, blend);
                line = blend;
            }
            row[..width].copy_from_slice(&line.as_flattened()[..width]);
        }
    }
}

fn stretch<L: Lanes>(pixels: &[u32], columns: &Columns, line: &mut Line) {
    vectorize!(L, || {
        for (group, to) in line.iter_mut().enumerate() {
            let lefts = Fetcher::<L, false>::new(pixels, &columns.left[group]);
            let rights = Fetcher::<L, false>::new(pixels, &columns.right[group]);
            for part in 0..L::PARTS {
                let left = lefts.words(part);
                let right = rights.words(part);
                mix(left, right, Ints::load(&columns.weights[group], part)).store(to, part);
            }
        }
    });
}

fn blend_lines<L: Lanes>([above, below]: [&Line; 2], weight: u32, line: &mut Line) {
    vectorize!(L, || {
        let weight = Ints::<L>::from(weight * 0x1_0001);
        for ((above, below), to) in above.iter().zip(below).zip(line) {
            for part in 0..L::PARTS {
                mix(Ints::load(above, part), Ints::load(below, part), weight).store(to, part);
            }
        }
    });
}

#[inline(always)]
fn mix<L: Lanes>(a: Ints<L>, b: Ints<L>, weight: Ints<L>) -> Ints<L> {
    const LOW_BYTES: u32 = 0x00ff_00ff;
    const HALF: u32 = 0x0080_0080;
    let rest = Ints::from(0x0100_0100) - weight;
    let blue_red = (a & LOW_BYTES).mul_low16(rest) + (b & LOW_BYTES).mul_low16(weight) + HALF;
    let green = a.shr16(8).mul_low16(rest) + b.shr16(8).mul_low16(weight) + HALF;
    blue_red.shr16(8) | green & !LOW_BYTES
}
