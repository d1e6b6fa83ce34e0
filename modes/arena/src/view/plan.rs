//! The structures from above, for the radar.

use crate::rules::Field;
use anyhow::Result;
use glam::Vec3;
use raster::{Filter, Sampler, Texture, Wrap};

/// In texels.
const SIDE: u32 = 128;
/// In metres: above any structure, and the least that one stands above the ground to count.
const SKY: f32 = 80.0;
const MIN_HEIGHT: f32 = 1.0;
const BUILT: [u8; 4] = [225, 215, 190, 255];
const PAVED: [u8; 4] = [60, 60, 58, 255];

/// Of the square round the fence. It is clear where nothing is built.
pub fn plan(field: &Field) -> Result<Texture> {
    let along = |texel: u32| ((texel as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0) * field.radius;
    let texels = Vec::from_iter((0..SIDE * SIDE).map(|index| {
        let place = Vec3::new(along(index % SIDE), SKY, along(index / SIDE));
        match field.deck(place) {
            Some(deck) if field.terrain.altitude(deck.point) > MIN_HEIGHT => BUILT,
            Some(_) => PAVED,
            None => [0; 4],
        }
    }));
    Ok(Texture::new(
        SIDE,
        SIDE,
        texels.as_flattened(),
        Sampler::new(Filter::Bilinear, Wrap::Clamp),
    )?)
}
