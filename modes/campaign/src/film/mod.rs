//! Films that the engine plays.
//!
//! A script is a list of takes. A `Film` acts each out with puppets on one set, and shows it
//! through the campaign's own scene.

mod animator;
mod backdrop;
mod ending;
mod fireworks;
mod intro;
mod location;
mod path;
mod playback;
mod shot;
#[cfg(test)]
mod tests;

pub use playback::{Film, Script};
