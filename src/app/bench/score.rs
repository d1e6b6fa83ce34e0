//! One number for a machine: the geometric mean of the synthetic scenes' frames a second.
//!
//! Everything here is frozen with the workload's version.

use super::synthetic::{Load, Synthetic};
use crate::app::canvas::Canvas;
use crate::app::timing::{median, percentile};
use anyhow::Result;
use glam::UVec2;
use indicatif::ProgressBar;
use raster::{Filter, Frame, Renderer};
use std::time::{Duration, Instant};

const SIZE: UVec2 = UVec2::new(640, 480);
const FRAMES_A_ROUND: u32 = 15;
const SECONDS_A_FRAME: f32 = 0.5;
/// Every round draws the same frames, so a slow machine can stop early and still be compared.
const LEAST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 25;
const TIME_ALLOWED: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The median of the rounds.
    pub points: f64,
    /// Half the range of the middle half of the rounds, in percent of `points`.
    pub spread_percent: f64,
}

pub fn measure(renderer: &mut Renderer, progress: &ProgressBar) -> Result<Score> {
    let scenes = scenes()?;
    let (mut frame, mut canvas) = (Frame::new(), Canvas::default());
    let mut round = || {
        let mut product = 1.0;
        for scene in &scenes {
            let time = |index: u32| {
                let start = Instant::now();
                scene.compose(&mut frame, SIZE, index as f32 * SECONDS_A_FRAME);
                canvas.draw(renderer, &frame, SIZE)?;
                Ok(start.elapsed().as_secs_f64())
            };
            product /= median((0..FRAMES_A_ROUND).map(time).collect::<Result<Vec<_>>>()?);
        }
        anyhow::Ok(product.powf((scenes.len() as f64).recip()))
    };

    progress.set_length(MOST_ROUNDS as u64);
    let (start, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < LEAST_ROUNDS
        || rounds.len() < MOST_ROUNDS && start.elapsed() < TIME_ALLOWED
    {
        rounds.push(round()?);
        progress.inc(1);
    }
    Ok(Score::of_rounds(&rounds))
}

fn scenes() -> Result<Vec<Synthetic>> {
    Load::SCORED.into_iter().map(|load| Synthetic::new(load, Filter::Bilinear)).collect()
}

impl Score {
    fn of_rounds(rounds: &[f64]) -> Self {
        let [low, points, high] = [25, 50, 75].map(|rank| percentile(rounds.iter().copied(), rank));
        Self { points, spread_percent: (high - low) / 2.0 / points * 100.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::bench::synthetic::VERSION;
    use raster::{Backend, Target};

    #[test]
    fn one_disturbed_round_moves_neither_the_score_nor_its_spread() {
        let score = Score::of_rounds(&[198.0, 20.0, 200.0, 202.0, 203.0]);
        assert_eq!(score, Score { points: 200.0, spread_percent: 1.0 });
    }

    /// The tolerance lets the rasterizer change its rounding, but not the scenes their content.
    #[test]
    fn the_workload_is_what_its_version_has_always_been() {
        const VERSION_1: [(usize, [u32; 4]); 4] = [
            (32, [159, 156, 157, 158]),
            (102_400, [10, 31, 60, 36]),
            (16, [61, 59, 61, 57]),
            (140, [147, 43, 55, 199]),
        ];
        assert_eq!(VERSION, 1);
        let mut renderer = Renderer::new(Backend::best(), 1).unwrap();
        let (mut frame, mut pixels) = (Frame::new(), vec![0; SIZE.element_product() as usize]);
        for (scene, (triangles, greens)) in scenes().unwrap().iter().zip(VERSION_1) {
            scene.compose(&mut frame, SIZE, (FRAMES_A_ROUND - 1) as f32 * SECONDS_A_FRAME);
            renderer.render(&frame, Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap());
            let mean_green = |band: &[u32]| {
                band.iter().map(|pixel| pixel >> 8 & 0xff).sum::<u32>() / band.len() as u32
            };
            let found: Vec<u32> = pixels.chunks(pixels.len() / 4).map(mean_green).collect();
            assert_eq!(frame.triangles(), triangles);
            assert!(found.iter().zip(greens).all(|(a, b)| a.abs_diff(b) <= 2), "{found:?}");
        }
    }
}
