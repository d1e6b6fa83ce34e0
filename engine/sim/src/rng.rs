//! Seeded random numbers, drawn only in ways that agree on 32-bit and 64-bit machines.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    /// Generators with the same seed and different `purpose` are independent.
    pub fn new(seed: u64, purpose: u32) -> Self {
        Self(Pcg32::seed_from_u64(seed ^ u64::from(purpose).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }

    /// A whole number from `least` to `most`, both included.
    pub fn whole(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most)
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.0.random::<f32>()
    }

    /// A number no farther than `reach` from zero.
    pub fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    /// One of `choices`, each as likely as the next.
    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        choices
            .into_iter()
            .zip(0..)
            .filter(|&(_, seen)| self.whole(0, seen) == 0)
            .last()
            .map(|(choice, _)| choice)
    }
}
