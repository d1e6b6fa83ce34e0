//! Seeded random numbers for property tests.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use raster::glam::{Vec2, Vec3, Vec4};

const EXTREMES: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    f32::MIN_POSITIVE,
    0.0,
    1e-42,
    1e-20,
    1e-6,
    8192.0,
    2_147_483_648.0,
    1e19,
    1e30,
];

pub struct Rng {
    pub generator: Pcg32,
    /// The fraction of floats that ignore their range, and are not finite, huge, tiny or zero.
    pub extreme_rate: f32,
}

/// Runs `case` with each of some seeds. The output of a failed test names the seed at fault last.
pub fn cases(count: u64, mut case: impl FnMut(&mut Rng)) {
    for seed in 0..count {
        println!("seed {seed}");
        case(&mut Rng::new(seed));
    }
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { generator: Pcg32::seed_from_u64(seed), extreme_rate: 0.0 }
    }

    /// From `min` to `max`, both included.
    pub fn int(&mut self, min: i32, max: i32) -> i32 {
        self.generator.random_range(min..=max)
    }

    pub fn uint(&mut self, min: u32, max: u32) -> u32 {
        self.generator.random_range(min..=max)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.generator.random::<f32>() < probability
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.uint(0, from.len() as u32 - 1) as usize].clone()
    }

    pub fn float(&mut self, min: f32, max: f32) -> f32 {
        if !self.chance(self.extreme_rate) {
            min + (max - min) * self.generator.random::<f32>()
        } else if self.chance(0.2) {
            f32::from_bits(self.generator.random())
        } else {
            f32::from_bits(self.pick(&EXTREMES).to_bits() | self.uint(0, 1) << 31)
        }
    }

    pub fn vec2(&mut self, min: f32, max: f32) -> Vec2 {
        Vec2::new(self.float(min, max), self.float(min, max))
    }

    pub fn vec3(&mut self, min: f32, max: f32) -> Vec3 {
        self.vec2(min, max).extend(self.float(min, max))
    }

    pub fn vec4(&mut self, min: f32, max: f32) -> Vec4 {
        self.vec3(min, max).extend(self.float(min, max))
    }
}
