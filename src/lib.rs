//! The game behind the `panzer` program.
//!
//! This library is internal. It exists so that the project's own tests and benchmarks can reach the
//! game, and any part of it may change in any release. `docs/architecture.md` is the map.

#[cfg(feature = "client")]
pub mod app;
mod modes;

pub use modes::*;
