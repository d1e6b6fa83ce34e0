//! The places that games are played in: indoor [`Level`]s and [`terrain`]. Both implement
//! [`sim::World`].
//!
//! A level is convex brushes. The [`maze`] generator and the map compiler both make one, and it
//! gives them the same collision, [`cells`] for culling, navigation and baked [`light`].

mod brush;
mod bvh;
pub mod cells;
mod collision;
mod grouped;
mod level;
pub mod light;
pub mod maze;
mod nav;
mod outline;
pub mod polygon;
pub mod terrain;
#[cfg(test)]
mod tests;

pub use brush::{Brush, Contents};
pub use bvh::Bvh;
pub use collision::{Collision, Contact, SolidId, SolidState};
pub use grouped::Grouped;
pub use level::{Level, Solid, SolidKind};
pub use nav::Navigation;
pub use outline::Wall;
