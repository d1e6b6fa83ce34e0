//! The rows of the pages from which the mazes and the missions are started.

use crate::rules::{MISSIONS, tuning};
use client::{GameOptions, PlayerData, StartChoice, StartForm, new_game_form};
use content::Kind;
use files::text::printable;
use sim::Difficulty;
use std::path::{Path, PathBuf};
use ui::clock;

/// Beside the settings.
const FOLDER: &str = "maps";
const MAX_LISTED: usize = 200;
const MAX_SEED_DIGITS: usize = 19;

pub fn mazes(data: PlayerData) -> StartForm {
    let (mut level, mut seed) = (0, String::new());
    new_game_form(data, move |form, options| {
        form.choice("Level", 1..tuning::LEVELS + 1, &mut level);
        form.entry("Seed", &mut seed, MAX_SEED_DIGITS);
        form.help("A number gives the same mazes every time. Leave it empty for new ones");
        seed.retain(|it| it.is_ascii_digit());
        (options.level, options.seed) = (Some(level as u8 + 1), seed.parse().ok());
    })
}

pub fn missions(data: PlayerData) -> StartForm {
    let best_time = |level: u8| {
        data.records
            .iter()
            .filter(|it| it.clears(super::OPERATIONS.level_name, level))
            .map(|it| it.seconds)
            .min()
    };
    let times = Vec::from_iter((1..=MISSIONS.len() as u8).map(best_time));
    let cleared = times.iter().rposition(Option::is_some).map_or(0, |index| index + 1);
    let (reached, has_save) =
        ((cleared + 1).max(data.saved_level.unwrap_or(0).into()), data.saved_level.is_some());

    let folder =
        data.folder.map(|it| it.join(FOLDER)).filter(|it| std::fs::create_dir_all(it).is_ok());
    let (files, mut difficulty) = (folder.as_deref().map(maps_in).unwrap_or_default(), 1);
    Box::new(move |form| {
        form.choice(
            "Difficulty",
            Difficulty::ALL.iter().map(|it| std::fmt::from_fn(move |f| write!(f, "{it:?}"))),
            &mut difficulty,
        );
        let (new, mut chosen) = (
            GameOptions { difficulty: Some(Difficulty::ALL[difficulty]), ..GameOptions::default() },
            None,
        );
        form.heading("Missions");
        for (level, ((_, title), time)) in (1..).zip(MISSIONS.iter().zip(&times).take(reached)) {
            let detail = std::fmt::from_fn(|f| match time {
                Some(time) => write!(f, "Best {}", clock(*time)),
                None => f.write_str("Start"),
            });
            if form.item(format_args!("{level}. {title}"), detail) {
                chosen = Some(GameOptions { level: Some(level), ..new.clone() });
            }
            if !has_save {
                form.preselect();
            }
        }
        for (level, (_, title)) in (1..).zip(MISSIONS).skip(reached) {
            form.line(format_args!("{level}. {title} · not reached yet"));
        }
        if !files.is_empty() {
            form.heading("Your own maps");
        }
        for (name, path) in &files {
            if form.button(name) {
                chosen = Some(GameOptions { map: Some(path.clone()), ..new.clone() });
            }
        }
        chosen.map(StartChoice::Play)
    })
}

/// Each with its name, in order.
fn maps_in(folder: &Path) -> Vec<(String, PathBuf)> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let named =
        |path: PathBuf| (printable(&path.file_stem().unwrap_or_default().to_string_lossy()), path);
    let mut maps =
        Vec::from_iter(paths.filter(|path| Kind::of(path) == Some(Kind::Map)).map(named));
    maps.sort_by_key(|(name, _)| name.to_lowercase());
    maps.truncate(MAX_LISTED);
    maps
}
