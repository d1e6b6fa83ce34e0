//! Baked light, and how it is read.

use crate::bits::BOTH;
use crate::error::{Error, check_length, check_size};
use crate::simd::{Float4, Floats, Ints, Lanes, MAX_LANES, Scalar, Vec3s, fetch_rows, truncate};
use crate::vertex::Vertex;
use glam::{Vec2, Vec3, Vec4};
use std::fmt;
use std::sync::Arc;

/// The byte that stands for a light of 1, and for no direction.
const MIDDLE: f32 = 128.0;
/// That of a channel after filtering.
const UNIT: f32 = 1.0 / (256.0 * MIDDLE);

/// The light that falls on one texel of a [`Lightmap`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BakedLight {
    /// From 0 to 3.9.
    pub color: Vec3,
    /// Toward the light, in the mesh's space, for [emboss](crate::Material::emboss). Its length is 1
    /// if all the light comes from there, and 0 if it comes from all round.
    pub direction: Vec3,
}

/// An unchanging image of baked light, at eight bytes a texel. Clones are cheap, share it, and
/// compare equal.
///
/// It is read bilinearly wherever a surface is lit, and never beyond the bounds of a face's own
/// [`lightmap_uv`](Vertex::lightmap_uv).
#[derive(Clone)]
pub struct Lightmap(Arc<Texels>);

struct Texels {
    size: [u32; 2],
    /// Two for each texel, with the bytes red, blue, green and x, and then y and z. Colours are
    /// square roots, which keeps dark ones apart. The last column and row are doubled.
    words: Vec<u32>,
}

impl Lightmap {
    /// Copies `texels`, which are in rows from the top.
    ///
    /// # Errors
    ///
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), or `texels` has another length.
    pub fn new(width: u32, height: u32, texels: &[BakedLight]) -> Result<Self, Error> {
        check_size(width, height)?;
        check_length(texels, width as usize * height as usize)?;
        let words = |x: u32, y: u32| {
            let texel = texels[(y.min(height - 1) * width + x.min(width - 1)) as usize];
            let byte = |value: f32| (value * MIDDLE + 0.5) as u8;
            let [red, green, blue] = texel.color.to_array().map(|it| byte(it.sqrt()));
            let [x, y, z] = texel.direction.to_array().map(|it| byte(it + 1.0));
            [[red, blue, green, x], [y, 0, z, 0]].map(u32::from_le_bytes)
        };
        let mut all = Vec::with_capacity(2 * (width as usize + 1) * (height as usize + 1));
        all.extend((0..=height).flat_map(|y| (0..=width).flat_map(move |x| words(x, y))));
        Ok(Self(Arc::new(Texels { size: [width, height], words: all })))
    }

    /// The colour and direction at some coordinates.
    #[inline(always)]
    pub(crate) fn sample<L: Lanes>(&self, [u, v]: [Floats<L>; 2]) -> [Vec3s<L>; 2] {
        let [width, height] = self.0.size;
        let at = [fixed_point(u, width), fixed_point(v, height)];
        let [red, green, blue, x, y, z] =
            if L::HAS_INTEGER_VECTORS { self.filtered(at) } else { self.filtered_by_lane(at) };
        [Vec3s(red * red, green * green, blue * blue), Vec3s(x - 1.0, y - 1.0, z - 1.0)]
    }

    /// Blue, green and red at one place.
    #[inline(always)]
    pub(crate) fn color_at(&self, uv: Vec2) -> Float4 {
        let [width, height] = self.0.size;
        let at = [fixed_point::<Scalar>(uv.x.into(), width), fixed_point(uv.y.into(), height)];
        let [red, green, blue, ..] = self.filtered_once(at.map(Floats::value));
        let root = Float4::new([blue, green, red, 0.0]) * UNIT;
        root * root
    }

    /// The six channels at some [`fixed_point`] coordinates.
    #[inline(always)]
    fn filtered<L: Lanes>(&self, [x, y]: [Floats<L>; 2]) -> [Floats<L>; 6] {
        let Texels { size: [width, _], ref words } = *self.0;
        let (x, y) = (x.truncate(), y.truncate());
        let first = ((y >> 8) * (width + 1) + (x >> 8)) << 1;
        let [upper, lower] = fetch_rows::<L, 2>(words, first, 2 * (width as usize + 1));
        let (right, down) = ((x & 0xff).spread_low16(), (y << 8).spread_low16());
        let mut pairs = [Ints::<L>::from(0); 3];
        for ([a, b, c, d], weight) in [(upper, !down), (lower, down)] {
            for (sum, (left, next)) in pairs.iter_mut().zip([(a, c), (a >> 8, c >> 8), (b, d)]) {
                let across = (left & (0xff * BOTH)).mul_low16(Ints::from(0x100 * BOTH) - right)
                    + (next & (0xff * BOTH)).mul_low16(right);
                *sum = *sum + across.mul_high16(weight);
            }
        }
        let ([red, green], [blue, x], [y, z]) =
            (unpacked(pairs[0]), unpacked(pairs[1]), unpacked(pairs[2]));
        [red, green, blue, x, y, z]
    }

    /// Nearly the same, in half the time that it takes without integer vectors.
    #[inline(always)]
    fn filtered_by_lane<L: Lanes>(&self, at: [Floats<L>; 2]) -> [Floats<L>; 6] {
        let ([mut xs, mut ys], mut channels) = ([[0.0; MAX_LANES]; 2], [[0.0; MAX_LANES]; 6]);
        at[0].store(&mut xs, 0);
        at[1].store(&mut ys, 0);
        for lane in 0..L::COUNT {
            let sums = self.filtered_once([xs[lane], ys[lane]]);
            channels.iter_mut().zip(sums).for_each(|(channel, sum)| channel[lane] = sum);
        }
        channels.each_ref().map(|channel| Floats::load(channel, 0) * UNIT)
    }

    /// The same at one place, in [`UNIT`]s.
    #[inline(always)]
    fn filtered_once(&self, at: [f32; 2]) -> [f32; 6] {
        let ([x, y], row) = (at.map(|it| truncate(it) as u32), self.0.size[0] as usize + 1);
        let texels = &self.0.words.as_chunks().0[(y >> 8) as usize * row + (x >> 8) as usize..];
        let (right, down) = (x & 0xff, y & 0xff);
        let both = (right * down) >> 8;
        let weights = [0x100 + both - right - down, right - both, down - both, both];
        let mut pairs = [0; 3];
        for (texel, weight) in [0, 1, row, row + 1].into_iter().zip(weights) {
            let [first, second] = texels[texel];
            pairs[0] += (first & (0xff * BOTH)) * weight;
            pairs[1] += (first >> 8 & (0xff * BOTH)) * weight;
            pairs[2] += second * weight;
        }
        bytemuck::cast::<_, [u16; 6]>(pairs).map(f32::from)
    }
}

/// In texels from the centre of the first, with eight fractional bits.
#[inline(always)]
fn fixed_point<L: Lanes>(coordinate: Floats<L>, size: u32) -> Floats<L> {
    let size = (size << 8) as i32 as f32;
    (coordinate * size - 127.5).clamp(0.0, size - 256.0)
}

#[inline(always)]
fn unpacked<L: Lanes>(pair: Ints<L>) -> [Floats<L>; 2] {
    [(pair & 0xffff).to_floats() * UNIT, (pair >> 16).to_floats() * UNIT]
}

impl PartialEq for Lightmap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Lightmap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Lightmap").field(&self.0.size).finish()
    }
}

/// A triangle's lightmap coordinates as functions of position. Vertices then need not carry them
/// through the front end, so other surfaces pay nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct LightmapMapping {
    pub planes: [Vec4; 2],
    /// The least and the greatest of its face's coordinates.
    pub bounds: [Vec2; 2],
}

impl LightmapMapping {
    pub fn new([a, b, c]: [&Vertex; 3], bounds: [Vec2; 2]) -> Self {
        let (to_b, to_c) = (b.position - a.position, c.position - a.position);
        let normal = to_b.cross(to_c);
        let [of_b, of_c] =
            [to_c.cross(normal), normal.cross(to_b)].map(|it| it / normal.length_squared());
        let [first, at_b, at_c] = [a, b, c].map(|corner| corner.lightmap_uv);
        let planes = [0, 1].map(|axis| {
            let gradient = of_b * (at_b - first)[axis] + of_c * (at_c - first)[axis];
            gradient.extend(first[axis] - gradient.dot(a.position))
        });
        Self { planes, bounds }
    }
}
