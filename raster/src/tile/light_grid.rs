//! Light on a batch's triangles, worked out at the corners of square cells: a block, or in a large
//! view 2x2 blocks.

use super::anchor::Linearized;
use super::anchor::Selector;
use super::fragments::{Fragment, Fragments, MAX_ENTRIES};
use super::gradients::{Gradients, QuadTable};
use super::layout;
use super::plane::Planes;
use crate::bits::{BOTH, pair, set_bits};
use crate::color;
use crate::front::ScreenTransform;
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

/// In rows. From here on, 2x2 blocks are no more of the picture than one block is at 400x300.
const MIN_LARGE_VIEW: i32 = 600;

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
    /// The logarithm of a cell's side, in blocks.
    cell_bits: i32,
    /// For each fragment of the batch, its top left node and its bottom left one.
    left_corners: [[u16; 2]; MAX_ENTRIES + MAX_LANES],
    /// Column and row of the current triangle's nodes, as pairs.
    places: [u32; MAX_TRIANGLE_NODES],
}

impl LightGrid {
    pub fn new() -> Self {
        let nodes = vec![[0; 4]; NODES + 1].try_into().expect("that is its length");
        Self { nodes, len: 0, cell_bits: 0, left_corners: [[0; 2]; _], places: [0; _] }
    }

    pub fn clear(&mut self, screen: &ScreenTransform) {
        let [first, end] = screen.scissor;
        (self.len, self.cell_bits) = (0, i32::from(end.y - first.y >= MIN_LARGE_VIEW));
    }

    /// Lights the corners of one triangle's `blocks`.
    pub fn add<L: Lanes>(&mut self, triangle: &LitTriangle, blocks: Fragments) {
        vectorize!(L, || {
            let (count, side) = (self.place_nodes(blocks), (BLOCK << self.cell_bits) as f32);
            let nodes = self.nodes[self.len..].as_chunks_mut().0;
            for vector in 0..count.div_ceil(L::COUNT) {
                let (group, part) = (vector / L::PARTS, vector % L::PARTS);
                let place = Ints::<L>::load(&self.places.as_chunks().0[group], part);
                let x = (place & 0xffff).to_floats() * side - 0.5;
                let y = (place >> 16).to_floats() * side - 0.5;
                Ints::store_quads(light(triangle, [x, y]), &mut nodes[group], part);
            }
            self.len += count;
        });
    }

    /// Fills in `places` and `left_corners`, and returns how many nodes there are.
    #[inline(always)]
    fn place_nodes(&mut self, blocks: Fragments) -> usize {
        let bits = self.cell_bits;
        let cell = |it: &Fragment| ((it.block() % COLUMNS) >> bits, (it.block() / COLUMNS) >> bits);
        // A bit for each column of cells, with an empty row above the first and below the last.
        let (mut columns, mut rows) = ([0u32; ROWS + 2], 0u32);
        for (column, row) in blocks.as_slice().iter().map(cell) {
            columns[row + 1] |= 1 << column;
            rows |= 1 << row;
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
            let (column, row) = cell(block);
            *corners = [row, row + 1].map(|row| row_starts[row].wrapping_add(column) as u16);
        }
        count
    }

    /// The nodes round the batch's fragments from `first` on, which are in these `blocks`.
    #[inline(always)]
    pub fn corners<L: Lanes>(&self, first: usize, blocks: Ints<L>) -> CellCorners<L> {
        let (lefts, bits) = (&self.left_corners[first..][..L::COUNT], self.cell_bits);
        let nodes = [
            self.corner(lefts, 0, 0),
            self.corner(lefts, 0, 1),
            self.corner(lefts, 1, 0),
            self.corner(lefts, 1, 1),
        ];
        let ([x, y], spare) = (layout::first_pixels(blocks), ((BLOCK << bits) - BLOCK) as u32);
        CellCorners { nodes, bits, offset: [(x & spare) - spare / 2, (y & spare) - spare / 2] }
    }

    #[inline(always)]
    fn corner<L: Lanes>(&self, lefts: &[[u16; 2]], row: usize, column: usize) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            |lane| self.nodes[usize::from(lefts[lane][row]) % NODES + column],
        )
    }
}

/// The cell of a block in each lane. It takes the plane that fits its corners best.
#[derive(Clone, Copy)]
pub struct CellCorners<L: Lanes> {
    /// At the top left, top right, bottom left and bottom right.
    nodes: [[Ints<L>; 4]; 4],
    bits: i32,
    /// From the middle of the cell to that of the block, in pixels.
    offset: [Ints<L>; 2],
}

impl<L: Lanes> CellCorners<L> {
    /// A word of the colour at the block's first pixel, and its steps across and down.
    #[inline(always)]
    pub fn color(&self, word: usize) -> [Ints<L>; 3] {
        // Nodes hold an eighth of their colour, which is the weight of each in a step across a block.
        let ([a, b, c, d], [x, y]) = (self.word(word), self.offset);
        let falling = d.shr16(self.bits).sub16(a.shr16(self.bits));
        let rising = b.shr16(self.bits).sub16(c.shr16(self.bits));
        let (dx, dy) = (falling.add16(rising), falling.sub16(rising));
        let first = (a + b + c + d).shl16(1).sub16(falling.mul_low16(3 * BOTH));
        [first.add16(dx.mul_low16(x.spread_low16())).add16(dy.mul_low16(y.spread_low16())), dx, dy]
    }

    /// The emboss shift along an axis of the texture, at a pixel of the block.
    #[inline(always)]
    pub fn shift(&self, axis: usize, [x, y]: [Ints<L>; 2]) -> Linearized<L> {
        let [a, b, c, d] = self.word(2 + axis);
        let [a, b, c, d] = [a.as_floats(), b.as_floats(), c.as_floats(), d.as_floats()];
        let per_block = 1.0 / (1 << self.bits) as f32;
        let (falling, rising) = ((d - a) * per_block, (b - c) * per_block);
        let (dx, dy) = (falling + rising, falling - rising);
        let first = (a + b + c + d) * 2.0 - falling * 3.0;
        let (x, y) = ((x + self.offset[0]).to_floats(), (y + self.offset[1]).to_floats());
        Linearized { value: first + dx * x + dy * y, dx, dy }
    }

    #[inline(always)]
    fn word(&self, word: usize) -> [Ints<L>; 4] {
        let [a, b, c, d] = &self.nodes;
        [a[word], b[word], c[word], d[word]]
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
