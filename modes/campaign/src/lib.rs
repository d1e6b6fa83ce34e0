//! The campaign: a first-person tank hunt through mazes.

pub mod art;
pub mod film;
pub mod hud;
mod play;
pub mod rules;
pub mod sound;
pub mod view;

pub use play::REGISTRATION;
