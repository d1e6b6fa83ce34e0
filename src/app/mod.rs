//! The command line and the main loop.

pub mod bench;
mod calibration;
mod canvas;
mod check;
mod cli;
mod cutscene;
mod governor;
mod maps;
mod menus;
#[cfg(test)]
mod mode_tests;
mod online;
mod options;
mod output;
mod pacer;
mod play;
mod profile;
mod rebinding;
mod screen;
mod settings;
#[cfg(all(test, target_os = "linux"))]
mod soak;
pub mod sound;
mod spreadsheet;
mod store;
mod timing;
mod viewer;

use anyhow::{Context, Result};
use cli::{Cli, Command};
use std::process::ExitCode;

const WRONG_USAGE: u8 = 2;

/// The whole of the `panzer` program.
pub fn main() -> ExitCode {
    platform::tune_allocator();
    let outcome = match Cli::from_arguments() {
        Ok(cli) => platform::serve_as_helper().unwrap_or_else(|| run(cli)),
        Err(help) if !help.use_stderr() => output::print(help.to_string().trim_end()),
        Err(mistake) => {
            output::print_error(&cli::in_one_line(&mistake));
            return ExitCode::from(WRONG_USAGE);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::print_error(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(Cli { command, play, options }: Cli) -> Result<()> {
    let threads = options.threads();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread();
    pool.build_global().with_context(|| format!("cannot start {threads} threads; try fewer"))?;
    match command {
        None if options.headless || play.game.describe_a_game() => {
            play::run(Some(&crate::MODES[0]), &play, &options)
        }
        None => play::run(None, &play, &options),
        Some(Command::Play { mode, play }) => play::run(Some(mode), &play, &options),
        Some(Command::Join(join)) => play::join(&join, &options),
        Some(Command::View(view)) => viewer::run(&view, &options),
        Some(Command::Check { path }) => check::run(&path, &options),
        Some(Command::Map(command)) => maps::run(&command, &options),
        Some(Command::Bench(bench)) => bench::run(&bench, &options),
    }
}
