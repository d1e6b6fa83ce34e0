//! The places that games are played in. Each is made from a seed, and implements [`sim::World`].

pub mod maze;
pub mod terrain;
#[cfg(test)]
mod tests;
