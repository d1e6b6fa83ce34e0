//! What drawing a frame took.

use std::time::{Duration, Instant};

/// What drawing a frame took. The times are zero unless the renderer is [timed](crate::Renderer::set_timed).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Triangles in the frame.
    pub triangles: usize,
    /// Those left to rasterize after clipping and culling.
    pub drawn: usize,
    /// Time spent dividing up the work: the only stage that runs on one thread.
    pub planning: Duration,
    /// Time spent transforming, lighting, clipping and binning, except for meshlets that are left to tiles.
    pub geometry: Duration,
    /// Time spent finding what is visible and shading it.
    pub pixels: Duration,
}

/// Reads the clock only if it is asked to, since that traps on WebAssembly.
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start(is_timed: bool) -> Self {
        Self(is_timed.then(Instant::now))
    }

    /// The time since the last lap.
    pub fn lap(&mut self) -> Duration {
        let Some(last) = &mut self.0 else { return Duration::ZERO };
        let now = Instant::now();
        now - std::mem::replace(last, now)
    }
}
