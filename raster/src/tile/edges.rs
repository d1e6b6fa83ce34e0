//! Triangle set-up for coverage: the edges, depth and bounds of a batch within one tile.
//!
//! An edge is an exact 32-bit function of the pixel, which is negative on its inner side.

use super::batch::BatchCorners;
use super::layout;
use crate::bits::pair;
use crate::multisample::{OFFSETS, SAMPLES};
use crate::simd::{Floats, Group, Ints, Lanes, Parts, each_part};
use crate::tiling::{BLOCK, COLUMNS, TILE};
use crate::triangle::{SUBPIXEL_BITS, SUBPIXELS};

/// Those of a quad. In a batch with quads, a triangle's last has no length and lets every pixel through.
pub const MAX_EDGES: usize = 4;
/// A function changes by less than this across a tile, so a value beyond it can be cut to it.
const FAR_FROM_EDGE: f32 = (1 << 30) as f32;
/// With every corner this many subpixels from a triangle's first block or fewer, none is that far.
const NEAR_TILE: u32 = 512 * SUBPIXELS as u32;
const BLOCK_BITS: i32 = BLOCK.ilog2() as i32;

/// One edge of each triangle.
#[derive(Default)]
pub struct Edges {
    /// Its minimum over the 16x16 pixels from the triangle's first block.
    start: Group<u32>,
    dx: Group<u32>,
    dy: Group<u32>,
    /// How far a block's first pixel is above the block's minimum.
    rise: Group<u32>,
    /// How far a block's maximum is above its minimum.
    pub range: Group<u32>,
    /// With multisampling the others are those of a pixel's lowest sample, and each sample adds this.
    pub samples: [Group<u32>; SAMPLES],
}

impl Edges {
    /// `first` is the edge's first corner.
    #[inline(always)]
    fn add_samples<L: Lanes>(&mut self, [dx, dy]: [Ints<L>; 2], first: [Ints<L>; 2], part: usize) {
        // What rounding drops is the same at every pixel, so the offsets are exact.
        let fraction =
            (top_left_bias(dx, dy) - dx * first[0] - dy * first[1]) & (SUBPIXELS as u32 - 1);
        let (mut offsets, mut low, mut high) = ([fraction; SAMPLES], Ints::from(0), Ints::from(0));
        for (offset, eighths) in offsets.iter_mut().zip(OFFSETS) {
            let [x, y] = eighths.map(|it| (it * SUBPIXELS / 8) as u32);
            *offset = (fraction + dx * x + dy * y).signed_shr(SUBPIXEL_BITS);
            low = offset.select_negative(*offset - low, low);
            high = offset.select_negative(high - *offset, high);
        }
        for (offset, to) in offsets.into_iter().zip(&mut self.samples) {
            (offset - low).store(to, part);
        }
        (Ints::load(&self.start, part) + low).store(&mut self.start, part);
        (Ints::load(&self.range, part) + high - low).store(&mut self.range, part);
    }
}

/// The plane of each triangle's `q`.
#[derive(Default)]
pub struct DepthPlanes {
    /// At the first pixel of the triangle's first block.
    start: Group<f32>,
    pub dx: Group<f32>,
    pub dy: Group<f32>,
    /// The most that it rises, and falls, from a block's first pixel to its others.
    pub rise: Group<f32>,
    pub fall: Group<f32>,
    /// What each sample adds to its pixel's.
    pub samples: [Group<f32>; SAMPLES],
}

#[derive(Default)]
pub struct EdgeSetup {
    pub edges: [Edges; MAX_EDGES],
    pub q: DepthPlanes,
    /// The `q` of the nearest corner.
    pub nearest: Group<f32>,
    /// The first block of its bounds.
    pub first_block: Group<u32>,
    /// How many more columns and rows of blocks its bounds have, as a pair.
    pub more_blocks: Group<u32>,
}

impl EdgeSetup {
    #[inline(always)]
    pub fn fill<L: Lanes, const EDGES: usize>(
        &mut self,
        corners: BatchCorners<L>,
        part: usize,
        is_multisampled: bool,
    ) {
        let BlockBounds { corners, first_block, more_blocks } =
            BlockBounds::new::<EDGES>(corners, is_multisampled);
        first_block.store(&mut self.first_block, part);
        more_blocks.store(&mut self.more_blocks, part);

        let q = corners.q_planes(&corners.barycentrics());
        q.at_origin.store(&mut self.q.start, part);
        q.dx.store(&mut self.q.dx, part);
        q.dy.store(&mut self.q.dy, part);
        // Rounding keeps the order of numbers, so these bound what any pixel computes.
        let mut rise = q.dx.max(0.0) * 3.0 + q.dy.max(0.0) * 3.0;
        let mut fall = q.dx.min(0.0) * 3.0 + q.dy.min(0.0) * 3.0;
        if is_multisampled {
            let half_pixel = (q.dx.abs() + q.dy.abs()) * 0.5;
            (rise, fall) = (rise + half_pixel, fall - half_pixel);
            for ([x, y], to) in OFFSETS.into_iter().zip(&mut self.q.samples) {
                (q.dx * (x as f32 / 8.0) + q.dy * (y as f32 / 8.0)).store(to, part);
            }
        }
        rise.store(&mut self.q.rise, part);
        fall.store(&mut self.q.fall, part);
        corners.nearest().store(&mut self.nearest, part);

        let may_overflow =
            (far_bits(corners.x) | far_bits(corners.y)).is_zero().sign_mask() != L::ALL;
        for (from, edge) in self.edges[..EDGES].iter_mut().enumerate() {
            let (x, y, to) = (corners.x[from], corners.y[from], (from + 1) % EDGES);
            let (dx, dy) = (corners.y[to] - y, x - corners.x[to]);
            let downhill = (dx & dx.signed_shr(31)) + (dy & dy.signed_shr(31));
            let mut at_origin =
                at_origin([dx, dy], [Ints::from(0) - x, Ints::from(0) - y], may_overflow);
            if from == MAX_EDGES - 1 {
                at_origin = at_origin + (dx | dy).is_zero();
            }
            (at_origin + (downhill << 4) - downhill).store(&mut edge.start, part);
            let (rise, slope) = (Ints::from(0) - downhill, dx + dy - downhill - downhill);
            (rise + rise + rise).store(&mut edge.rise, part);
            (slope + slope + slope).store(&mut edge.range, part);
            dx.store(&mut edge.dx, part);
            dy.store(&mut edge.dy, part);
            if is_multisampled {
                edge.add_samples([dx, dy], [x, y], part);
            }
        }
    }

    /// The edges and `q` of the superblock at a triangle's first block.
    #[inline(always)]
    pub fn start(&self, triangle: usize) -> [u32; MAX_EDGES + 1] {
        let [a, b, c, d] = &self.edges;
        [
            a.start[triangle],
            b.start[triangle],
            c.start[triangle],
            d.start[triangle],
            self.q.start[triangle].to_bits(),
        ]
    }

    /// The same for the region of 64x64 pixels that starts some blocks to the right of it.
    #[inline(always)]
    pub fn region(&self, triangle: usize, blocks: usize) -> [u32; MAX_EDGES + 1] {
        let (x, [a, b, c, d]) = ((blocks * BLOCK) as i32, &self.edges);
        let edge = |Edges { start, dx, rise, .. }: &Edges| {
            let moved = start[triangle].wrapping_add(dx[triangle].wrapping_mul(x as u32));
            moved.wrapping_sub(rise[triangle] << 4)
        };
        let q = self.q.start[triangle] + self.q.dx[triangle] * x as f32;
        [edge(a), edge(b), edge(c), edge(d), q.to_bits()]
    }
}

/// The blocks of a tile that a triangle in each lane may cover.
pub struct BlockBounds<L: Lanes> {
    /// Counted from the first block's first pixel.
    pub corners: BatchCorners<L>,
    pub first_block: Ints<L>,
    /// How many more columns and rows there are, as a pair.
    pub more_blocks: Ints<L>,
}

impl<L: Lanes> BlockBounds<L> {
    #[inline(always)]
    pub fn new<const EDGES: usize>(mut corners: BatchCorners<L>, is_multisampled: bool) -> Self {
        if EDGES < MAX_EDGES {
            (corners.x[3], corners.y[3], corners.q[3]) = (corners.x[0], corners.y[0], corners.q[0]);
        }
        let [mut first, mut end] = pixel_bounds(&corners, 0);
        if is_multisampled {
            let reach = 3 * SUBPIXELS / 8;
            (first, end) = (pixel_bounds(&corners, -reach)[0], pixel_bounds(&corners, reach)[1]);
        }
        let (first, last) = (block_at(first), block_at(end.sub16(pair(1, 1))));
        let to_subpixels = BLOCK_BITS + SUBPIXEL_BITS;
        for corner in 0..MAX_EDGES {
            corners.x[corner] = corners.x[corner] - ((first & 0xffff) << to_subpixels);
            corners.y[corner] = corners.y[corner] - (first >> 16 << to_subpixels);
        }
        Self {
            corners,
            first_block: first.dot16(pair(1, COLUMNS as i32)),
            more_blocks: last.saturating_sub16(first),
        }
    }
}

/// What an edge adds from a block's minimum to each of its pixels.
#[inline(always)]
pub fn edge_steps<L: Lanes>(edges: &Edges, triangle: usize) -> Parts<Ints<L>> {
    let [dx, dy] = [Ints::<L>::from(edges.dx[triangle]), edges.dy[triangle].into()];
    let ([x, y], mut steps) = (layout::in_block::<L>(0), [Ints::from(0); _]);
    let first = times_small(dx, x) + edges.rise[triangle] + times_small(dy, y);
    each_part::<L>(
        #[inline(always)]
        |part| {
            let [x, y] = [part * L::COUNT % BLOCK, part * L::COUNT / BLOCK].map(|it| it as u32);
            steps[part] = first + times_small(dx, x.into()) + times_small(dy, y.into());
        },
    );
    steps
}

/// For a constant `factor` up to three. SSE2 has no instruction for a whole product.
#[inline(always)]
fn times_small<L: Lanes>(value: Ints<L>, factor: Ints<L>) -> Ints<L> {
    (value & (factor << 31).signed_shr(31)) + ((value + value) & (factor << 30).signed_shr(31))
}

/// What `q` adds from a block's first pixel to each of them, as the bits of floats.
#[inline(always)]
pub fn depth_steps<L: Lanes>(dx: f32, dy: f32) -> Parts<Ints<L>> {
    let mut steps = [Ints::from(0); _];
    each_part::<L>(
        #[inline(always)]
        |part| {
            let [x, y] = layout::in_block::<L>(part);
            steps[part] = (x.to_floats() * dx + y.to_floats() * dy).bits();
        },
    );
    steps
}

/// Minus one for a top or left edge, since a pixel centre that lies on one is inside.
#[inline(always)]
pub fn top_left_bias<L: Lanes>(dx: Ints<L>, dy: Ints<L>) -> Ints<L> {
    (dx + dy.signed_shr(31)).signed_shr(31)
}

/// An edge's value at the pixel whose centre is `x` and `y` subpixels from its first corner.
#[inline(always)]
fn at_origin<L: Lanes>(
    [dx, dy]: [Ints<L>; 2],
    [x, y]: [Ints<L>; 2],
    may_overflow: bool,
) -> Ints<L> {
    let fraction = SUBPIXELS as u32 - 1;
    let of_fractions = (dx * (x & fraction) + dy * (y & fraction) + top_left_bias(dx, dy))
        .signed_shr(SUBPIXEL_BITS);
    let exact = dx * x.signed_shr(SUBPIXEL_BITS) + dy * y.signed_shr(SUBPIXEL_BITS) + of_fractions;
    if !may_overflow {
        return exact;
    }
    // That is exact unless it overflows, which an estimate in floats shows.
    let estimate: Floats<L> = (dx.to_floats() * x.to_floats() + dy.to_floats() * y.to_floats())
        * (1.0 / SUBPIXELS as f32);
    let far = estimate.clamp(-FAR_FROM_EDGE, FAR_FROM_EDGE).truncate();
    exact.select_negative((estimate.abs() - FAR_FROM_EDGE).bits(), far)
}

/// Zero if all are within [`NEAR_TILE`].
#[inline(always)]
fn far_bits<L: Lanes>([a, b, c, d]: [Ints<L>; MAX_EDGES]) -> Ints<L> {
    ((a + NEAR_TILE) | (b + NEAR_TILE) | (c + NEAR_TILE) | (d + NEAR_TILE)) & !(2 * NEAR_TILE - 1)
}

/// The first pixel whose centre may be inside, and the one past the last, as pairs, once the corners
/// have moved right and down by some subpixels.
#[inline(always)]
fn pixel_bounds<L: Lanes>(corners: &BatchCorners<L>, moved: i32) -> [Ints<L>; 2] {
    let (round, mut pixels) = ((SUBPIXELS - 1 + moved) as u32, corners.x);
    for (pixel, y) in pixels.iter_mut().zip(corners.y) {
        *pixel = ((*pixel + round) >> SUBPIXEL_BITS).join16((y + round) >> SUBPIXEL_BITS);
    }
    let [a, b, c, d] = pixels;
    [
        a.signed_min16(b).signed_min16(c.signed_min16(d)),
        a.signed_max16(b).signed_max16(c.signed_max16(d)),
    ]
}

/// Column and row of the tile's block that is nearest a pixel. Both are pairs.
#[inline(always)]
fn block_at<L: Lanes>(pixel: Ints<L>) -> Ints<L> {
    pixel.signed_max16(0).signed_min16(pair(TILE.x - 1, TILE.y - 1)).shr16(BLOCK_BITS)
}
