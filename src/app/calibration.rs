//! Picks a size and a quality for this machine, on the first launch.

use super::bench::SceneRunner;
use super::canvas::Canvas;
use crate::app::options::processors;
use anyhow::Result;
use client::Settings;
use client::settings::{DynamicResolution, sizes};
use content::{Assets, Quality};
use glam::UVec2;
use raster::{Backend, Renderer};
use std::time::{Duration, Instant};

/// A bench scene that needs no files, and is lit and embossed as the game's walls are.
const SCENE: &str = "lights";
/// A whole frame of a fight takes about this many times as long as one of [`SCENE`].
const FIGHT_COST: u32 = 3;
/// The fastest counts, since the first is cold and any may be interrupted.
const FRAMES_TIMED: u32 = 3;
/// Up to this many rows, a machine that cannot do better is asked for only 30 frames a second.
const MODEST_ROWS: u32 = 360;
/// With fewer rows, time is better spent on more of them than on smoother textures.
const FILTERED_ROWS: u32 = 480;

/// `largest` is the biggest picture that following the window would draw.
///
/// The result is saved, so it is measured as a plain launch would draw, whatever `--simd` and
/// `--threads` ask of this one.
pub fn calibrate(settings: &mut Settings, largest: UVec2) -> Result<()> {
    let (backend, threads) = (Backend::best(), processors());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| measure(settings, &mut Renderer::new(backend, threads)?, backend, largest))
}

fn measure(
    settings: &mut Settings,
    renderer: &mut Renderer,
    backend: Backend,
    largest: UVec2,
) -> Result<()> {
    let mut canvas = Canvas::default();
    let mut last: Option<(Quality, SceneRunner)> = None;
    choose(settings, backend, largest, |quality, size| {
        let picture = render::Options { quality, ..render::Options::default() };
        let runner = match last.take().filter(|(loaded, _)| *loaded == quality) {
            Some((_, runner)) => runner.resized(size),
            None => SceneRunner::open(SCENE, &Assets::new(None, quality)?, picture, size)?,
        };
        let (_, runner) = last.insert((quality, runner));
        let mut fastest = Duration::MAX;
        for _ in 0..FRAMES_TIMED {
            let start = Instant::now();
            canvas.draw(renderer, runner.compose(), size)?;
            fastest = fastest.min(start.elapsed());
        }
        // The scene has few edges, and its texture is not sharpened.
        Ok(fastest * FIGHT_COST * if quality == Quality::Ultra { 3 } else { 2 } / 2)
    })
}

/// Climbs from the cheapest picture and stops at the first that is too slow, so that a slow machine
/// is never asked for a large one.
fn choose(
    settings: &mut Settings,
    backend: Backend,
    largest: UVec2,
    mut time: impl FnMut(Quality, UVec2) -> Result<Duration>,
) -> Result<()> {
    let rungs = sizes::shaped_like(largest).flat_map(|size| {
        let qualities: &[Quality] = match size.y {
            // With no vectors, anything better is twenty times the work.
            _ if backend == Backend::Scalar => &[Quality::Low],
            rows if rows <= MODEST_ROWS => &[Quality::Low, Quality::Medium],
            rows if rows <= FILTERED_ROWS => &[Quality::Medium, Quality::High],
            _ => &[Quality::High],
        };
        qualities.iter().map(move |&quality| (quality, size))
    });
    // Ultra is for a machine that has room left at the full size.
    let spare = (backend != Backend::Scalar).then_some((Quality::Ultra, largest));
    let mut best = None;
    for (quality, size) in rungs.chain(spare) {
        let rate = if size.y <= MODEST_ROWS && quality != Quality::Ultra { 30 } else { 60 };
        let holds = time(quality, size)? <= Duration::from_secs(1) / rate;
        if holds || best.is_none() {
            best = Some((quality, size));
        }
        if !holds {
            break;
        }
    }
    if let Some((quality, size)) = best {
        settings.picture.quality = quality;
        settings.size = Some(size).filter(|&size| size != largest);
        // A machine that is this near its limit will go over it in the worst fights.
        settings.dynamic_resolution = match settings.size {
            None => DynamicResolution::Off,
            Some(size) if size.y <= MODEST_ROWS => DynamicResolution::Hold30,
            Some(_) => DynamicResolution::Hold60,
        };
        settings.video_mode = quality == Quality::Low && settings.size.is_some();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::uvec2;

    #[test]
    fn a_slower_machine_gets_a_cheaper_picture_and_none_is_measured_for_long() {
        for (nanoseconds_a_pixel, quality, size) in [
            (1, Quality::Ultra, None),
            (2, Quality::High, None),
            (6, Quality::High, Some(uvec2(1280, 720))),
            (40, Quality::Medium, Some(uvec2(640, 360))),
            (300, Quality::Low, Some(uvec2(426, 240))),
            (2000, Quality::Low, Some(uvec2(426, 240))),
        ] {
            let (mut settings, mut trials) = (Settings::default(), Vec::new());
            let time = |quality, size: UVec2| {
                let each =
                    Duration::from_nanos(nanoseconds_a_pixel * [1, 2, 3, 6][quality as usize]);
                trials.push(each * size.element_product());
                Ok(each * size.element_product())
            };
            choose(&mut settings, Backend::Sse2, uvec2(1920, 1080), time).unwrap();
            assert_eq!((settings.picture.quality, settings.size), (quality, size));
            assert_eq!(settings.dynamic_resolution.budget().is_some(), size.is_some());
            assert!(trials.iter().filter(|time| time.as_millis() > 34).count() <= 1);
        }
    }

    #[test]
    fn a_machine_with_no_vectors_is_tried_only_at_low_quality_and_still_gets_more_rows() {
        let mut settings = Settings::default();
        let time = |quality, size: UVec2| {
            assert_eq!(quality, Quality::Low);
            Ok(Duration::from_nanos(150) * size.element_product())
        };
        choose(&mut settings, Backend::Scalar, uvec2(1024, 768), time).unwrap();
        assert_eq!(settings.size, Some(uvec2(480, 360)));
    }
}
