//! The game behind the `panzer` program.
//!
//! This library is internal. It exists so that the project's own tests and benchmarks can reach the
//! game, and any part of it may change in any release. `docs/architecture.md` is the map.

#[cfg(feature = "client")]
pub mod app;
#[cfg(feature = "client")]
pub mod audio;
pub mod content;
pub mod disk;
pub mod net;
#[cfg(feature = "client")]
pub mod platform;
pub mod scene;
pub mod sim;
pub mod ui;

/// The modes that can be played over the network.
pub const ONLINE_MODES: &[net::Rules] =
    &[net::Rules::of::<sim::arena::Arena>(), net::Rules::of::<sim::command::War>()];
