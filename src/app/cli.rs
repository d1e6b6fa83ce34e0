//! The command line. `docs/command-line.md` describes it for users.

use super::bench::BenchOptions;
use super::maps::MapCommand;
use super::options::{JoinOptions, Options, PlayOptions};
use super::viewer::ViewOptions;
use crate::MODES;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Parser, Subcommand};
use client::Registration;
use std::path::PathBuf;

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
    /// Show a model, or fly through a map
    View(ViewOptions),
    /// Read a file as the game would, with no window, and say what it holds
    Check {
        /// A model, picture, piece of music, assignment, results file, map, settings.toml or folder of assets
        path: PathBuf,
    },
    /// Tools for building levels
    #[command(subcommand)]
    Map(MapCommand),
    /// Measure how fast this machine draws
    Bench(BenchOptions),
}

impl Cli {
    pub fn from_arguments() -> Result<Self, clap::Error> {
        let cli = Self::try_parse()?;
        if cli.command.is_some() && cli.play != PlayOptions::default() {
            let advice = "the options of a game go after `play MODE`, or with no command";
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, advice));
        }
        let checked = match &cli.command {
            Some(Command::Play { mode, play }) => play.check(mode),
            // A class's options hold for whatever is then chosen in the menu.
            _ => cli.play.without_class().check(&MODES[0]),
        };
        checked.map_err(|advice| clap::Error::raw(ErrorKind::ArgumentConflict, advice))?;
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
