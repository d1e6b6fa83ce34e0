//! Levels that are built in an editor, as Quake's `.map` files.
//!
//! A [`Loader`] compiles one into a [`Map`], bakes its [`Lighting`], and caches both. [`Mechanisms`]
//! runs its doors, lifts and triggers. The table of [`classes`] says what entities there are, both
//! to the compiler and to the [`editor`].

mod cache;
pub mod classes;
mod compile;
mod compiled;
pub mod editor;
mod entity;
mod keys;
mod lighting;
mod loader;
mod mechanisms;
mod outer_sky;
pub mod shipped;
mod source;
#[cfg(test)]
mod tests;
mod textures;
pub mod units;
mod watcher;

pub use compiled::{Chunk, Face, Look, Map, Surface};
pub use entity::{Effect, Entity, EntityId, Mover, MoverKind, Role};
pub use lighting::Lighting;
pub use loader::{Loaded, Loader, Origin};
pub use mechanisms::{Mechanisms, Objective, Occupant, Signal};
pub use outer_sky::OuterSky;
pub use textures::{MapTexture, Textures};
pub use watcher::{Update, Watcher};
