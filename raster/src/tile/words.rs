//! A value for each block of a round.

use crate::simd::{Group, Ints, Lanes, MAX_LANES};

/// The most blocks in a round.
pub const ROUND_BLOCKS: usize = 32;
const GROUPS: usize = ROUND_BLOCKS / MAX_LANES;

/// Which blocks a vector holds: a group, and a part of it.
pub type Slice = (usize, usize);

/// A word for each block.
#[derive(Default)]
pub struct Words([Group<u32>; GROUPS]);

impl Words {
    #[inline(always)]
    pub fn of(&self, block: usize) -> u32 {
        bytemuck::cast_ref::<_, [u32; ROUND_BLOCKS]>(&self.0)[block % ROUND_BLOCKS]
    }

    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, value: Ints<L>, (group, part): Slice) {
        value.store(&mut self.0[group % GROUPS], part);
    }
}

/// A mask of some blocks of the round, given one of a vector's lanes.
#[inline(always)]
pub fn in_round<L: Lanes>(lanes: u32, (group, part): Slice) -> u64 {
    u64::from(lanes) << (group * MAX_LANES + part * L::COUNT)
}

/// Those that hold this many blocks.
#[inline(always)]
pub fn slices<L: Lanes>(blocks: usize) -> impl Iterator<Item = Slice> {
    let vectors = blocks.div_ceil(L::COUNT).min(GROUPS * L::PARTS);
    (0..vectors).map(|vector| (vector / L::PARTS, vector % L::PARTS))
}
