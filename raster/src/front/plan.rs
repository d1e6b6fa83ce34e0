//! Shares a frame's geometry out into chunks of like size. This is the only serial stage.

use super::bins::Bins;
use super::{Layer, Lens};
use crate::tile::TileGrid;
use crate::{Blend, Draw, Frame, View};
use glam::UVec2;
use std::ops::Range;

/// Several chunks a thread even out the load; each costs every tile one look-up.
const CHUNKS_PER_THREAD: usize = 8;

const MOST_CHUNKS: usize = 128;
/// Less work than this many triangles is not worth another thread's time.
const SMALLEST_CHUNK: usize = 256;
/// What a patch costs before its first triangle, in triangles.
const PATCH_COST: usize = 16;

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

    fn of(draw: &Draw, lens: &Lens) -> Self {
        match draw.material.blend {
            Blend::Opaque if !lens.flat => Self::Opaque,
            Blend::Mask(_) if !lens.flat => Self::Masked,
            _ => Self::Ordered,
        }
    }
}

/// One patch of one draw.
pub struct Piece {
    pub draw: usize,
    pub patch: usize,
}

/// A run of pieces from one pass of one view, and the triangles that come of them.
#[derive(Default)]
#[repr(align(128))]
pub struct Chunk {
    pub(super) view: usize,
    pub(super) pieces: Range<usize>,
    pub bins: Bins,
}

pub struct ViewPlan {
    pub lens: Lens,
    /// The chunks of each [`Pass`].
    pub passes: [Range<usize>; 3],
}

#[derive(Default)]
pub struct Plan {
    pub layer: Layer,
    pub grid: TileGrid,
    pub views: Vec<ViewPlan>,
    pub(super) pieces: Vec<Piece>,
    /// How many chunks are in use. Later ones are kept for their memory.
    pub chunks: usize,
    pub triangles: usize,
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
        self.pieces.clear();
        self.chunks = 0;
        let (patches, triangles) = frame
            .views()
            .iter()
            .flat_map(View::patches)
            .fold((0, 0), |(patches, triangles), patch| (patches + 1, triangles + patch.triangles));
        self.triangles = triangles;
        let wanted = threads.saturating_mul(CHUNKS_PER_THREAD).min(MOST_CHUNKS);
        let share = (triangles + patches * PATCH_COST).div_ceil(wanted).max(SMALLEST_CHUNK);
        for (index, view) in frame.views().iter().enumerate() {
            let lens = Lens::new(view, layer.place(index, view.viewport, size), size);
            let passes = Pass::ALL.map(|pass| {
                let first = self.chunks;
                if !lens.is_empty() {
                    self.cut(view, |draw| Pass::of(draw, &lens) == pass, share, chunks);
                }
                first..self.chunks
            });
            self.views.push(ViewPlan { lens, passes });
        }
    }

    fn cut(
        &mut self,
        view: &View,
        belongs: impl Fn(&Draw) -> bool,
        share: usize,
        chunks: &mut Vec<Chunk>,
    ) {
        let mut room = 0;
        for (index, draw) in view.draws.iter().enumerate().filter(|(_, draw)| belongs(draw)) {
            for patch in draw.patches.clone() {
                if room == 0 {
                    room = share;
                    self.begin_chunk(chunks);
                }
                self.pieces.push(Piece { draw: index, patch });
                chunks[self.chunks - 1].pieces.end = self.pieces.len();
                let cost = view.geometry(draw).patches[patch].triangles + PATCH_COST;
                room = room.saturating_sub(cost);
            }
        }
    }

    fn begin_chunk(&mut self, chunks: &mut Vec<Chunk>) {
        if self.chunks == chunks.len() {
            chunks.push(Chunk::default());
        }
        let chunk = &mut chunks[self.chunks];
        chunk.view = self.views.len();
        chunk.pieces.start = self.pieces.len();
        self.chunks += 1;
    }
}
