//! The light and air of each level. Colours are factors on a texture's own.

use content::Theme;
use glam::{Vec3, vec3};
use raster::{Fog, View};

/// A stroke of lightning comes once in this many seconds.
const LIGHTNING_PERIOD: f32 = 9.0;
/// How bright one is, every twentieth of a second.
const STROKE: [f32; 10] = [0.0, 1.0, 0.5, 0.2, 0.8, 0.55, 0.35, 0.2, 0.08, 0.0];
const LIGHTNING: Vec3 = vec3(0.5, 0.55, 0.75);

/// What drifts or falls through the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weather {
    Embers,
    Fireflies,
    Snow,
    Storm,
}

#[derive(Clone, Copy, Debug)]
pub struct Atmosphere {
    pub ambient: Vec3,
    /// Toward the sun or the moon.
    pub toward_sun: Vec3,
    pub sun: Vec3,
    /// The glow round it, and along the horizon below it.
    pub afterglow: Vec3,
    pub fog: Vec3,
    /// Where fog begins, and where it hides everything, in metres.
    pub fog_range: [f32; 2],
    pub lamp: Vec3,
    /// Of some lamps in the west and in the east.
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
        let brightness = STROKE.get(step as usize).filter(|_| self.weather == Weather::Storm);
        brightness.copied().unwrap_or(0.0)
    }

    /// This atmosphere under a stroke of lightning.
    pub fn struck(self, brightness: f32) -> Self {
        let flash = LIGHTNING * brightness;
        Self {
            ambient: self.ambient + flash * 0.4,
            sun: self.sun + flash,
            fog: self.fog + flash * 0.2,
            ..self
        }
    }

    /// What something that faces no way in particular catches.
    pub fn daylight(&self) -> Vec3 {
        self.ambient + self.sun * 0.5
    }

    pub fn light(&self, view: &mut View) {
        view.ambient(self.ambient).sun(self.toward_sun, self.sun);
        view.fog(Fog::linear(self.fog, self.fog_range[0], self.fog_range[1]));
    }
}
