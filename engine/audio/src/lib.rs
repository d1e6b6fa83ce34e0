//! Sound effects and music.
//!
//! The game's thread describes what can be heard to a [`Soundscape`]. A queue carries that to the
//! [`Mixer`], which a [`Device`] pulls from on the audio thread. None of the three knows any mode:
//! each mode has a module here that turns its events into sounds.

mod clip;
pub mod decode;
mod device;
mod effect;
pub mod limiter;
mod mixer;
pub mod music;
pub mod recorder;
mod soundscape;
mod space;
#[cfg(test)]
mod tests;
mod voice;

pub use clip::Bank;
pub use device::{Device, DeviceChange};
pub use effect::Effect;
pub use mixer::{Mixer, Volumes};
pub use soundscape::Soundscape;
pub use space::{Falloff, Listener, Source};

use content::Quality;

/// Frames mixed at a time. Gains, pitches and the choice of voices are worked out once for each.
pub const BLOCK: usize = 128;

/// One channel of a block.
type Channel = [f32; BLOCK];

/// How far through a block each of its frames ends, for gains that glide across it.
const fn glide<const FRAMES: usize>() -> [f32; FRAMES] {
    let mut shares = [0.0; FRAMES];
    let mut frame = 0;
    while frame < FRAMES {
        shares[frame] = (frame + 1) as f32 / FRAMES as f32;
        frame += 1;
    }
    shares
}

const GLIDE: Channel = glide();

/// How much work the mixer may do.
#[derive(Clone, Copy, Debug)]
pub struct Fidelity {
    /// Frames a second.
    pub rate: u32,
    /// How many effects sound at once.
    pub voices: usize,
    /// How many of those, from the most audible down, are mixed in full. The rest get half the rate.
    pub foreground: usize,
}

impl Fidelity {
    pub fn of(quality: Quality) -> Self {
        match quality {
            Quality::Low => Self { rate: 16_000, voices: 16, foreground: 3 },
            Quality::Medium | Quality::High => Self { rate: 44_100, voices: 32, foreground: 32 },
        }
    }
}
