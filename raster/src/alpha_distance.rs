//! How far each part of a texture is from any texel that has alpha, so that the transparent blocks of
//! a sprite or a leaf need no fetch.

use crate::simd::{Floats, Ints, Lanes};

/// The most cells along a side.
const MAX_CELLS: u32 = 256;
/// With a smaller share of transparent cells, testing blocks costs more than it saves.
const MIN_SHARE: usize = 4;
/// In cells. It covers the rounding of texture coordinates.
const MARGIN: f32 = 0.125;

/// A grid over a texture that repeats. It does for a clamped one too, whose distances are no shorter.
pub struct AlphaDistances {
    /// The logarithm of the cells across, and down.
    bits: [i32; 2],
    /// In rows: how many steps a cell is from the nearest that has alpha, counting a diagonal as one.
    cells: Box<[u8]>,
}

impl AlphaDistances {
    /// `texels` are `0xAARRGGBB`, in rows. None if too few are transparent.
    pub fn new(texels: &[u32], size @ [width, height]: [u32; 2]) -> Option<Self> {
        let bits = size.map(|side| side.min(MAX_CELLS).ilog2());
        let [columns, rows] = bits.map(|bits| 1 << bits);
        let range = |cell: usize, cells: usize, side: u32| {
            cell * side as usize / cells..((cell + 1) * side as usize).div_ceil(cells)
        };
        let has_alpha = |cell: usize| {
            let across = range(cell % columns, columns, width);
            range(cell / columns, rows, height).any(|y| {
                texels[y * width as usize..][across.clone()].iter().any(|it| it >> 24 != 0)
            })
        };
        let mut cells: Box<[u8]> =
            (0..columns * rows).map(|cell| if has_alpha(cell) { 0 } else { u8::MAX }).collect();
        if cells.iter().filter(|&&it| it != 0).count() * MIN_SHARE < cells.len() {
            return None;
        }
        while sweep(&mut cells, columns) {}
        Some(Self { bits: bits.map(|it| it as i32), cells })
    }

    /// A mask of the lanes that have no alpha within `reach` of `place`. Both are in 16-bit fractions of
    /// the texture, and `place` wraps.
    #[inline(always)]
    pub fn are_clear<L: Lanes>(&self, place: [Ints<L>; 2], reach: [Floats<L>; 2]) -> u32 {
        let ([u, v], [across, down]) = (place, self.bits);
        let cells =
            ((v & 0xffff) >> (16 - down) << across | (u & 0xffff) >> (16 - across)).to_array();
        let distance = Ints::<L>::load_words(
            #[inline(always)]
            |lane| self.cells[cells[lane] as usize].into(),
        );
        // The place may be at the edge of its cell.
        let room = distance.to_floats() - (1.0 + MARGIN);
        let per_unit = |bits: i32| (1 << bits) as f32 / 65536.0;
        (reach[0] * per_unit(across)).less(room) & (reach[1] * per_unit(down)).less(room)
    }
}

/// Lowers each distance to one more than its neighbours', forward and then backward. Returns whether
/// any changed.
fn sweep(cells: &mut [u8], columns: usize) -> bool {
    let (len, mut changed) = (cells.len(), false);
    for (backward, step) in [(0, usize::MAX), (len - 1, 1)] {
        for cell in (0..len).map(|index| index ^ backward) {
            let at = |across: usize, down: usize| {
                let row = cell.wrapping_add(down.wrapping_mul(columns)) & (len - columns);
                cells[row | cell.wrapping_add(across) & (columns - 1)]
            };
            let nearest = at(step, 0).min(at(usize::MAX, step)).min(at(0, step)).min(at(1, step));
            if nearest.saturating_add(1) < cells[cell] {
                (cells[cell], changed) = (nearest + 1, true);
            }
        }
    }
    changed
}
