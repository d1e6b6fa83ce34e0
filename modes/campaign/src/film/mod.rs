//! Cutscenes, drawn by the engine as they play.
//!
//! A script is a list of shots. A [`CampaignFilm`] animates each in a scripted level, and draws it through
//! the campaign's own scene.

mod animator;
mod backdrop;
mod ending;
mod epilogue;
mod fireworks;
mod intro;
mod location;
mod path;
mod playback;
mod shot;
#[cfg(test)]
mod tests;

pub use playback::{CampaignFilm, length};
