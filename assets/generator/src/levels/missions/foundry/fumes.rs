//! Flame and smoke, for the see-through sheets that stand on the furnace and the chimneys.

use crate::levels::prelude::*;
use glam::{UVec2, Vec4, uvec2};
use image::RgbaImage;

const SIZE: UVec2 = uvec2(128, 256);

/// `shader` is given how far up the plume a texel is and how far inside it, each up to 1.
fn plume(half_width: fn(f32) -> f32, shader: fn(TexelPos, f32, f32) -> Vec4) -> RgbaImage {
    RgbaImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        let at = TexelPos::new(SIZE, x, y);
        let (p, rise) = (at.relative_to(64.0, 128.0), 1.0 - at.p.y / SIZE.y as f32);
        let across = at.warped(40.0, 8.0 + 26.0 * rise, 330).p.x - 64.0;
        let colour = shader(at, rise, 1.0 - across.abs() / half_width(rise));
        // The picture repeats, so its edges must be clear.
        let margin = smoothstep(-2.0, -10.0, rectangle(p, 64.0, 128.0));
        to_rgba8(colour.with_w(colour.w * margin))
    })
}

pub fn flame() -> RgbaImage {
    plume(
        |rise| 34.0 + 28.0 * smoothstep(0.0, 0.3, rise),
        |at, rise, inside| {
            let heat = inside - 0.9 * rise + 0.9 * (at.noise_xy(16.0, 50.0, 3, 332) - 0.45);
            let colours = &[0xc03010, 0xff7818, 0xffc040, 0xfff4c0];
            gradient(colours, heat * 1.3).extend(smoothstep(0.0, 0.22, heat))
        },
    )
}

pub fn smoke() -> RgbaImage {
    plume(
        |rise| 12.0 + 56.0 * rise,
        |at, rise, inside| {
            let billow = at.noise(26.0, 4, 333);
            let density = smoothstep(0.0, 0.7, inside + billow - 0.6) * smoothstep(1.0, 0.35, rise);
            gradient(&[0x201a1e, 0x5c4c4c], billow).extend(0.9 * density)
        },
    )
}
