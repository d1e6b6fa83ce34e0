//! Seeded random numbers for property tests.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use raster::glam::{Vec2, Vec3, Vec4};

const AWKWARD: [f32; 12] = [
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

pub struct Dice {
    generator: Pcg32,
    /// The share of floats that ignore their range, and are not finite, huge, tiny or zero.
    pub awkwardness: f32,
}

/// Runs `case` with each of some seeds. The output of a failed test names the seed at fault last.
pub fn cases(count: u64, mut case: impl FnMut(&mut Dice)) {
    for seed in 0..count {
        println!("seed {seed}");
        case(&mut Dice::new(seed));
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { generator: Pcg32::seed_from_u64(seed), awkwardness: 0.0 }
    }

    /// From `least` to `most`, both included.
    pub fn int(&mut self, least: i32, most: i32) -> i32 {
        self.generator.random_range(least..=most)
    }

    pub fn count(&mut self, least: u32, most: u32) -> u32 {
        self.generator.random_range(least..=most)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.generator.random::<f32>() < share
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.count(0, from.len() as u32 - 1) as usize].clone()
    }

    pub fn float(&mut self, least: f32, most: f32) -> f32 {
        if !self.chance(self.awkwardness) {
            least + (most - least) * self.generator.random::<f32>()
        } else if self.chance(0.2) {
            f32::from_bits(self.generator.random())
        } else {
            f32::from_bits(self.pick(&AWKWARD).to_bits() | self.count(0, 1) << 31)
        }
    }

    pub fn vec2(&mut self, least: f32, most: f32) -> Vec2 {
        Vec2::new(self.float(least, most), self.float(least, most))
    }

    pub fn vec3(&mut self, least: f32, most: f32) -> Vec3 {
        self.vec2(least, most).extend(self.float(least, most))
    }

    pub fn vec4(&mut self, least: f32, most: f32) -> Vec4 {
        self.vec3(least, most).extend(self.float(least, most))
    }
}
