//! Operations: the campaign's rules on a map.

use super::input::{self, InputMapper};
use super::{CampaignMode, Driver, export};
use crate::rules::{Autopilot, Campaign, GAME, tuning};
use crate::view::CampaignScene;
use anyhow::Result;
use client::{
    GameOptions, MapSupport, Mode, Player, PlayerData, Registration, Start, StartChoice, StartForm,
};
use content::{Assets, Kind};
use files::text::printable;
use map::{Loaded, Loader, Origin, Update, Watcher};
use sim::{Difficulty, count_down};
use std::path::{Path, PathBuf};

const EXAMPLE: &str = "maps/example.map";
/// Beside the settings.
const FOLDER: &str = "maps";
const MAX_LISTED: usize = 200;
const MAX_WARNING_CHARS: usize = 140;
const WARNING_SECONDS: f32 = 8.0;
const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];

pub const OPERATIONS: Registration = Registration {
    title: "Operations",
    tagline: "The tank hunt in built levels, and in your own",
    blurb: "The tank hunt in levels with storeys, doors, lifts and objectives. Play the example, or \
            build your own in TrenchBroom.",
    start_form,
    actions: input::ACTIONS,
    maps: Some(MapSupport {
        game: &GAME,
        example: EXAMPLE,
        export: (export::maze, tuning::LEVELS),
    }),
    ..Registration::new("operations", start)
};

pub(super) struct MapInPlay {
    pub loaded: Loaded,
    pub assets: Assets,
    /// Only a person's game follows the file.
    watcher: Option<Watcher>,
}

fn start(
    assets: &Assets,
    &Start { options, seed, player, cache, .. }: &Start,
) -> Result<Box<dyn Mode>> {
    let origin = options.map.clone().map_or(Origin::BuiltIn(EXAMPLE), Origin::File);
    let loader =
        Loader { origin, game: &GAME, assets: assets.clone(), cache: cache.map(Into::into) };
    // A person need not wait for the light. A run that others repeat must not depend on the clock.
    let (watcher, loaded) = match player {
        Player::Person if options.ticks.is_none() => {
            Watcher::open(loader).map(|(it, loaded)| (Some(it), loaded))?
        }
        _ => (None, loader.load()?),
    };
    loaded.warnings.iter().for_each(|warning| assets.warn(warning));
    let game = Campaign::on_map(loaded.map.clone(), seed, options.difficulty.unwrap_or_default());
    let driver =
        Driver::new(player, InputMapper::facing(game.player().yaw), || Autopilot::new(seed));
    let mistake = watcher.as_ref().and_then(|_| first_warning(&loaded));
    let map = MapInPlay { loaded, assets: assets.clone(), watcher };
    let mut mode = CampaignMode::new(assets, game, driver, Some(map))?;
    mode.hud.map.mistake = mistake;
    Ok(Box::new(mode))
}

fn first_warning(loaded: &Loaded) -> Option<(String, f32)> {
    let (first, rest) = loaded.warnings.split_first()?;
    let text = match rest.len() {
        0 => format!("Warning: {first:.MAX_WARNING_CHARS$}"),
        more => format!("Warning: {first:.MAX_WARNING_CHARS$} (`panzer check` lists {more} more)"),
    };
    Some((text, WARNING_SECONDS))
}

impl CampaignMode {
    /// Takes in a map's light once it is baked, and the map itself whenever it is saved.
    pub(super) fn follow_map(&mut self) {
        let Some(MapInPlay { loaded, assets, watcher: Some(watcher) }) = &mut self.map else {
            return;
        };
        self.hud.map.baked = watcher.progress();
        self.hud.map.mistake.take_if(|(_, seconds)| count_down(seconds));
        let Some(update) = watcher.poll() else { return };
        let is_changed = matches!(update, Update::Compiled(_));
        let ready = match update {
            Update::Compiled(new) | Update::Lit(new) => {
                let mut game = self.game.clone();
                if is_changed {
                    game.change_map(new.map.clone());
                }
                CampaignScene::with_map(assets, &game, Some(&new)).map(|scene| (new, game, scene))
            }
            Update::Failed(error) => Err(error),
        };
        let (new, game, scene) = match ready {
            Ok(ready) => ready,
            Err(error) => {
                assets.warn(&format!("{error:#}"));
                let cause = printable(&error.root_cause().to_string());
                self.hud.map.mistake = Some((format!("Not reloaded: {cause}"), f32::MAX));
                return;
            }
        };
        let known = if is_changed { 0 } else { loaded.warnings.len() };
        new.warnings.iter().skip(known).for_each(|warning| assets.warn(warning));
        if is_changed {
            self.hud.readouts.notify("Reloaded");
            self.hud.map.mistake = first_warning(&new);
        }
        (*loaded, self.game, self.scene) = (new, game, scene);
    }
}

fn start_form(data: PlayerData) -> StartForm {
    let folder =
        data.folder.map(|it| it.join(FOLDER)).filter(|it| std::fs::create_dir_all(it).is_ok());
    let (files, mut difficulty) = (folder.as_deref().map(maps_in).unwrap_or_default(), 1);
    let advice = match folder {
        Some(folder) => printable(&format!("Put your own in {}", folder.display())),
        None => "Play one of your own with --map FILE.map".into(),
    };
    Box::new(move |form| {
        form.choice("Difficulty", DIFFICULTIES.iter().map(|it| it.1), &mut difficulty);
        form.heading("Maps");
        let mut chosen = form.item("Proving ground", "The example").then_some(None);
        form.preselect();
        for (name, path) in &files {
            chosen = form.item(name, "Your own").then(|| Some(path.clone())).or(chosen);
        }
        form.note(&advice);
        let difficulty = Some(DIFFICULTIES[difficulty].0);
        chosen
            .map(|map| StartChoice::Play(GameOptions { map, difficulty, ..GameOptions::default() }))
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
