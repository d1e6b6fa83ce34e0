//! The light and the colours of each base.

use glam::{Vec3, vec3};
use render::atmosphere::Atmosphere;
use render::effects::Weather;

pub struct Theme {
    pub atmosphere: Atmosphere,
    /// Of the strips of light in the walls.
    pub neon: Vec3,
    /// Of the garrison's armour: a hue that is far from all of the base's own.
    pub livery: Vec3,
    /// The average colours of the walls and the sky, which reflections use in place of textures.
    pub walls: Vec3,
    pub zenith: Vec3,
    /// Of the mountains, and of their snow.
    pub rock: Vec3,
    pub snow: Vec3,
    /// The share of a mountain's height at which snow begins.
    pub snow_line: f32,
    pub bark: Vec3,
    /// In shade, and in the light.
    pub foliage: [Vec3; 2],
}

const STATION: Theme = Theme {
    atmosphere: Atmosphere {
        ambient: vec3(0.22, 0.3, 0.44),
        toward_sun: vec3(-0.7, 0.4, -0.55),
        sun: vec3(0.26, 0.36, 0.42),
        afterglow: vec3(0.2, 0.6, 0.55),
        fog: vec3(0.07, 0.17, 0.27),
        fog_range: [12.0, 170.0],
        lamp: vec3(0.95, 0.85, 0.65),
        accents: [vec3(0.35, 0.85, 1.2), vec3(1.2, 0.65, 0.25)],
        wind: 0.006,
        weather: Weather::Snow,
    },
    neon: vec3(0.15, 0.8, 1.0),
    livery: vec3(1.45, 0.36, 0.14),
    walls: vec3(0.3, 0.38, 0.48),
    zenith: vec3(0.08, 0.23, 0.35),
    rock: vec3(0.2, 0.28, 0.42),
    snow: vec3(0.85, 1.15, 1.4),
    snow_line: 0.3,
    bark: vec3(0.14, 0.15, 0.2),
    foliage: [vec3(0.06, 0.26, 0.3), vec3(0.5, 0.9, 0.8)],
};

const CITADEL: Theme = Theme {
    atmosphere: Atmosphere {
        ambient: vec3(0.3, 0.29, 0.42),
        toward_sun: vec3(0.75, 0.2, -0.62),
        sun: vec3(0.62, 0.4, 0.2),
        afterglow: vec3(1.0, 0.6, 0.2),
        fog: vec3(0.4, 0.24, 0.22),
        fog_range: [16.0, 190.0],
        lamp: vec3(1.05, 0.8, 0.45),
        accents: [vec3(0.35, 0.9, 0.9), vec3(1.2, 0.55, 0.2)],
        wind: 0.005,
        weather: Weather::Embers,
    },
    neon: vec3(1.0, 0.58, 0.12),
    livery: vec3(0.3, 0.9, 1.4),
    walls: vec3(0.5, 0.33, 0.22),
    zenith: vec3(0.42, 0.28, 0.28),
    rock: vec3(0.6, 0.3, 0.24),
    snow: vec3(1.25, 0.9, 0.62),
    snow_line: 0.62,
    bark: vec3(0.2, 0.11, 0.08),
    foliage: [vec3(0.42, 0.08, 0.05), vec3(1.3, 0.66, 0.14)],
};

const KEEP: Theme = Theme {
    atmosphere: Atmosphere {
        ambient: vec3(0.34, 0.3, 0.52),
        toward_sun: vec3(0.5, 0.4, 0.75),
        sun: vec3(0.4, 0.26, 0.42),
        afterglow: vec3(0.8, 0.25, 0.45),
        fog: vec3(0.15, 0.07, 0.22),
        fog_range: [12.0, 170.0],
        lamp: vec3(0.85, 1.0, 1.35),
        accents: [vec3(1.5, 0.35, 0.7), vec3(0.4, 1.3, 0.9)],
        wind: 0.014,
        weather: Weather::Fireflies,
    },
    neon: vec3(1.0, 0.16, 0.55),
    livery: vec3(0.9, 1.25, 0.2),
    walls: vec3(0.28, 0.2, 0.4),
    zenith: vec3(0.25, 0.1, 0.35),
    rock: vec3(0.24, 0.16, 0.36),
    snow: vec3(0.95, 0.62, 0.95),
    snow_line: 0.4,
    bark: vec3(0.12, 0.08, 0.15),
    foliage: [vec3(0.3, 0.1, 0.36), vec3(1.15, 0.62, 0.9)],
};

impl Theme {
    /// Bases count from 1.
    pub fn of(level: u8) -> &'static Self {
        [&STATION, &CITADEL, &KEEP][usize::from(level - 1)]
    }
}
