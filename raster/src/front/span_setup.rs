//! The span renderer's front end. It uses only floats, since SSE1 has no integer vectors.

use super::assemble::clip;
use super::bins::Bins;
use super::meshlet_light::MeshletLight;
use super::screen_transform::GUARD_BAND;
use super::vertices::{DrawSetup, VertexCache, project};
use crate::bits::set_bits;
use crate::color;
use crate::geometry::{MESHLET_VERTICES, Meshlet, VertexGroup, VertexGroups};
use crate::simd::{Float4, Ints, Lanes, Lanes4, MAX_LANES, Quad, ROUND_BIAS, Vec3s, truncate};
use crate::triangle::{SUBPIXELS, ScreenPos, Triangle, first_pixel};
use glam::Vec4;

/// The screen positions of the current meshlet's vertices.
pub struct FloatPositions {
    /// `x` and `y` in subpixels, and then the [`first_pixel`] of each. All four are NaN for a
    /// vertex that is too near, outside the guard band or not finite.
    floats: [[Float4; 4]; MESHLET_VERTICES / 4],
    /// Zero behind the near plane.
    qs: [[f32; 4]; MESHLET_VERTICES / 4],
}

impl FloatPositions {
    pub fn new() -> Self {
        Self { floats: [[0.0.into(); 4]; _], qs: [[0.0; 4]; _] }
    }

    #[inline(never)]
    pub fn fill(&mut self, setup: &DrawSetup, meshlet: &Meshlet) {
        let (positions, screen) = (setup.geometry.vertices(meshlet).positions, setup.screen);
        let middle = (screen.middle * SUBPIXELS).as_vec2();
        // This rounds as `ScreenTransform::snap` does, whose sum is a multiple of an eighth.
        let snap = |at: Float4, middle: f32| {
            at + (GUARD_BAND + 0.5) - GUARD_BAND - 0.4375 + ROUND_BIAS - (ROUND_BIAS - middle)
        };
        let pixel = |at: Float4| (at - 0.5) * (1.0 / SUBPIXELS as f32) + ROUND_BIAS - ROUND_BIAS;
        let fours = self.floats.iter_mut().zip(&mut self.qs).take(meshlet.vertices.div_ceil(4));
        for (four, (floats, qs)) in fours.enumerate() {
            let [x, y, w] =
                project::<Lanes4>(&setup.to_screen, &positions[four / Lanes4::PARTS], four % 4);
            let q = w.recip();
            let (x, y) = (x * q, y * q);
            let behind = w.less(screen.near);
            let within = (x * x).max(y * y).less(GUARD_BAND * GUARD_BAND);
            let (x, y) = (snap(x, middle.x), snap(y, middle.y));
            *floats = Float4::transposed([x, y, pixel(x), pixel(y)]);
            *qs = (q * setup.depth_bias).lanes();
            if within & !behind != Lanes4::ALL {
                for lane in set_bits((Lanes4::ALL & (behind | !within)).into()) {
                    floats[lane] = f32::NAN.into();
                    qs[lane] = if behind >> lane & 1 != 0 { 0.0 } else { qs[lane] };
                }
            }
        }
    }

    #[inline(always)]
    fn xy(&self, vertex: u8) -> Float4 {
        self.floats.as_flattened()[usize::from(vertex)]
    }

    #[inline(always)]
    fn q(&self, vertex: u8) -> f32 {
        self.qs.as_flattened()[usize::from(vertex)]
    }

    #[inline(always)]
    fn position(&self, vertex: u8, extra: u32) -> ScreenPos {
        let [x, y, ..] = self.xy(vertex).lanes();
        ScreenPos { xy: [truncate(x), truncate(y)], q: self.q(vertex), extra }
    }
}

impl VertexCache {
    /// Fills in the attributes, but not the positions.
    #[inline(never)]
    pub fn shade_for_spans(&mut self, setup: &DrawSetup, meshlet: &Meshlet) {
        let (tint, mut lights) = (setup.draw.tint, setup.draw.lights);
        let mut light = None;
        if let (Some(illumination), Some(summary)) = (setup.illumination, &meshlet.summary) {
            match MeshletLight::new(setup, illumination, summary) {
                Ok(uniform) => light = Some((uniform, summary.color)),
                Err(reaching) => lights = reaching,
            }
        }
        let vertices =
            Fours { groups: setup.geometry.vertices(meshlet), count: meshlet.vertices.div_ceil(4) };
        match light {
            Some((light, Some(color))) => {
                let color = color::unpack(color) * tint;
                let (light, alpha) =
                    (light.modulated(color.truncate()), color::pack(color / color::ONE)[1]);
                vertices.shade(&mut self.attrs, |group, part| {
                    let lit = light.at(Vec3s::load(&group.normals.0, part));
                    let [blue, green, red] = lit.map(|channel| (channel + ROUND_BIAS).bits());
                    [blue.join16(red), green & 0xffff | alpha & 0xffff_0000]
                });
            }
            Some((light, None)) => vertices.shade(&mut self.attrs, |group, part| {
                let [blue, green, red] = light.at(Vec3s::load(&group.normals.0, part));
                let (rgb, alpha) = color::unpack_lanes(group.attrs.colors(part));
                let lit = Vec3s(red, green, blue).modulate(Vec3s::splat(tint.truncate()));
                color::pack_lanes(rgb.modulate(lit), alpha * tint.w)
            }),
            None if setup.illumination.is_none() && tint == Vec4::ONE => {
                vertices.shade(&mut self.attrs, |group, part| group.attrs.colors(part));
            }
            None => {
                let normal_to_view = setup.normal_to_view();
                vertices.shade(&mut self.attrs, |group, part| {
                    setup.colors::<Lanes4>(group, part, &normal_to_view, lights)
                });
            }
        }
    }
}

/// A meshlet's vertices, four at a time.
struct Fours<'a> {
    groups: VertexGroups<'a>,
    count: usize,
}

impl Fours<'_> {
    #[inline(never)]
    fn shade(
        &self,
        to: &mut [[Quad; MAX_LANES]],
        colors: impl Fn(VertexGroup, usize) -> [Ints<Lanes4>; 2],
    ) {
        let mut left = self.count;
        for (group, to) in self.groups.iter().zip(to) {
            for part in 0..left.min(Lanes4::PARTS) {
                Ints::store_quads(group.attrs.words(part, colors(group, part)), to, part);
            }
            left = left.saturating_sub(Lanes4::PARTS);
        }
    }
}

impl FloatPositions {
    /// As [`MeshletScratch::assemble`](super::MeshletScratch::assemble), a triangle at a time and into
    /// bands.
    #[inline(never)]
    pub fn assemble(
        &self,
        setup: &DrawSetup,
        meshlet: &Meshlet,
        vertices: &VertexCache,
        bins: &mut Bins,
    ) {
        let DrawSetup { screen, draws_clockwise, draws_counter_clockwise, .. } = *setup;
        let unless = |drawn: bool| if drawn { 0.0 } else { f32::INFINITY };
        let undrawn = [-unless(draws_counter_clockwise), unless(draws_clockwise)];
        let [min, max] = screen.scissor.map(|at| Float4::new([0.0, 0.0, at.x as f32, at.y as f32]));
        let groups = setup.geometry.triangles(meshlet);
        for index in 0..meshlet.triangles {
            let (group, lane) = (&groups[index / MAX_LANES], index % MAX_LANES);
            let (corners, rank) = (&group.corners[lane].0, &group.ranks[lane]);
            let (a, b, c) = (self.xy(corners[0]), self.xy(corners[1]), self.xy(corners[2]));
            let ([bx, by, ..], [cx, cy, ..]) = ((b - a).lanes(), (c - a).lanes());
            let area = bx * cy - cx * by;
            if undrawn[0] <= area && area <= undrawn[1] {
                continue;
            }
            if area.is_nan() {
                if corners[..3].iter().any(|&corner| self.q(corner) > 0.0) {
                    clip(
                        setup,
                        meshlet,
                        vertices,
                        index,
                        screen.scissor,
                        &mut |[first, end], piece| {
                            bins.add_to_bands(first.y..end.y, piece);
                        },
                    );
                }
            } else if a.min(b).min(c).max(min).less(a.max(b).max(c).min(max)) >= 0b1100 {
                self.add(setup, vertices, corners, *rank, area, bins);
            }
        }
    }

    #[inline(always)]
    fn add(
        &self,
        setup: &DrawSetup,
        vertices: &VertexCache,
        &[a, b, c, _]: &[u8; 4],
        rank: u32,
        area: f32,
        bins: &mut Bins,
    ) {
        let (b, c) = if area > 0.0 { (b, c) } else { (c, b) };
        let positions = [
            self.position(a, area.abs().to_bits()),
            self.position(b, rank),
            self.position(c, setup.index),
            self.position(a, area.abs().to_bits()),
        ];
        let [ay, by, cy] = [positions[0].xy[1], positions[1].xy[1], positions[2].xy[1]];
        let [min, max] = setup.screen.scissor;
        let rows =
            first_pixel(ay.min(by).min(cy)).max(min.y)..first_pixel(ay.max(by).max(cy)).min(max.y);
        let attrs = [*vertices.attrs(a), *vertices.attrs(b), *vertices.attrs(c)];
        bins.add_to_bands(rows, Triangle { positions, attrs });
    }
}
