//! A surface that is painted and carved at once, so that its colour and height agree.

use crate::math::{rgb, smoothstep, to_byte, to_rgba8};
use crate::noise::TexelPos;
use glam::{UVec2, Vec2, Vec3};
use image::{GrayImage, Luma, RgbaImage};

/// Fewer steps of height make smaller files.
const HEIGHT_STEPS: f32 = 20.0;
/// In texels. Relief is deepened against the mean height within this distance.
const RELIEF_RADIUS: i32 = 14;

#[derive(Clone, Copy, Default)]
pub struct Texel {
    pub colour: Vec3,
    /// From 0 to 1. The face of a wall is at about a half.
    pub height: f32,
    /// How much rust or dirt runs down from here.
    pub drip: f32,
    /// How emissive it is, from 0 to 1. Shadows and stains spare what glows.
    pub glow: f32,
}

/// The fraction of a texel that lies in a shape, given the signed distance.
pub fn coverage(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

impl Texel {
    pub fn new(colour: Vec3, height: f32) -> Self {
        Self { colour, height, ..Self::default() }
    }

    pub fn with_drip(self, drip: f32) -> Self {
        Self { drip, ..self }
    }

    pub fn with_glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }

    pub fn tint(&mut self, colour: Vec3, amount: f32) {
        self.colour = self.colour.lerp(colour, amount);
    }

    /// Lays another material over this one.
    pub fn mix(&mut self, other: Self, amount: f32) {
        self.tint(other.colour, amount);
        self.height += (other.height - self.height) * amount;
        self.drip += (other.drip - self.drip) * amount;
        self.glow += (other.glow - self.glow) * amount;
    }

    /// Fills a shape with another material, which is only worked out where it shows.
    pub fn inlay(&mut self, distance: f32, other: impl FnOnce() -> Self) {
        if distance < 0.5 {
            self.mix(other(), coverage(distance));
        }
    }

    /// A flat shape with a bevelled edge.
    pub fn plate(&mut self, distance: f32, colour: Vec3, height: f32) {
        self.inlay(distance, || Self::new(colour, height - 0.1 * smoothstep(-2.5, 0.5, distance)));
    }

    /// A pipe or a dome, `distance` from its axis, whose sides are at `height`.
    pub fn bulge(&mut self, distance: f32, radius: f32, colour: Vec3, height: f32) {
        self.inlay(distance.abs() - radius, || {
            let bulge = (1.0 - (distance / radius) * (distance / radius)).max(0.0).sqrt();
            let shine = 0.45 + 0.6 * bulge + 0.3 * smoothstep(0.9, 1.0, bulge);
            Self::new(colour * shine, height + bulge * (0.1 + radius * 0.014))
        });
    }

    pub fn rivet(&mut self, offset: Vec2, radius: f32) {
        let cover = coverage(offset.length() - radius);
        self.colour *= 1.0 + cover * (0.2 - 0.4 * offset.y / radius);
        self.height += 0.2 * smoothstep(radius + 1.0, radius * 0.3, offset.length());
        self.drip += cover * 0.45;
    }

    pub fn groove(&mut self, distance: f32, half_width: f32) {
        let depth = smoothstep(half_width + 1.0, half_width - 1.0, distance.abs());
        self.colour *= 1.0 - 0.5 * depth;
        self.height -= 0.25 * depth;
    }

    pub fn lamp(&mut self, distance: f32, colour: Vec3) {
        self.inlay(distance, || Self { glow: 1.0, ..Self::new(colour, 0.45) });
    }

    /// Paint that has flaked, and that lets the surface's pattern through.
    pub fn stencil(&mut self, at: TexelPos, distance: f32, colour: Vec3) {
        if distance < 0.5 {
            let left =
                smoothstep(0.3, 0.45, at.noise(20.0, 4, 40)) * smoothstep(0.25, 0.45, self.height);
            let paint = colour * (0.7 + 0.65 * self.colour.max_element()).min(1.1);
            self.tint(paint, coverage(distance) * (0.15 + 0.72 * left));
        }
    }
}

pub struct Canvas {
    size: UVec2,
    texels: Vec<Texel>,
}

impl Canvas {
    pub fn paint(size: UVec2, shader: impl Fn(TexelPos) -> Texel) -> Self {
        let texels =
            (0..size.x * size.y).map(|n| shader(TexelPos::new(size, n % size.x, n / size.x)));
        Self { size, texels: texels.collect() }
    }

    /// For an upright surface: stains run down, and ledges cast shadows.
    pub fn weather(&mut self, stain: u32) {
        for x in 0..self.size.x {
            let mut flow: f32 = 0.0;
            let reach = TexelPos::new(self.size, x, 0).noise_xy(9.0, 512.0, 3, 5);
            for y in 0..self.size.y {
                let above = |n: u32| self.height(x as i32, y.saturating_sub(n) as i32);
                let here = above(0);
                let overhang = (1..14).map(|n| above(n) - here - 0.02 * n as f32);
                let shadow = smoothstep(0.0, 0.3, overhang.fold(0.0, f32::max));
                let light = (1.0 - 0.42 * shadow) * (1.0 + (here - above(1)).clamp(0.0, 0.2) * 1.8);

                let texel = &mut self.texels[(y * self.size.x + x) as usize];
                flow = (flow * (0.94 + 0.056 * smoothstep(0.2, 0.75, reach))).max(texel.drip);
                let exposed = 1.0 - texel.glow;
                texel.tint(rgb(stain), (flow * reach * 1.15).min(0.7) * exposed);
                texel.colour *= 1.0 + (light - 1.0) * exposed;
            }
        }
    }

    /// Makes the most of a height map's range. Emboss shows only differences between near texels, so
    /// those grow and wide steps shrink. `roughness` adds lumps that outlast the finer mip levels.
    pub fn deepen(&mut self, roughness: f32) {
        let size = self.size;
        let blurred = |canvas: &Self, [across, down]: [i32; 2]| {
            Self::paint(size, |at| {
                let taps = -RELIEF_RADIUS..=RELIEF_RADIUS;
                let heights = taps
                    .map(|n| canvas.height(at.p.x as i32 + n * across, at.p.y as i32 + n * down));
                Texel::new(Vec3::ZERO, heights.sum::<f32>() / (2 * RELIEF_RADIUS + 1) as f32)
            })
        };
        let means = blurred(&blurred(self, [1, 0]), [0, 1]);
        for ((texel, mean), n) in self.texels.iter_mut().zip(means.texels).zip(0..) {
            let lumps = TexelPos::new(size, n % size.x, n / size.x).noise(26.0, 3, 7) - 0.5;
            let lumps = lumps * roughness * (1.0 - texel.glow * texel.glow);
            texel.height =
                0.5 + 0.4 * (mean.height - 0.5) + 2.2 * (texel.height - mean.height) + lumps;
        }
    }

    /// With hollows darkened and edges worn bright.
    pub fn colours(&self) -> RgbaImage {
        const AROUND: [(i32, i32); 8] =
            [(2, 1), (-1, 2), (-2, -1), (1, -2), (4, -4), (-4, 4), (5, 4), (-5, -4)];
        let texel = |x: u32, y: u32| self.texels[(y * self.size.x + x) as usize];
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let Texel { colour, height, glow, .. } = texel(x, y);
            let around = AROUND.map(|(i, j)| self.height(x as i32 + i, y as i32 + j));
            let convexity = (height - around.iter().sum::<f32>() / 8.0).clamp(-0.3, 0.15);
            to_rgba8((colour * (1.0 + convexity * 1.1 * (1.0 - glow))).extend(1.0))
        })
    }

    pub fn heights(&self, half_size: bool) -> GrayImage {
        let step = 1 + i32::from(half_size);
        GrayImage::from_fn(self.size.x / step as u32, self.size.y / step as u32, |x, y| {
            let taps = (0..step * step)
                .map(|n| self.height(x as i32 * step + n % step, y as i32 * step + n / step));
            let height = taps.sum::<f32>() / (step * step) as f32;
            Luma([to_byte((height * HEIGHT_STEPS).round() / HEIGHT_STEPS)])
        })
    }

    fn height(&self, x: i32, y: i32) -> f32 {
        let (width, height) = (self.size.x as i32, self.size.y as i32);
        self.texels[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize].height
    }
}
