//! The light, fog and weather of each theme. Colours multiply a texture's own.

use crate::effects::Weather;
use crate::lights::GlobalLight;
use content::Theme;
use glam::{Vec3, vec3};
use raster::Fog;

/// Lightning strikes once in this many seconds.
const LIGHTNING_PERIOD: f32 = 9.0;
/// Its brightness, every twentieth of a second.
const LIGHTNING_CURVE: [f32; 10] = [0.0, 1.0, 0.5, 0.2, 0.8, 0.55, 0.35, 0.2, 0.08, 0.0];
const LIGHTNING: Vec3 = vec3(0.5, 0.55, 0.75);

#[derive(Clone, Copy, Debug)]
pub struct Atmosphere {
    pub ambient: Vec3,
    /// Toward the sun or the moon.
    pub toward_sun: Vec3,
    pub sun: Vec3,
    /// The sky's glow round the sun, and along the horizon below it.
    pub afterglow: Vec3,
    pub fog: Vec3,
    /// Where fog begins, and where it hides everything, in metres.
    pub fog_range: [f32; 2],
    pub lamp: Vec3,
    /// The colours of some lamps, in the west and in the east of the maze.
    pub accents: [Vec3; 2],
    /// How fast the clouds move, in repeats of their texture a second.
    pub wind: f32,
    pub weather: Weather,
}

impl Atmosphere {
    pub fn of(theme: Theme) -> Self {
        match theme {
            Theme::Factory => Self {
                ambient: vec3(0.3, 0.33, 0.47),
                toward_sun: vec3(-0.5, 0.17, -0.86),
                sun: vec3(0.55, 0.34, 0.2),
                afterglow: vec3(1.0, 0.55, 0.2),
                fog: vec3(0.33, 0.19, 0.27),
                fog_range: [8.0, 140.0],
                lamp: vec3(1.05, 0.92, 0.55),
                accents: [vec3(0.45, 0.85, 1.3), vec3(1.1, 0.7, 0.25)],
                wind: 0.006,
                weather: Weather::Embers,
            },
            Theme::Fortress => Self {
                ambient: vec3(0.2, 0.29, 0.36),
                toward_sun: vec3(0.6, 0.45, -0.66),
                sun: vec3(0.2, 0.33, 0.38),
                afterglow: vec3(0.3, 0.55, 0.55),
                fog: vec3(0.09, 0.2, 0.23),
                fog_range: [4.0, 110.0],
                lamp: vec3(1.25, 0.7, 0.3),
                accents: [vec3(1.3, 0.5, 0.22), vec3(0.95, 0.8, 0.4)],
                wind: 0.005,
                weather: Weather::Fireflies,
            },
            Theme::Depot => Self {
                ambient: vec3(0.22, 0.29, 0.45),
                toward_sun: vec3(-0.7, 0.3, 0.65),
                sun: vec3(0.2, 0.23, 0.3),
                afterglow: vec3(0.5, 0.52, 0.62),
                fog: vec3(0.27, 0.34, 0.48),
                fog_range: [3.0, 100.0],
                lamp: vec3(1.0, 0.7, 0.28),
                accents: [vec3(1.0, 0.28, 0.15), vec3(0.55, 0.72, 0.7)],
                wind: 0.01,
                weather: Weather::Snow,
            },
            Theme::Bunker => Self {
                ambient: vec3(0.33, 0.35, 0.5),
                toward_sun: vec3(0.7, 0.5, 0.5),
                sun: vec3(0.24, 0.25, 0.38),
                afterglow: vec3(0.25, 0.22, 0.42),
                fog: vec3(0.13, 0.14, 0.23),
                fog_range: [5.0, 115.0],
                lamp: vec3(1.6, 1.15, 0.6),
                accents: [vec3(1.6, 0.32, 0.2), vec3(0.45, 1.3, 1.45)],
                wind: 0.022,
                weather: Weather::Storm,
            },
        }
    }

    /// How bright the lightning is at this time, from 0 to 1.
    pub fn lightning(&self, seconds: f32) -> f32 {
        let stroke = (seconds / LIGHTNING_PERIOD) as u32;
        let delay = 2.0 + (stroke * 7 % 5) as f32;
        let step = (seconds - stroke as f32 * LIGHTNING_PERIOD - delay) * 20.0;
        let brightness =
            LIGHTNING_CURVE.get(step as usize).filter(|_| self.weather == Weather::Storm);
        brightness.copied().unwrap_or(0.0)
    }

    /// This atmosphere, brightened by lightning.
    pub fn with_lightning(self, brightness: f32) -> Self {
        let flash = LIGHTNING * brightness;
        Self {
            ambient: self.ambient + flash * 0.4,
            sun: self.sun + flash,
            fog: self.fog + flash * 0.2,
            ..self
        }
    }

    pub fn light(&self) -> GlobalLight {
        let Self { ambient, toward_sun, sun, fog, fog_range: [start, end], .. } = *self;
        let (fog, average) = (Fog::linear(fog, start, end), ambient + sun * 0.5);
        GlobalLight {
            ambient,
            toward_sun,
            sun,
            fog,
            average,
            local_scale: 1.0,
            baked_tint: Vec3::ONE,
        }
    }
}
