//! The campaign: a first-person tank hunt through mazes, and through maps as Operations.

pub mod art;
pub mod film;
pub mod hud;
mod play;
pub mod rules;
pub mod sound;
pub mod view;

pub use play::{OPERATIONS, REGISTRATION};
