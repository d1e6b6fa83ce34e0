//! One thread's working memory for drawing tiles.

use super::fragments::{CoverageList, TriangleId};
use super::layout::Pixels;
use super::pipeline::TileBuffers;
use crate::simd::Group;
use crate::tiling::BLOCKS;

pub struct ThreadScratch {
    pub buffers: TileBuffers,
    pub opaque: CoverageList,
    /// The coverage of one batch of masked or blended triangles.
    pub current: CoverageList,
    /// Masked triangles with their sort keys.
    pub masked: Vec<(u32, TriangleId)>,
    /// The tile as it was before a view that writes only some channels.
    pub backdrop: Pixels,
    /// What a debug view has counted or marked.
    pub debug_counts: Pixels,
}

impl ThreadScratch {
    pub fn new() -> Self {
        let blank = [Group::default(); BLOCKS];
        Self {
            buffers: TileBuffers::new(),
            opaque: CoverageList::new(),
            current: CoverageList::new(),
            masked: Vec::with_capacity(1024),
            backdrop: blank,
            debug_counts: blank,
        }
    }

    /// How many masked triangles of one tile it can sort without growing.
    pub fn capacity(&self) -> usize {
        self.masked.capacity()
    }

    pub fn reserve(&mut self, triangles: usize) {
        self.masked.clear();
        self.masked.reserve_exact(triangles);
    }
}
