//! What a run is to measure.

use super::options::BenchOptions;
use super::report::{FORMAT, Machine, Report, RunOptions};
use super::runner::scene_names;
use super::score::Scores;
use super::synthetic::Load;
use super::workload::{self, Preset};
use crate::app::options::{Options, processors};
use crate::app::timing::timed_renderer;
use anyhow::Result;
use clap::ValueEnum;
use client::settings::INCH;
use content::Assets;
use glam::UVec2;
use raster::{Backend, Renderer};
use render::Culling;
use std::time::{Duration, SystemTime};

/// With the scenes, a plain run then takes two recent cores well under a minute.
const SCORE_TIME: Duration = Duration::from_secs(15);

pub struct Plan<'a> {
    pub bench: &'a BenchOptions,
    pub preset: Preset,
    pub backend: Backend,
    pub threads: usize,
    pub score_time: Duration,
    /// These four are the scenes' alone.
    pub size: UVec2,
    pub picture: render::Options,
    pub assets: Assets,
    assets_folder: Option<String>,
}

impl<'a> Plan<'a> {
    pub fn new(bench: &'a BenchOptions, options: &Options) -> Result<Self> {
        Ok(Self {
            bench,
            preset: bench.preset,
            backend: options.backend()?,
            threads: options.threads(),
            score_time: bench.score_time.unwrap_or(SCORE_TIME),
            size: options.size.unwrap_or(bench.preset.size()),
            picture: options.settings().picture,
            assets: options.assets()?,
            assets_folder: options.assets.as_ref().map(|folder| folder.display().to_string()),
        })
    }

    pub fn has_scores(&self) -> bool {
        self.bench.scenes.is_empty()
    }

    pub fn scenes(&self) -> Vec<&'a str> {
        match self.has_scores() {
            // A million triangles would take an old PC minutes.
            true => scene_names().filter(|&name| name != Load::Hidden.name()).collect(),
            false => self.bench.scenes.iter().map(String::as_str).collect(),
        }
    }

    pub fn renderer(&self) -> Result<Renderer> {
        timed_renderer(self.backend, self.threads)
    }

    /// One with no scenes. Make it as the work ends, while the processor is still at its working clock.
    pub fn report(&self, scores: Scores) -> Report {
        let score = scores.all_threads.as_ref().filter(|_| self.preset == Preset::Standard);
        Report {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            label: self.bench.label.clone(),
            date: Some(humantime::format_rfc3339_seconds(now()).to_string()),
            machine: Some(this_machine()),
            cpu: platform::processor_name(),
            simd: self.backend.name().into(),
            threads: self.threads,
            size: format!("{}x{}", self.size.x, self.size.y),
            quality: name_of(self.picture.quality),
            full: self.bench.full,
            options: Some(self.options()),
            workload: Some(workload::VERSION),
            score: score.map(|score| score.points),
            score_spread_percent: score.map(|score| score.spread_percent),
            scores,
            scenes: Vec::new(),
            sweep: Vec::new(),
            stress: None,
        }
    }

    fn options(&self) -> RunOptions {
        let (bench, stereo) = (self.bench, self.picture.stereo);
        let inches = |metres: f32| (f64::from(metres / INCH) * 1000.0).round() / 1000.0;
        RunOptions {
            preset: self.preset,
            frames: bench.frames,
            bump: self.picture.bump,
            culling: self.picture.culling != Culling::Off,
            stereo: name_of(stereo.mode),
            swap_eyes: stereo.swap,
            stereo_depth: (f64::from(stereo.depth) * 1e6).round() / 1e6,
            screen_size: inches(stereo.screen_diagonal),
            screen_distance: inches(stereo.screen_distance),
            blank_band: stereo.blank_band,
            assets: self.assets_folder.clone(),
            watch: bench.watch,
            score_time: self.score_time.as_secs_f64(),
            stress: bench.stress.map(|time| time.as_secs_f64()),
        }
    }
}

fn this_machine() -> Machine {
    Machine {
        os: platform::system_name().unwrap_or_else(|| std::env::consts::OS.into()),
        arch: std::env::consts::ARCH.into(),
        cores: processors(),
        physical_cores: num_cpus::get_physical(),
        clock_mhz: platform::clock_mhz(),
        memory_mb: platform::memory_bytes().map(|bytes| bytes >> 20),
        compiler: env!("PANZER_COMPILER").into(),
        build: if cfg!(debug_assertions) { "debug" } else { "release" }.into(),
    }
}

/// An old PC with a flat battery may think that it is before 1970, which has no text.
fn now() -> SystemTime {
    SystemTime::now().max(SystemTime::UNIX_EPOCH)
}

/// As on the command line.
fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|it| it.get_name().into()).unwrap_or_default()
}
