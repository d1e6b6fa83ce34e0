//! Operations: the campaign's rules in the six missions, or on a map of the player's.

use super::input::{self, InputMapper};
use super::{CampaignMode, Driver, export, forms};
use crate::art::loader;
use crate::film::CampaignFilm;
use crate::rules::{
    Autopilot, Campaign, Fight, GAME, MISSIONS, SavedOperations, boss_fight, tuning,
};
use crate::view::CampaignScene;
use anyhow::{Context, Result};
use client::{BenchScene, Film, MapSupport, Mode, Player, Registration, Script, Start, check_save};
use content::Assets;
use files::text::printable;
use map::{Loaded, Origin, Update, Watcher};
use serde::Deserialize;
use sim::count_down;
use std::path::PathBuf;

const MAX_WARNING_CHARS: usize = 140;
const WARNING_SECONDS: f32 = 8.0;
/// The town, whose market square is the widest arena.
const BENCH_MISSION: u8 = 3;

pub const OPERATIONS: Registration = Registration {
    title: "Operations",
    tagline: "Six missions to end the war",
    leads_menu: true,
    blurb: "The war ended eleven years ago, and nobody told the tanks. Carry the armistice to the machine that commands them.",
    start_form: forms::missions,
    levels: MISSIONS.len() as u8,
    level_name: "Mission",
    saves: Some(check_save::<SavedOperations>),
    actions: input::ACTIONS,
    films: Some(film),
    bench_scenes: &[BenchScene { name: "operations", ticks: Fight::TICKS, start: bench_scene }],
    maps: Some(MapSupport {
        game: &GAME,
        example: "maps/example.map",
        export: (export::maze, tuning::LEVELS),
    }),
    ..Registration::new("operations", start)
};

pub(super) struct MapInPlay {
    pub loaded: Loaded,
    pub assets: Assets,
    cache: Option<PathBuf>,
    /// Only a person's game follows the file.
    watcher: Option<Watcher>,
}

fn film(assets: &Assets, script: Script) -> Result<Box<dyn Film>> {
    Ok(Box::new(match script {
        Script::Ending => CampaignFilm::epilogue(assets)?,
        _ => CampaignFilm::new(assets, script)?,
    }))
}

fn start(
    assets: &Assets,
    &Start { options, seed, player, cache, saved }: &Start,
) -> Result<Box<dyn Mode>> {
    let difficulty = saved.map(|it| it.difficulty).or(options.difficulty).unwrap_or_default();
    let saved = saved.map(|it| SavedOperations::deserialize(&it.carried)).transpose()?;
    let level = match &saved {
        Some(saved) => {
            saved.level().context("the saved game is in a mission that this version lacks")?
        }
        None => options.level.unwrap_or(1),
    };
    let origin = options
        .map
        .clone()
        .map_or(Origin::BuiltIn(MISSIONS[usize::from(level) - 1].0), Origin::File);
    let loader = loader(origin, assets, cache);
    // A mapper need not wait for the light. A run that others repeat must not depend on the clock.
    let (watcher, loaded) = match player {
        Player::Person if options.ticks.is_none() && options.map.is_some() => {
            Watcher::open(loader).map(|(it, loaded)| (Some(it), loaded))?
        }
        _ => (None, loader.load()?),
    };
    loaded.warnings.iter().for_each(|warning| assets.warn(warning));
    let game = match saved {
        Some(saved) => Campaign::resume_operations(&loaded.map, seed, difficulty, level, saved),
        None if options.map.is_some() => Campaign::on_map(loaded.map.clone(), seed, difficulty),
        None => Campaign::operations(&loaded.map, seed, difficulty, level),
    };
    let driver =
        Driver::new(player, InputMapper::facing(game.player().yaw), || Autopilot::new(seed));
    let mistake = watcher.as_ref().and_then(|_| first_warning(&loaded));
    let map = MapInPlay { loaded, assets: assets.clone(), cache: cache.map(Into::into), watcher };
    let mut mode = CampaignMode::new(assets, game, driver, Some(map))?;
    mode.hud.map.mistake = mistake;
    Ok(Box::new(mode))
}

fn bench_scene(assets: &Assets) -> Result<Box<dyn Mode>> {
    let origin = Origin::BuiltIn(MISSIONS[usize::from(BENCH_MISSION) - 1].0);
    let loaded = loader(origin, assets, None).load()?;
    let (game, pilot) = boss_fight(&loaded.map, BENCH_MISSION);
    let map = MapInPlay { loaded, assets: assets.clone(), cache: None, watcher: None };
    Ok(Box::new(CampaignMode::new(assets, game, Driver::Autopilot(pilot), Some(map))?))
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
    /// Gives the game the map that it needs to go on, if it needs one.
    pub(super) fn load_next_mission(&mut self) -> Result<()> {
        if let Some((name, map)) = self.game.wanted_map().zip(self.map.as_mut()) {
            map.loaded = loader(Origin::BuiltIn(name), &map.assets, map.cache.as_deref()).load()?;
            self.game.supply_map(map.loaded.map.clone());
        }
        Ok(())
    }

    /// Takes in a map's light once it is baked, and the map itself whenever it is saved.
    pub(super) fn follow_map(&mut self) {
        let Some(MapInPlay { loaded, assets, watcher: Some(watcher), .. }) = &mut self.map else {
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
