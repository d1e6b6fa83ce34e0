//! The options of `panzer bench`. `docs/benchmark.md` describes them for users.

use super::chart::ChartFile;
use super::export::Format;
use super::runner::scene_names;
use super::workload::Preset;
use crate::app::options::MAX_FRAMES;
use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use client::within;
use std::path::PathBuf;
use std::time::Duration;

const LONGEST_TIME: Duration = Duration::from_secs(7 * 24 * 3600);

#[derive(Debug, Default, Args)]
pub struct BenchOptions {
    /// Names the run in its JSON and in reports
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub label: Option<String>,
    /// The scores' work, and the scenes' size unless --size is given
    #[arg(long, value_enum, default_value_t)]
    pub preset: Preset,
    /// How long to spend on the scores, as in 45 or 2m [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = time, conflicts_with = "scenes")]
    pub score_time: Option<Duration>,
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
    /// Repeat the scores for this long, as in 90, 10m or 2h, and check every frame's pixels
    #[arg(long = "loop", value_name = "TIME", value_parser = time)]
    #[arg(conflicts_with_all = ["score_time", "scenes", "frames", "full", "sweep"])]
    pub stress: Option<Duration>,
    /// Show the run in a window
    #[arg(long, conflicts_with = "headless")]
    pub watch: bool,
    /// Set this run beside one that was saved from --json
    #[arg(long, value_name = "OLD.json")]
    pub compare: Option<PathBuf>,
    /// Set saved runs side by side, and make no new one
    #[arg(long, value_name = "RUN.json", num_args = 1..)]
    #[arg(conflicts_with_all = [
        "label", "preset", "score_time", "scenes", "frames", "full", "sweep", "stress", "watch", "compare",
    ])]
    pub report: Vec<PathBuf>,
    /// How --report is printed
    #[arg(long, value_enum, default_value_t, requires = "report")]
    pub format: Format,
    /// Save a chart of the runs, as FILE.png or FILE.svg; may be repeated
    #[arg(long = "chart", value_name = "FILE", value_parser = PathBufValueParser::new().try_map(ChartFile::new))]
    pub charts: Vec<ChartFile>,
}

/// A bare number is seconds.
fn time(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).or(humantime::parse_duration(&format!("{text}s")));
    time.ok().filter(|&it| it <= LONGEST_TIME).ok_or("give up to a week, as in 90, 10m or 2h")
}
