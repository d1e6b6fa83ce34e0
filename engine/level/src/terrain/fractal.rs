//! Fractal noise, made by midpoint subdivision.

use glam::Vec2;
use sim::rng::Rng;

/// A square of values that wraps round at its edges. They have a mean of 0 and a spread of 1.
pub struct FractalNoise {
    /// A power of two.
    side: usize,
    values: Vec<f32>,
}

impl FractalNoise {
    /// Starts from `first_side` random values each way, and halves the grid until it has `side`.
    /// Each halving displaces the new points by `roughness` times as much as the one before.
    pub fn new(rng: &mut Rng, first_side: usize, side: usize, roughness: f32) -> Self {
        let values = (0..first_side * first_side).map(|_| rng.spread(1.0)).collect();
        let mut field = Self { side: first_side, values };
        let mut reach = 1.0;
        while field.side < side {
            reach *= roughness;
            field = field.subdivided(rng, reach);
        }
        field.normalised()
    }

    pub fn at(&self, x: usize, z: usize) -> f32 {
        self.values[(z & (self.side - 1)) * self.side + (x & (self.side - 1))]
    }

    /// Between its points. `place` is not negative, and 1 is the whole side.
    pub fn sample(&self, place: Vec2) -> f32 {
        let place = place * self.side as f32;
        let (x, z) = (place.x as usize, place.y as usize);
        let along = place - Vec2::new(x as f32, z as f32);
        let row = |z| self.at(x, z) + (self.at(x + 1, z) - self.at(x, z)) * along.x;
        row(z) + (row(z + 1) - row(z)) * along.y
    }

    fn subdivided(&self, rng: &mut Rng, reach: f32) -> Self {
        let side = self.side * 2;
        let mut values =
            upsample_transposed(&upsample_transposed(&self.values, self.side), self.side);
        for (index, value) in values.iter_mut().enumerate() {
            if index & 1 != 0 || index & side != 0 {
                *value += rng.spread(reach);
            }
        }
        Self { side, values }
    }

    fn normalised(mut self) -> Self {
        let count = self.values.len() as f32;
        let mean = self.values.iter().sum::<f32>() / count;
        let squares: f32 = self.values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let scale = (count / squares).sqrt();
        self.values.iter_mut().for_each(|value| *value = (*value - mean) * scale);
        self
    }
}

/// Puts a midpoint after each value of each row, and turns the rows into columns.
///
/// A midpoint lies on the curve through four neighbours. The mean of two leaves creases.
fn upsample_transposed(values: &[f32], width: usize) -> Vec<f32> {
    let rows = values.len() / width;
    let mut turned = vec![0.0; values.len() * 2];
    for (z, row) in values.chunks(width).enumerate() {
        for x in 0..width {
            let [a, b, c, d] = [width - 1, 0, 1, 2].map(|step| row[(x + step) & (width - 1)]);
            turned[2 * x * rows + z] = b;
            turned[(2 * x + 1) * rows + z] = (9.0 * (b + c) - a - d) / 16.0;
        }
    }
    turned
}
