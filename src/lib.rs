//! The game behind the `panzer` program.
//!
//! This library is internal. It exists so that the project's own tests and benchmarks can reach the
//! game, and any part of it may change in any release. `docs/architecture.md` is the map.

#[cfg(feature = "client")]
pub mod app;

/// The modes that can be played over the network.
pub const ONLINE_MODES: &[net::Rules] =
    &[net::Rules::of::<arena::rules::Arena>(), net::Rules::of::<command::rules::War>()];
