//! Where a pixel's coverage and depth are sampled when it is antialiased.

use crate::tiling::BLOCKS;

pub const SAMPLES: usize = 4;
/// In eighths of a pixel from its centre. On a rotated grid no two share a row or a column.
pub const OFFSETS: [[i32; 2]; SAMPLES] = [[-1, -3], [3, -1], [-3, 1], [1, 3]];
/// Alpha to coverage: how far each sample's threshold is from the alpha test's own, as a share of
/// the room on either side of that.
pub const ALPHA_THRESHOLDS: [f32; SAMPLES] = [-0.25, MAX_ALPHA_SPREAD, -MAX_ALPHA_SPREAD, 0.25];
pub const MAX_ALPHA_SPREAD: f32 = 0.75;
/// A slot is one sample of each pixel of a block. A block's slots lie together.
pub const SLOTS: usize = SAMPLES * BLOCKS;

/// For each sample, sixteen bits that are a mask of the pixels of a block.
pub type SampleMasks = u64;

/// The pixels that have any sample.
#[inline(always)]
pub fn any_sample(masks: SampleMasks) -> u16 {
    let pairs = masks | masks >> 32;
    (pairs | pairs >> 16) as u16
}

/// Unlike a loop, it is sure to be unrolled.
#[inline(always)]
pub fn each_sample(mut work: impl FnMut(usize)) {
    _ = (work(0), work(1), work(2), work(3));
}
