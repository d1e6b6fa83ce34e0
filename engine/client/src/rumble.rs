//! How strongly a gamepad shakes for what most modes have.

use glam::Vec3;
use platform::Rumble;

/// An explosion is felt from three times its radius away.
pub fn blast(position: Vec3, radius: f32, player: Vec3) -> Rumble {
    Rumble::heavy(0.7 * (1.0 - position.distance(player) / (3.0 * radius)))
}

/// For a hit that takes `damage`, of about 100 that a player can stand.
pub fn hit(damage: f32) -> Rumble {
    Rumble::heavy(0.4 + damage / 50.0)
}
