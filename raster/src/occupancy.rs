//! Which blocks of a shadow map hold a caster, so that most of a picture need not read the map.

use crate::simd::{Floats, Ints, Lanes};
use crate::tiling::{BLOCK, COLUMNS};
use glam::IVec2;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

const _: () = assert!(COLUMNS == u32::BITS as usize, "a word is one row of a tile");
const LEVELS: usize = 5;
/// In blocks: the most that one look-up covers.
const MAX_WINDOW: [u32; 2] = [23, 1 << LEVELS];

#[derive(Default)]
pub struct Occupancy {
    /// Blocks along a side: a power of two.
    side: usize,
    /// A bit for each block, in rows. Tiles fill them in, each its own.
    words: Vec<AtomicU32>,
    /// Copies of those. In copy `n` a row also has the bits of the `(2 << n) - 1` rows below it.
    levels: Vec<u32>,
}

impl Occupancy {
    /// Empties it for a map of this many texels a side.
    pub fn reset(&mut self, texels: usize) {
        self.side = texels / BLOCK;
        self.words.clear();
        self.words.resize_with(self.side * self.side / COLUMNS, AtomicU32::default);
        self.levels.resize(LEVELS * self.words.len() + 1, 0);
    }

    /// Sets one row of blocks of the tile at `origin`.
    pub fn set(&self, origin: IVec2, row: usize, blocks: u32) {
        let first = origin.as_usizevec2() / BLOCK;
        self.words[((first.y + row) * self.side + first.x) / COLUMNS]
            .store(blocks, Ordering::Relaxed);
    }

    /// Rows and columns of texels that take in every caster.
    pub fn spans(&mut self) -> impl Iterator<Item = [Range<usize>; 2]> {
        let (side, words) = (self.side, self.words.iter_mut().map(|word| *word.get_mut()));
        words.enumerate().filter(|&(_, word)| word != 0).map(move |(index, word)| {
            let (row, left) = (index * COLUMNS / side, index * COLUMNS % side);
            let [first, last] = [word.trailing_zeros(), word.ilog2()].map(|it| left + it as usize);
            [row * BLOCK..(row + 1) * BLOCK, first * BLOCK..(last + 1) * BLOCK]
        })
    }

    pub fn build_levels(&mut self) {
        let len = self.words.len();
        self.levels.iter_mut().zip(&mut self.words).for_each(|(to, it)| *to = it.get_mut().to_le());
        for level in 0..LEVELS {
            self.levels.copy_within(level.saturating_sub(1) * len..level.max(1) * len, level * len);
            let (words, below) =
                (&mut self.levels[level * len..][..len], (self.side / COLUMNS) << level);
            (below..len).for_each(|index| words[index - below] |= words[index]);
        }
    }

    /// A mask of the lanes that may have a caster within `reach` texels of `place`, along each axis.
    #[inline(always)]
    pub fn any<L: Lanes>(&self, place: [Floats<L>; 2], reach: [Floats<L>; 2]) -> u32 {
        let max = self.side as i32 as f32 - 1.0;
        let (mut first, mut more) = ([Ints::<L>::from(0); 2], [Ints::<L>::from(0); 2]);
        for axis in 0..2 {
            let [from, to] = [place[axis] - reach[axis], place[axis] + reach[axis]];
            first[axis] = (from * (1.0 / BLOCK as f32)).clamp(0.0, max).truncate();
            more[axis] = (to * (1.0 / BLOCK as f32)).min(max).max(0.0).truncate() - first[axis];
        }
        let fits = (more[0] - MAX_WINDOW[0]) & (more[1] - MAX_WINDOW[1]);
        // The exponent of a float is its logarithm, and 1 has the exponent 127.
        let level = ((more[1] & (MAX_WINDOW[1] - 1) | 1).to_floats().bits() >> 23) - 127;
        let bit = (((level << self.side.ilog2() as i32) + first[1]) << self.side.ilog2() as i32)
            + first[0];
        let (bytes, indices) = (bytemuck::cast_slice::<_, u8>(&self.levels), (bit >> 3).to_array());
        let words = Ints::<L>::load_words(
            #[inline(always)]
            |lane| u32::from_le_bytes(bytes[indices[lane] as usize..].as_chunks().0[0]),
        );
        let low = (first[0] & 7) + 127;
        let window =
            ((low + more[0] + 1) << 23).as_floats().truncate() - (low << 23).as_floats().truncate();
        // A window that lies along an edge holds only the border, however long it is.
        let is_outside = (first[0] + more[0]).is_zero()
            | (first[1] + more[1]).is_zero()
            | (first[0] - (self.side as u32 - 1)).is_zero()
            | (first[1] - (self.side as u32 - 1)).is_zero();
        (!((words & window).is_zero() & fits | is_outside)).sign_mask()
    }
}
