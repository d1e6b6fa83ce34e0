//! Times one scene.

use super::SceneRunner;
use super::plan::Plan;
use super::progress::Progress;
use super::report::{SceneReport, Stages};
use crate::app::canvas::{Canvas, is_doubled, letterbox};
use crate::app::timing::{mean, mean_of_top_percent, median, milliseconds, percentile};
use anyhow::Result;
use glam::UVec2;
use raster::{Filter, Renderer, Target};
use std::time::Instant;

const MONITOR: UVec2 = UVec2::new(640, 480);

/// What scenes are run on.
pub struct Harness<'a> {
    plan: &'a Plan<'a>,
    pub renderer: Renderer,
    /// Holds the last frame drawn.
    pub canvas: Canvas,
    /// The pixels of a [`MONITOR`], if frames are timed in full. As in the game, a picture of that
    /// size is shown as it is.
    monitor: Option<Vec<u32>>,
}

struct Sample {
    total_ms: f64,
    stages: Stages,
    triangles: usize,
}

impl<'a> Harness<'a> {
    pub fn new(plan: &'a Plan) -> Result<Self> {
        let is_scaled = plan.bench.full && plan.size != MONITOR;
        let monitor = is_scaled.then(|| vec![0; MONITOR.element_product() as usize]);
        Ok(Self { plan, renderer: plan.renderer()?, canvas: Canvas::default(), monitor })
    }

    /// Times `frames` frames of a scene, starting it again as often as that takes, or else all of it.
    pub fn time(
        &mut self,
        name: &str,
        frames: Option<u32>,
        progress: &mut Progress,
    ) -> Result<SceneReport> {
        let mut runner = self.open(name)?;
        let frames = frames.unwrap_or(runner.length());
        let mut samples = Vec::with_capacity(frames as usize);
        let mut frame_hash = 0;
        for index in 0..frames {
            if index > 0 && index % runner.length() == 0 {
                runner = self.open(name)?;
            }
            let sample = self.time_frame(&mut runner)?;
            if let Some(shown) = Self::doubled(&mut self.monitor, self.plan.size)? {
                self.renderer.scale(shown, self.canvas.target()?, Filter::Nearest);
            }
            frame_hash = self.canvas.hash(frame_hash);
            let done = (index + 1) as f32 / frames as f32;
            progress.show_frame(done, sample.total_ms, &mut self.renderer, &mut self.canvas)?;
            samples.push(sample);
        }

        let stage =
            |of: fn(&Stages) -> f64| median(samples.iter().map(|sample| of(&sample.stages)));
        let frame_ms = Vec::from_iter(samples.iter().map(|sample| sample.total_ms));
        let totals = || frame_ms.iter().copied();
        let median_ms = median(totals());
        let millions_a_second = |each_frame: f64| each_frame / median_ms / 1000.0;
        let triangles = samples.iter().map(|sample| sample.triangles as u64).sum::<u64>();
        let triangles = (triangles / u64::from(frames)) as usize;
        Ok(SceneReport {
            name: name.into(),
            frames,
            median_ms,
            mean_ms: Some(mean(&frame_ms)),
            min_ms: totals().reduce(f64::min),
            max_ms: totals().reduce(f64::max),
            p99_ms: percentile(totals(), 99),
            slowest_1_percent_ms: Some(mean_of_top_percent(&frame_ms)),
            triangles,
            mpixels_per_s: millions_a_second(
                (self.canvas.size().element_product() * runner.layers()).into(),
            ),
            mtriangles_per_s: millions_a_second(triangles as f64),
            frame_hash: format!("{frame_hash:016x}"),
            stages_ms: Stages {
                simulation: stage(|stages| stages.simulation),
                scene: stage(|stages| stages.scene),
                planning: stage(|stages| stages.planning),
                geometry: stage(|stages| stages.geometry),
                pixels: stage(|stages| stages.pixels),
                sound: stage(|stages| stages.sound),
                scaling: stage(|stages| stages.scaling),
            },
            frame_ms,
        })
    }

    /// Loads a scene, and draws it once so that memory is mapped before the clock starts.
    fn open(&mut self, name: &str) -> Result<SceneRunner> {
        let Plan { picture, size, ref assets, .. } = *self.plan;
        let mut runner = SceneRunner::open(name, assets, picture, size)?;
        if self.plan.bench.full {
            runner = runner.in_full(assets)?;
        }
        self.canvas.draw(&mut self.renderer, runner.compose(), size)?;
        Ok(runner)
    }

    /// The part of the monitor that shows a picture of `size`, if the game would draw it there.
    fn doubled(monitor: &mut Option<Vec<u32>>, size: UVec2) -> Result<Option<Target<'_>>> {
        let pixels = monitor.as_mut().filter(|_| is_doubled(size, MONITOR));
        pixels.map(|pixels| letterbox(pixels, MONITOR, 2 * size)).transpose()
    }

    /// `scripts/count` finds this function by its name.
    #[inline(never)]
    fn time_frame(&mut self, runner: &mut SceneRunner) -> Result<Sample> {
        let start = Instant::now();
        runner.advance()?;
        let simulated = Instant::now();
        let frame = runner.compose();
        let composed = Instant::now();
        let mut shown = Self::doubled(&mut self.monitor, self.plan.size)?;
        let stats = match &mut shown {
            Some(shown) => self.renderer.render(frame, shown.halved()?),
            None => self.canvas.draw(&mut self.renderer, frame, self.plan.size)?,
        };
        let drawn = Instant::now();
        runner.mix();
        let mixed = Instant::now();
        if let Some(shown) = shown {
            self.renderer.double(shown);
        } else if let Some(monitor) = &mut self.monitor {
            let filter = self.plan.picture.quality.filter();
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
}
