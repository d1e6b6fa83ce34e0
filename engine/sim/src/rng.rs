//! Seeded random numbers, drawn only in ways that agree on 32-bit and 64-bit machines.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    /// Generators with the same seed and a different `stream` are independent.
    pub fn new(seed: u64, stream: u32) -> Self {
        Self(Pcg32::seed_from_u64(seed ^ u64::from(stream).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }

    /// An integer from `min` to `max`, both included.
    pub fn int(&mut self, min: i32, max: i32) -> i32 {
        self.0.random_range(min..=max)
    }

    pub fn between(&mut self, min: f32, max: f32) -> f32 {
        min + (max - min) * self.0.random::<f32>()
    }

    /// A number no farther than `limit` from zero.
    pub fn spread(&mut self, limit: f32) -> f32 {
        self.between(-limit, limit)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    /// One of `choices`, each as likely as the next.
    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        choices
            .into_iter()
            .zip(0..)
            .filter(|&(_, seen)| self.int(0, seen) == 0)
            .last()
            .map(|(choice, _)| choice)
    }
}
