//! Shapes fractals into lowland, lakes and mountains.

use super::{CELLS, FractalNoise, POINTS, SUNWARD, smoothstep};
use glam::{Vec2, Vec3Swizzles};
use sim::rng::Rng;

const RNG_STREAM: u32 = 0x7e44;
/// A clearing blends into the land round it out to this many of its radii.
const CLEARING_BLEND: f32 = 2.4;
/// As shares of [`TerrainParams::hills`].
const LOWEST_CLEARING: f32 = 0.25;
const SEA_DEPTH: f32 = 0.6;
/// The share of their height that a basin's mountains lose toward the sun.
const PASS_DEPTH: f32 = 0.62;

/// What kind of terrain a seed is to make.
#[derive(Clone, Copy, Debug)]
pub struct TerrainParams<'a> {
    /// Between neighbouring grid points, in metres.
    pub spacing: f32,
    /// About how high the lowland rises above the water, in metres.
    pub hills: f32,
    /// How far the sharpest ridges rise above that, in metres.
    pub mountains: f32,
    /// The share of the lowland that is under water.
    pub water: f32,
    pub landform: Landform,
    pub clearings: &'a [Clearing],
}

#[derive(Clone, Copy, Debug)]
pub enum Landform {
    /// Scattered ranges, and sea all round.
    Island,
    /// Lowland out to `radius` metres, and mountains all round.
    Basin { radius: f32 },
}

/// Dry, level ground with no trees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    /// X and Z.
    pub centre: Vec2,
    pub radius: f32,
}

impl TerrainParams<'_> {
    pub(super) fn heights(&self, seed: u64) -> Vec<f32> {
        let rng = &mut Rng::new(seed, RNG_STREAM);
        let lowland = FractalNoise::new(rng, 8, CELLS, 0.44);
        let ridges = FractalNoise::new(rng, 8, CELLS, 0.42);
        let crags = FractalNoise::new(rng, 32, CELLS, 0.5);
        let ranges = FractalNoise::new(rng, 4, CELLS, 0.45);
        let shore = self.shore_of(&lowland);
        let cragginess = if matches!(self.landform, Landform::Island) { 0.38 } else { 0.2 };
        let height = |x: usize, z: usize| {
            let place = self.place(x, z);
            let (upland, sea) = self.zones(place, ranges.at(x, z));
            let crest = |field: &FractalNoise| 1.0 / (1.0 + field.at(x, z).abs());
            let peak = crest(&ridges) * (1.0 - cragginess + cragginess * crest(&crags));
            let land = (lowland.at(x, z) - shore) * self.hills / 2.5
                + upland * peak * self.mountains * (1.0 + 0.15 * ranges.at(x, z));
            land + (-SEA_DEPTH * self.hills - land) * sea
        };
        let mut heights: Vec<f32> =
            (0..POINTS * POINTS).map(|index| height(index % POINTS, index / POINTS)).collect();
        self.clearings.iter().for_each(|clearing| self.flatten(&mut heights, clearing));
        heights
    }

    /// How far from the middle a basin's floor reaches, in metres.
    pub(super) fn floor_radius(&self) -> f32 {
        if let Landform::Basin { radius } = self.landform { radius } else { 0.0 }
    }

    fn half_side(&self) -> f32 {
        self.spacing * (CELLS / 2) as f32
    }

    fn place(&self, x: usize, z: usize) -> Vec2 {
        Vec2::new(x as f32, z as f32) * self.spacing - self.half_side()
    }

    /// How far a place is mountain, and how far it is sea, each from 0 to 1.
    fn zones(&self, place: Vec2, range: f32) -> (f32, f32) {
        let half = self.half_side();
        match self.landform {
            Landform::Island => {
                let outward = (place.abs().max_element() * 0.75 + place.length() * 0.25) / half;
                (
                    smoothstep(0.3, 1.7, range),
                    smoothstep(0.84 + 0.03 * range.min(2.0), 1.0, outward),
                )
            }
            Landform::Basin { radius } => {
                let foot = radius * (0.98 + 0.05 * range);
                let pass = smoothstep(0.5, 0.98, place.normalize_or_zero().dot(SUNWARD.xz()));
                let rim = smoothstep(foot, radius + (half - radius) * 0.85, place.length());
                (rim * (1.0 - PASS_DEPTH * pass), 0.0)
            }
        }
    }

    /// The value of `lowland` below which the wanted share of it lies.
    fn shore_of(&self, lowland: &FractalNoise) -> f32 {
        let reach = match self.landform {
            Landform::Island => self.half_side() * 0.85,
            Landform::Basin { radius } => radius,
        };
        let sparse = || (0..CELLS).step_by(4);
        let mut samples: Vec<f32> = sparse()
            .flat_map(|z| sparse().map(move |x| (x, z)))
            .filter(|&(x, z)| self.place(x, z).length() <= reach)
            .map(|(x, z)| lowland.at(x, z))
            .collect();
        samples.sort_by(f32::total_cmp);
        samples[((samples.len() - 1) as f32 * self.water.clamp(0.0, 1.0)) as usize]
    }

    fn flatten(&self, heights: &mut [f32], &Clearing { centre, radius }: &Clearing) {
        let grid = |offset: f32| {
            ((centre + offset + self.half_side()) / self.spacing)
                .to_array()
                .map(|along| (along as usize).min(CELLS))
        };
        let blend_radius = radius * CLEARING_BLEND;
        let ([x, z], first, last) = (grid(0.0), grid(-blend_radius), grid(blend_radius));
        let level = heights[z * POINTS + x].clamp(LOWEST_CLEARING * self.hills, self.hills);
        for z in first[1]..=last[1] {
            for x in first[0]..=last[0] {
                let height = &mut heights[z * POINTS + x];
                let wild = smoothstep(radius, blend_radius, self.place(x, z).distance(centre));
                *height = level + (*height - level) * wild;
            }
        }
    }
}
