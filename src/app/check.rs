//! `panzer check`: reads a file or a folder of assets through the game's own loaders.

use super::options::Options;
use super::sound::Sound;
use super::{maps, output, store, viewer};
use crate::MODES;
use crate::app::cutscene::Cutscene;
use anyhow::{Context, Result, bail};
use audio::decode::{Decoded, decode};
use client::{GameOptions, Player, Start};
use content::{Assets, Kind, Replacements};
use files::text::printable;
use serde::Serialize;
use std::path::Path;
use std::sync::Mutex;
use ui::MenuOverlay;

/// Modules have no rate of their own, and the lowest is the quickest to play.
const MODULE_RATE: u32 = 8000;

#[derive(Serialize)]
struct Report {
    kind: &'static str,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    brushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lights: Option<usize>,
    /// What was found, for a person.
    #[serde(skip)]
    summary: String,
}

impl Report {
    fn new(kind: &'static str, summary: String, warnings: Vec<String>) -> Self {
        Self { kind, warnings, seconds: None, brushes: None, lights: None, summary }
    }
}

pub fn run(path: &Path, options: &Options) -> Result<()> {
    let metadata = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let report = match Kind::of(path) {
        _ if metadata.is_dir() => assets(path, options)?,
        Some(Kind::Model) => model(path, options)?,
        Some(Kind::Picture) => picture(path)?,
        Some(Kind::Sound) => music(path)?,
        Some(Kind::Map) => map(path, options)?,
        _ if name.starts_with(store::SETTINGS_FILE) => {
            Report::new("settings", "they can be used".into(), store::check_settings(path)?)
        }
        _ if store::is_named_csv(path) => {
            let (summary, warnings) = store::check_results(path)?;
            Report::new("results", summary, warnings)
        }
        Some(Kind::Toml) => mode_file(path, options)?,
        None => {
            let kinds = Kind::ALL.map(|kind| kind.endings().join(", ")).join(", ");
            bail!(
                "the game does not read {}; give a folder, or a file that ends in {kinds}, csv",
                path.display()
            )
        }
    };
    report.warnings.iter().for_each(|warning| output::warn(warning));
    let Report { kind, summary, .. } = &report;
    for line in format!("{kind}: {summary}").lines() {
        output::print(printable(line))?;
    }
    if options.json { output::print_json(&report) } else { Ok(()) }
}

fn model(path: &Path, options: &Options) -> Result<Report> {
    let (model, warnings) = viewer::load(path, false, options.quality())?;
    let summary = format!("{} triangles in {} parts", model.triangles(), model.parts.len());
    Ok(Report::new("model", summary, warnings))
}

fn map(path: &Path, options: &Options) -> Result<Report> {
    let map::Loaded { map, warnings, .. } = maps::loader(path, options)?.load()?;
    let (brushes, lights, cells) = (map.brushes, map.lights, map.level.cells().cells.len());
    let summary = format!(
        "{brushes} brushes and {lights} lights make {} triangles in {cells} cells",
        map.triangles()
    );
    Ok(Report {
        brushes: Some(brushes),
        lights: Some(lights),
        ..Report::new("map", summary, warnings)
    })
}

fn picture(path: &Path) -> Result<Report> {
    let (width, height) = Assets::open_picture(path)?.size();
    Ok(Report::new("picture", format!("{width}x{height}"), Vec::new()))
}

fn music(path: &Path) -> Result<Report> {
    let (mut seconds, mut title, mut first_damage) = (0.0, String::new(), None);
    let outcome = decode(path, MODULE_RATE, |decoded| {
        match decoded {
            Decoded::Title(text) => title = format!(", titled {:.80}", printable(&text)),
            Decoded::Frames { rate, frames } => seconds += frames.len() as f64 / f64::from(rate),
            Decoded::Damage => first_damage = first_damage.or(Some(seconds)),
        }
        Ok(())
    });
    outcome.with_context(|| format!("cannot play {}", path.display()))?;
    let warning = first_damage.map(|at| format!("a damaged stretch at {at:.1} s is left out"));
    let report = Report::new("music", format!("{seconds:.2} s{title}"), Vec::from_iter(warning));
    Ok(Report { seconds: Some((seconds * 1000.0).round() / 1000.0), ..report })
}

fn mode_file(path: &Path, options: &Options) -> Result<Report> {
    let check =
        MODES.iter().find_map(|mode| mode.file_check).context("no mode reads such a file")?;
    let (summary, warnings) = (check.describe)(&options.assets()?, path)?;
    Ok(Report::new(check.kind, summary, warnings))
}

/// Loads the menus, the films, the sound and every level of every mode.
fn assets(folder: &Path, options: &Options) -> Result<Report> {
    static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());
    fn note(warning: &str) {
        let (mut all, warning) = (WARNINGS.lock().expect("no holder panics"), printable(warning));
        if !all.contains(&warning) {
            all.push(warning);
        }
    }
    let replacements = Replacements::required_in(folder)?;
    let files = replacements.files().clone();
    let assets = &Assets::with(replacements, options.quality()).warning_with(note);
    let load = || {
        MenuOverlay::new(assets)?;
        for film in [Cutscene::intro, Cutscene::credits] {
            film(assets)?;
        }
        Sound::with_mixer(assets, None)?;
        for mode in MODES {
            Cutscene::ending(assets, mode)?;
            mode.file_check.map_or(Ok(()), |check| (check.read_shipped)(assets))?;
            for level in 1..=mode.levels {
                let options = &GameOptions { level: Some(level), ..GameOptions::default() };
                (mode.start)(
                    assets,
                    &Start { options, seed: 0, player: Player::Person, saved: None, cache: None },
                )?;
            }
        }
        let pieces = files
            .iter()
            .filter(|(name, path)| name.starts_with("music/") && Kind::of(path).is_some());
        for (_, path) in pieces {
            music(path)?.warnings.iter().for_each(|it| note(&format!("{}: {it}", path.display())));
        }
        anyhow::Ok(())
    };
    let outcome = load();
    let warnings = std::mem::take(&mut *WARNINGS.lock().expect("no holder panics"));
    outcome.inspect_err(|_| warnings.iter().for_each(|warning| output::warn(warning)))?;
    let names = Vec::from_iter(files.keys().copied()).join("\n");
    Ok(Report::new("assets", format!("it replaces\n{names}"), warnings))
}
