//! The unit in which music is made.

/// Music is made this many frames at a time. Notes start, and envelopes bend, only between blocks.
pub const BLOCK: usize = 32;
pub type Block = [[f32; 2]; BLOCK];
