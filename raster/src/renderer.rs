//! Runs a frame through the stages.

use crate::error::Error;
use crate::frame::{DebugView, Frame};
use crate::front::{Chunk, FillChunk, FloatPositions, Layer, Plan};
use crate::parallel;
use crate::sampler::Filter;
use crate::scale::{Columns, Lines, ScaleBand};
use crate::simd::{Backend, dispatch};
use crate::span::{self, Band};
use crate::target::{Target, TileQueue};
use crate::tile::{self, DrawTile};
use crate::tiling::TileGrid;
use glam::UVec2;
use std::fmt;
use std::time::{Duration, Instant};

const MAX_THREADS: usize = 1024;

/// What drawing a frame took.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Triangles in the frame.
    pub triangles: usize,
    /// Those left to rasterize after clipping and culling.
    pub drawn: usize,
    /// Time spent dividing up the work: the only stage that runs on one thread.
    pub planning: Duration,
    /// Time spent transforming, lighting, clipping and binning.
    pub geometry: Duration,
    /// Time spent finding what is visible and shading it.
    pub pixels: Duration,
}

/// Draws frames. It keeps working memory between them, and nothing else.
pub struct Renderer {
    backend: Backend,
    workers: Vec<Worker>,
    plan: Plan,
    chunks: Vec<Chunk>,
    columns: Columns,
    /// The small picture of [`Self::render_reduced`].
    reduced: Vec<u32>,
}

/// One thread's working memory.
struct Worker {
    tile: tile::ThreadScratch,
    positions: Box<FloatPositions>,
    span: span::ThreadScratch,
    lines: Lines,
}

impl Renderer {
    /// A renderer that draws with at most `threads` threads of the current rayon pool.
    ///
    /// With one thread it never touches rayon. With more, call it from a thread of the pool: from
    /// outside, rayon has to queue the work, which is slower and allocates now and then.
    ///
    /// # Errors
    ///
    /// If this processor cannot run `backend`.
    pub fn new(backend: Backend, threads: usize) -> Result<Self, Error> {
        if !backend.is_available() {
            return Err(Error::Backend(backend));
        }
        let worker = |_| Worker {
            tile: tile::ThreadScratch::new(),
            positions: Box::new(FloatPositions::new()),
            span: span::ThreadScratch::default(),
            lines: Lines::default(),
        };
        let workers = (0..threads.clamp(1, MAX_THREADS)).map(worker).collect();
        Ok(Self {
            backend,
            workers,
            plan: Plan::default(),
            chunks: Vec::new(),
            columns: Columns::default(),
            reduced: Vec::new(),
        })
    }

    /// Draws `frame` over every pixel of `target`.
    pub fn render(&mut self, frame: &Frame, target: Target) -> Stats {
        self.draw(frame, Layer::All, target)
    }

    /// As [`render`](Self::render), but quicker and softer: the views up to the last 3D one are
    /// drawn at `scale` times the target's width and height, and stretched with `filter`. The
    /// overlays after them stay sharp.
    ///
    /// With a scale that is not below 1, or a debug view, everything is drawn in full.
    pub fn render_reduced(
        &mut self,
        frame: &Frame,
        mut target: Target,
        scale: f32,
        filter: Filter,
    ) -> Stats {
        let last = frame.views().iter().rposition(|view| !view.is_overlay() && !view.is_sharp);
        let Some(last) = last.filter(|_| scale < 1.0 && frame.debug == DebugView::Off) else {
            return self.render(frame, target);
        };
        let (start, views, full_size) = (Instant::now(), last + 1, target.size());
        let size = (full_size.as_vec2() * scale).as_uvec2().max(UVec2::ONE);
        let (width, height) = (size.x as usize, size.y as usize);
        let mut pixels = std::mem::take(&mut self.reduced);
        pixels.resize(pixels.len().max(width * height), 0);
        let mut small =
            Target { pixels: &mut pixels[..width * height], width, height, stride: width };
        let world = self.draw(frame, Layer::Reduced { views, full_size }, small.reborrow());
        self.scale(small, target.reborrow(), filter);
        self.reduced = pixels;
        let rest = self.draw(frame, Layer::FullSize { views }, target);
        let (planning, geometry) = (world.planning + rest.planning, world.geometry + rest.geometry);
        let pixels = start.elapsed().saturating_sub(planning + geometry);
        Stats {
            triangles: world.triangles,
            drawn: world.drawn + rest.drawn,
            planning,
            geometry,
            pixels,
        }
    }

    fn draw(&mut self, frame: &Frame, layer: Layer, target: Target) -> Stats {
        let (backend, threads) = (self.backend, self.workers.len());
        let start = Instant::now();
        let use_spans = frame.draft && backend == Backend::Scalar && frame.debug == DebugView::Off;
        let size = target.size();
        let grid = if use_spans { TileGrid::of_bands(size) } else { TileGrid::covering(size) };
        self.plan.update(frame, layer, size, grid, threads, &mut self.chunks);
        let (plan, chunks) = (&self.plan, &mut self.chunks[..self.plan.chunks]);
        let planned = Instant::now();

        parallel::for_each(&mut self.workers, chunks.iter_mut(), |worker, chunk| {
            let job = FillChunk { frame, plan, chunk, scratch: &mut worker.tile.meshlet };
            if use_spans {
                job.run_for_spans(&mut worker.positions)
            } else {
                dispatch(backend, job)
            }
        });
        let binned = Instant::now();

        let chunks = &*chunks;
        if use_spans {
            parallel::for_each(&mut self.workers, Band::split(target), |worker, band| {
                worker.span.draw(frame, plan, chunks, band);
            });
        } else {
            let tiles = TileQueue::new(target, threads);
            parallel::run(&mut self.workers, &|Worker { tile: scratch, .. }| {
                for pixels in tiles.take() {
                    dispatch(backend, DrawTile { frame, plan, chunks, scratch, pixels });
                }
            });
            // Any thread may get the fullest tile of the next frame, and must not allocate then.
            let all = || self.workers.iter().map(|worker| worker.tile.capacities());
            let capacities = std::array::from_fn(|list| all().fold(0, |max, it| it[list].max(max)));
            self.workers.iter_mut().for_each(|worker| worker.tile.reserve(capacities));
        }
        let deferred = self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.tile.drawn));
        Stats {
            triangles: plan.triangles,
            drawn: chunks.iter().map(|chunk| chunk.bins.count).chain(deferred).sum(),
            planning: planned - start,
            geometry: binned - planned,
            pixels: binned.elapsed(),
        }
    }

    /// Stretches the picture `from` over every pixel of `to`.
    pub fn scale(&mut self, from: Target, to: Target, filter: Filter) {
        let Target { pixels, width, height, stride } = to;
        self.columns.update(from.width, width, filter);
        self.workers.iter_mut().for_each(|worker| worker.lines.fit(&self.columns));
        let (backend, from, columns) = (self.backend, &from, &self.columns);
        let rows = height.div_ceil(4 * self.workers.len()).next_multiple_of(2);
        let bands = pixels.chunks_mut(stride.saturating_mul(rows)).zip((0..).step_by(rows));
        parallel::for_each(&mut self.workers, bands, |Worker { lines, .. }, (band, first_row)| {
            let to = [width, height, stride];
            let job = ScaleBand { from, columns, lines, band, first_row, to };
            if filter == Filter::Nearest { job.run_nearest() } else { dispatch(backend, job) }
        });
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Renderer");
        fields.field("backend", &self.backend).field("threads", &self.workers.len()).finish()
    }
}
