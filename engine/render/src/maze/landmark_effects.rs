//! The smoke, fire and beacons on top of a maze's towers and props.

use super::fixtures::Landmark::{self, Prop, Tower};
use crate::effects::styles::{self, fade_in_out};
use crate::effects::{EmitPoint, Emitter, Frames, Style, Weather};
use content::SpriteId;
use glam::{Vec3, vec3, vec4};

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

impl Landmark {
    /// The emitter at its `top`, if it has one. The weather tells which level's model it is.
    pub fn emitter<Owner>(self, top: Vec3, weather: Weather) -> Option<Emitter<Owner>> {
        let (downwind, upward) = (EmitPoint::new(top, vec3(0.6, 0.8, 0.0)), EmitPoint::upward(top));
        let (point, style, rate) = match (weather, self) {
            (Weather::Embers, Tower(0)) => (downwind, &PLUME, 1.5),
            (Weather::Embers, Prop(0)) => (downwind.scaled(0.25), &PLUME, 1.2),
            (Weather::Fireflies, Prop(0)) => {
                (EmitPoint::upward(top + Vec3::Y * 0.2), &BRAZIER, 8.0)
            }
            (Weather::Storm, Prop(1)) => (upward, &styles::GLINT, 8.0),
            (Weather::Embers | Weather::Snow | Weather::Storm, Tower(_)) => (upward, &BEACON, 0.6),
            _ => return None,
        };
        Some(Emitter::fixed(point, style, rate))
    }
}
