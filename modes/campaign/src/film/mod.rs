//! Films that the engine plays.
//!
//! A script is a list of takes. A `Film` acts each out with puppets on one set, and shows it
//! through the campaign's own scene.

mod backdrop;
mod ending;
mod film;
mod fireworks;
mod intro;
mod path;
mod set;
mod take;
#[cfg(test)]
mod tests;
mod troupe;

pub use film::{Film, Script};
