//! The built-in pieces and the player's own music. `docs/music.md` describes both.

mod album;
mod files;
mod hall;
mod playback;
mod player;
mod sequencer;
#[cfg(test)]
mod tests;
mod voice;

pub use playback::Playback;
pub use player::{MusicPlayer, open};

/// Music is made this many frames at a time. Notes start, and envelopes bend, only between blocks.
const BLOCK: usize = 32;
type Block = [[f32; 2]; BLOCK];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Intro,
    /// The part of the intro's piece that repeats.
    Menu,
    Factory,
    Fortress,
    Depot,
    Bunker,
    School,
}

impl Piece {
    /// Each score once, in the order in which the music steps through them.
    const ALL: [Self; 6] =
        [Self::Menu, Self::Factory, Self::Fortress, Self::Depot, Self::Bunker, Self::School];

    /// Its place in [`Self::ALL`].
    fn score(self) -> usize {
        (self as usize).saturating_sub(1)
    }
}
