//! Divides a frame's geometry into chunks of similar size. This is the only serial stage.

use super::bins::Bins;
use super::layer::Layer;
use super::screen_transform::ScreenTransform;
use crate::draw::Draw;
use crate::frame::{DebugView, Frame};
use crate::material::Blend;
use crate::tiling::TileGrid;
use crate::view::View;
use glam::UVec2;
use std::ops::Range;

/// Several chunks a thread even out the load; each costs every tile one look-up.
const CHUNKS_PER_THREAD: usize = 8;

const MAX_CHUNKS: usize = 128;
/// Less work than this many triangles is not worth another thread's time.
const MIN_CHUNK: usize = 256;
/// What a meshlet costs before its first triangle, in triangles.
const MESHLET_COST: usize = 16;

/// The order in which a view's surfaces are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Opaque,
    Masked,
    /// Whatever must be drawn in the order given.
    Ordered,
}

impl Pass {
    pub const ALL: [Self; 3] = [Self::Opaque, Self::Masked, Self::Ordered];

    pub fn of(draw: &Draw, screen: &ScreenTransform) -> Self {
        match draw.blend {
            Blend::Opaque if !screen.is_overlay => Self::Opaque,
            Blend::Mask(_) if !screen.is_overlay => Self::Masked,
            _ => Self::Ordered,
        }
    }
}

/// Some meshlets of one draw.
pub struct WorkItem {
    pub draw: u32,
    pub meshlets: Range<usize>,
}

/// Consecutive work items from one pass of one view, and their binned triangles.
#[derive(Default)]
#[repr(align(128))]
pub struct Chunk {
    pub(super) view: usize,
    pub(super) items: Range<usize>,
    pub bins: Bins,
}

pub struct ViewPlan {
    pub screen: ScreenTransform,
    /// The chunks of each [`Pass`].
    pub passes: [Range<usize>; 3],
}

impl ViewPlan {
    /// Whether the view has no triangle in this tile or band.
    #[inline]
    pub fn misses(&self, chunks: &[Chunk], tile: usize) -> bool {
        let [first, .., last] = &self.passes;
        chunks[first.start..last.end].iter().all(|chunk| chunk.bins.misses(tile))
    }
}

#[derive(Default)]
pub struct Plan {
    pub layer: Layer,
    pub grid: TileGrid,
    pub views: Vec<ViewPlan>,
    pub(super) items: Vec<WorkItem>,
    /// How many chunks are in use. Later ones are kept for their memory.
    pub chunks: usize,
}

impl Plan {
    pub fn update(
        &mut self,
        frame: &Frame,
        layer: Layer,
        size: UVec2,
        grid: TileGrid,
        threads: usize,
        chunks: &mut Vec<Chunk>,
    ) {
        (self.layer, self.grid) = (layer, grid);
        self.views.clear();
        self.items.clear();
        self.chunks = 0;
        let draws = frame.views().iter().flat_map(|view| &view.draws);
        let wanted = threads.saturating_mul(CHUNKS_PER_THREAD).min(MAX_CHUNKS);
        let chunk_size = draws.map(cost).sum::<usize>().div_ceil(wanted).max(MIN_CHUNK);
        let antialias = frame.antialias && frame.debug == DebugView::Off && !grid.is_of_bands;
        for (index, view) in frame.views().iter().enumerate() {
            let viewport = layer.viewport(index, view.viewport, size);
            let screen = ScreenTransform::new(view, viewport, size, antialias);
            let passes = Pass::ALL.map(|pass| {
                let first = self.chunks;
                if !screen.is_empty() {
                    let belongs = |draw: &Draw| Pass::of(draw, &screen) == pass;
                    self.add_chunks(view, belongs, chunk_size, chunks);
                }
                first..self.chunks
            });
            self.views.push(ViewPlan { screen, passes });
        }
    }

    fn add_chunks(
        &mut self,
        view: &View,
        belongs: impl Fn(&Draw) -> bool,
        chunk_size: usize,
        chunks: &mut Vec<Chunk>,
    ) {
        let mut remaining = 0;
        for (index, draw) in view.draws.iter().enumerate().filter(|(_, draw)| belongs(draw)) {
            let mut meshlets = draw.meshlets.clone();
            let each = cost(draw) / meshlets.len().max(1);
            while !meshlets.is_empty() {
                if remaining == 0 {
                    remaining = chunk_size;
                    self.begin_chunk(chunks);
                }
                let count = remaining.div_ceil(each).min(meshlets.len());
                let taken = meshlets.start..meshlets.start + count;
                meshlets.start = taken.end;
                self.items.push(WorkItem { draw: index as u32, meshlets: taken });
                chunks[self.chunks - 1].items.end = self.items.len();
                remaining = remaining.saturating_sub(count * each);
            }
        }
    }

    fn begin_chunk(&mut self, chunks: &mut Vec<Chunk>) {
        if self.chunks == chunks.len() {
            chunks.push(Chunk::default());
        }
        let chunk = &mut chunks[self.chunks];
        chunk.view = self.views.len();
        chunk.items.start = self.items.len();
        self.chunks += 1;
    }
}

/// In triangles.
fn cost(draw: &Draw) -> usize {
    draw.triangles + draw.meshlets.len() * MESHLET_COST
}
