//! The rules. No clock, file, socket, pixel or sound: a seed and commands go in, a world comes out.
//!
//! The modules here serve every mode; each mode's own rules are a folder beside them.

pub mod angle;
pub mod body;
pub mod campaign;
mod dice;
mod digest;
pub mod maze;
pub mod rocket;

/// How often the world advances.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Names one moving thing for as long as it exists. No two things in a game share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    /// Treats `self` as a counter and draws a fresh id from it.
    fn issue(&mut self) -> Id {
        self.0 += 1;
        *self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Runs a timer down by one tick, and tells whether it now stands at zero.
fn count_down(seconds: &mut f32) -> bool {
    // The margin keeps rounding from adding a tick to a whole number of them.
    *seconds = if *seconds > TICK * 1.5 { *seconds - TICK } else { 0.0 };
    *seconds == 0.0
}
