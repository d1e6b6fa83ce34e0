//! How a 1920x1080 frame scales. Each group ends with the ratios that criterion cannot show.

use crate::loads::{DrawTarget, FULL_HD, frame, group, sheet, texture};
use anyhow::Result;
use content::{Assets, Quality};
use criterion::{Criterion, Throughput};
use glam::{Mat4, UVec2};
use panzerjaeger::app::bench::{SceneRunner, median, milliseconds};
use raster::{Filter, Frame, Material};
use render::Options;
use std::time::{Duration, Instant};

/// Ten thousand, a hundred thousand and a million triangles.
const SQUARES: [UVec2; 3] = [UVec2::new(100, 50), UVec2::new(250, 200), UVec2::new(1000, 500)];
/// In pixels. The largest sheet nearly fills the picture.
const SIDE: f32 = 1.9;
/// Frames this many ticks apart sample the whole of a scene in a short time.
const TICKS_APART: u32 = 10;

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// One textured mesh, all in view. Its triangles keep their size, so pixels grow with them.
pub fn with_triangles(criterion: &mut Criterion) -> Result<()> {
    let (mut group, mut target) = (group(criterion, "scaling"), DrawTarget::new(FULL_HD, 1)?);
    let material = Material::textured(&texture(Filter::Bilinear)?);
    let mut medians = Vec::new();
    let mut measure = |frame: Frame| {
        let mut times = Vec::new();
        group.throughput(Throughput::Elements(frame.triangles() as u64));
        group.bench_function(format!("{}-triangles", frame.triangles()), |bencher| {
            let mut once = || *times.push_mut(timed(|| target.draw(&frame)).0);
            bencher.iter_custom(|frames| (0..frames).map(|_| once()).sum());
        });
        if !times.is_empty() {
            medians.push(median(times.into_iter().map(milliseconds)));
        }
    };
    measure(Frame::new());
    for squares in SQUARES {
        let mesh = sheet(squares, SIDE)?;
        measure(frame(FULL_HD, |view| _ = view.mesh(&mesh, &material, Mat4::IDENTITY)));
    }
    group.finish();

    if let [empty, few, some, many] = medians[..] {
        for (step, from, to) in [("10,000", few, some), ("100,000", some, many)] {
            println!(
                "Ten times {step} triangles take {:.1} times as long ({:.1} net of an empty frame).",
                to / from,
                (to - empty) / (from - empty)
            );
        }
        println!();
    }
    Ok(())
}

/// Making those meshes. The time includes that of listing their vertices and indices.
pub fn making_meshes(criterion: &mut Criterion) {
    let mut group = group(criterion, "making-meshes");
    for squares in SQUARES {
        let triangles = 2 * squares.element_product();
        group.throughput(Throughput::Elements(triangles.into()));
        group.bench_function(format!("{triangles}-triangles"), |bencher| {
            bencher.iter(|| sheet(squares, SIDE));
        });
    }
}

/// One frame's times, in milliseconds.
struct Sample {
    /// The simulation aside, what the game does before the rasterizer starts.
    composing: f64,
    planning: f64,
    alone: f64,
    together: f64,
}

/// Criterion is given the time of planning, the rasterizer's one serial stage.
///
/// Each frame is also drawn on every thread. Amdahl's law turns that speed-up into a second serial
/// share, which takes in waking threads, uneven loads, and whatever the cores have to share.
pub fn serial_share(criterion: &mut Criterion) -> Result<()> {
    let (mut group, assets) = (group(criterion, "serial"), Assets::new(None, Quality::High)?);
    let threads = rayon::current_num_threads();
    let (mut alone, mut together) =
        (DrawTarget::new(FULL_HD, 1)?, DrawTarget::new(FULL_HD, threads)?);
    for name in ["campaign", "campaign-worst"] {
        let open = || SceneRunner::open(name, &assets, Options::default(), FULL_HD);
        let (mut runner, mut ticks, mut samples) = (open()?, 0, Vec::new());
        let mut once = || {
            if ticks >= runner.length() {
                (runner, ticks) = (open()?, 0);
            }
            (0..TICKS_APART).try_for_each(|_| runner.advance())?;
            ticks += TICKS_APART;
            let (composing, frame) = timed(|| runner.compose());
            let (time, stats) = timed(|| alone.draw(frame));
            samples.push(Sample {
                composing: milliseconds(composing),
                planning: milliseconds(stats.planning),
                alone: milliseconds(time),
                together: milliseconds(timed(|| together.draw(frame)).0),
            });
            anyhow::Ok(stats.planning)
        };
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|frames| (0..frames).map(|_| once().expect("it plays")).sum());
        });
        if !samples.is_empty() {
            report(name, &samples, threads as f64);
        }
    }
    Ok(())
}

fn report(name: &str, samples: &[Sample], threads: f64) {
    let middle = |of: fn(&Sample) -> f64| median(samples.iter().map(of));
    println!(
        "{name} takes {:.2} ms on one thread. Planning is {:.2}% of that; with scene and HUD, {:.1}%.",
        middle(|s| s.alone),
        100.0 * middle(|s| s.planning / s.alone),
        100.0 * middle(|s| (s.composing + s.planning) / (s.composing + s.alone)),
    );
    if threads > 1.0 {
        let speed_up = middle(|s| s.alone / s.together);
        let serial = 100.0 * (threads / speed_up - 1.0) / (threads - 1.0);
        println!(
            "{threads} threads are {speed_up:.2} times as fast, as if {serial:.1}% were serial."
        );
    }
    println!();
}
