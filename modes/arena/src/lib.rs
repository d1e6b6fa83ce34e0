//! Arena: hover tanks in open country, against bots or over the network.

#[cfg(feature = "client")]
pub mod hud;
#[cfg(feature = "client")]
mod play;
pub mod rules;
#[cfg(feature = "client")]
mod showcase;
#[cfg(feature = "client")]
pub mod sound;
#[cfg(feature = "client")]
pub mod view;

#[cfg(feature = "client")]
pub use play::REGISTRATION;

/// What a server runs.
pub const RULES: net::Rules = net::Rules::of::<rules::Arena>();
