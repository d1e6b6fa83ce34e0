//! Raid: one walker against three garrisons, seen from behind.

pub mod art;
pub mod hud;
mod play;
pub mod rules;
pub mod sound;
pub mod view;

pub use play::REGISTRATION;
