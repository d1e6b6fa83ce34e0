//! Transforms and projects a meshlet's vertices.

use crate::bits::set_bits;
use crate::front::{DrawSetup, GUARD_BAND, ScreenTransform};
use crate::geometry::{MESHLET_VERTICES, Meshlet};
use crate::simd::{Float4, Lanes, Lanes4, ROUND_BIAS, Vec3s};
use crate::triangle::SUBPIXELS;

/// The screen positions of the current meshlet's vertices.
pub struct FloatPositions {
    /// `x` and `y` in subpixels, and then the [`first_pixel`](crate::triangle::first_pixel) of each.
    /// All four are NaN for a vertex that is too near, outside the guard band or not finite.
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
        // As `project` does, but with the matrix spread over the lanes only once.
        let rows = [0, 1, 2].map(|row| setup.to_screen.row(row).to_array().map(Float4::from));
        let (near, depth_bias) = (Float4::from(screen.near), Float4::from(setup.depth_bias));
        for four in 0..meshlet.vertices.div_ceil(4).min(self.qs.len()) {
            let (floats, qs) = (&mut self.floats[four], &mut self.qs[four]);
            let at = Vec3s::load(&positions[four / Lanes4::PARTS].0, four % Lanes4::PARTS);
            let [x, y, w] = rows.each_ref().map(|&[x, y, z, w]| at.dot(Vec3s(x, y, z)) + w);
            let q = w.recip();
            let (x, y) = (x * q, y * q);
            let behind = w.less(near);
            let within = (x * x).max(y * y).less(GUARD_BAND * GUARD_BAND);
            let (x, y) = (snap(x, middle.x), snap(y, middle.y));
            *floats = Float4::transposed([x, y, pixel(x), pixel(y)]);
            *qs = (q * depth_bias).lanes();
            if within & !behind != Lanes4::ALL {
                for lane in set_bits((Lanes4::ALL & (behind | !within)).into()) {
                    floats[lane] = f32::NAN.into();
                    qs[lane] = if behind >> lane & 1 != 0 { 0.0 } else { qs[lane] };
                }
            }
        }
    }

    /// The first pixel of the view and the one past its last, in the last two lanes.
    #[inline(always)]
    pub fn scissor(screen: &ScreenTransform) -> [Float4; 2] {
        screen.scissor.map(|at| Float4::new([0.0, 0.0, at.x as f32, at.y as f32]))
    }

    #[inline(always)]
    pub fn xy(&self, vertex: u8) -> Float4 {
        self.floats.as_flattened()[usize::from(vertex)]
    }

    #[inline(always)]
    pub fn q(&self, vertex: u8) -> f32 {
        self.qs.as_flattened()[usize::from(vertex)]
    }
}
