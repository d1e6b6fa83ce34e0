//! Deadline: a puzzle maze in a school, against the clock.

pub mod art;
pub mod assignment;
pub mod hud;
mod play;
pub mod rules;
pub mod sound;
pub mod view;

pub use play::REGISTRATION;
