//! The colours that tell the players of a match apart.

use glam::{Vec3, vec3};
use sim::multiplayer::MAX_PLAYERS;

pub const SEAT_COLOURS: [Vec3; MAX_PLAYERS] = [
    vec3(0.25, 0.85, 1.0),
    vec3(1.0, 0.3, 0.22),
    vec3(0.45, 1.0, 0.3),
    vec3(1.0, 0.85, 0.2),
    vec3(0.72, 0.5, 1.0),
    vec3(1.0, 0.55, 0.15),
    vec3(1.0, 0.55, 0.75),
    vec3(0.92, 0.95, 0.95),
];
