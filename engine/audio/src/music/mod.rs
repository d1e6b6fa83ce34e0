//! The built-in pieces and the player's own music. `docs/music.md` describes both.

mod block;
mod files;
mod library;
mod piece;
mod playback;
mod player;
mod reverb;
mod sequencer;
#[cfg(test)]
mod tests;
mod voice;

pub use piece::Piece;
pub use playback::Playback;
pub use player::{MusicPlayer, open};
