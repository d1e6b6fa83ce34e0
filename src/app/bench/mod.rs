//! `panzer bench`: times the game's own frames and synthetic ones, and gives the machine a score.

mod compare;
mod harness;
mod report;
mod runner;
mod score;
pub(super) mod soundtrack;
mod synthetic;

pub use super::canvas::Canvas;
pub use super::timing::{median, milliseconds, timed_renderer};
pub use super::viewer::unlit_frame;
pub use runner::{SceneRunner, scene_names};

use super::options::{MAX_FRAMES, Options};
use super::output;
use super::screen::Screen;
use anyhow::Result;
use clap::Args;
use clap::builder::PossibleValuesParser;
use client::within;
use compare::{Comparison, SavedRun};
use harness::{Harness, MONITOR};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use platform::processor_name;
use raster::Backend;
use report::{Report, SceneReport, SweepRow};
use std::path::PathBuf;
use synthetic::Load;

/// Of each scene. A sweep takes in the slowest back end, and would be long with them all.
const SWEEP_FRAMES: u32 = 30;

#[derive(Debug, Args)]
pub struct BenchOptions {
    /// Run just this scene, and no score; may be repeated
    #[arg(long = "scene", value_name = "NAME", value_parser = PossibleValuesParser::new(scene_names()))]
    pub scenes: Vec<String>,
    /// How many frames of each scene to time
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_FRAMES))]
    pub frames: Option<u32>,
    /// Time the rest of a 30 fps frame too: two ticks, sound, music and scaling to 640x480
    #[arg(long)]
    pub full: bool,
    /// Also time the scenes on every back end, with from one thread up to --threads
    #[arg(long)]
    pub sweep: bool,
    /// Show the scenes in a window
    #[arg(long, conflicts_with = "headless")]
    pub watch: bool,
    /// Set this run beside one that was saved from --json
    #[arg(long, value_name = "OLD.json")]
    pub compare: Option<PathBuf>,
}

pub(super) fn run(bench: &BenchOptions, options: &Options) -> Result<()> {
    let earlier = bench.compare.as_deref().map(SavedRun::load).transpose()?;
    let report = measure(bench, options)?;
    if !options.json || earlier.is_some() {
        output::print(&report)?;
    }
    if let Some(then) = &earlier {
        output::print(Comparison { then, now: &report })?;
    }
    if options.json { output::print_json(&report) } else { Ok(()) }
}

fn measure(bench: &BenchOptions, options: &Options) -> Result<Report> {
    let style = ProgressStyle::with_template("{msg:<32} {wide_bar} {pos:>4}/{len}")?;
    let progress = &ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let renderer = options.renderer()?;
    let screen = bench.watch.then(|| Screen::open("Panzerjäger bench", options)).transpose()?;
    let monitor = bench.full.then(|| vec![0; MONITOR.element_product() as usize]);
    let mut harness =
        Harness { options, progress, renderer, screen, canvas: Canvas::default(), monitor };

    let everything = bench.scenes.is_empty();
    let names: Vec<&str> = match everything {
        // A million triangles would take an old PC minutes.
        true => scene_names().filter(|&name| name != Load::Hidden.name()).collect(),
        false => bench.scenes.iter().map(String::as_str).collect(),
    };
    let scenes = time_each(&mut harness, &names, bench.frames, "")?;
    if let Some(path) = &options.screenshot {
        harness.canvas.save_png(path)?;
    }

    harness.screen = None;
    progress.reset();
    progress.set_message("score");
    let score = everything.then(|| score::measure(&mut harness.renderer, progress)).transpose()?;
    let sweep = if bench.sweep { sweep(&mut harness, &names, bench.frames)? } else { Vec::new() };
    let size = options.headless_size();
    Ok(Report {
        version: env!("CARGO_PKG_VERSION"),
        cpu: processor_name(),
        simd: options.backend()?.name(),
        threads: options.threads(),
        size: format!("{}x{}", size.x, size.y),
        quality: options.quality(),
        full: bench.full,
        workload: synthetic::VERSION,
        score: score.map(|score| score.points),
        score_spread_percent: score.map(|score| score.spread_percent),
        scenes,
        sweep,
    })
}

fn time_each(
    harness: &mut Harness,
    names: &[&str],
    frames: Option<u32>,
    heading: &str,
) -> Result<Vec<SceneReport>> {
    let time = |name: &&str| {
        harness.progress.set_message(format!("{heading}{name}"));
        harness.time(name, frames)
    };
    names.iter().map(time).collect()
}

/// Every back end, with 1, 2, 4 and so on threads, and with all of them.
fn sweep(harness: &mut Harness, names: &[&str], frames: Option<u32>) -> Result<Vec<SweepRow>> {
    let all = harness.options.threads();
    let doubled = |&threads: &usize| (threads < all).then(|| (2 * threads).min(all));
    let mut rows = Vec::new();
    for backend in Backend::available() {
        for threads in std::iter::successors(Some(1), doubled) {
            harness.renderer = timed_renderer(backend, threads)?;
            let heading = format!("{backend} x{threads}: ");
            let scenes = time_each(harness, names, frames.or(Some(SWEEP_FRAMES)), &heading)?;
            rows.push(SweepRow { simd: backend.name(), threads, scenes });
        }
    }
    Ok(rows)
}
