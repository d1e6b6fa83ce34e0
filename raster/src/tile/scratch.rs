//! One thread's working memory for drawing tiles.

use super::buffers::TileBuffers;
use super::coverage::BlockQueue;
use super::coverage_list::CoverageList;
use super::layout::Pixels;
use super::pipeline::Pipeline;
use crate::front::{DeferredMeshlet, MeshletScratch, Shape};
use crate::simd::Group;
use crate::triangle::TriangleList;

pub struct ThreadScratch {
    pub buffers: Box<TileBuffers>,
    pub meshlet: Box<MeshletScratch>,
    pub meshlets: Vec<DeferredMeshlet>,
    /// Those of the current view in the current tile.
    pub triangles: TriangleList,
    /// Sort keys, whose low words are indices into `triangles`.
    pub sorted: Vec<u128>,
    /// For each [`Shape`], the indices of those that are still to be tested.
    pub untested: [Vec<u32>; Shape::COUNT],
    pub queue: Box<BlockQueue>,
    pub opaque: CoverageList,
    /// The coverage of the masked or blended triangles that are shaded next.
    pub current: CoverageList,
    pub pipeline: Box<Pipeline>,
    /// The tile as it was before a view that writes only some channels.
    pub backdrop: Box<Pixels>,
    /// What a debug view has counted or marked.
    pub debug_counts: Box<Pixels>,
    /// How many triangles of deferred meshlets it has drawn.
    pub drawn: usize,
}

impl ThreadScratch {
    pub fn new() -> Self {
        let blank = || Box::new([Group::default(); _]);
        Self {
            buffers: Box::new(TileBuffers::new()),
            meshlet: Box::new(MeshletScratch::new()),
            meshlets: Vec::new(),
            triangles: TriangleList::default(),
            sorted: Vec::new(),
            untested: Default::default(),
            queue: Box::new(BlockQueue::new()),
            opaque: CoverageList::new(),
            current: CoverageList::new(),
            pipeline: Box::new(Pipeline::new()),
            backdrop: blank(),
            debug_counts: blank(),
            drawn: 0,
        }
    }

    /// How much each of its lists holds without growing.
    pub fn capacities(&self) -> [usize; 3] {
        [self.meshlets.capacity(), self.triangles.capacity(), self.sorted.capacity()]
    }

    pub fn reserve(&mut self, [meshlets, triangles, sorted]: [usize; 3]) {
        self.meshlets.reserve_exact(meshlets - self.meshlets.len());
        self.triangles.reserve(triangles);
        self.sorted.reserve_exact(sorted - self.sorted.len());
        self.untested.iter_mut().for_each(|ids| ids.reserve_exact(triangles - ids.len()));
    }
}
