//! Light on one triangle, worked out at the corners of blocks and interpolated within them.

use super::gradients::Gradients;
use super::layout::{COLUMNS, ROWS, SIDE};
use super::spans::Dab;
use crate::front::Rays;
use crate::light::Illumination;
use crate::shine::{Beam, Vector, response};
use crate::simd::{Floats, Ints, Lanes, Scalar, Sixteen, WIDEST};
use crate::texture::{Texels, WHOLE};
use crate::triangle::{Triangle, pair};
use crate::{Light, LightSet, color};
use arrayvec::ArrayVec;
use glam::{IVec2, Vec2, Vec3};

/// A power of two that holds all the corners of a tile's blocks.
const NODES: usize = ((COLUMNS + 1) * (ROWS + 1)).next_power_of_two();
const COUNTING: [f32; WIDEST] = table!(WIDEST, |lane| lane as f32);
/// Nodes outside a triangle follow its plane only this factor past the depth of its corners.
const OVERSHOOT: f32 = 1.4;
/// Shifts are stored with this added, to be interpolated as unsigned numbers.
pub const NO_SHIFT: u32 = 0x8000_8000;

/// The weight of each corner of a block in each of its pixels, out of 65536, in both halves.
const WEIGHTS: [[u32; WIDEST]; 4] = table!(4, |corner| table!(WIDEST, |lane| {
    let (x, y) = (2 * (lane % SIDE) as i32 + 1, 2 * (lane / SIDE) as i32 + 1);
    let weight = if corner % 2 == 1 { x } else { 8 - x } * if corner / 2 == 1 { y } else { 8 - y };
    pair(weight * 1024, weight * 1024)
}));

/// What to light, and with what.
pub struct Subject<'a> {
    pub triangle: &'a Triangle,
    /// Those of its batch, and its place there.
    pub gradients: &'a Gradients,
    pub index: usize,
    pub origin: IVec2,
    pub rays: Rays,
    pub illumination: &'a Illumination,
    pub lights: LightSet,
    /// The height map and the longest shift in texels.
    pub emboss: Option<(&'a Texels, f32)>,
}

pub struct LightGrid {
    /// The two words of the lit vertex colour, and the emboss shift.
    words: [[[u32; WIDEST]; NODES / WIDEST + 1]; 3],
    first: (usize, usize),
    pitch: usize,
}

impl LightGrid {
    pub fn new() -> Self {
        Self { words: [[[0; WIDEST]; _]; _], first: (0, 0), pitch: 0 }
    }

    /// Lights the smallest rectangle of blocks that holds the `dabs`.
    pub fn fill<L: Lanes>(&mut self, subject: &Subject, dabs: &[Dab]) {
        let (columns, rows) = dabs.iter().fold((0u32, 0u32), |(columns, rows), dab| {
            (columns | 1 << (dab.block() % COLUMNS), rows | 1 << (dab.block() / COLUMNS))
        });
        let (column, row) = (columns.trailing_zeros() as usize, rows.trailing_zeros() as usize);
        self.first = (column, row);
        self.pitch = columns.ilog2() as usize + 2 - column;
        let nodes = self.pitch * (rows.ilog2() as usize + 2 - row);
        let pitch = self.pitch as f32;
        let corner = Vec2::new(column as f32, row as f32) * SIDE as f32 - 0.5;
        let mut lights = ArrayVec::new();
        let facet = Facet::new(subject, &mut lights);
        L::enter(
            #[inline(always)]
            || {
                for vector in 0..nodes.div_ceil(L::COUNT) {
                    let node = Floats::<L>::load(&COUNTING, 0) + (vector * L::COUNT) as f32;
                    let row = ((node + 0.5) * pitch.recip()).truncate().to_floats();
                    let x = (node - row * pitch) * SIDE as f32 + corner.x;
                    let lit = facet.light(subject, [x, row * SIDE as f32 + corner.y]);
                    for (word, to) in lit.into_iter().zip(&mut self.words) {
                        word.store(&mut to[vector / L::PARTS], vector % L::PARTS);
                    }
                }
            },
        );
    }

    /// One of the three words, for each pixel of a block.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, word: usize, block: usize) -> Sixteen<u32> {
        let top = (block / COLUMNS - self.first.1) * self.pitch + block % COLUMNS - self.first.0;
        let nodes = self.words[word].as_flattened();
        let (top, bottom) = (&nodes[top % NODES..], &nodes[(top + self.pitch) % NODES..]);
        let mut pixels = Sixteen::default();
        for part in 0..L::PARTS {
            let mut sum = Ints::<L>::from(0);
            for (node, weights) in [top[0], top[1], bottom[0], bottom[1]].into_iter().zip(&WEIGHTS)
            {
                sum = sum + Ints::load(weights, part).mul_high16(node);
            }
            sum.store(&mut pixels, part);
        }
        pixels
    }
}

/// Lights that can reach a plane, each with its height above it.
type Overhead<'a> = ArrayVec<(&'a Light, f32), { LightSet::CAPACITY }>;

/// A triangle in view space.
struct Facet<'a> {
    q_range: [f32; 2],

    colors: [glam::Vec4; 3],
    lights: &'a [(&'a Light, f32)],
    /// The ambient light and the sun.
    even_light: Vec3,
    /// Toward the sun, times its brightness here.
    sun_pull: Vec3,
    /// The longest shift of `u` and of `v`, along the direction in which each grows.
    tangents: [Vec3; 2],
}

impl<'a> Facet<'a> {
    fn new<'b: 'a>(subject: &Subject<'b>, lights: &'a mut Overhead<'b>) -> Self {
        let Subject { triangle, origin, illumination, .. } = *subject;
        let [a, b, c] = [0, 1, 2].map(|index| {
            subject.rays.point(triangle.corner(index, origin), triangle.places[index].q)
        });
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let normal = if normal.dot(a) > 0.0 { -normal } else { normal };
        for light in illumination.lights_of(subject.lights) {
            let height = normal.dot(light.position - a);
            if height > 0.0 && height * height * light.inverse_range_squared < 1.0 {
                lights.push((light, height));
            }
        }
        let sun = illumination.sun_color
            * response::<Scalar>(normal.dot(illumination.toward_sun).into()).value();
        let tangents = subject.emboss.map_or([Vec3::ZERO; 2], |(texels, shift)| {
            let [at_a, at_b, at_c] = triangle.coats.map(|coat| Vec2::from(coat.uv));
            let (to_b, to_c) = (at_b - at_a, at_c - at_a);
            let shift = shift * WHOLE * to_b.perp_dot(to_c).signum();
            [
                ((b - a) * to_c.y - (c - a) * to_b.y).normalize_or_zero()
                    * (shift / texels.width as f32),
                ((c - a) * to_b.x - (b - a) * to_c.x).normalize_or_zero()
                    * (shift / texels.height as f32),
            ]
        });

        let [least, most] = triangle.q_range();
        let [first, second, third] = triangle.coats.map(|coat| color::unpack(coat.color));
        Self {
            q_range: [least / OVERSHOOT, most * OVERSHOOT],

            colors: [first, second - first, third - first],
            lights,
            even_light: illumination.ambient + sun,
            sun_pull: illumination.toward_sun * sun.element_sum(),
            tangents,
        }
    }

    #[inline(always)]
    fn light<L: Lanes>(&self, subject: &Subject, pixel: [Floats<L>; 2]) -> [Ints<L>; 3] {
        let Subject { gradients, index, .. } = *subject;
        let depth = gradients.q.of(index).at(pixel).clamp(self.q_range[0], self.q_range[1]).recip();
        let Rays { at_origin, step } = subject.rays;
        let ray =
            Vector(pixel[0] * step.x + at_origin.x, pixel[1] * step.y + at_origin.y, (-1.0).into());
        let at = ray * depth;
        let (mut sum, mut pull) = (Vector::splat(self.even_light), Vector::splat(self.sun_pull));
        for &(light, height) in self.lights {
            if let Some(beam) = Beam::new(light, at) {
                let taken = beam.strength * response(beam.inverse_distance * height);
                sum = sum + Vector::splat(light.color) * taken;
                pull = pull
                    + beam.to_light * (beam.inverse_distance * taken * light.color.element_sum());
            }
        }

        let second = (gradients.shares[0].of(index).at(pixel) * depth).clamp(-1.0, 2.0);
        let third = (gradients.shares[1].of(index).at(pixel) * depth).clamp(-1.0, 2.0);
        let [first, to_second, to_third] = self.colors;
        let rgb = Vector::splat(first.truncate())
            + Vector::splat(to_second.truncate()) * second
            + Vector::splat(to_third.truncate()) * third;
        let alpha = second * to_second.w + third * to_third.w + first.w;
        let [blue_red, green_alpha] = color::pack_lanes(rgb.times(sum), alpha);

        let per_brightness = (sum.0 + sum.1 + sum.2).max(1e-6).recip();
        let u = (pull.along(self.tangents[0]) * per_brightness + 32768.5).clamp(0.0, 65535.0);
        let v = (pull.along(self.tangents[1]) * per_brightness + 32768.5).clamp(0.0, 65535.0);
        [blue_red, green_alpha, u.truncate() | v.truncate() << 16]
    }
}
