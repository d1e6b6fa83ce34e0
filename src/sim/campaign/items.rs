//! Power-ups.

use crate::sim::Id;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KitSize {
    Small,
    Medium,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    FirstAid(KitSize),
    Missiles,
    /// A mine that can be picked up, whose orb is blue.
    Mine,
    Dynamite,
    Periscope,
    Map,
    Radar,
    Jetpack,
}

/// A power-up that lies waiting.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub id: Id,
    pub kind: ItemKind,
    /// On the ground.
    pub position: Vec3,
}
