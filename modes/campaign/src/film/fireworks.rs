//! Showers of sparks that only films have.

use content::SpriteId;
use glam::{Vec3, Vec4, vec3, vec4};
use render::effects::{Frames, Style};

/// In each shower.
pub const SPARKS: u32 = 170;

const fn stars(color: Vec3) -> Style {
    let Vec3 { x, y, z } = color;
    Style {
        frames: Frames::Single(SpriteId::Snow),
        life: [1.8, 3.0],
        size: [0.55, 0.45],
        colors: [Vec4::new(2.0, 2.0, 2.0, 1.0), vec4(x, y, z, 1.0), vec4(x, y, z, 0.0)],
        spray: 21.0,
        gravity: 3.0,
        drag: 1.7,
        streak: 0.16,
        ..Style::DEFAULT
    }
}

pub static GOLD: Style = stars(vec3(3.0, 1.2, 0.15));
pub static RED: Style = stars(vec3(3.4, 0.15, 0.1));
pub static GREEN: Style = stars(vec3(0.7, 2.6, 0.6));
pub static BLUE: Style = stars(vec3(0.7, 1.3, 3.0));

/// What a tank's ammunition throws up.
pub static MOLTEN: Style = Style {
    size: [0.1, 0.06],
    life: [1.3, 2.4],
    thrust: 8.0,
    spray: 17.0,
    gravity: 8.0,
    drag: 0.9,
    streak: 0.06,
    ..stars(vec3(2.4, 1.2, 0.3))
};
