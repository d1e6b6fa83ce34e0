//! The fine grain that a wall shows at arm's length.

use raster::{Material, Sampler, Texture};
use sim::rng::Rng;

const SIDE: usize = 128;
/// Across a wall's texture, whose texels are then eight times as large.
const REPEATS: u8 = 16;
/// The sizes of the grains in texels, and how far each moves the grey, out of 255.
const OCTAVES: [(usize, f32); 3] = [(1, 20.0), (2, 16.0), (4, 10.0)];

pub struct Grain(Texture);

impl Grain {
    pub fn new() -> Self {
        let (mut rng, mut greys) = (Rng::new(0, 0), vec![128.5; SIDE * SIDE]);
        for (size, strength) in OCTAVES {
            let grains: Vec<_> = (0..SIDE * SIDE).map(|_| rng.spread(strength)).collect();
            for (index, grey) in greys.iter_mut().enumerate() {
                // Each size is offset, so that their edges do not line up.
                let [x, y] = [index, index / SIDE].map(|at| (at + size / 2) % SIDE / size);
                *grey += grains[y * SIDE + x];
            }
        }
        let rgba: Vec<_> = greys.into_iter().flat_map(|grey| [grey as u8; 4]).collect();
        Self(
            Texture::new(SIDE as u32, SIDE as u32, &rgba, Sampler::default())
                .expect("the size fits"),
        )
    }

    pub fn apply(&self, material: &mut Material) {
        (material.detail, material.detail_repeats) = (Some(self.0.clone()), REPEATS);
    }
}
