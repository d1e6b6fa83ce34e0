//! Draws one view in one tile: its opaque surfaces, then the masked ones, then the blended ones.

use super::batch::Batch;
use super::buffers::TileBuffers;
use super::coarse_depth::CoarseDepth;
use super::coverage::BlockQueue;
use super::coverage_list::{CoverageList, MAX_LIMIT};
use super::depth::{DepthWrite, MASKED_BLOCKS};
use super::fragments::MAX_ENTRIES;
use super::scratch::ThreadScratch;
use super::tile_view::TileView;
use super::{sample_depth, tiny};
use crate::front::{Chunk, DeferredMeshlet, DrawSetup, Pass, Shape};
use crate::simd::{Lanes, MAX_LANES};
use crate::tiling::{BLOCKS, TILE};
use crate::triangle::{Triangle, TriangleList};
use arrayvec::ArrayVec;
use std::ops::Range;

/// The area, in pixels, from which a triangle is worth sorting.
const LARGE_AREA: f32 = 2048.0;

/// A large triangle is background if its farthest corner is this many times as deep as any meshlet.
const BACKGROUND_DEPTH: f32 = 2.0;
/// Measuring the coarse depth pays with this many small triangles to hide things, and this many large
/// ones to be hidden.
const MIN_OCCLUDERS: usize = 24;
const MIN_OCCLUDEES: usize = 3;

/// Testing sooner hides more meshlets, and testing later keeps the processor in one loop for longer.
const MAX_UNTESTED: usize = 224;
const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;

/// Makes room in a full coverage list.
type OnFull<'a> = &'a mut dyn FnMut(&mut CoverageList, &mut TileBuffers, &mut CoarseDepth);

impl TileView<'_> {
    /// Opaque surfaces are shaded only after all that can hide them is known, so each of their pixels
    /// is shaded once.
    pub fn draw<L: Lanes>(&self, scratch: &mut ThreadScratch) {
        scratch.triangles.truncate(0);
        self.test_opaque::<L>(scratch);

        let first = scratch.triangles.len();
        self.add_binned(Pass::Masked, &mut scratch.triangles);
        self.sort_meshlets(Pass::Masked, &mut scratch.meshlets);
        self.for_visible_meshlets::<L>(scratch, |_, _| ());
        scratch.buffers.occluded[..scratch.buffers.depth.samples * BLOCKS].fill(0);
        // A masked surface must be shaded to learn what it hides, so the nearest go first.
        self.draw_sorted::<L>(first, |it| !it.q_range()[1].to_bits(), DepthWrite::Pending, scratch);
        if self.is_depth_only {
            return scratch.buffers.is_split.fill(false);
        }

        let ThreadScratch { triangles, opaque, buffers, pipeline, .. } = scratch;
        opaque.keep_visible(&buffers.occluded, triangles);
        pipeline.shade::<L>(self, triangles, opaque, buffers);

        triangles.truncate(0);
        self.add_binned(Pass::Ordered, triangles);
        self.draw_sorted::<L>(0, |_| 0, DepthWrite::Never, scratch);
        if self.plan.screen.is_multisampled {
            scratch.buffers.resolve::<L>();
        }
    }

    fn test_opaque<L: Lanes>(&self, scratch: &mut ThreadScratch) {
        let ThreadScratch { triangles, meshlets, sorted, untested, opaque, .. } = scratch;
        opaque.reset(MAX_LIMIT, self.plan.screen.is_multisampled);
        self.add_binned(Pass::Opaque, triangles);
        // Large triangles go first, from the nearest, since they hide the most.
        sorted.clear();
        let is_large = |(_, triangle): &(u32, &Triangle)| triangle.area() >= LARGE_AREA;
        let key = |(id, triangle): (u32, &Triangle)| {
            u128::from(!triangle.q_range()[0].to_bits()) << 32 | u128::from(id)
        };
        sorted.extend((0..).zip(triangles.iter()).filter(is_large).map(key));
        sorted.sort_unstable();
        self.sort_meshlets(Pass::Opaque, meshlets);
        // A background, such as a sky, hides little and goes last.
        let farthest = meshlets.iter().map(|it| it.bounds.nearest).reduce(f32::min);
        let background = farthest.map_or(0.0, |q| q / BACKGROUND_DEPTH);
        let in_front = sorted.partition_point(|&key| (key >> 32) as u32 <= !background.to_bits());
        untested[Shape::Quad as usize].extend(sorted[..in_front].iter().map(|&key| key as u32));
        for (id, triangle) in (0..).zip(triangles.iter()).filter(|it| !is_large(it)) {
            untested[if triangle.is_quad() { Shape::Quad } else { Shape::Triangle } as usize]
                .push(id);
        }
        self.test_untested::<L>(scratch, 1);

        self.for_visible_meshlets::<L>(scratch, |scratch, added| {
            scratch.untested.iter_mut().zip(added).for_each(|(ids, added)| ids.extend(added));
            if scratch.untested.iter().map(Vec::len).sum::<usize>() >= MAX_UNTESTED {
                self.test_untested::<L>(scratch, MAX_LANES / 2);
            }
        });
        self.test_untested::<L>(scratch, 1);

        let ThreadScratch { triangles, sorted, untested, queue, buffers, .. } = scratch;
        queue.coarse_depth.is_stale = triangles.len() - sorted.len() >= MIN_OCCLUDERS;
        if in_front < sorted.len() {
            queue.coarse_depth.refresh::<L>(&buffers.depth.slots, buffers.depth.samples);
            untested[Shape::Quad as usize].extend(sorted[in_front..].iter().map(|&key| key as u32));
            self.test_untested::<L>(scratch, 1);
        }
    }

    /// Tests opaque triangles of each shape, up to the last whole `multiple` of them.
    fn test_untested<L: Lanes>(&self, scratch: &mut ThreadScratch, multiple: usize) {
        let ThreadScratch { triangles, untested, queue, opaque, buffers, .. } = scratch;
        for (shape, ids) in Shape::ALL.into_iter().zip(untested).rev() {
            let count = ids.len() - ids.len() % multiple;
            for batch in Batch::all(triangles, &ids[..count]) {
                let (origin, depth) = (self.origin, &mut buffers.depth);
                match shape {
                    Shape::TinyTriangle => tiny::test::<L, 3>(batch, origin, depth, opaque),
                    Shape::TinyQuad => tiny::test::<L, 4>(batch, origin, depth, opaque),
                    Shape::Triangle | Shape::Quad => self.cover::<L>(
                        batch,
                        shape.is_quad(),
                        DepthWrite::Now,
                        (queue, opaque, buffers),
                        &mut |list, _, _| list.compact(triangles),
                    ),
                }
                if opaque.is_full() {
                    opaque.compact(triangles);
                }
            }
            ids.drain(..count);
        }
    }

    /// Draws the triangles from `first` on, by `key` and then in the order given.
    fn draw_sorted<L: Lanes>(
        &self,
        first: usize,
        key: impl Fn(&Triangle) -> u32,
        write: DepthWrite,
        scratch: &mut ThreadScratch,
    ) {
        let ThreadScratch { triangles, sorted, queue, current, buffers, pipeline, .. } = scratch;
        sorted.clear();
        sorted.extend((first..triangles.len()).map(|id| {
            let (triangle, order) = (&triangles[id], triangles[id].order());
            let words = [key(triangle), order.draw, order.rank, id as u32];
            words.into_iter().fold(0, |key, word| key << 32 | u128::from(word))
        }));
        sorted.sort_unstable();
        if triangles[first..].iter().filter(|it| it.area() >= LARGE_AREA).count() >= MIN_OCCLUDEES {
            queue.coarse_depth.refresh::<L>(&buffers.depth.slots, buffers.depth.samples);
        }
        let limit = if write == DepthWrite::Pending { MASKED_BLOCKS } else { MAX_ENTRIES / 2 };
        let is_multisampled = self.plan.screen.is_multisampled;
        let mut shade = |list: &mut CoverageList,
                         buffers: &mut TileBuffers,
                         coarse: &mut CoarseDepth| {
            pipeline.shade::<L>(self, triangles, list, buffers);
            if write == DepthWrite::Pending {
                let samples = buffers.depth.samples;
                let is_full = |&block: &usize| {
                    buffers.occluded[block * samples..][..samples].iter().all(|&it| it == u16::MAX)
                };
                let blocks = list.as_slice().iter().map(|entry| entry.block()).filter(is_full);
                coarse.measure::<L>(blocks, &buffers.depth.slots, samples);
            }
            list.reset(limit, is_multisampled);
        };
        current.reset(limit, is_multisampled);
        for keys in sorted.chunks(MAX_LANES) {
            let ids: ArrayVec<_, MAX_LANES> = keys.iter().map(|&key| key as u32).collect();
            let has_quad = ids.iter().any(|&id| triangles[id as usize].is_quad());
            self.cover::<L>(
                Batch { triangles, ids: &ids },
                has_quad,
                write,
                (queue, current, buffers),
                &mut shade,
            );
        }
        shade(current, buffers, &mut queue.coarse_depth);
    }

    /// Adds the visible pixels of a batch to a list.
    pub fn cover<L: Lanes>(
        &self,
        batch: Batch,
        has_quad: bool,
        write: DepthWrite,
        (queue, list, buffers): (&mut BlockQueue, &mut CoverageList, &mut TileBuffers),
        on_full: OnFull,
    ) {
        queue.cover::<L>(
            batch,
            has_quad,
            self.origin,
            write == DepthWrite::Now,
            &mut |queue, end| {
                let mut left = end;
                while left > 0 {
                    let (depth, entries) = (&mut buffers.depth, &queue.entries()[end - left..end]);
                    left = match queue.is_multisampled {
                        true => sample_depth::test::<L>(depth, queue, entries, write, list).len(),
                        false => depth.test::<L>(queue, entries, write, list).len(),
                    };
                    if list.is_full() {
                        on_full(list, buffers, &mut queue.coarse_depth);
                    }
                }
            },
        );
    }

    /// Copies the triangles that the front end has binned here.
    pub fn add_binned(&self, pass: Pass, triangles: &mut TriangleList) {
        for Chunk { bins, .. } in self.chunks(pass) {
            let (from, binned) = (&*bins.triangles, bins.of_tile(self.tile));
            for (to, &index) in triangles.grow(binned.len()).iter_mut().zip(binned) {
                *to = from[index as usize];
            }
        }
    }

    /// Lists the deferred meshlets, roughly nearest first. Those of one draw stay together within each
    /// doubling of depth, which saves setting it up again, and makes longer rounds of one material.
    fn sort_meshlets(&self, pass: Pass, meshlets: &mut Vec<DeferredMeshlet>) {
        meshlets.clear();
        for Chunk { bins, .. } in self.chunks(pass) {
            meshlets.extend(bins.meshlets_of_tile(self.tile));
        }
        meshlets.sort_unstable_by_key(|it| {
            let depth = u64::from(!it.bounds.nearest.to_bits());
            let (exponent, mantissa) = (depth >> MANTISSA_BITS, depth % (1 << MANTISSA_BITS));
            (exponent << u32::BITS | u64::from(it.draw)) << MANTISSA_BITS | mantissa
        });
    }

    /// Adds the triangles of each listed meshlet that the depth buffer does not hide, and then calls
    /// `then`.
    fn for_visible_meshlets<L: Lanes>(
        &self,
        scratch: &mut ThreadScratch,
        mut then: impl FnMut(&mut ThreadScratch, [Range<u32>; Shape::COUNT]),
    ) {
        let screen = &self.plan.screen;
        let scissor = screen.scissor.map(|at| at.clamp(self.origin, self.origin + TILE));
        let mut setup: Option<DrawSetup> = None;
        for index in 0..scratch.meshlets.len() {
            let ThreadScratch { meshlets, meshlet: working, triangles, buffers, drawn, .. } =
                scratch;
            let hides = |bounds| buffers.depth.hides::<L>(bounds, self.origin);
            let DeferredMeshlet { draw, meshlet, bounds } = meshlets[index];
            if hides(bounds) {
                continue;
            }
            if let Some(next) = meshlets.get(index + 1) {
                let geometry = self.view.geometry(&self.view.draws[next.draw as usize]);
                geometry.prefetch(&geometry.meshlets[next.meshlet as usize]);
            }
            setup.take_if(|setup| setup.index != draw);
            let setup = setup.get_or_insert_with(|| DrawSetup::new(self.view, screen, draw));
            let meshlet = &setup.geometry.meshlets[meshlet as usize];
            // The vertices' own bounds are tighter than those of their box.
            if working.vertices.transform::<L>(setup, meshlet).is_some_and(hides) {
                continue;
            }
            let added = working.assemble::<L>(setup, meshlet, scissor, triangles);
            *drawn += working.started();
            then(scratch, added);
        }
    }

    fn chunks(&self, pass: Pass) -> &[Chunk] {
        &self.chunks[self.plan.passes[pass as usize].clone()]
    }
}
