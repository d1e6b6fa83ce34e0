//! Mines and dynamite that have been put down.

use crate::sim::Id;
use crate::sim::body::Body;

/// A laid mine. The player's and the tanks' look alike.
#[derive(Clone, Copy, Debug)]
pub struct Mine {
    pub id: Id,
    pub body: Body,
    /// Its orb is yellow until this is set, and red from then on.
    pub armed: bool,
}

/// A bundle with a burning fuse.
#[derive(Clone, Copy, Debug)]
pub struct Dynamite {
    pub id: Id,
    pub body: Body,
    pub yaw: f32,
    /// Seconds left, from [`FUSE_SECONDS`](super::tuning::FUSE_SECONDS).
    pub fuse: f32,
}
