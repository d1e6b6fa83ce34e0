//! The ending of Operations: back through the six missions, where the tanks have stopped.

use super::path::Path::{Line, Still};
use super::shot::Shot;
use glam::{Vec3, vec3};
use map::units::UNITS_PER_METRE;

/// The share of the way to what it looks at that the camera goes.
const APPROACH: f32 = 0.05;

pub const SHOTS: &[Shot] = &[
    visit(1, [-1960.0, 1780.0, 54.0], [-1270.0, 800.0, 140.0], "The line stands still."),
    visit(2, [2230.0, -300.0, 246.0], [1040.0, -130.0, 160.0], "No train will leave today."),
    visit(3, [-1500.0, -2050.0, 246.0], [-1400.0, -850.0, 160.0], "Nobody patrols the market."),
    visit(4, [1190.0, -2080.0, 182.0], [920.0, -910.0, 310.0], "The guns on the dam are cold."),
    visit(5, [-1915.0, -2640.0, 110.0], [-1870.0, -1440.0, 320.0], "The Eyrie has no more to say."),
    visit(6, [1100.0, 0.0, 182.0], [2300.0, 0.0, 270.0], "Everybody has been told."),
];

/// `eye` and `focus` are as a map's editor has them.
const fn visit(level: u8, eye: [f32; 3], focus: [f32; 3], caption: &'static str) -> Shot {
    let (from, to) = (in_metres(eye), in_metres(focus));
    let end =
        vec3(from.x + (to.x - from.x) * APPROACH, from.y, from.z + (to.z - from.z) * APPROACH);
    Shot {
        level,
        is_in_mission: true,
        eye: Line(from, end),
        focus: Still(to),
        fades: [0.6, 0.6],
        caption,
        ..Shot::DEFAULT
    }
}

const fn in_metres([x, y, z]: [f32; 3]) -> Vec3 {
    vec3(x / UNITS_PER_METRE, z / UNITS_PER_METRE, -y / UNITS_PER_METRE)
}
