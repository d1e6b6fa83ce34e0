//! What is in the air round the player, and what rises from the towers.

use super::styles::{self, fade_in_out};
use crate::atmosphere::Weather;
use crate::maze::Landmark::{self, Prop, Tower};
use crate::particles::{EmitPoint, Emitter, Frames, Particles, Shading, Style};
use crate::sprites::Category;
use content::SpriteId;
use glam::{Vec3, vec3, vec4};
use sim::angle;

/// Weather is made round a place this many metres ahead, where most of it will be seen.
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

static PLUME: Style = Style {
    life: [6.0, 8.0],
    size: [2.5, 10.0],
    colors: fade_in_out(vec4(0.6, 0.5, 0.5, 0.7)),
    thrust: 2.6,
    gravity: 0.0,
    drag: 0.0,
    spin: 0.15,
    ..styles::BLACK_SMOKE
};

static BRAZIER: Style = Style {
    frames: Frames::Random(SpriteId::Flame, SpriteId::FLAMES),
    life: [0.5, 0.8],
    size: [1.2, 0.7],
    colors: fade_in_out(vec4(1.1, 0.8, 0.5, 0.9)),
    scatter: vec3(0.2, 0.0, 0.2),
    thrust: 0.9,
    ..Style::DEFAULT
};

static BEACON: Style = Style {
    frames: Frames::Single(SpriteId::Flare),
    life: [1.4, 1.4],
    size: [4.0, 4.0],
    colors: fade_in_out(vec4(2.0, 0.3, 0.2, 1.0)),
    ..Style::DEFAULT
};

/// What fills the air, and how many of it are made a second.
pub fn airborne(weather: Weather) -> (&'static Style, f32) {
    match weather {
        Weather::Embers => (&EMBER, 22.0),
        Weather::Fireflies => (&FIREFLY, 18.0),
        Weather::Snow => (&SNOW, 150.0),
        Weather::Storm => (&RAIN, 380.0),
    }
}

/// Chimneys and cowls smoke, braziers burn, coils crackle, and modern towers blink.
/// What fills the air rides on `air`.
pub fn start<Owner: Copy + PartialEq>(
    weather: Weather,
    air: Owner,
    tops: impl Iterator<Item = (Landmark, Vec3)>,
    particles: &mut Particles<Owner>,
) {
    let (style, rate) = airborne(weather);
    particles.start(Emitter::attached(air, style, rate));
    for (model, top) in tops {
        let wind = vec3(0.6, 0.8, 0.0);
        particles.start(match (weather, model) {
            (Weather::Embers, Tower(0)) => Emitter::fixed(EmitPoint::new(top, wind), &PLUME, 1.5),
            (Weather::Embers, Prop(0)) => {
                Emitter::fixed(EmitPoint::new(top, wind).scaled(0.25), &PLUME, 1.2)
            }
            (Weather::Fireflies, Prop(0)) => {
                Emitter::fixed(EmitPoint::upward(top + Vec3::Y * 0.2), &BRAZIER, 8.0)
            }
            (Weather::Storm, Prop(1)) => {
                Emitter::fixed(EmitPoint::upward(top), &styles::GLINT, 8.0)
            }
            (Weather::Embers | Weather::Snow | Weather::Storm, Tower(_)) => {
                Emitter::fixed(EmitPoint::upward(top), &BEACON, 0.6)
            }
            _ => continue,
        });
    }
}

pub fn nozzle(weather: Weather, eye: Vec3, yaw: f32) -> EmitPoint {
    let height = match weather {
        Weather::Embers | Weather::Fireflies => 0.3,
        Weather::Snow => 2.6,
        Weather::Storm => 4.5,
    };
    let position = eye + (angle::heading(yaw) * LEAD).with_y(height);
    EmitPoint::new(position, vec3(0.28, -0.96, 0.0))
}
