//! What the quality setting does to sound.

use content::Quality;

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
            _ => Self { rate: 44_100, voices: 32, foreground: 32 },
        }
    }
}
