//! What a run found, as it is saved in JSON. What the first format lacks is optional.

use super::score::{Score, Scores};
use super::workload::Preset;
use anyhow::{Context, Result, ensure};
use files::text;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

/// Raised when keys are added.
pub const FORMAT: u32 = 2;
const MOST_MEGABYTES: u64 = 256;
/// Of a time in milliseconds, or a score. Nothing outside it was measured.
const PLAUSIBLE: RangeInclusive<f64> = 1e-6..=1e9;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    #[serde(default = "first_format")]
    pub format: u32,
    #[serde(default)]
    pub version: String,
    pub label: Option<String>,
    /// When it ended, in UTC.
    pub date: Option<String>,
    pub machine: Option<Machine>,
    pub cpu: String,
    pub simd: String,
    pub threads: usize,
    pub size: String,
    pub quality: String,
    /// Whether frames were timed with two ticks, sound and scaling.
    #[serde(default)]
    pub full: bool,
    pub options: Option<RunOptions>,
    /// The version of the scores' work.
    pub workload: Option<u32>,
    /// The standard preset's on all threads. There is none when scenes were picked.
    pub score: Option<f64>,
    pub score_spread_percent: Option<f64>,
    #[serde(default)]
    pub scores: Scores,
    pub scenes: Vec<SceneReport>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sweep: Vec<SweepRow>,
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    pub stress: Option<StressReport>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Machine {
    pub os: String,
    pub arch: String,
    /// The logical processors that the program may use.
    pub cores: usize,
    pub physical_cores: usize,
    pub clock_mhz: Option<u32>,
    pub memory_mb: Option<u64>,
    pub compiler: String,
    pub build: String,
}

/// The other options that change the work, named and measured as on the command line.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunOptions {
    pub preset: Preset,
    pub frames: Option<u32>,
    pub bump: bool,
    pub culling: bool,
    pub stereo: String,
    pub swap_eyes: bool,
    pub stereo_depth: f64,
    pub screen_size: f64,
    pub screen_distance: f64,
    pub blank_band: u32,
    pub assets: Option<String>,
    pub watch: bool,
    /// These two are seconds.
    pub score_time: f64,
    #[serde(rename = "loop")]
    pub stress: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SceneReport {
    pub name: String,
    pub frames: u32,
    pub median_ms: f64,
    pub mean_ms: Option<f64>,
    pub min_ms: Option<f64>,
    pub max_ms: Option<f64>,
    pub p99_ms: f64,
    /// The mean of those frames.
    pub slowest_1_percent_ms: Option<f64>,
    /// Given to the rasterizer in the mean frame.
    pub triangles: usize,
    pub mpixels_per_s: f64,
    pub mtriangles_per_s: f64,
    /// In hexadecimal, since many readers of JSON round large numbers.
    pub frame_hash: String,
    pub stages_ms: Stages,
    pub frame_ms: Vec<f64>,
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stages {
    pub simulation: f64,
    /// Culling, and building the frame with its HUD.
    pub scene: f64,
    /// The rasterizer's one serial stage.
    pub planning: f64,
    pub geometry: f64,
    pub pixels: f64,
    /// These two take time only in a full frame.
    pub sound: f64,
    pub scaling: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepRow {
    pub simd: String,
    pub threads: usize,
    /// Over one thread of the same back end, and that for each thread.
    pub speedup: Option<f64>,
    pub efficiency: Option<f64>,
    pub scenes: Vec<SceneReport>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StressReport {
    pub seconds: f64,
    pub frames_checked: u64,
    /// The one that ended it, as in "blend 7".
    pub wrong_frame: Option<String>,
    pub samples: Vec<StressSample>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StressSample {
    pub seconds: f64,
    pub all_threads: f64,
    pub game: f64,
    pub clock_mhz: Option<u32>,
}

fn first_format() -> u32 {
    1
}

impl Report {
    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let (mut bytes, most) = (Vec::new(), MOST_MEGABYTES << 20);
            File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= most, "it is over {MOST_MEGABYTES} MB");
            Self::parse(&text::decode(&bytes))
        };
        let path = path.display();
        read().with_context(|| format!("cannot read {path} as a run; save one with `bench --json`"))
    }

    pub fn parse(text: &str) -> Result<Self> {
        // The JSON may follow a table, or have been spread over many lines.
        let starts_line = |&at: &usize| {
            text[..at].trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
                || text[..at].trim().is_empty()
        };
        let mut braces = text.match_indices('{').map(|(at, _)| at);
        let start = braces.find(starts_line).context("it holds no JSON")?;
        let mut report: Self = serde_json::from_str(&text[start..])?;
        if let (None, Some(points)) = (&report.scores.all_threads, report.score) {
            let spread_percent = report.score_spread_percent.unwrap_or(0.0);
            report.scores.all_threads = Some(Score { points, spread_percent, rounds: Vec::new() });
        }
        report.check().map(|()| report)
    }

    fn check(&self) -> Result<()> {
        let swept = self.sweep.iter().flat_map(|row| &row.scenes);
        for SceneReport { name, median_ms, p99_ms, .. } in self.scenes.iter().chain(swept) {
            let is_timed = PLAUSIBLE.contains(median_ms) && PLAUSIBLE.contains(p99_ms);
            ensure!(is_timed, "the scene {name} has no likely time");
        }
        for score in self.scores.each().into_iter().flatten() {
            let is_likely = PLAUSIBLE.contains(&score.points) && score.spread_percent >= 0.0;
            ensure!(is_likely, "one of its scores is impossible");
        }
        let is_whole = |row: &SweepRow| row.threads > 0 && !row.scenes.is_empty();
        ensure!(self.sweep.iter().all(is_whole), "a row of its sweep is empty");
        Ok(())
    }

    pub fn preset(&self) -> Preset {
        self.options.as_ref().map_or(Preset::Standard, |options| options.preset)
    }

    /// Whether their scores are of the same work.
    pub fn scores_compare_with(&self, other: &Self) -> bool {
        (self.workload, self.preset()) == (other.workload, other.preset())
    }

    pub fn scene(&self, name: &str) -> Option<&SceneReport> {
        self.scenes.iter().find(|scene| scene.name == name)
    }
}

impl StressReport {
    /// The lowest sample on all threads, in percent of the highest.
    pub fn kept_percent(&self) -> Option<f64> {
        let points = || self.samples.iter().map(|sample| sample.all_threads);
        Some(100.0 * points().reduce(f64::min)? / points().reduce(f64::max)?)
    }
}
