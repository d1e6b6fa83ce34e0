//! `panzer map`: sets an editor up, and exports a maze. Also finds the loader for a map.

use super::options::Options;
use super::output;
use crate::MODES;
use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use client::{MapSupport, within};
use map::{Loader, Origin, editor};
use sim::Difficulty;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Debug, Subcommand)]
pub enum MapCommand {
    /// Write TrenchBroom's game configuration, the entities, the textures and an example
    Setup {
        /// [default: TrenchBroom's own folder for the game]
        dir: Option<PathBuf>,
    },
    /// Write one of the campaign's mazes as a map, to start from
    Export {
        #[arg(value_name = "FILE.map")]
        file: PathBuf,
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1..=support().map_or(1, |it| it.export.1)))]
        level: u8,
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(0..=u64::MAX))]
        seed: u64,
    },
}

pub fn run(command: &MapCommand, options: &Options) -> Result<()> {
    let path = match command {
        MapCommand::Setup { dir } => set_up(dir.as_deref(), options)?,
        MapCommand::Export { file, level, seed } => {
            export(file, *level, *seed)
                .with_context(|| format!("cannot write {}", file.display()))?;
            output::print(format_args!("Wrote {}", file.display()))?;
            file.clone()
        }
    };
    if options.json {
        output::print_json(&serde_json::json!({ "path": path.to_string_lossy() }))
    } else {
        Ok(())
    }
}

pub fn loader(file: &Path, options: &Options) -> Result<Loader> {
    let (origin, cache) = (Origin::File(file.into()), options.cache_folder());
    Ok(Loader { origin, game: support()?.game, assets: options.assets()?, cache })
}

fn support() -> Result<MapSupport> {
    MODES.iter().find_map(|mode| mode.maps).context("no mode plays maps")
}

fn set_up(dir: Option<&Path>, options: &Options) -> Result<PathBuf> {
    let folder = dir
        .map(Into::into)
        .or_else(editor::usual_folder)
        .context("there is no home folder; give a folder")?;
    let MapSupport { game, example, .. } = support()?;
    let example = editor::set_up(&folder, game, example, &options.assets()?)?;
    output::print(format_args!(
        "In TrenchBroom's preferences, set the game path of {} to {}",
        editor::GAME_NAME,
        folder.display()
    ))?;
    output::print(format_args!("The example is {}", example.display()))?;
    Ok(folder)
}

/// It never replaces a file, which may hold a mapper's work.
fn export(file: &Path, level: u8, seed: u64) -> Result<()> {
    let bytes = (support()?.export.0)(seed, Difficulty::default(), level)?;
    let is_same = || std::fs::read(file).is_ok_and(|old| old == bytes);
    if file.metadata().is_ok_and(|it| it.len() > 0) {
        ensure!(is_same(), "it exists; give another name, or delete it");
        return Ok(());
    }
    Ok(std::fs::File::create(file)?.write_all(&bytes)?)
}
