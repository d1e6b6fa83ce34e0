//! Bakes the colour of the ground at each grid point: soil by height and slope, and shadows.

use super::daylight::Daylight;
use super::shadows::ShadowMap;
use anyhow::Result;
use content::{Quality, Soil};
use glam::{Vec2, Vec3, vec3};
use level::terrain::{CELLS, Forest, FractalNoise, POINTS, SUNWARD, Terrain, smoothstep};
use raster::{Sampler, Texture, Wrap};
use sim::rng::Rng;

/// Indices of [`TerrainArt::soils`](content::TerrainArt::soils).
const GRASS: usize = 0;
const ROCK: usize = 1;
pub const SAND: usize = 2;
const SNOW: usize = 3;
/// How strongly each soil's texture is repeated at a large scale, to hide its tiling.
const MACRO_VARIATION: [f32; 4] = [0.4, 0.85, 0.3, 0.6];
/// Factors on grass where it is lush and where it is dry, and on all ground under trees.
const MEADOW: [Vec3; 2] = [vec3(0.72, 0.9, 0.85), vec3(1.3, 1.04, 1.25)];
const FOREST_FLOOR: Vec3 = vec3(0.66, 0.64, 0.62);
/// The base map stores colours divided by this, to leave headroom for sunny slopes.
pub const MAP_GAIN: f32 = 1.7;
/// In cells: how high a beach reaches, and half the width over which it gives way to other soil.
const BEACH_HEIGHT: f32 = 0.42;
const BEACH_BLEND: f32 = 1.35;
/// On flatter ground it gives way more gradually.
const BEACH_SLOPE: f32 = 0.13;
const MINIMAP_SIDE: usize = 128;
const MINIMAP_WATER: [Vec3; 2] = [vec3(0.25, 0.5, 0.6), vec3(0.08, 0.22, 0.42)];

#[derive(Clone, Copy)]
pub struct Sample {
    pub normal: Vec3,
    /// With the shadows that fall on it, but before its own slope is lit.
    color: Vec3,
    /// The soil that there is most of, sand aside.
    pub soil: u8,
    /// How far it is from the top of the beach, in cells. It is negative on the beach.
    pub inland: f32,
}

impl Sample {
    fn main_soil(&self) -> usize {
        if self.inland < 0.0 { SAND } else { self.soil.into() }
    }
}

pub struct GroundColors<'a> {
    pub terrain: &'a Terrain,
    soils: &'a [Soil; 4],
    daylight: &'a Daylight,
    samples: Vec<Sample>,
}

impl<'a> GroundColors<'a> {
    pub fn new(
        (terrain, forest): (&'a Terrain, &Forest),
        soils: &'a [Soil; 4],
        daylight: &'a Daylight,
        shadows: &ShadowMap,
    ) -> Self {
        let rng = &mut Rng::new(terrain.summit().to_bits().into(), 0);
        let (patches, dryness) =
            (FractalNoise::new(rng, 64, 256, 0.7), FractalNoise::new(rng, 16, 256, 0.62));
        let cover = tree_cover(terrain, forest, daylight);
        let spacing = terrain.spacing();
        let sample = |index: usize| {
            let (x, z) = (index % POINTS, index / POINTS);
            let (point, place) =
                (terrain.point(x, z), Vec2::new(x as f32, z as f32) / CELLS as f32);
            let beside = |step: usize| {
                let (back, on) = (|at: usize| at.saturating_sub(step), |at| CELLS.min(at + step));
                [(back(x), z), (on(x), z), (x, back(z)), (x, on(z))]
                    .map(|(x, z)| terrain.point(x, z).y)
            };
            let [west, east, north, south] = beside(1);
            let normal = vec3(west - east, 2.0 * spacing, north - south).normalize();
            let (patch, slope) = (patches.sample(place), normal.with_y(0.0).length() / normal.y);
            // A border that is narrower than a cell would show the grid as saw teeth.
            let inland = (point.y / spacing + 0.09 * patch - BEACH_HEIGHT) / slope.max(BEACH_SLOPE);
            let mut shares = soil_shares(terrain, point.y, normal, patch);
            let soil = (0..4).max_by_key(|&soil| shares[usize::from(soil)].to_bits()).unwrap_or(0);
            shares[SAND] = shares[GRASS] * smoothstep(BEACH_BLEND, -BEACH_BLEND, inland);
            shares[GRASS] -= shares[SAND];
            let meadow = MEADOW[0].lerp(MEADOW[1], smoothstep(-1.4, 1.9, dryness.sample(place)));
            let mut colors = soils.each_ref().map(|soil| soil.colour);
            colors[GRASS] *= meadow;
            let own: Vec3 =
                colors.into_iter().zip(shares).map(|(color, share)| color * share).sum();

            let [canopy, tree_shadow] = cover[index];
            let wet = 0.62 + 0.38 * smoothstep(0.0, 0.22 * spacing, point.y);
            let hollow = (beside(5).iter().sum::<f32>() / 4.0 - point.y) / spacing;
            let sunlit = shadows.at_point(x, z) * (1.0 - tree_shadow);
            let sun = daylight.sunlight(normal);
            let light = daylight.ambient * (1.0 - 0.3 * hollow).clamp(0.65, 1.15) + sun * sunlit;
            let color = own * Vec3::ONE.lerp(FOREST_FLOOR, canopy) * wet;
            let inland = if usize::from(soil) == GRASS { inland } else { inland.max(BEACH_BLEND) };
            Sample { normal, color: color * light / (daylight.ambient + sun), soil, inland }
        };
        Self { terrain, soils, daylight, samples: (0..POINTS * POINTS).map(sample).collect() }
    }

    pub fn sample(&self, x: usize, z: usize) -> Sample {
        self.samples[z * POINTS + x]
    }

    /// The colour of a vertex that is lit by its own normal, under its soil's pattern.
    pub fn vertex_color(&self, x: usize, z: usize) -> Vec3 {
        self.sample(x, z).color * self.mottle(2 * x, 2 * z) / Soil::MEAN
    }

    /// One texture for all far ground, with the slopes' lighting baked in, so that relief shows
    /// however coarse the triangles are.
    pub fn base_map(&self, quality: Quality) -> Result<Texture> {
        let level = (self.daylight.ambient + self.daylight.sunlight(Vec3::Y)) * MAP_GAIN;
        let lit = |sample: &Sample| {
            sample.color * (self.daylight.ambient + self.daylight.sunlight(sample.normal)) / level
        };
        let colors: Vec<Vec3> = self.samples.iter().map(lit).collect();
        let texels_per_cell = if quality == Quality::Low { 1 } else { 2 };
        let texel = |x: usize, z: usize| {
            let along = |at: usize| ((at % texels_per_cell) as f32 + 0.5) / texels_per_cell as f32;
            let corner = z / texels_per_cell * POINTS + x / texels_per_cell;
            let row = |first: usize| colors[first].lerp(colors[first + 1], along(x));
            row(corner).lerp(row(corner + POINTS), along(z))
                * self.mottle(2 * x / texels_per_cell, 2 * z / texels_per_cell)
        };
        let sampler = quality.for_surface(Sampler::new(quality.filter(), Wrap::Clamp));
        texture(CELLS * texels_per_cell, sampler, texel)
    }

    /// A small map with its water, in the same colours at any hour.
    pub fn minimap(&self) -> Result<Texture> {
        let texel = |x: usize, z: usize| {
            let [x, z] = [x, z].map(|at| (2 * at + 1) * CELLS / MINIMAP_SIDE / 2);
            let (sample, height) = (self.sample(x, z), self.terrain.point(x, z).y);
            let depth = -height / self.terrain.spacing();
            if depth > 0.0 {
                return MINIMAP_WATER[0].lerp(MINIMAP_WATER[1], smoothstep(0.0, 3.0, depth));
            }
            let soil = self.soils[sample.main_soil()].colour;
            soil.lerp(sample.color, 0.4) * (1.15 + 0.9 * sample.normal.dot(SUNWARD))
        };
        texture(MINIMAP_SIDE, Sampler::new(raster::Filter::Bilinear, Wrap::Clamp), texel)
    }

    /// At a place given in half cells.
    fn mottle(&self, x: usize, z: usize) -> f32 {
        let soil = self.sample(x / 2, z / 2).main_soil();
        1.0 + MACRO_VARIATION[soil] * self.soils[soil].mottle(x as u32, z as u32)
    }
}

/// The weight of each soil but sand. `patch` is noise that roughens the borders between them.
fn soil_shares(terrain: &Terrain, height: f32, normal: Vec3, patch: f32) -> [f32; 4] {
    let altitude = height / terrain.summit().max(1.0) + 0.035 * patch;
    let mut shares = [0.0; 4];
    shares[GRASS] = 1.0;
    for (soil, share) in [
        (
            ROCK,
            smoothstep(0.85, 0.76, normal.y + 0.025 * patch).max(smoothstep(0.36, 0.52, altitude)),
        ),
        (
            SNOW,
            smoothstep(0.5, 0.6, altitude)
                * smoothstep(0.5, 0.66, normal.y + 0.25 * (altitude - 0.6)),
        ),
    ] {
        shares = shares.map(|under| under * (1.0 - share));
        shares[soil] = share;
    }
    shares
}

/// For each grid point, how far it is under trees, and how far in their shadows.
fn tree_cover(terrain: &Terrain, forest: &Forest, daylight: &Daylight) -> Vec<[f32; 2]> {
    let mut cover = vec![[0.0; 2]; POINTS * POINTS];
    let mut splat = |layer: usize, middle: Vec3, radius: f32, strength: f32| {
        let [first, last] = [-radius, radius].map(|it| terrain.grid_place(middle + it).as_uvec2());
        for (x, z) in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
            let distance = (terrain.point(x as usize, z as usize) - middle).with_y(0.0).length();
            let share = &mut cover[z as usize * POINTS + x as usize][layer];
            *share += (1.0 - *share) * strength * smoothstep(radius, 0.3 * radius, distance);
        }
    };
    for tree in forest.trees() {
        splat(0, tree.position, 0.6 * tree.height, 0.6);
        for rise in [0.05, 0.25, 0.45, 0.65] {
            let shadow =
                tree.position - SUNWARD * (rise * tree.height / daylight.sun_slope.max(0.4));
            splat(1, shadow, 0.33 * tree.height, 0.7);
        }
    }
    cover
}

fn texture(side: usize, sampler: Sampler, texel: impl Fn(usize, usize) -> Vec3) -> Result<Texture> {
    let bytes = |color: Vec3| color.extend(1.0).to_array().map(|value| (value * 255.0) as u8);
    let texels: Vec<_> = (0..side * side).map(|it| bytes(texel(it % side, it / side))).collect();
    Ok(Texture::new(side as u32, side as u32, texels.as_flattened(), sampler)?)
}
