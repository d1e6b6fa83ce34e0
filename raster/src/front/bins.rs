//! One chunk's output, and for each tile a list of what touches it.

use super::tile_lists::TileLists;
use super::tiny_faces::TinyFaces;
use crate::tiling::{BAND_ROWS, TILE, TileGrid};
use crate::triangle::{Rect, SUBPIXELS, ScreenBounds, Triangle, TriangleList};
use glam::IVec2;
use std::ops::Range;

/// A meshlet that is left for its tiles to transform, if nothing hides it there.
#[derive(Clone, Copy)]
pub struct DeferredMeshlet {
    pub draw: u32,
    pub meshlet: u32,
    pub bounds: ScreenBounds,
}

#[derive(Default)]
pub struct Bins {
    pub triangles: TriangleList,
    triangle_lists: TileLists,
    meshlets: Vec<DeferredMeshlet>,
    meshlet_lists: TileLists,
    grid: TileGrid,
    /// How many triangles it was given. A quad counts as two.
    pub count: usize,
    pub tiny_faces: TinyFaces,
}

impl Bins {
    /// Indices into `triangles`, in the order that they were added.
    #[inline(always)]
    pub fn of_tile(&self, tile: usize) -> &[u32] {
        self.triangle_lists.of(tile)
    }

    pub fn meshlets_of_tile(&self, tile: usize) -> impl Iterator<Item = DeferredMeshlet> {
        self.meshlet_lists.of(tile).iter().map(|&index| self.meshlets[index as usize])
    }

    #[inline(always)]
    pub fn misses(&self, tile: usize) -> bool {
        self.triangle_lists.of(tile).is_empty()
            && self.meshlet_lists.of(tile).is_empty()
            && self.tiny_faces.of(tile).next().is_none()
    }

    pub(super) fn clear(&mut self, grid: TileGrid) {
        self.grid = grid;
        self.triangles.truncate(0);
        self.triangle_lists.clear();
        self.meshlets.clear();
        self.meshlet_lists.clear();
        self.tiny_faces.clear(if grid.is_of_bands { grid.len() } else { 0 });
        self.count = 0;
    }

    /// Bins the triangles from `first` on.
    pub(super) fn add(&mut self, first: usize, bounds: impl Iterator<Item = Rect>) {
        bounds.zip(first as u32..).for_each(|(bounds, index)| match TileGrid::tiles_of(bounds) {
            [first, last] if first == last => {
                self.triangle_lists.push(self.grid.index(first), index)
            }
            [first, last] => self.add_to_many(index, first, last),
        });
    }

    pub(super) fn defer(&mut self, meshlet: DeferredMeshlet) {
        let [first, last] = TileGrid::tiles_of(meshlet.bounds.pixels);
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let tile = self.grid.index(IVec2::new(x, y));
                self.meshlet_lists.push(tile, self.meshlets.len() as u32);
            }
        }
        self.meshlets.push(meshlet);
    }

    /// Bins a face that may cover these rows of pixels, for the span renderer to overwrite.
    #[inline(always)]
    pub fn add_to_bands(&mut self, rows: Range<i32>) -> &mut Triangle {
        for band in rows.start as u32 / BAND_ROWS..(rows.end as u32).div_ceil(BAND_ROWS) {
            self.triangle_lists.push(band, self.triangles.len() as u32);
        }
        &mut self.triangles.grow(1)[0]
    }

    fn add_to_many(&mut self, index: u32, first: IVec2, last: IVec2) {
        let triangle = &self.triangles[index as usize];
        // Testing tiles against the edges gains nothing if the bounds are one tile wide or high.
        let edges = (last - first).cmpgt(IVec2::ZERO).all().then(|| {
            [0, 1, 2, 3].map(|corner| {
                let [from, to] =
                    [corner, (corner + 1) % 4].map(|at| IVec2::from(triangle.positions[at].xy));
                let (inward, tile) = ((to - from).perp(), TILE * SUBPIXELS);
                let innermost = IVec2::select(inward.cmpgt(IVec2::ZERO), tile, IVec2::ZERO) - from;
                let inward = inward.as_i64vec2();
                (inward * tile.as_i64vec2(), inward.dot(innermost.as_i64vec2()))
            })
        });
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let tile = IVec2::new(x, y);
                let mut sides = edges.iter().flatten();
                if sides.all(|(step, at_origin)| step.dot(tile.as_i64vec2()) + at_origin >= 0) {
                    self.triangle_lists.push(self.grid.index(tile), index);
                }
            }
        }
    }

    pub(super) fn sort(&mut self) {
        self.triangle_lists.sort(self.grid.len());
        self.meshlet_lists.sort(self.grid.len());
    }
}
