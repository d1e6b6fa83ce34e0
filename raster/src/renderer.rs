//! Runs a frame through the stages.

use crate::color::to_rgba;
use crate::error::Error;
use crate::frame::{DebugView, Frame};
use crate::front::{Chunk, FillChunk, Layer, Plan};
use crate::mip_chain::Image;
use crate::occupancy::Occupancy;
use crate::parallel;
use crate::sampler::Filter;
use crate::scale::{Columns, Lines, ScaleBand, double_rows};
use crate::shadow_map::ShadowMap;
use crate::shrink::Shrinker;
use crate::simd::{Backend, dispatch};
use crate::span::{self, Band};
use crate::stats::{Stats, Stopwatch};
use crate::target::{Target, TileQueue};
use crate::texture::Texture;
use crate::tile::{self, DrawTile};
use crate::tiling::TileGrid;
use glam::UVec2;
use std::fmt;
use std::mem::take;

const MAX_THREADS: usize = 1024;

/// Draws frames. It keeps working memory between them, and nothing else.
pub struct Renderer {
    backend: Backend,
    workers: Vec<Worker>,
    plan: Plan,
    chunks: Vec<Chunk>,
    columns: Columns,
    /// The small picture of [`Self::render_reduced`].
    reduced: Vec<u32>,
    /// Those of the frame's views in order, and then spare ones.
    shadow_maps: Vec<ShadowMap>,
    casters: Frame,
    is_timed: bool,
}

/// One run through the stages.
#[derive(Clone, Copy)]
struct Job<'a> {
    frame: &'a Frame,
    layer: Layer,
    /// Set if the target is a shadow map.
    occupancy: Option<&'a Occupancy>,
}

/// One thread's working memory.
struct Worker {
    tile: tile::ThreadScratch,
    assembler: Box<span::Assembler>,
    span: span::ThreadScratch,
    lines: Lines,
    shrinker: Shrinker,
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
            assembler: Box::new(span::Assembler::new()),
            span: span::ThreadScratch::default(),
            lines: Lines::default(),
            shrinker: Shrinker::default(),
        };
        let workers = (0..threads.clamp(1, MAX_THREADS)).map(worker).collect();
        Ok(Self {
            backend,
            workers,
            plan: Plan::default(),
            chunks: Vec::new(),
            columns: Columns::default(),
            reduced: Vec::new(),
            shadow_maps: Vec::new(),
            casters: Frame::new(),
            is_timed: false,
        })
    }

    /// Whether [`Stats`] have times. They do not by default, since WebAssembly has no clock.
    pub fn set_timed(&mut self, is_timed: bool) {
        self.is_timed = is_timed;
    }

    /// Draws `frame` over every pixel of `target`.
    pub fn render(&mut self, frame: &Frame, target: Target) -> Stats {
        let mut stats = self.begin(frame, &target);
        self.draw(Job { frame, layer: Layer::All, occupancy: None }, target, &mut stats);
        stats
    }

    /// Draws `frame` into a texture, as if by [`Texture::update`]. The frame may show that texture, as
    /// it was before. Unlike [`render`](Self::render), it allocates.
    pub fn render_to_texture(&mut self, frame: &Frame, texture: &Texture) -> Stats {
        let (width, height) = texture.size();
        let mut texels = vec![0; width as usize * height as usize];
        let target =
            Target::new(&mut texels, width, height).expect("a texture has a target's limits");
        let stats = self.render(frame, target);
        let opaque = if frame.transparent { 0 } else { 0xff << 24 };
        texels
            .iter_mut()
            .for_each(|it| *it = u32::from_be_bytes(to_rgba(*it | opaque)).rotate_right(8));
        texture.replace(Image { width, height, texels });
        stats
    }

    /// As [`render`](Self::render), but quicker and softer: the views up to the last 3D one are
    /// drawn at `scale` times the target's width and height, and stretched with `filter`. The
    /// overlays after them stay sharp.
    ///
    /// With a scale that is not below 1, a debug view, or a target that has depths, everything is drawn in full.
    pub fn render_reduced(
        &mut self,
        frame: &Frame,
        mut target: Target,
        scale: f32,
        filter: Filter,
    ) -> Stats {
        let last = frame.views().iter().rposition(|view| !view.is_overlay() && !view.is_sharp);
        let may_reduce = scale < 1.0 && frame.debug == DebugView::Off && target.depths.is_empty();
        let Some(last) = last.filter(|_| may_reduce) else { return self.render(frame, target) };
        let (mut stats, views, full_size) = (self.begin(frame, &target), last + 1, target.size());
        let size = (full_size.as_vec2() * scale).as_uvec2().max(UVec2::ONE);
        let mut pixels = take(&mut self.reduced);
        pixels.resize(pixels.len().max(size.element_product() as usize), 0);
        let mut small = Target::new(&mut pixels, size.x, size.y).expect("it is no larger");
        let job = |layer| Job { frame, layer, occupancy: None };
        self.draw(job(Layer::Reduced { views, full_size }), small.reborrow(), &mut stats);
        let mut stopwatch = Stopwatch::start(self.is_timed);
        self.scale(small, target.reborrow(), filter);
        stats.pixels += stopwatch.lap();
        self.reduced = pixels;
        self.draw(job(Layer::FullSize { views }), target, &mut stats);
        stats
    }

    fn uses_spans(&self, frame: &Frame, target: &Target) -> bool {
        self.backend == Backend::Scalar && target.depths.is_empty() && frame.suits_spans()
    }

    /// Draws a frame's shadow maps.
    fn begin(&mut self, frame: &Frame, target: &Target) -> Stats {
        let mut stats = Stats { triangles: frame.triangles(), ..Stats::default() };
        let views = frame.views().iter();
        let shadows = views.flat_map(|view| view.shadows().iter().map(move |it| (view, it)));
        if shadows.clone().next().is_none() || self.uses_spans(frame, target) {
            return stats;
        }
        let (mut maps, mut casters) = (take(&mut self.shadow_maps), take(&mut self.casters));
        maps.resize_with(maps.len().max(shadows.clone().count()), ShadowMap::default);
        for ((view, shadow), map) in shadows.zip(&mut maps) {
            let (target, occupancy) = map.begin(view, shadow, &mut casters);
            let job = Job { frame: &casters, layer: Layer::All, occupancy: Some(occupancy) };
            self.draw(job, target, &mut stats);
            map.finish();
        }
        casters.clear();
        (self.shadow_maps, self.casters) = (maps, casters);
        Stats { drawn: 0, ..stats }
    }

    fn draw(&mut self, Job { frame, layer, occupancy }: Job, target: Target, stats: &mut Stats) {
        let (backend, threads) = (self.backend, self.workers.len());
        let mut stopwatch = Stopwatch::start(self.is_timed);
        let use_spans = self.uses_spans(frame, &target);
        let size = target.size();
        let grid = if use_spans { TileGrid::of_bands(size) } else { TileGrid::covering(size) };
        self.plan.update(frame, layer, size, grid, threads, &mut self.chunks);
        let (plan, chunks) = (&self.plan, &mut self.chunks[..self.plan.chunks]);
        stats.planning += stopwatch.lap();

        parallel::for_each(&mut self.workers, chunks.iter_mut(), |worker, chunk| {
            let job = FillChunk { frame, plan, chunk, scratch: &mut worker.tile.meshlet };
            if use_spans { worker.assembler.fill(job) } else { dispatch(backend, job) }
        });
        stats.geometry += stopwatch.lap();

        let chunks = &*chunks;
        if use_spans {
            parallel::for_each(&mut self.workers, Band::split(target), |worker, band| {
                band.for_each_piece(|piece| worker.span.draw(frame, plan, chunks, piece));
            });
        } else {
            let (tiles, shadow_maps) = (TileQueue::new(target, threads), &*self.shadow_maps);
            parallel::run(&mut self.workers, &|Worker { tile: scratch, .. }| {
                for pixels in tiles.take() {
                    let tile =
                        DrawTile { frame, plan, chunks, shadow_maps, occupancy, scratch, pixels };
                    dispatch(backend, tile);
                }
            });
            // Any thread may get the fullest tile of the next frame, and must not allocate then.
            let all = || self.workers.iter().map(|worker| worker.tile.capacities());
            let capacities = std::array::from_fn(|list| all().fold(0, |max, it| it[list].max(max)));
            self.workers.iter_mut().for_each(|worker| worker.tile.reserve(capacities));
        }
        let deferred = self.workers.iter_mut().map(|worker| take(&mut worker.tile.drawn));
        stats.drawn += chunks.iter().map(|chunk| chunk.bins.count).chain(deferred).sum::<usize>();
        stats.pixels += stopwatch.lap();
    }

    /// Makes each pixel of `target`'s [`halved`](Target::halved) picture 2x2, which fills it but for an odd
    /// last row or column. With a small cache, that is quicker than to [`scale`](Self::scale) a picture from elsewhere.
    pub fn double(&mut self, target: Target) {
        let Target { pixels, width, height, stride, .. } = target;
        let pairs = pixels.chunks_mut(stride.saturating_mul(2)).take(height / 2);
        parallel::for_each(&mut self.workers, pairs, |_, rows| {
            double_rows(rows, width & !1, stride)
        });
    }

    /// Stretches the picture `from` over every pixel of `to`. Where [`Filter::Bilinear`] shrinks it,
    /// each pixel is the mean of all that it covers. Depths are left alone.
    pub fn scale(&mut self, from: Target, to: Target, filter: Filter) {
        let Target { pixels, width, height, stride, .. } = to;
        if from.pixels.is_empty() {
            return;
        }
        if filter == Filter::Bilinear && (width < from.width || height < from.height) {
            self.workers.iter_mut().for_each(|worker| worker.shrinker.fit(from.width, width));
            let rows = pixels.chunks_mut(stride).enumerate();
            return parallel::for_each(&mut self.workers, rows, |worker, (y, row)| {
                worker.shrinker.fill(&from, row, y, height);
            });
        }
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
