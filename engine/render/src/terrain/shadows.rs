//! The shadows that hills cast, baked at each grid point.

use super::daylight::Daylight;
use glam::Vec3;
use level::terrain::{POINTS, Terrain, smoothstep};

/// How much of the sun reaches each grid point, out of 255.
pub struct ShadowMap(Vec<u8>);

impl ShadowMap {
    pub fn new(terrain: &Terrain, daylight: &Daylight) -> Self {
        // The sun lies along the grid's diagonal, so a shadow's height carries from point to point.
        let fall = daylight.sun_slope * terrain.spacing() * std::f32::consts::SQRT_2;
        let mut shadow_tops = vec![f32::MIN; POINTS * POINTS];
        let sunlit = (0..POINTS * POINTS).map(|index| {
            let (x, z) = (index % POINTS, index / POINTS);
            let height = terrain.point(x, z).y;
            let top = if x.min(z) > 0 { shadow_tops[index - POINTS - 1] - fall } else { f32::MIN };
            shadow_tops[index] = top.max(height);
            (255.0 * smoothstep(terrain.spacing() * 1.2, 0.0, top - height)) as u8
        });
        Self(sunlit.collect())
    }

    /// How much of the sun reaches a grid point, from 0 to 1.
    pub fn at_point(&self, x: usize, z: usize) -> f32 {
        f32::from(self.0[z * POINTS + x]) / 255.0
    }

    /// The same, for the grid point nearest to `position`.
    pub fn at(&self, terrain: &Terrain, position: Vec3) -> f32 {
        let nearest = (terrain.grid_place(position) + 0.5).as_uvec2();
        self.at_point(nearest.x as usize, nearest.y as usize)
    }
}
