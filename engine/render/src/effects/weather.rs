//! Weather: particles in the air round the player.

use super::particles::{EmitPoint, Frames, Shading, Style};
use super::styles::fade_in_out;
use crate::sprites::Category;
use content::{SpriteId, Weather};
use glam::{Vec3, vec3, vec4};
use sim::angle;

/// Weather is emitted this many metres ahead, where most of it will be seen.
const LEAD: f32 = 7.0;

static EMBER: Style = Style {
    life: [1.5, 3.0],
    size: [0.09, 0.05],
    colors: fade_in_out(vec4(2.0, 0.9, 0.3, 1.0)),
    scatter: vec3(11.0, 1.7, 11.0),
    spray: 0.9,
    gravity: -0.35,
    ..Style::DEFAULT
};

static FIREFLY: Style = Style {
    size: [0.12, 0.12],
    colors: fade_in_out(vec4(1.2, 1.9, 0.5, 1.0)),
    spray: 0.5,
    gravity: 0.0,
    ..EMBER
};

static SNOW: Style = Style {
    frames: Frames::Single(SpriteId::Snow),
    shading: Shading::Unlit,
    life: [2.0, 3.0],
    size: [0.085, 0.085],
    colors: [vec4(0.85, 0.9, 1.0, 0.0), vec4(0.85, 0.9, 1.0, 1.0), vec4(0.85, 0.9, 1.0, 0.6)],
    scatter: vec3(9.0, 2.5, 9.0),
    thrust: 1.7,
    spray: 0.6,
    gravity: 0.01,
    category: Category::Haze,
    ..Style::DEFAULT
};

static RAIN: Style = Style {
    frames: Frames::Single(SpriteId::Rain),
    life: [0.6, 0.6],
    size: [0.09, 0.09],
    colors: [vec4(0.5, 0.58, 0.8, 0.3), vec4(0.5, 0.58, 0.8, 0.55), vec4(0.5, 0.58, 0.8, 0.55)],
    scatter: vec3(8.0, 1.5, 8.0),
    thrust: 13.0,
    spray: 0.4,
    gravity: 0.01,
    streak: 0.06,
    category: Category::Haze,
    ..Style::DEFAULT
};

/// Its particles, and how many are made a second.
pub(super) fn particles(weather: Weather) -> (&'static Style, f32) {
    match weather {
        Weather::Embers => (&EMBER, 22.0),
        Weather::Fireflies => (&FIREFLY, 18.0),
        Weather::Snow => (&SNOW, 150.0),
        Weather::Storm => (&RAIN, 380.0),
    }
}

impl EmitPoint {
    /// Where weather starts, for a player at `eye` who looks along `yaw`.
    pub fn of_weather(weather: Weather, eye: Vec3, yaw: f32) -> Self {
        let height = match weather {
            Weather::Embers | Weather::Fireflies => 0.3,
            Weather::Snow => 2.6,
            Weather::Storm => 4.5,
        };
        Self::new(eye + (angle::heading(yaw) * LEAD).with_y(height), vec3(0.28, -0.96, 0.0))
    }
}
