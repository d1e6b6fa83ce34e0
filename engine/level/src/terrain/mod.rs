//! Terrain: a height map, its water and its forests, all made from a seed.
//!
//! It is a square centred on the origin. Beyond its edge, the height is that of the edge.

mod collision;
mod forest;
mod fractal;
mod generate;
#[cfg(test)]
mod tests;

pub use forest::{Forest, PATCHES, Species, Tree, TreeState};
pub use fractal::FractalNoise;
pub use generate::{Clearing, Landform, TerrainParams};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use sim::multiplayer::Choice;
use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

/// Along each side.
pub const CELLS: usize = 512;
pub const POINTS: usize = CELLS + 1;
pub const WATER_LEVEL: f32 = 0.0;
/// The horizontal direction of the sun. A basin's mountains part there, to let it in.
pub const SUNWARD: Vec3 = Vec3::new(-FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2);

/// The time of day at which a match is fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeOfDay {
    Day,
    Dusk,
    Night,
}

impl TimeOfDay {
    pub const ALL: [Self; 3] = [Self::Day, Self::Dusk, Self::Night];
    pub const CHOICE: Choice =
        Choice { name: "Time", values: &["Day", "Dusk", "Night"], default: 1 };

    /// From an index into [`CHOICE`](Self::CHOICE).
    pub fn chosen(index: u8) -> Self {
        Self::ALL[Self::CHOICE.valid(index)]
    }
}

#[derive(Clone, Debug)]
pub struct Terrain {
    /// In rows along X.
    heights: Vec<f32>,
    spacing: f32,
    summit: f32,
    /// The greatest rise for each metre travelled.
    steepest: f32,
    clearings: Vec<Clearing>,
    floor_radius: f32,
}

impl Terrain {
    pub fn new(seed: u64, layout: &TerrainParams) -> Self {
        let terrain = Self::of_heights(layout.heights(seed), layout.spacing);
        Self {
            clearings: layout.clearings.to_vec(),
            floor_radius: layout.floor_radius(),
            ..terrain
        }
    }

    /// Ground whose height at each X and Z is given.
    pub fn shaped(spacing: f32, height: impl Fn(Vec2) -> f32) -> Self {
        let along = |index: usize| (index as f32 - (CELLS / 2) as f32) * spacing;
        let place = |index| Vec2::new(along(index % POINTS), along(index / POINTS));
        Self::of_heights((0..POINTS * POINTS).map(|index| height(place(index))).collect(), spacing)
    }

    /// After earthworks: `height` gives each grid point its new one. No tree grows in `clearings`.
    pub fn reshaped(&self, clearings: Vec<Clearing>, height: impl Fn(Vec3) -> f32) -> Self {
        let points = (0..POINTS * POINTS).map(|index| self.point(index % POINTS, index / POINTS));
        let terrain = Self::of_heights(points.map(height).collect(), self.spacing);
        Self { clearings, floor_radius: self.floor_radius, ..terrain }
    }

    fn of_heights(heights: Vec<f32>, spacing: f32) -> Self {
        let summit = heights.iter().copied().fold(WATER_LEVEL, f32::max);
        let across = heights.chunks(POINTS).flat_map(|row| row.iter().zip(&row[1..]));
        let steps = across.chain(heights.iter().zip(&heights[POINTS..]));
        let step = steps.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        let steepest = step / spacing * SQRT_2;
        Self { heights, spacing, summit, steepest, clearings: Vec::new(), floor_radius: 0.0 }
    }

    /// Between neighbouring grid points, in metres.
    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    /// From the origin to an edge, in metres.
    pub fn half_side(&self) -> f32 {
        self.spacing * (CELLS / 2) as f32
    }

    /// The greatest height.
    pub fn summit(&self) -> f32 {
        self.summit
    }

    pub fn clearings(&self) -> &[Clearing] {
        &self.clearings
    }

    /// A grid point. Each index runs from 0 to [`CELLS`].
    pub fn point(&self, x: usize, z: usize) -> Vec3 {
        let along = |index: usize| index as f32 * self.spacing - self.half_side();
        Vec3::new(along(x), self.heights[z * POINTS + x], along(z))
    }

    /// Where `point` is on the grid, from 0 to [`CELLS`] each way.
    pub fn grid_place(&self, point: Vec3) -> Vec2 {
        let place = (point.xz() + self.half_side()) / self.spacing;
        place.map(|along| if along > 0.0 { along.min(CELLS as f32) } else { 0.0 })
    }

    /// Of the ground under or over `point`. Each cell is two triangles, which meet on the diagonal
    /// along which X and Z grow together.
    pub fn height(&self, point: Vec3) -> f32 {
        let place = self.grid_place(point);
        let cell = place.as_ivec2().min(IVec2::splat(CELLS as i32 - 1));
        let (along, x, z) = (place - cell.as_vec2(), cell.x as usize, cell.y as usize);
        let corner = |step: usize| self.heights[z * POINTS + x + step];
        let (first, last) = (corner(0), corner(POINTS + 1));
        let between = corner(if along.x > along.y { 1 } else { POINTS });
        first + (between - first) * along.max_element() + (last - between) * along.min_element()
    }

    /// The height of the ground, or of the water that covers it.
    pub fn surface(&self, point: Vec3) -> f32 {
        self.height(point).max(WATER_LEVEL)
    }

    /// How far `point` is above the [surface](Self::surface).
    pub fn altitude(&self, point: Vec3) -> f32 {
        point.y - self.surface(point)
    }

    pub fn is_water(&self, point: Vec3) -> bool {
        self.height(point) < WATER_LEVEL
    }

    /// Which way the surface faces, smoothed over the cells round `point`.
    pub fn normal(&self, point: Vec3) -> Vec3 {
        let fall = |axis: Vec3| {
            self.surface(point - axis * self.spacing) - self.surface(point + axis * self.spacing)
        };
        Vec3::new(fall(Vec3::X), 2.0 * self.spacing, fall(Vec3::Z)).normalize()
    }
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be in either order.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
