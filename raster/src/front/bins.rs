//! One chunk's triangles, and for each tile a list of those that touch it.

use super::face::{self, Face};
use crate::simd::prefetch;
use crate::tiling::{TILE, TileGrid};
use crate::triangle::{SUBPIXELS, ScreenPos, Triangle};
use glam::IVec2;
use std::ops::Range;

const WRITE_AHEAD: usize = 16;
const BAND: u32 = TILE.y as u32;

#[derive(Default)]
pub struct Bins {
    pub triangles: Vec<Triangle>,
    grid: TileGrid,
    /// Tile and triangle, in the order of the triangles.
    entries: Vec<(u32, u32)>,
    /// The triangles of `entries`, in the order of the tiles.
    sorted: Vec<u32>,
    /// Where each tile's list starts in `sorted`, and where the last one ends.
    starts: Vec<u32>,
    /// The fourth corners of merged triangles. Such a triangle's second `extra` is an index into
    /// this, plus one.
    last_corners: Vec<ScreenPos>,
    /// For the span renderer: the rows of the last triangle, which is not binned until the next has
    /// had a chance to merge with it.
    pending_rows: Range<i32>,
}

impl Bins {
    /// Indices into `triangles`, in the order that they were added.
    #[inline(always)]
    pub fn of_tile(&self, tile: usize) -> &[u32] {
        &self.sorted[self.starts[tile] as usize..self.starts[tile + 1] as usize]
    }

    /// How many triangles it was given.
    pub fn count(&self) -> usize {
        self.triangles.len() + self.last_corners.len()
    }

    /// For the span renderer.
    #[inline(always)]
    pub fn face(&self, triangle: u32) -> Face<'_> {
        let triangle = &self.triangles[triangle as usize];
        let last = self.last_corners.get((triangle.positions[1].extra as usize).wrapping_sub(1));
        Face { triangle, last: last.unwrap_or(&triangle.positions[0]) }
    }

    #[inline(always)]
    pub fn prefetch(&self, triangle: u32) {
        let triangle = &self.triangles[triangle as usize];
        prefetch(&triangle.positions);
        prefetch(&triangle.attrs[2]);
    }

    pub(super) fn clear(&mut self, grid: TileGrid) {
        self.grid = grid;
        self.triangles.clear();
        self.entries.clear();
        self.last_corners.clear();
    }

    /// It may cover the pixels from `first` up to `end`.
    #[inline(always)]
    pub(super) fn add(&mut self, [first, end]: [IVec2; 2], fill: impl FnOnce(&mut Triangle)) {
        let index = self.triangles.len() as u32;

        let (first, last) = (TileGrid::tile_at(first), TileGrid::tile_at(end - 1));
        fill(self.triangles.push_mut(Triangle::FILLER));
        // A long list outgrows the cache as it is written.
        let ahead = self.triangles.as_ptr_range().end.wrapping_add(WRITE_AHEAD);
        prefetch(ahead);
        prefetch(ahead.wrapping_byte_add(64));
        if first == last {
            self.entries.push((self.grid.index(first), index));
        } else {
            self.add_to_many(index, first, last);
        }
    }

    /// Bins a triangle that may cover these rows of pixels, for the span renderer. Its second
    /// corner's `extra` must be zero.
    #[inline(always)]
    pub(super) fn add_to_bands(&mut self, rows: Range<i32>, triangle: Triangle) {
        if rows.is_empty() {
            return;
        }
        self.triangles.push(triangle);
        if let [.., before, after] = &mut self.triangles[..]
            && !self.pending_rows.is_empty()
        {
            let merged = face::merge(before, after).or_else(|| {
                let last = face::merge(after, before)?;
                *before = *after;
                Some(last)
            });
            if let Some(last) = merged {
                self.last_corners.push(last);
                before.positions[1].extra = self.last_corners.len() as u32;
                self.triangles.pop();
                self.pending_rows =
                    rows.start.min(self.pending_rows.start)..rows.end.max(self.pending_rows.end);
                return self.bin_pending(1);
            }
            self.bin_pending(2);
        }
        self.pending_rows = rows;
    }

    /// Bins the pending triangle, which is this far from the end of the list.
    #[inline(always)]
    fn bin_pending(&mut self, from_end: usize) {
        let Range { start, end } = std::mem::take(&mut self.pending_rows);
        let (index, mut band) = ((self.triangles.len() - from_end) as u32, start as u32 / BAND);
        while band * BAND < end as u32 {
            self.entries.push((band, index));
            band += 1;
        }
    }

    fn add_to_many(&mut self, index: u32, first: IVec2, last: IVec2) {
        let triangle = &self.triangles[index as usize];
        // Testing tiles against the edges gains nothing if the bounds are one tile wide or high.
        let edges = (last - first).cmpgt(IVec2::ZERO).all().then(|| {
            [0, 1, 2].map(|corner| {
                let [from, to] =
                    [corner, (corner + 1) % 3].map(|at| IVec2::from(triangle.positions[at].xy));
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
                    self.entries.push((self.grid.index(tile), index));
                }
            }
        }
    }

    /// A counting sort, which keeps the order within each tile.
    pub(super) fn sort(&mut self) {
        if !self.pending_rows.is_empty() {
            self.bin_pending(1);
        }
        self.starts.clear();
        self.starts.resize(self.grid.len() + 1, 0);
        let starts = &mut self.starts[..];
        for &(tile, _) in &self.entries {
            starts[tile as usize] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        self.sorted.resize(self.entries.len(), 0);
        for &(tile, triangle) in self.entries.iter().rev() {
            starts[tile as usize] -= 1;
            self.sorted[starts[tile as usize] as usize] = triangle;
        }
    }
}
