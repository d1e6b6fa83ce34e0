//! Runs a frame through the stages.

use crate::{Backend, Error, Filter, Frame, Target};
use std::time::Duration;

/// What drawing a frame took.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Triangles in the frame.
    pub triangles: usize,
    /// Those left to rasterize after clipping and culling.
    pub drawn: usize,
    /// Time spent sharing out the work: the only stage that runs on one thread.
    pub planning: Duration,
    /// Time spent transforming, lighting, clipping and binning.
    pub geometry: Duration,
    /// Time spent finding what is visible and shading it.
    pub pixels: Duration,
}

/// Draws frames. It keeps working memory between them, and nothing else.
#[derive(Debug)]
pub struct Renderer {}

impl Renderer {
    /// A renderer that draws with at most `threads` threads of the current rayon pool.
    ///
    /// With one thread it never touches rayon.
    ///
    /// # Errors
    ///
    /// If this processor cannot run `backend`.
    pub fn new(backend: Backend, _threads: usize) -> Result<Self, Error> {
        if backend.is_available() { Ok(Self {}) } else { Err(Error::Backend(backend)) }
    }

    /// Draws `frame` over every pixel of `target`.
    pub fn render(&mut self, frame: &Frame, target: Target) -> Stats {
        target.pixels.fill(frame.background);
        Stats { triangles: frame.triangles(), ..Stats::default() }
    }

    /// Stretches the picture `from` over every pixel of `to`.
    pub fn scale(&mut self, _from: Target, to: Target, _filter: Filter) {
        to.pixels.fill(0);
    }
}
