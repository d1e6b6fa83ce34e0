//! The outdoor light and sky at each time of day. Colours multiply a texture's own.

use glam::{Vec3, vec3};
use level::terrain::{SUNWARD, TimeOfDay, smoothstep};

#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    pub ambient: Vec3,
    /// Of the sun or the moon.
    pub sun: Vec3,
    /// How far it rises for each metre toward it.
    pub sun_slope: f32,
    /// The sky at the horizon away from the sun and toward it, a little way up, and overhead.
    pub haze: [Vec3; 2],
    pub sky: Vec3,
    pub zenith: Vec3,
    /// Clouds away from the sun and toward it.
    pub clouds: [Vec3; 2],
    /// The disc of the sun or the moon, and the glow round it.
    pub disc: Vec3,
    pub corona: Vec3,
    /// How bright the stars are, from 0 to 1.
    pub stars: f32,
    /// See [`GlobalLight::local_scale`](crate::GlobalLight::local_scale).
    pub local_light_scale: f32,
    /// Where fog hides everything, in cells of the terrain.
    pub fog_end: f32,
}

impl Daylight {
    pub fn at(hour: TimeOfDay) -> Self {
        match hour {
            TimeOfDay::Day => Self {
                ambient: vec3(0.44, 0.48, 0.66),
                sun: vec3(0.95, 0.78, 0.6),
                sun_slope: 0.52,
                haze: [vec3(0.62, 0.74, 0.9), vec3(0.86, 0.88, 0.88)],
                sky: vec3(0.36, 0.58, 0.9),
                zenith: vec3(0.13, 0.32, 0.74),
                clouds: [vec3(1.08, 1.08, 1.08), vec3(1.3, 1.26, 1.15)],
                disc: vec3(2.0, 2.0, 1.8),
                corona: vec3(0.6, 0.52, 0.34),
                stars: 0.0,
                local_light_scale: 0.3,
                fog_end: 640.0,
            },
            TimeOfDay::Dusk => Self {
                ambient: vec3(0.4, 0.44, 0.66),
                sun: vec3(1.9, 1.06, 0.46),
                sun_slope: 0.21,
                haze: [vec3(0.5, 0.42, 0.58), vec3(1.0, 0.62, 0.32)],
                sky: vec3(0.32, 0.36, 0.62),
                zenith: vec3(0.09, 0.15, 0.4),
                clouds: [vec3(1.05, 0.66, 0.66), vec3(1.7, 1.0, 0.48)],
                disc: vec3(2.0, 1.8, 1.1),
                corona: vec3(1.0, 0.56, 0.18),
                stars: 0.0,
                local_light_scale: 0.7,
                fog_end: 600.0,
            },
            TimeOfDay::Night => Self {
                ambient: vec3(0.18, 0.23, 0.5),
                sun: vec3(0.2, 0.29, 0.48),
                sun_slope: 0.34,
                haze: [vec3(0.06, 0.1, 0.2), vec3(0.12, 0.19, 0.32)],
                sky: vec3(0.03, 0.06, 0.15),
                zenith: vec3(0.01, 0.015, 0.06),
                clouds: [vec3(0.13, 0.17, 0.28), vec3(0.36, 0.45, 0.6)],
                disc: vec3(1.3, 1.45, 1.6),
                corona: vec3(0.12, 0.19, 0.3),
                stars: 1.0,
                local_light_scale: 1.0,
                fog_end: 520.0,
            },
        }
    }

    pub fn toward_sun(&self) -> Vec3 {
        SUNWARD.with_y(self.sun_slope).normalize()
    }

    /// The sun's light on a surface with this `normal`, as the rasterizer computes it.
    pub fn sunlight(&self, normal: Vec3) -> Vec3 {
        let cosine = normal.dot(self.toward_sun()).max(0.0);
        self.sun * (cosine * (2.0 - cosine))
    }

    /// The light averaged over all directions, with a share of the sun.
    pub fn average(&self, sunlit: f32) -> Vec3 {
        self.ambient + self.sun * (0.5 * sunlit)
    }

    /// From 0 away from the sun to 1 straight at it.
    pub fn sunward(&self, direction: Vec3) -> f32 {
        let nearness = (1.0 + direction.dot(self.toward_sun())) / 2.0;
        nearness * nearness * nearness * nearness
    }

    /// The clear sky in a direction.
    pub fn sky_toward(&self, direction: Vec3) -> Vec3 {
        let sunward = self.sunward(direction);
        let clear = self.sky.lerp(self.zenith, smoothstep(0.15, 0.85, direction.y));
        let haze = self.haze[0].lerp(self.haze[1], sunward);
        haze.lerp(clear, smoothstep(0.0, 0.34 + 0.22 * sunward, direction.y))
    }
}
