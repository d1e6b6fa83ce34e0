//! The command line. `docs/command-line.md` describes it for users.

mod join;
mod options;
mod play;
mod values;

pub use join::JoinOptions;
pub use options::{Options, processors};
pub use play::PlayOptions;

use super::bench;
use super::modes::{MODES, Registration};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;
use values::within;

pub const MAX_FRAMES: u32 = 100_000;

/// Panzerjäger: a tank hunt for PCs with no GPU. With no command, it shows the intro and the menu.
#[derive(Debug, Parser)]
#[command(name = "panzer", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayOptions,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a game
    Play {
        #[arg(value_parser = mode())]
        mode: &'static Registration,
        #[command(flatten)]
        play: PlayOptions,
    },
    /// Join a game on the network
    Join(JoinOptions),
    /// Show a model
    View(ViewOptions),
    /// Read a file as the game would, with no window, and say what it holds
    Check {
        /// A model, picture, piece of music, assignment, settings.toml or folder of assets
        path: PathBuf,
    },
    /// Measure how fast this machine draws
    Bench(BenchOptions),
}

#[derive(Debug, Args)]
pub struct BenchOptions {
    /// Run just this scene, and no score; may be repeated
    #[arg(long = "scene", value_name = "NAME", value_parser = PossibleValuesParser::new(bench::scene_names()))]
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

#[derive(Debug, Args)]
pub struct ViewOptions {
    /// A .glb, .gltf, .3ds or .obj file
    pub file: PathBuf,
    /// Show the model alone in its own colours, on black and with no light
    #[arg(long)]
    pub unlit: bool,
    /// Show the edges of its triangles
    #[arg(long)]
    pub wireframe: bool,
    /// Stop after this many frames
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_FRAMES))]
    pub frames: Option<u32>,
}

impl Cli {
    pub fn from_arguments() -> Result<Self, clap::Error> {
        let cli = Self::try_parse()?;
        if cli.command.is_some() && cli.play != PlayOptions::default() {
            let advice = "the options of a game go after `play MODE`, or with no command";
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, advice));
        }
        let (mode, play) = match &cli.command {
            Some(Command::Play { mode, play }) => (*mode, play),
            _ => (&MODES[0], &cli.play),
        };
        play.check(mode).map_err(|advice| clap::Error::raw(ErrorKind::ArgumentConflict, advice))?;
        Ok(cli)
    }
}

fn mode() -> impl TypedValueParser<Value = &'static Registration> {
    PossibleValuesParser::new(MODES.iter().map(|mode| mode.name))
        .try_map(|name| MODES.iter().find(|mode| mode.name == name).ok_or("there is no such mode"))
}

/// The complaint and any advice, without the usage summary that follows them.
pub fn in_one_line(mistake: &clap::Error) -> String {
    let text = mistake.to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let said: Vec<String> = paragraphs
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    format!("{} (see `panzer --help`)", said.join("; "))
}
