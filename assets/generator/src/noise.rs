//! Value noise, Voronoi cells and brick patterns that tile with their image.

use crate::math::{ease, smoothstep};
use glam::{IVec2, UVec2, Vec2, Vec3, ivec2, vec2};

/// Noise with features this large, in texels, differs between the variants of an image.
const MIN_VARIANT_FEATURE: f32 = 18.0;

/// A hash of the arguments, from 0 to 1.
pub fn random(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    bits =
        (bits ^ bits >> 15).wrapping_add(seed.wrapping_mul(0xc2b2_ae3d)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

fn value_noise(p: Vec2, corner: impl Fn(IVec2) -> f32) -> f32 {
    let floor = p.floor();
    let (cell, t) = (floor.as_ivec2(), (p - floor).map(ease));
    let row = |y| corner(cell + ivec2(0, y)) * (1.0 - t.x) + corner(cell + ivec2(1, y)) * t.x;
    row(0) * (1.0 - t.y) + row(1) * t.y
}

/// Fractal noise: each octave has twice the frequency of the last, and less weight.
fn fbm(octaves: u32, layer: impl Fn(u32) -> f32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for octave in 0..octaves {
        sum += layer(octave) * weight;
        total += weight;
        weight *= 0.56;
    }
    sum / total
}

/// 3D noise. `size` is that of the largest features.
pub fn noise3(p: Vec3, size: f32, octaves: u32, seed: u32) -> f32 {
    fbm(octaves, |octave| {
        let p = p * ((1 << octave) as f32 / size) + 0.37 * (octave + 1) as f32;
        let floor = p.z.floor();
        let slice = |z: i32| {
            let seed = (seed + 97 * octave).wrapping_add((z as u32).wrapping_mul(7919));
            value_noise(p.truncate(), |corner| random(corner.x, corner.y, seed))
        };
        let t = ease(p.z - floor);
        slice(floor as i32) * (1.0 - t) + slice(floor as i32 + 1) * t
    })
}

/// A position on a tiling image, in texels from its top left corner.
#[derive(Clone, Copy)]
pub struct TexelPos {
    pub p: Vec2,
    pub period: Vec2,
    /// The variant's number, and the weight of its own noise here. Variants share their noise along
    /// their sides, so that any two join.
    variant: (u32, f32),
}

/// One brick or Voronoi cell.
pub struct Cell {
    /// The distance to its edge.
    pub inset: f32,
    /// From its middle.
    pub offset: Vec2,
    pub id: IVec2,
}

impl Cell {
    pub fn random(&self, seed: u32) -> f32 {
        random(self.id.x, self.id.y, seed)
    }
}

impl TexelPos {
    /// The middle of a texel.
    pub fn new(size: UVec2, x: u32, y: u32) -> Self {
        Self { p: vec2(x as f32, y as f32) + 0.5, period: size.as_vec2(), variant: (0, 0.0) }
    }

    pub fn in_variant(self, number: u32) -> Self {
        let weight = smoothstep(0.02, 0.16, self.p.x.min(self.period.x - self.p.x) / self.period.x);
        Self { variant: (number, if number == 0 { 0.0 } else { weight }), ..self }
    }

    /// The same column, at the top of the image.
    pub fn column(self) -> Self {
        self.moved(vec2(0.0, -self.p.y))
    }

    pub fn relative_to(self, x: f32, y: f32) -> Vec2 {
        self.p - vec2(x, y)
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { p: self.p + by, ..self }
    }

    /// Domain warping: moved by up to `reach` each way, by noise of this `size`.
    pub fn warped(self, size: f32, reach: f32, seed: u32) -> Self {
        let shift = vec2(self.noise(size, 3, seed), self.noise(size, 3, seed + 1));
        self.moved((shift - 0.5) * 2.0 * reach)
    }

    /// From 0 to 1, and mostly near a half. `size` is that of the largest features.
    pub fn noise(self, size: f32, octaves: u32, seed: u32) -> f32 {
        self.noise_xy(size, size, octaves, seed)
    }

    /// Noise whose features have this width and height.
    pub fn noise_xy(self, width: f32, height: f32, octaves: u32, seed: u32) -> f32 {
        let layers = |seed| self.layers(vec2(width, height), octaves, seed);
        match self.variant {
            (number, weight) if weight > 0.0 && width >= MIN_VARIANT_FEATURE => {
                layers(seed) * (1.0 - weight) + layers(seed + 1000 * number) * weight
            }
            _ => layers(seed),
        }
    }

    fn layers(self, size: Vec2, octaves: u32, seed: u32) -> f32 {
        let cells = self.cells_across(size);
        fbm(octaves, |octave| {
            let cells = cells << octave;
            let p = self.p / self.period * cells.as_vec2() + 0.37 * (octave + seed % 5) as f32;
            value_noise(p, |corner| {
                let corner = corner.rem_euclid(cells);
                random(corner.x, corner.y, seed + 97 * octave)
            })
        })
    }

    /// Irregular polygons, about `size` across.
    pub fn voronoi(self, size: f32, seed: u32) -> Cell {
        let cells = self.cells_across(Vec2::splat(size));
        let step = self.period / cells.as_vec2();
        let home = (self.p / step).floor().as_ivec2();
        let mut sites: [(Vec2, IVec2); 9] = std::array::from_fn(|n| {
            let cell = home + ivec2(n as i32 % 3 - 1, n as i32 / 3 - 1);
            let id = cell.rem_euclid(cells);
            let jitter = vec2(random(id.x, id.y, seed), random(id.x, id.y, seed + 1));
            (self.p - (cell.as_vec2() + 0.12 + 0.76 * jitter) * step, id)
        });
        sites.sort_by_key(|(offset, _)| offset.length_squared().to_bits());
        let (offset, id) = sites[0];
        let to_border = |&(other, _): &(Vec2, IVec2)| {
            (other.length_squared() - offset.length_squared()) / (2.0 * other.distance(offset))
        };
        let inset = smooth_min(sites[1..].iter().map(to_border), size * 0.12);
        Cell { inset, offset, id }
    }

    /// Rows of bricks, each shifted by `stagger` of a brick. Joints are displaced by up to
    /// `uneven`.
    pub fn bricks(self, width: f32, height: f32, stagger: f32, uneven: f32) -> Cell {
        let cells = self.cells_across(vec2(width, height));
        let step = self.period / cells.as_vec2();
        let (row, y, half_height) = uneven_interval(self.p.y / step.y, cells.y, uneven * 0.6, 77);
        let across = self.p.x / step.x + row as f32 * stagger;
        let (column, x, half_width) = uneven_interval(across, cells.x, uneven, row as u32);
        let offset = vec2(x, y) * step;
        let gaps = vec2(half_width, half_height) * step - offset.abs();
        let inset = smooth_min(gaps.to_array().into_iter(), uneven * height * 0.6 + 0.1);
        Cell { inset, offset, id: ivec2(column, row) }
    }

    fn cells_across(self, size: Vec2) -> IVec2 {
        (self.period / size + 0.5).as_ivec2().max(IVec2::ONE)
    }
}

/// Which of `count` uneven spans holds `value`, the offset from its middle, and half its length.
fn uneven_interval(value: f32, count: i32, uneven: f32, seed: u32) -> (i32, f32, f32) {
    let joint = |n: i32| n as f32 + (random(n.rem_euclid(count), 0, seed) - 0.5) * 2.0 * uneven;
    let near = value.floor() as i32;
    let n = near - i32::from(value < joint(near)) + i32::from(value >= joint(near + 1));
    let (from, to) = (joint(n), joint(n + 1));
    (n.rem_euclid(count), value - (from + to) / 2.0, (to - from) / 2.0)
}

/// The minimum, with corners rounded over `radius`.
fn smooth_min(values: impl Iterator<Item = f32>, radius: f32) -> f32 {
    values.fold(1e6, |a, b| {
        let overlap = (1.0 - (a - b).abs() / radius).max(0.0);
        a.min(b) - overlap * overlap * radius / 4.0
    })
}
