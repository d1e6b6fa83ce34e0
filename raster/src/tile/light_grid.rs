//! Light on a batch's triangles, worked out at the corners of their blocks.

use super::anchor::Linearized;
use super::anchor::Selector;
use super::fragments::{Fragments, MAX_ENTRIES};
use super::gradients::{Gradients, QuadTable};
use super::plane::Planes;
use crate::bits::{pair, set_bits};
use crate::color;
use crate::simd::{Floats, Ints, Lanes, MAX_LANES, Quad, vectorize};
use crate::surface_light::SurfaceLight;
use crate::tiling::{BLOCK, COLUMNS, ROWS};
use crate::triangle::CornerColors;

/// A power of two that holds the nodes of any batch. A block has two rows of them to itself at most,
/// and a long row has two blocks.
const NODES: usize = (MAX_ENTRIES * (COLUMNS + 1)).next_power_of_two();
/// Those of one triangle, and a row's room to spare.
const MAX_TRIANGLE_NODES: usize =
    ((COLUMNS + 1) * (ROWS + 2) + MAX_LANES).next_multiple_of(MAX_LANES);

/// What to light.
pub struct LitTriangle<'a> {
    pub surface: &'a SurfaceLight<'a>,
    pub colors: CornerColors,
    /// Those of its batch, and its index there.
    pub gradients: &'a Gradients,
    pub index: usize,
}

pub struct LightGrid {
    /// At each node: the two words of the lit vertex colour, and the emboss shift in `u` and `v`.
    /// A triangle's nodes lie row by row, with no more in a row than its blocks span.
    nodes: Box<[Quad; NODES + 1]>,
    len: usize,
    /// For each fragment of the batch, its top left node and its bottom left one.
    left_corners: [[u16; 2]; MAX_ENTRIES + MAX_LANES],
    /// Column and row of the current triangle's nodes, as pairs.
    places: [u32; MAX_TRIANGLE_NODES],
}

impl LightGrid {
    pub fn new() -> Self {
        let nodes = vec![[0; 4]; NODES + 1].try_into().expect("that is its length");
        Self { nodes, len: 0, left_corners: [[0; 2]; _], places: [0; _] }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Lights the corners of one triangle's `blocks`.
    pub fn add<L: Lanes>(&mut self, triangle: &LitTriangle, blocks: Fragments) {
        vectorize!(L, || {
            let count = self.place_nodes(blocks);
            let nodes = self.nodes[self.len..].as_chunks_mut().0;
            for vector in 0..count.div_ceil(L::COUNT) {
                let (group, part) = (vector / L::PARTS, vector % L::PARTS);
                let place = Ints::<L>::load(&self.places.as_chunks().0[group], part);
                let x = (place & 0xffff).to_floats() * BLOCK as f32 - 0.5;
                let y = (place >> 16).to_floats() * BLOCK as f32 - 0.5;
                Ints::store_quads(light(triangle, [x, y]), &mut nodes[group], part);
            }
            self.len += count;
        });
    }

    /// Fills in `places` and `left_corners`, and returns how many nodes there are.
    #[inline(always)]
    fn place_nodes(&mut self, blocks: Fragments) -> usize {
        // A bit for each column of blocks, with an empty row above the first and below the last.
        let (mut columns, mut rows) = ([0u32; ROWS + 2], 0u32);
        for block in blocks.as_slice() {
            columns[block.block() / COLUMNS + 1] |= 1 << (block.block() % COLUMNS);
            rows |= 1 << (block.block() / COLUMNS);
        }
        let (mut count, mut row_starts) = (0, [0; ROWS + 1]);
        for row in set_bits((rows | rows << 1).into()) {
            let used = columns[row] | columns[row + 1];
            let (first, last) = (used.trailing_zeros() as usize, used.ilog2() as usize + 1);
            let place = pair(first as i32, row as i32);
            for (offset, to) in
                (0..).zip(&mut self.places[count..][..(COLUMNS + 1).next_multiple_of(8)])
            {
                *to = place + offset;
            }
            row_starts[row] = (self.len + count).wrapping_sub(first);
            count += last + 1 - first;
        }
        for (block, corners) in blocks.as_slice().iter().zip(&mut self.left_corners[blocks.first..])
        {
            let (column, row) = (block.block() % COLUMNS, block.block() / COLUMNS);
            *corners = [row, row + 1].map(|row| row_starts[row].wrapping_add(column) as u16);
        }
        count
    }

    /// The nodes round the batch's fragments from `first` on.
    #[inline(always)]
    pub fn corners<L: Lanes>(&self, first: usize) -> BlockCorners<L> {
        let lefts = &self.left_corners[first..][..L::COUNT];
        BlockCorners([
            self.corner(lefts, 0, 0),
            self.corner(lefts, 0, 1),
            self.corner(lefts, 1, 0),
            self.corner(lefts, 1, 1),
        ])
    }

    #[inline(always)]
    fn corner<L: Lanes>(&self, lefts: &[[u16; 2]], row: usize, column: usize) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            |lane| self.nodes[usize::from(lefts[lane][row]) % NODES + column],
        )
    }
}

/// The nodes at the top left, top right, bottom left and bottom right of a block in each lane.
///
/// A block takes the plane that fits them best.
#[derive(Clone, Copy)]
pub struct BlockCorners<L: Lanes>([[Ints<L>; 4]; 4]);

impl<L: Lanes> BlockCorners<L> {
    /// A word of the colour at the block's first pixel, and its steps across and down.
    #[inline(always)]
    pub fn color(&self, word: usize) -> [Ints<L>; 3] {
        // Nodes hold an eighth of their colour, which is the weight of each in a step.
        let [a, b, c, d] = [self.0[0][word], self.0[1][word], self.0[2][word], self.0[3][word]];
        let (falling, rising) = (d.sub16(a), b.sub16(c));
        let first = (a + a + b + c).shl16(1).sub16(falling);
        [first, falling.add16(rising), falling.sub16(rising)]
    }

    /// The emboss shift along an axis of the texture, at a pixel of the block.
    #[inline(always)]
    pub fn shift(&self, axis: usize, [x, y]: [Ints<L>; 2]) -> Linearized<L> {
        let word = 2 + axis;
        let [a, b] = [self.0[0][word].as_floats(), self.0[1][word].as_floats()];
        let [c, d] = [self.0[2][word].as_floats(), self.0[3][word].as_floats()];
        let (falling, rising) = (d - a, b - c);
        let (dx, dy) = (falling + rising, falling - rising);
        let first = (a + a + b + c) * 2.0 - falling;
        Linearized { value: first + dx * x.to_floats() + dy * y.to_floats(), dx, dy }
    }
}

/// An eighth of each value at some nodes.
#[inline(always)]
fn light<L: Lanes>(triangle: &LitTriangle, pixel: [Floats<L>; 2]) -> [Ints<L>; 4] {
    let LitTriangle { gradients, index, surface, colors, .. } = *triangle;
    let depth = surface.depth(plane(&gradients.q, index).at(pixel));
    let (sum, [u, v]) = surface.light(pixel, depth);

    let w = surface.w(depth);
    let second = (plane(&gradients.bary[0], index).at(pixel) * w).clamp(-2.0, 3.0);
    let third = (plane(&gradients.bary[1], index).at(pixel) * w).clamp(-2.0, 3.0);
    let (rgb, alpha) = colors.at(second, third);
    let [blue_red, green_alpha] = color::pack_lanes(rgb.modulate(sum), alpha);
    let (u, v) = (u.clamp(-32768.0, 32767.0) * 0.125, v.clamp(-32768.0, 32767.0) * 0.125);
    [(blue_red + pair(4, 4)).shr16(3), (green_alpha + pair(4, 4)).shr16(3), u.bits(), v.bits()]
}

#[inline(always)]
fn plane<L: Lanes>(table: &QuadTable, triangle: usize) -> Planes<L> {
    Selector::One(triangle).words(table).into()
}
