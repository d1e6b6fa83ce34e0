//! Raid: one walker against three garrisons, seen from behind.

pub mod art;
pub mod hud;
pub mod rules;
pub mod sound;
pub mod view;
