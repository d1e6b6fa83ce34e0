//! Times the menu's backdrop: each shot slows to a still, holds, and then fades into the next.
//!
//! A picture that moves takes a quarter of a core at 1280x720, and a still one is not drawn again.

/// In seconds.
const SLOWING: f32 = 3.0;
const FADING: f32 = 1.0;
pub const PERIOD: f32 = 20.0;

#[derive(Default)]
pub struct Slideshow {
    /// Since the shot began.
    seconds: f32,
}

impl Slideshow {
    /// Tells whether the next shot begins, and by how many seconds the film then goes on.
    pub fn advance(&mut self, seconds: f32) -> (bool, f32) {
        let cuts = self.seconds + seconds >= PERIOD;
        let before = if cuts { 0.0 } else { self.film_seconds() };
        self.seconds = (self.seconds + seconds) % PERIOD;
        (cuts, (self.film_seconds() - before).max(0.0))
    }

    pub fn is_still(&self) -> bool {
        self.seconds >= SLOWING && self.shade() == 0.0
    }

    /// The share of black over the picture.
    pub fn shade(&self) -> f32 {
        (self.seconds - (PERIOD - FADING)).max(0.0) / FADING
    }

    /// The film's speed falls evenly to nothing, and rises again with the fade.
    fn film_seconds(&self) -> f32 {
        let slowing = self.seconds.min(SLOWING);
        slowing * (1.0 - slowing / (2.0 * SLOWING)) + self.shade() * self.shade() * FADING / 2.0
    }
}
