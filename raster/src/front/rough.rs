//! The front end of a draft. It keeps to floats, which are all that the first SSE has.

use super::assemble::Assembler;
use super::glow::Glow;
use super::lens::GUARD;
use super::vertices::{Placement, VertexCache};
use crate::color;
use crate::geometry::{Geometry, PATCH_SIZE, Paint, Patch, Shape};
use crate::shine::Vector;
use crate::simd::{Float4, Four, Ints, Lanes, Quad, ROUNDER, WIDEST, truncate};
use crate::triangle::{Place, SUBPIXEL_BITS, SUBPIXELS, Triangle};
use glam::Vec4;

/// Where the vertices of the patch in hand are.
pub struct Spots {
    /// Across and down in subpixels, and then the first pixel whose centre is not before that.
    /// All four are NaN for a vertex that is too near, too far out or not finite.
    spots: [[Float4; 4]; PATCH_SIZE / 4],
    /// Zero behind the near plane.
    qs: [[f32; 4]; PATCH_SIZE / 4],
}

impl Spots {
    pub fn new() -> Self {
        Self { spots: [[0.0.into(); 4]; _], qs: [[0.0; 4]; _] }
    }

    #[inline(never)]
    pub fn fill(&mut self, placement: &Placement, geometry: &Geometry, patch: &Patch) {
        let (shapes, lens) = (&geometry.shapes[patch.vertex_groups()], placement.lens);
        let middle = (lens.middle * SUBPIXELS).as_vec2();
        // It lands where `Lens::snap` does, whose sum is a multiple of an eighth.
        let snap = |at: Float4, middle: f32| {
            at + (GUARD + 0.5) - GUARD - 0.4375 + ROUNDER - (ROUNDER - middle)
        };
        let pixel = |at: Float4| (at - 0.5) * (1.0 / SUBPIXELS as f32) + ROUNDER - ROUNDER;
        let fours = self.spots.iter_mut().zip(&mut self.qs).take(patch.vertices.div_ceil(4));
        for (four, (spots, qs)) in fours.enumerate() {
            let [x, y, w] = placement.project::<Four>(&shapes[four / Four::PARTS], four % 4);
            let q = w.recip();
            let (x, y) = (x * q, y * q);
            let behind = w.less(lens.near);
            let within = (x * x).max(y * y).less(GUARD * GUARD);
            let (x, y) = (snap(x, middle.x), snap(y, middle.y));
            *spots = Float4::transposed([x, y, pixel(x), pixel(y)]);
            *qs = (q * placement.depth_bias).lanes();
            if within & !behind != Four::ALL {
                for lane in crate::bits::ones((Four::ALL & (behind | !within)).into()) {
                    spots[lane] = f32::NAN.into();
                    qs[lane] = if behind >> lane & 1 != 0 { 0.0 } else { qs[lane] };
                }
            }
        }
    }

    #[inline(always)]
    fn spot(&self, vertex: u16) -> Float4 {
        self.spots.as_flattened()[usize::from(vertex) % PATCH_SIZE]
    }

    #[inline(always)]
    fn q(&self, vertex: u16) -> f32 {
        self.qs.as_flattened()[usize::from(vertex) % PATCH_SIZE]
    }

    #[inline(always)]
    fn place(&self, vertex: u16, spare: u32) -> Place {
        let [x, y, ..] = self.spot(vertex).lanes();
        Place { at: [truncate(x), truncate(y)], q: self.q(vertex), spare }
    }
}

impl VertexCache {
    /// Fills in the coats alone.
    #[inline(never)]
    pub fn coat_roughly(&mut self, placement: &Placement, geometry: &Geometry, patch: &Patch) {
        let (shapes, paints) =
            (&geometry.shapes[patch.vertex_groups()], &geometry.paints[patch.vertex_groups()]);
        let (tint, mut lights) = (placement.draw.tint, placement.draw.lights);
        let mut glow = None;
        if let (Some(illumination), Some(outline)) = (placement.illumination, &patch.outline) {
            match Glow::new(placement, illumination, outline) {
                Ok(even) => glow = Some((even, outline.color)),
                Err(reaching) => lights = reaching,
            }
        }
        let vertices = Fours { shapes, paints, count: patch.vertices.div_ceil(4) };
        match glow {
            Some((glow, Some(color))) => {
                let color = color::unpack(color) * tint;
                let (glow, alpha) = (glow.on(color.truncate()), color::pack(color / color::ONE)[1]);
                vertices.coat(&mut self.coats, |shape, _, part| {
                    let lit = glow.at(Vector::load(&shape.normal, part));
                    let [blue, green, red] = lit.map(|channel| (channel + ROUNDER).bits());
                    [blue.join16(red), green & 0xffff | alpha & 0xffff_0000]
                });
            }
            Some((glow, None)) => vertices.coat(&mut self.coats, |shape, paint, part| {
                let [blue, green, red] = glow.at(Vector::load(&shape.normal, part));
                let (rgb, alpha) = color::unpack_lanes(paint.colors(part));
                let lit = Vector(red, green, blue).times(Vector::splat(tint.truncate()));
                color::pack_lanes(rgb.times(lit), alpha * tint.w)
            }),
            None if placement.illumination.is_none() && tint == Vec4::ONE => {
                vertices.coat(&mut self.coats, |_, paint, part| paint.colors(part));
            }
            None => {
                let normal_to_view = placement.normal_to_view();
                vertices.coat(&mut self.coats, |shape, paint, part| {
                    placement.colors::<Four>((shape, paint), part, &normal_to_view, lights)
                });
            }
        }
    }
}

/// A patch's vertices, four at a time.
struct Fours<'a> {
    shapes: &'a [Shape],
    paints: &'a [Paint],
    count: usize,
}

impl Fours<'_> {
    #[inline(never)]
    fn coat(
        &self,
        coats: &mut [[Quad; WIDEST]],
        colors: impl Fn(&Shape, &Paint, usize) -> [Ints<Four>; 2],
    ) {
        let mut left = self.count;
        for ((shape, paint), coats) in self.shapes.iter().zip(self.paints).zip(coats) {
            for part in 0..left.min(Four::PARTS) {
                Ints::store_quads(paint.coats(part, colors(shape, paint, part)), coats, part);
            }
            left = left.saturating_sub(Four::PARTS);
        }
    }
}

impl Assembler<'_> {
    /// As [`assemble`](Self::assemble), a triangle at a time and into bands.
    #[inline(never)]
    pub fn assemble_roughly(&mut self, spots: &Spots, geometry: &Geometry, patch: &Patch) {
        let Placement { lens, draws_clockwise, draws_counter_clockwise, .. } = *self.placement;
        let unless = |drawn: bool| if drawn { 0.0 } else { f32::INFINITY };
        let undrawn = [-unless(draws_counter_clockwise), unless(draws_clockwise)];
        let [least, most] =
            lens.scissor.map(|at| Float4::new([0.0, 0.0, at.x as f32, at.y as f32]));
        let triangles = geometry.triangles[patch.triangle_groups()].as_flattened();
        for corners in &triangles[..patch.triangles] {
            let (a, b, c) =
                (spots.spot(corners[0]), spots.spot(corners[1]), spots.spot(corners[2]));
            let ([bx, by, ..], [cx, cy, ..]) = ((b - a).lanes(), (c - a).lanes());
            let area = bx * cy - cx * by;
            if undrawn[0] <= area && area <= undrawn[1] {
                continue;
            }
            if area.is_nan() {
                if corners.iter().any(|&corner| spots.q(corner) > lens.far_q) {
                    self.clip(&geometry.shapes[patch.vertex_groups()], *corners);
                }
            } else if a.min(b).min(c).max(least).less(a.max(b).max(c).min(most)) >= 0b1100 {
                self.add_roughly(spots, corners, area);
            }
        }
    }

    #[inline(always)]
    fn add_roughly(&mut self, spots: &Spots, &[a, b, c]: &[u16; 3], area: f32) {
        let (b, c) = if area > 0.0 { (b, c) } else { (c, b) };
        let places =
            [spots.place(a, area.abs().to_bits()), spots.place(b, 0), spots.place(c, self.draw)];
        let [ay, by, cy] = [places[0].at[1], places[1].at[1], places[2].at[1]];
        let row = |y: i32| (y + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS;
        let [least, most] = self.placement.lens.scissor;
        let rows = row(ay.min(by).min(cy)).max(least.y)..row(ay.max(by).max(cy)).min(most.y);
        let coats = [*self.cache.coat(a), *self.cache.coat(b), *self.cache.coat(c)];
        self.bins.add_to_bands(rows, Triangle { places, coats });
    }
}
