//! Times one scene.

use super::SceneRunner;
use super::report::{SceneReport, Stages};
use crate::app::canvas::Canvas;
use crate::app::options::Options;
use crate::app::screen::{Pace, Screen};
use crate::app::timing::{median, milliseconds, percentile};
use anyhow::{Result, ensure};
use glam::UVec2;
use indicatif::ProgressBar;
use raster::Renderer;
use std::time::Instant;

pub const MONITOR: UVec2 = UVec2::new(640, 480);

/// What scenes are run on.
pub struct Harness<'a> {
    pub options: &'a Options,
    pub progress: &'a ProgressBar,
    pub renderer: Renderer,
    /// Where to show each frame, after its time has been taken.
    pub screen: Option<Screen>,
    /// Holds the last frame drawn.
    pub canvas: Canvas,
    /// The pixels of a [`MONITOR`], if frames are timed in full.
    pub monitor: Option<Vec<u32>>,
}

struct Sample {
    total_ms: f64,
    stages: Stages,
    triangles: usize,
}

impl Harness<'_> {
    /// Times `frames` frames of a scene, starting it again as often as that takes, or else all of it.
    pub fn time(&mut self, name: &str, frames: Option<u32>) -> Result<SceneReport> {
        let mut runner = self.open(name)?;
        let frames = frames.unwrap_or(runner.length());
        self.progress.reset();
        self.progress.set_length(frames.into());
        let mut samples = Vec::with_capacity(frames as usize);
        let mut frame_hash = 0;
        for index in 0..frames {
            if index > 0 && index % runner.length() == 0 {
                runner = self.open(name)?;
            }
            samples.push(self.time_frame(&mut runner)?);
            frame_hash = self.canvas.hash(frame_hash);
            self.show()?;
            self.progress.inc(1);
        }

        let stage =
            |of: fn(&Stages) -> f64| median(samples.iter().map(|sample| of(&sample.stages)));
        let totals = || samples.iter().map(|sample| sample.total_ms);
        let median_ms = median(totals());
        let millions_a_second = |each_frame: f64| each_frame / median_ms / 1000.0;
        let triangles = samples.iter().map(|sample| sample.triangles as u64).sum::<u64>();
        let triangles = (triangles / u64::from(frames)) as usize;
        Ok(SceneReport {
            name: name.into(),
            frames,
            median_ms,
            p99_ms: percentile(totals(), 99),
            triangles,
            mpixels_per_s: millions_a_second(
                (self.canvas.size().element_product() * runner.layers()).into(),
            ),
            mtriangles_per_s: millions_a_second(triangles as f64),
            frame_hash,
            stages_ms: Stages {
                simulation: stage(|stages| stages.simulation),
                scene: stage(|stages| stages.scene),
                planning: stage(|stages| stages.planning),
                geometry: stage(|stages| stages.geometry),
                pixels: stage(|stages| stages.pixels),
                sound: stage(|stages| stages.sound),
                scaling: stage(|stages| stages.scaling),
            },
        })
    }

    /// Loads a scene, and draws it once so that memory is mapped before the clock starts.
    fn open(&mut self, name: &str) -> Result<SceneRunner> {
        let (picture, size) = (self.options.settings().picture, self.options.headless_size());
        let assets = self.options.assets()?;
        let mut runner = SceneRunner::open(name, &assets, picture, size)?;
        if self.monitor.is_some() {
            runner = runner.in_full(&assets)?;
        }
        self.canvas.draw(&mut self.renderer, runner.compose(), size)?;
        Ok(runner)
    }

    /// `scripts/count` finds this function by its name.
    #[inline(never)]
    fn time_frame(&mut self, runner: &mut SceneRunner) -> Result<Sample> {
        let start = Instant::now();
        runner.advance()?;
        let simulated = Instant::now();
        let frame = runner.compose();
        let composed = Instant::now();
        let stats = self.canvas.draw(&mut self.renderer, frame, self.options.headless_size())?;
        let drawn = Instant::now();
        runner.mix();
        let mixed = Instant::now();
        if let Some(monitor) = &mut self.monitor {
            let filter = self.options.quality().filter();
            self.canvas.enlarge(&mut self.renderer, monitor, MONITOR, filter)?;
        }
        let end = Instant::now();
        Ok(Sample {
            total_ms: milliseconds(end - start),
            stages: Stages {
                simulation: milliseconds(simulated - start),
                scene: milliseconds(composed - simulated),
                planning: milliseconds(stats.planning),
                geometry: milliseconds(stats.geometry),
                pixels: milliseconds(stats.pixels),
                sound: milliseconds(mixed - drawn),
                scaling: milliseconds(end - mixed),
            },
            triangles: stats.triangles,
        })
    }

    fn show(&mut self) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.await_frame(Pace::Full)?;
        ensure!(!screen.is_dismissed()?, "the bench was stopped early, so there are no figures");
        screen.show(&mut self.renderer, &mut self.canvas)
    }
}
