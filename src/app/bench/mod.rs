//! `panzer bench`: times the game's own frames and frozen ones, scores the machine, and reports on runs.

mod chart;
mod compare;
mod export;
mod facts;
mod harness;
mod lineup;
mod options;
mod overlay;
mod plan;
mod progress;
mod report;
mod runner;
mod score;
mod skirmish;
pub(super) mod soundtrack;
mod stress;
mod summary;
mod sweep;
mod synthetic;
mod table;
mod workload;

pub use super::canvas::Canvas;
pub use super::timing::{median, milliseconds, timed_renderer};
pub use super::viewer::unlit_frame;
pub use options::BenchOptions;
pub(super) use report::Report;
pub use runner::{SceneRunner, scene_names};
pub(super) use score::{Scores, points_text};
pub use workload::Preset;

use super::options::Options;
use super::output;
use super::screen::Screen;
use anyhow::{Result, bail};
use chart::ChartFile;
use compare::Comparison;
use content::Quality;
use harness::Harness;
use lineup::Lineup;
use plan::Plan;
use progress::{Progress, Stopped};
use score::Scorer;
use summary::Summary;
use table::Table;

pub(super) fn run(bench: &BenchOptions, options: &Options) -> Result<()> {
    if !bench.report.is_empty() {
        return report_on_saved_runs(bench, options);
    }
    let earlier = bench.compare.as_deref().map(Report::load).transpose()?;
    let plan = Plan::new(bench, options)?;
    let mut screen = bench.watch.then(|| Screen::open("Panzerjäger bench", options)).transpose()?;
    let mut progress = Progress::in_terminal()?;
    if let Some(screen) = &mut screen {
        progress = progress.with_window(screen, &plan.assets)?;
    }
    let (report, picture) = measure(&plan, progress)?;

    // The figures come first, so that a file that cannot be saved does not lose them.
    if !options.json || earlier.is_some() {
        output::print(Summary(&report))?;
    }
    if let Some(then) = &earlier {
        output::print(Comparison { then, now: &report })?;
    }
    if options.json {
        output::print_json(&report)?;
    }
    options.screenshot.iter().try_for_each(|path| picture.save_png(path))?;
    let earlier = earlier.iter().map(|run| (run, bench.compare.as_deref()));
    let lineup = Lineup::new(earlier.chain([(&report, None)]));
    bench.charts.iter().try_for_each(|chart| chart.save(&lineup))?;
    match report.stress.as_ref().and_then(|stress| stress.wrong_frame.as_ref()) {
        Some(frame) => bail!("frame {frame} had a wrong pixel, so this machine is not stable"),
        None => Ok(()),
    }
}

/// The main menu's run, whose scenes have the player's size and quality. There is no report if it is stopped.
pub(super) fn run_in_window(
    preset: Preset,
    quality: Quality,
    options: &Options,
    screen: &mut Screen,
) -> Result<Option<Report>> {
    let bench = BenchOptions { preset, watch: true, ..BenchOptions::default() };
    let mut plan = Plan::new(&bench, options)?;
    (plan.picture.quality, plan.assets) = (quality, plan.assets.at(quality));
    if preset == Preset::Standard {
        plan.size = screen.picture_size();
    }
    match measure(&plan, Progress::default().with_window(screen, &plan.assets)?) {
        Err(error) if error.is::<Stopped>() => Ok(None),
        outcome => outcome.map(|(report, _)| Some(report)),
    }
}

/// Also gives the last scene's last frame.
fn measure(plan: &Plan, mut progress: Progress) -> Result<(Report, Canvas)> {
    if let Some(time) = plan.bench.stress {
        return stress::measure(plan, time, &mut progress);
    }
    let (mut harness, names, mut scenes) = (Harness::new(plan)?, plan.scenes(), Vec::new());
    let mut scorer = plan.has_scores().then(|| Scorer::new(plan)).transpose()?;
    for (index, name) in names.iter().enumerate() {
        progress.begin(name.to_string(), index, names.len());
        scenes.push(harness.time(name, plan.bench.frames, &mut progress)?);
        if let Some(scorer) = &mut scorer {
            scorer.advance_to((index + 1) as f64 / names.len() as f64, &mut progress)?;
        }
    }
    let report = plan.report(scorer.map(|scorer| scorer.scores()).unwrap_or_default());
    progress.hide_frames();
    let sweep = if plan.bench.sweep { sweep::measure(plan, &mut progress)? } else { Vec::new() };
    Ok((Report { scenes, sweep, ..report }, harness.canvas))
}

fn report_on_saved_runs(bench: &BenchOptions, options: &Options) -> Result<()> {
    let runs: Vec<_> = bench.report.iter().map(|path| Report::load(path)).collect::<Result<_>>()?;
    let lineup = Lineup::new(runs.iter().zip(bench.report.iter().map(|path| Some(path.as_path()))));
    let screenshot = options.screenshot.clone().map(ChartFile::Png);
    bench.charts.iter().chain(&screenshot).try_for_each(|chart| chart.save(&lineup))?;
    output::print(bench.format.write(&Table::new(&lineup))?)?;
    if options.json { output::print_json(&serde_json::json!({ "runs": runs })) } else { Ok(()) }
}
