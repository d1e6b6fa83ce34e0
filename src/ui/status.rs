//! What the main loop tells the HUD.

use crate::scene::{Options, Shot};
use std::time::Duration;

/// What one frame's HUD shows besides the game itself.
#[derive(Clone, Copy, Debug)]
pub struct Status<'a> {
    pub shot: &'a Shot,
    pub options: &'a Options,
    pub keys: &'a Keys,
    pub paused: bool,
    /// Whether the performance overlay is shown.
    pub performance: bool,
}

/// The names of the keys that are bound, as the player should read them.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub fire: String,
    pub mine: String,
    pub dynamite: String,
    pub periscope: String,
    pub zoom_in: String,
    pub zoom_out: String,
    pub thrust_up: String,
    pub thrust_down: String,
    /// Goes on from a level or a death.
    pub advance: String,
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
