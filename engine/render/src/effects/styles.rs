//! Particle styles that several modes use.

use super::particles::{Frames, Shading, Style};
use crate::sprites::Category;
use content::SpriteId;
use glam::{Vec3, Vec4, vec3, vec4};

/// Colours that fade from transparent to `color` and back.
pub const fn fade_in_out(color: Vec4) -> [Vec4; 3] {
    let clear = vec4(color.x, color.y, color.z, 0.0);
    [clear, color, clear]
}

pub const SMOKE: Style = Style {
    frames: Frames::Random(SpriteId::Smoke, SpriteId::SMOKE_PUFFS),
    shading: Shading::Lit,
    spin: 0.7,
    drag: 1.6,
    category: Category::Smoke,
    ..Style::DEFAULT
};

pub static FIREBALL: Style = Style {
    frames: Frames::Sequence(SpriteId::Fireball, SpriteId::FIREBALL_FRAMES),
    shading: Shading::Unlit,
    life: [0.5, 0.85],
    size: [1.3, 3.3],
    colors: [vec4(1.1, 0.95, 0.7, 1.0), vec4(1.1, 1.0, 0.9, 1.0), vec4(0.8, 0.7, 0.7, 0.5)],
    scatter: Vec3::splat(0.35),
    thrust: 2.0,
    spray: 5.5,
    gravity: -4.0,
    drag: 4.5,
    spin: 1.2,
    ..Style::DEFAULT
};

/// The white core of an explosion.
pub static HEAT: Style = Style {
    shading: Shading::Additive,
    life: [0.3, 0.45],
    size: [1.5, 2.6],
    colors: [vec4(1.0, 0.7, 0.4, 0.5), vec4(1.0, 0.7, 0.4, 0.8), vec4(0.8, 0.4, 0.1, 0.0)],
    spray: 2.0,
    ..FIREBALL
};

pub static SPARK: Style = Style {
    frames: Frames::Single(SpriteId::Snow),
    life: [0.35, 1.1],
    size: [0.1, 0.05],
    colors: [vec4(2.0, 1.8, 1.2, 1.0), vec4(2.0, 1.2, 0.45, 1.0), vec4(1.5, 0.3, 0.05, 0.3)],
    thrust: 4.5,
    spray: 17.0,
    gravity: 13.0,
    drag: 1.4,
    streak: 0.055,
    ..Style::DEFAULT
};

pub static BLAST_SMOKE: Style = Style {
    life: [3.0, 4.8],
    size: [1.4, 3.5],
    colors: [vec4(0.3, 0.27, 0.25, 0.1), vec4(0.62, 0.58, 0.56, 0.9), vec4(0.95, 0.92, 0.92, 0.0)],
    scatter: Vec3::splat(0.5),
    thrust: 1.4,
    spray: 3.0,
    gravity: -0.75,
    ..SMOKE
};

/// From walls and the ground.
pub static DUST: Style = Style {
    life: [2.5, 5.0],
    size: [1.2, 2.8],
    colors: fade_in_out(vec4(1.2, 1.1, 0.95, 0.75)),
    scatter: vec3(1.2, 0.7, 1.2),
    thrust: 3.0,
    spray: 3.5,
    gravity: -0.2,
    ..SMOKE
};

pub static TRAIL: Style = Style {
    life: [0.7, 1.3],
    size: [0.25, 0.75],
    colors: [vec4(1.3, 1.15, 1.0, 0.7), vec4(1.15, 1.1, 1.1, 0.55), vec4(1.0, 1.0, 1.0, 0.0)],
    thrust: 0.8,
    spray: 0.45,
    gravity: -0.7,
    category: Category::Haze,
    ..SMOKE
};

/// The flame behind a rocket.
pub static JET: Style = Style {
    life: [0.07, 0.13],
    size: [0.6, 0.25],
    colors: [vec4(1.5, 1.2, 0.6, 0.9), vec4(1.5, 0.75, 0.2, 0.8), vec4(1.0, 0.2, 0.0, 0.0)],
    ..Style::DEFAULT
};

pub static MUZZLE_SMOKE: Style = Style {
    life: [0.5, 1.1],
    size: [0.4, 1.3],
    colors: fade_in_out(vec4(1.3, 1.25, 1.2, 0.5)),
    thrust: 3.0,
    spray: 1.5,
    gravity: -0.8,
    ..SMOKE
};

pub static EXHAUST: Style = Style {
    life: [0.6, 1.1],
    size: [0.2, 0.8],
    colors: fade_in_out(vec4(0.9, 0.9, 0.95, 0.4)),
    thrust: 1.2,
    spray: 0.3,
    gravity: -2.0,
    category: Category::Haze,
    ..SMOKE
};

pub static BLACK_SMOKE: Style = Style {
    life: [1.6, 2.8],
    size: [0.6, 2.0],
    colors: [vec4(0.3, 0.28, 0.28, 0.7), vec4(0.4, 0.38, 0.38, 0.85), vec4(0.6, 0.58, 0.58, 0.0)],
    scatter: Vec3::splat(0.25),
    thrust: 2.0,
    spray: 0.6,
    gravity: -3.6,
    ..SMOKE
};

pub static FLAME: Style = Style {
    // The later frames are soot.
    frames: Frames::Sequence(SpriteId::Fireball, SpriteId::FIREBALL_FRAMES / 2),
    shading: Shading::Unlit,
    life: [0.6, 1.0],
    size: [2.0, 0.9],
    colors: [vec4(1.2, 0.9, 0.5, 0.3), vec4(1.25, 0.9, 0.5, 1.0), vec4(1.2, 0.6, 0.3, 0.1)],
    spin: 1.5,
    scatter: vec3(0.5, 0.1, 0.5),
    thrust: 1.3,
    spray: 0.4,
    gravity: -3.5,
    ..Style::DEFAULT
};

/// A tongue of flame, for whatever burns in the open.
pub static OUTDOOR_FLAME: Style = Style {
    frames: Frames::Random(SpriteId::Flame, SpriteId::FLAMES),
    shading: Shading::Additive,
    life: [0.45, 0.8],
    size: [1.6, 3.0],
    colors: [vec4(1.1, 0.8, 0.5, 0.0), vec4(1.15, 0.78, 0.2, 0.85), vec4(0.9, 0.3, 0.0, 0.0)],
    spin: 0.0,
    gravity: -9.0,
    ..FLAME
};

pub static FUSE_SPARK: Style =
    Style { life: [0.2, 0.5], size: [0.035, 0.02], thrust: 1.8, spray: 2.6, streak: 0.04, ..SPARK };

pub static WISP: Style = Style { size: [0.1, 0.5], thrust: 0.5, ..EXHAUST };

/// The sparkle where something is picked up or appears.
pub static GLINT: Style = Style {
    frames: Frames::Single(SpriteId::Flare),
    life: [0.4, 0.8],
    size: [0.3, 0.1],
    colors: fade_in_out(vec4(0.9, 1.4, 1.4, 1.0)),
    scatter: vec3(0.6, 0.4, 0.6),
    thrust: 1.6,
    spray: 0.8,
    ..Style::DEFAULT
};
