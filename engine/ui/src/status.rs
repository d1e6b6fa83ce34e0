//! What the main loop tells the HUD.

use render::{FrameParams, Options};
use std::time::Duration;

/// What one frame's HUD shows besides the game itself.
#[derive(Clone, Copy, Debug)]
pub struct Status<'a> {
    pub params: &'a FrameParams,
    pub options: &'a Options,
    pub timings: Timings,
}

/// Which figures about the frames are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timings {
    pub frame_rate: bool,
    /// The performance overlay, which includes the frame rate.
    pub overlay: bool,
}

/// Where one frame's time went.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTimes {
    /// Since the frame before, waiting included.
    pub interval: Duration,
    pub simulation: Duration,
    /// Culling, and building the frame with its HUD.
    pub scene: Duration,
    pub raster: raster::Stats,
    /// Scaling the picture and handing it to the window.
    pub present: Duration,
}
