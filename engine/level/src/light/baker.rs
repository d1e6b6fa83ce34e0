//! Traces the light that reaches probes and texels.

use super::atlas::lattice;
use super::probes::{Grid, diffuse};
use super::{Atlas, Chart, Probe, Probes, Sources, Texel};
use crate::cells::Cell;
use crate::{Bvh, Contents, Level};
use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;
use sim::Bounds;
use std::ops::{Add, Mul};

/// In metres: how far a sample is lifted off a face, and stops short of one.
const LIFT: f32 = 0.02;
/// The same for the middle of a face that is a little inside its own wall.
const HIGH_LIFT: f32 = 0.25;
/// Rays over the whole sphere, for a probe and for a texel.
const PROBE_RAYS: usize = 48;
const TEXEL_RAYS: usize = 192;
/// More than this, and two for each cell, are spaced more widely.
const MAX_PROBES: usize = 60_000;
/// Gathered light changes slowly, so it is traced at every second texel each way.
const COARSE: i32 = 2;
/// The sun's angular radius, in radians. It is wider than in nature, to soften its shadows.
const SUN_RADIUS: f32 = 0.03;
/// Each sample's offset within its texel, and on a light's sphere.
const SOFT_SAMPLES: [(Vec2, Vec3); 4] = [
    (Vec2::new(-0.375, -0.125), Vec3::new(0.577, 0.577, 0.577)),
    (Vec2::new(0.125, -0.375), Vec3::new(-0.577, -0.577, 0.577)),
    (Vec2::new(0.375, 0.125), Vec3::new(0.577, -0.577, -0.577)),
    (Vec2::new(-0.125, 0.375), Vec3::new(-0.577, 0.577, -0.577)),
];
/// Keeps a lamp beside a wall from burning its texture out.
const MAX_LIGHT: f32 = 2.2;

/// A sum of light, and of its directions times their brightnesses.
#[derive(Clone, Copy, Default)]
struct Sum {
    color: Vec3,
    toward: Vec3,
}

impl Sum {
    fn of(color: Vec3, toward: Vec3) -> Self {
        Self { color, toward: toward * color.element_sum() }
    }
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { color: self.color + other.color, toward: self.toward + other.toward }
    }
}

impl Mul<f32> for Sum {
    type Output = Self;

    fn mul(self, share: f32) -> Self {
        Self { color: self.color * share, toward: self.toward * share }
    }
}
/// Probes and texels are this much farther apart where the level [is remote](Level::is_remote).
pub const REMOTE_SCALE: f32 = 4.0;

pub struct Baker<'a> {
    level: &'a Level,
    sources: &'a Sources,
    /// Of the lamps' ranges.
    lamps: Bvh,
    /// What bounced light is read from.
    probes: Option<Probes>,
    texel_rays: Vec<Vec3>,
}

impl<'a> Baker<'a> {
    pub fn new(level: &'a Level, sources: &'a Sources) -> Self {
        let ranges = sources
            .lamps
            .iter()
            .map(|it| Bounds::point(it.position).grown(Vec3::splat(it.range())));
        let mut baker = Self {
            level,
            sources,
            lamps: Bvh::new(ranges.enumerate()),
            probes: None,
            texel_rays: Vec::new(),
        };
        if baker.gathers() {
            baker.texel_rays = sphere(TEXEL_RAYS);
        }
        baker
    }

    /// Bakes probes about `spacing` metres apart. Each call adds a bounce to them and to later atlases.
    pub fn bake_probes(&mut self, mut spacing: f32) -> &Probes {
        let (cells, rays) =
            (self.level.cells(), sphere(if self.gathers() { PROBE_RAYS } else { 0 }));
        let grid_of = |cell: &Cell, spacing: f32| {
            Grid::of(
                cell,
                cells.bounds,
                spacing * if self.level.is_remote(cell.bounds) { REMOTE_SCALE } else { 1.0 },
            )
        };
        let count = |spacing| -> usize {
            cells.cells.iter().map(|cell| grid_of(cell, spacing).1.len()).sum()
        };
        while count(spacing) > MAX_PROBES + 2 * cells.cells.len() {
            spacing *= 1.25;
        }
        let grid = |cell: &Cell| {
            let (mut grid, places) = grid_of(cell, spacing);
            let places = Vec::from_iter(places);
            let anchor = cell.centre.clamp(places[0], places[places.len() - 1]);
            let (own, is_free) = (cells.cell_at(anchor), |point| self.is_free(point));
            let found = Vec::from_iter(places.into_iter().map(|place| {
                let is_inside = cells.cell_at(place) == own && is_free(place);
                let point = if is_inside { Some(place) } else { self.reach(anchor, place) };
                point.map(|point| self.probe(point, &rays))
            }));
            let (sum, count) = found
                .iter()
                .flatten()
                .fold((Probe::default(), 0.0), |(sum, count), &it| (sum + it, count + 1.0));
            let mean = if count > 0.0 { sum * (1.0 / count) } else { self.with_ambient(sum) };
            grid.probes = found.into_iter().map(|probe| probe.unwrap_or(mean).to_bytes()).collect();
            grid
        };
        let grids = cells.cells.par_iter().map(grid).collect();
        self.probes.insert(Probes { grids })
    }

    pub fn bake_atlas(&self, charts: &[Chart]) -> Atlas {
        Atlas::new(charts, |chart| self.bake_chart(chart))
    }

    fn gathers(&self) -> bool {
        self.sources.sky != Vec3::ZERO || !self.sources.albedos.is_empty()
    }

    fn bake_chart(&self, chart: &Chart) -> Vec<Texel> {
        let (normal, [first, last]) = (chart.normal, chart.extent);
        // A detail brush may stand on its middle.
        let mut middles =
            chart.inner_points().flat_map(|it| [LIFT, HIGH_LIFT].map(|lift| it + normal * lift));
        let anchor = middles.find(|&point| self.is_free(point));
        // A point beyond the face, or in a wall, gives way to the nearest that can be seen from its middle.
        let sample = |place: Vec2| {
            let point = chart.point(place);
            let lifted = point + normal * LIFT;
            if chart.contains(point) && self.is_free(lifted) {
                Some(lifted)
            } else {
                self.reach(anchor?, lifted)
            }
        };
        let [low, high] = [first, last + COARSE - 1].map(|it| it.div_euclid(IVec2::splat(COARSE)));
        let gathered = Vec::from_iter(lattice(low, high).filter(|_| self.gathers()).map(|place| {
            sample((place * COARSE).as_vec2())
                .map_or(Sum::default(), |point| self.gather(point, normal))
        }));
        let gathered_at = |place: IVec2| {
            let at = |it: IVec2| {
                let offset = it.div_euclid(IVec2::splat(COARSE)) - low;
                gathered
                    .get((offset.y * (high.x - low.x + 1) + offset.x) as usize)
                    .copied()
                    .unwrap_or_default()
            };
            (at(place) + at(place + IVec2::X) + at(place + IVec2::Y) + at(place + 1)) * 0.25
        };

        let samples =
            if self.sources.is_soft { &SOFT_SAMPLES[..] } else { &[(Vec2::ZERO, Vec3::ZERO)] };
        let texel = |place: IVec2| {
            let (mut sum, mut count) = (Sum::default(), 0.0);
            for &(offset, jitter) in samples {
                if let Some(point) = sample(place.as_vec2() + offset) {
                    (sum, count) = (sum + self.direct(point, Some(normal), jitter), count + 1.0);
                }
            }
            if count > 0.0 {
                self.texel(sum * (1.0 / count) + gathered_at(place))
            } else {
                self.buried(chart)
            }
        };
        lattice(first, last).map(texel).collect()
    }

    fn texel(&self, sum: Sum) -> Texel {
        let Sources { ambient, toward_ambient, minimum, .. } = *self.sources;
        let Sum { color, toward } = sum + Sum::of(ambient, toward_ambient);
        let direction = (toward / color.element_sum().max(1e-3)).clamp_length_max(1.0);
        let limited = color * (MAX_LIGHT / color.max_element().max(MAX_LIGHT));
        Texel::new(limited.max(minimum), direction)
    }

    /// For a face that is hidden until a door opens: the light of the nearest open air.
    fn buried(&self, chart: &Chart) -> Texel {
        let ways = [Vec3::ZERO, -chart.normal, Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        let near = |way: &Vec3| self.probes.as_ref()?.at(self.level.cells(), chart.centre() + *way);
        match ways.iter().find_map(near) {
            Some(probe) => Texel::new(probe.irradiance(chart.normal), Vec3::ZERO),
            None => self.texel(Sum::default()),
        }
    }

    fn probe(&self, point: Vec3, rays: &[Vec3]) -> Probe {
        // See `Probe::of_sum` for the factor.
        let weight = 3.0 / rays.len().max(1) as f32;
        let all = rays.iter().map(|&ray| Sum::of(self.radiance(point, ray) * weight, ray));
        let Sum { color, toward } = all.fold(self.direct(point, None, Vec3::ZERO), Sum::add);
        self.with_ambient(Probe::of_sum(
            color * (MAX_LIGHT / color.max_element().max(MAX_LIGHT)),
            toward,
        ))
    }

    fn with_ambient(&self, probe: Probe) -> Probe {
        Probe { ambient: (probe.ambient + self.sources.ambient).max(self.sources.minimum), ..probe }
    }

    /// From the lamps and the sun. A probe has no `normal`.
    fn direct(&self, point: Vec3, normal: Option<Vec3>, jitter: Vec3) -> Sum {
        let (sources, mut sum) = (self.sources, Sum::default());
        let response = |toward: Vec3| match normal.map(|normal| normal.dot(toward)) {
            Some(cosine) if cosine <= 0.0 => 0.0,
            Some(cosine) => sources.wrap + (1.0 - sources.wrap) * diffuse(cosine),
            None => 1.0,
        };
        let sun = sources.sun * response(sources.toward_sun);
        let to_sun = sources.toward_sun + jitter * SUN_RADIUS;
        let is_open = || {
            let blocker = self.level.trace(point, to_sun, f32::MAX, Contents::LIGHT);
            blocker.is_none_or(|it| it.contents.contains(Contents::SKY))
        };
        if sun != Vec3::ZERO && (!sources.sun_shadows || is_open()) {
            sum = Sum::of(sun, sources.toward_sun);
        }
        self.lamps.overlapping(Bounds::point(point), |index| {
            let lamp = &sources.lamps[index];
            let (toward, distance) = (lamp.position - point).normalize_and_length();
            let strength = lamp.strength(toward, distance) * response(toward);
            let to_lamp = lamp.position + jitter * lamp.radius - point;
            if strength > 0.0 && self.level.trace(point, to_lamp, 1.0, Contents::LIGHT).is_none() {
                sum = sum + Sum::of(lamp.color * strength, toward);
            }
        });
        sum
    }

    /// From the sky and from other faces.
    fn gather(&self, point: Vec3, normal: Vec3) -> Sum {
        let (mut sum, mut weights) = (Sum::default(), 0.0);
        for (&ray, cosine) in
            self.texel_rays.iter().map(|it| (it, it.dot(normal))).filter(|it| it.1 > 0.0)
        {
            (sum, weights) =
                (sum + Sum::of(self.radiance(point, ray), ray) * cosine, weights + cosine);
        }
        sum * (1.0 / weights)
    }

    fn radiance(&self, point: Vec3, direction: Vec3) -> Vec3 {
        let contact = self.level.trace(point, direction, f32::MAX, Contents::LIGHT);
        let Some(contact) = contact.filter(|it| !it.contents.contains(Contents::SKY)) else {
            return if direction.y > 0.0 { self.sources.sky } else { Vec3::ZERO };
        };
        let (hit, albedo) = (contact.hit, self.sources.albedos.get(usize::from(contact.texture)));
        let probe = self
            .probes
            .as_ref()
            .and_then(|it| it.at(self.level.cells(), hit.point - direction * LIFT));
        probe
            .zip(albedo)
            .map_or(Vec3::ZERO, |(probe, &albedo)| probe.irradiance(hit.normal) * albedo)
    }

    fn is_free(&self, point: Vec3) -> bool {
        self.level.contents(point, LIFT / 4.0, Contents::LIGHT).is_empty()
    }

    /// `to`, or the last free point on the way there, unless `from` is in a wall itself.
    fn reach(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let (direction, distance) = (to - from).normalize_and_length();
        match self.level.trace(from, direction, distance + LIFT, Contents::LIGHT) {
            None => Some(to),
            Some(it) if it.hit.distance == 0.0 => None,
            Some(it) => Some(from + direction * (it.hit.distance - 2.0 * LIFT).max(0.0)),
        }
    }
}

/// Evenly spread unit vectors, on a Fibonacci spiral.
fn sphere(count: usize) -> Vec<Vec3> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let ray = |index: usize| {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        (sim::angle::heading(index as f32 * GOLDEN_ANGLE) * (1.0 - y * y).sqrt()).with_y(y)
    };
    (0..count).map(ray).collect()
}
