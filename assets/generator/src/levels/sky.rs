//! Clouds, and the horizon under them.

use super::canvas::coverage;
use crate::math::{gradient, repeat, rgb, smoothstep, to_rgba8};
use crate::noise::{TexelPos, random};
use glam::{UVec2, uvec2, vec2};
use image::RgbaImage;

const CLOUDS: UVec2 = uvec2(512, 512);
const SKYLINE: UVec2 = uvec2(1024, 128);

pub struct Sky {
    pub seed: u32,
    pub clear: u32,
    /// From a cloud's shaded side to its lit edge.
    pub cloud: &'static [u32],
    /// From 0 to 1.
    pub cover: f32,
    /// The colours of the far and the near horizon.
    pub haze: [u32; 2],
    /// The heights of the far and the near horizon.
    pub horizon: [fn(TexelPos) -> f32; 2],
}

impl Sky {
    pub fn clouds(&self) -> RgbaImage {
        let density = |at: TexelPos| {
            let at = at.warped(64.0, 10.0, self.seed);
            0.7 * at.noise(102.0, 6, self.seed + 2) + 0.3 * at.noise(57.0, 4, self.seed + 3)
        };
        let threshold = 0.63 - 0.28 * self.cover;
        RgbaImage::from_fn(CLOUDS.x, CLOUDS.y, |x, y| {
            let at = TexelPos::new(CLOUDS, x, y);
            let here = density(at);
            let sunward =
                (density(at.moved(vec2(-5.0, 2.0))) + density(at.moved(vec2(-14.0, 4.0)))) / 2.0;
            let light = 0.56 + (here - sunward) * 4.0 - (here - threshold) * 1.3;
            let clear = rgb(self.clear)
                .lerp(gradient(self.cloud, 0.5), 0.4 * smoothstep(-0.25, 0.05, here - threshold));
            let colour =
                clear.lerp(gradient(self.cloud, light), smoothstep(-0.04, 0.1, here - threshold));
            to_rgba8(colour.extend(1.0))
        })
    }

    pub fn skyline(&self) -> RgbaImage {
        RgbaImage::from_fn(SKYLINE.x, SKYLINE.y, |x, y| {
            let at = TexelPos::new(SKYLINE, x, y);
            let altitude = SKYLINE.y as f32 - at.p.y;
            let ground = at.column();
            let [far, near] = self.horizon.map(|height| coverage(altitude - height(ground)));
            let [haze, dark] = self.haze.map(rgb);
            let crags = 0.85 + 0.3 * at.warped(30.0, 12.0, 1).noise_xy(14.0, 40.0, 3, 2);
            let colour = (haze * if far > 0.0 { crags } else { 1.0 }).lerp(dark, near);
            to_rgba8(colour.extend(far.max(near)))
        })
    }
}

pub fn hills(at: TexelPos) -> f32 {
    15.0 + 70.0 * at.noise(170.0, 5, 1)
}

pub fn peaks(at: TexelPos) -> f32 {
    let ridge = |size, seed| (at.noise(size, 1, seed) - 0.5).abs();
    118.0 - 130.0 * ridge(110.0, 2) - 40.0 * ridge(37.0, 3) - 22.0 * at.noise(14.0, 3, 4)
}

pub fn firs(at: TexelPos) -> f32 {
    let tree = random((at.p.x / 8.0) as i32, 0, 5);
    12.0 + 34.0 * at.noise(120.0, 2, 6) + 10.0 * tree - 3.2 * repeat(at.p.x - 4.0, 8.0).abs()
}

/// Sheds with sawtooth roofs, gas holders and chimneys.
pub fn factories(at: TexelPos) -> f32 {
    let plot = at.bricks(42.0, 128.0, 0.0, 0.3);
    let roof = if plot.random(1) < 0.45 { (at.p.x / 10.0).fract() * 7.0 } else { 0.0 };
    let (across, top) = ((plot.offset.x - 10.0 * plot.random(2) + 5.0).abs(), plot.random(4));
    let tower = match plot.random(3) {
        ..0.35 => (70.0 + 36.0 * top).min(240.0 - 62.0 * across),
        ..0.5 => (58.0 + 14.0 * top - 0.04 * across * across).min(900.0 - 66.0 * across),
        _ => 0.0,
    };
    tower.max(22.0 + 30.0 * plot.random(5) + roof)
}
