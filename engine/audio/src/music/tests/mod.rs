mod files;
mod pieces;

use super::{MusicPlayer, Playback};
use content::{Assets, Quality};
use std::path::Path;

const RATE: usize = 22050;

fn open(folder: Option<&Path>) -> (MusicPlayer, Playback) {
    super::open(&Assets::new(None, Quality::High).unwrap(), RATE as u32, folder).unwrap()
}

fn record(playback: &mut Playback, seconds: f32) -> Vec<[f32; 2]> {
    let mut frames = vec![[f32::NAN; 2]; (seconds * RATE as f32) as usize];
    frames.chunks_mut(100).for_each(|chunk| playback.fill(chunk));
    frames
}

/// The root mean square, from full scale.
fn decibels(frames: &[[f32; 2]]) -> f32 {
    let energy: f64 = frames.as_flattened().iter().map(|&value| f64::from(value * value)).sum();
    10.0 * (energy / (2 * frames.len()) as f64).log10() as f32
}
