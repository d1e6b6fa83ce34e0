//! The command line. `docs/command-line.md` describes it for users.

mod options;
mod values;

pub use options::Options;

use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;
use values::within;

const MAX_FRAMES: u32 = 100_000;

/// Panzerjäger: a tank hunt for PCs with no GPU.
#[derive(Debug, Parser)]
#[command(name = "panzer", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Show a model
    View(ViewOptions),
}

#[derive(Debug, Args)]
pub struct ViewOptions {
    /// A .glb or .gltf file
    pub file: PathBuf,
    /// Show the model's own colours, with no light
    #[arg(long)]
    pub unlit: bool,
    /// Stop after this many frames
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_FRAMES))]
    pub frames: Option<u32>,
}

impl Cli {
    pub fn from_arguments() -> Result<Self, clap::Error> {
        Self::try_parse()
    }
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
