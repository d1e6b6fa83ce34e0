//! Command: a war of units, against bots or over the network.

#[cfg(feature = "client")]
pub mod hud;
pub mod rules;
#[cfg(feature = "client")]
pub mod sound;
#[cfg(feature = "client")]
pub mod view;
