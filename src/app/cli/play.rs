//! The options of `panzer play`, which plain `panzer` takes too.

use super::values::{Switch, within};
use crate::app::controls::Preset;
use crate::app::modes::{MODES, Registration};
use crate::app::online::rules_of;
use crate::app::settings::{SENSITIVITY, Settings};
use campaign::rules::tuning::LEVELS;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use raster::DebugView;
use sim::Difficulty;
use sim::multiplayer::{Choice, MAX_PLAYERS};
use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Play")]
pub struct PlayOptions {
    /// Picks the mazes and what is in them [default: a new one, or 1 with --headless]
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    pub seed: Option<u64>,
    /// The level to start at [default: 1]
    #[arg(long, value_name = "N", value_parser = within(1..=LEVELS))]
    pub level: Option<u8>,
    /// [default: normal]
    #[arg(long, value_parser = difficulty())]
    pub difficulty: Option<Difficulty>,
    /// For deadline: a teacher's file, or a built-in name such as primes [default: by the seed]
    #[arg(long, value_name = "FILE")]
    pub assignment: Option<PathBuf>,
    /// For arena and command: computer opponents
    #[arg(long, value_name = "N", value_parser = within(0..=MAX_PLAYERS as u8 - 1))]
    pub bots: Option<u8>,
    /// One of a match's choices, such as tank=bison or time=night
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub set: Vec<(String, String)>,
    /// For command: begin with the guided match
    #[arg(long, conflicts_with = "autoplay")]
    pub guide: bool,
    /// Go on with the saved game
    #[arg(long = "continue", conflicts_with_all = ["seed", "level", "difficulty"])]
    pub resume: bool,
    /// Let the autopilot play
    #[arg(long)]
    pub autoplay: bool,
    /// Stop after this many ticks (60 a second), or sooner when the game is won or lost
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    pub ticks: Option<u64>,

    /// The key preset [default: modern]
    #[arg(long, value_name = "PRESET", value_enum, help_heading = "Controls")]
    keys: Option<Preset>,
    /// Allow the cheat key under the Modern preset
    #[arg(long, help_heading = "Controls")]
    cheats: bool,
    /// At 1, the default, ten counts of the mouse turn the view one degree
    #[arg(long, value_name = "X", value_parser = within(SENSITIVITY), help_heading = "Controls")]
    sensitivity: Option<f32>,
    /// Pull the mouse back to look up
    #[arg(long, help_heading = "Controls")]
    invert_mouse: bool,

    /// Move the view with the player's steps [default: on]
    #[arg(long, value_enum, help_heading = "Comfort")]
    bob: Option<Switch>,
    /// Let explosions shake the view [default: on]
    #[arg(long, value_enum, help_heading = "Comfort")]
    shake: Option<Switch>,
    /// Bright flashes and lightning [default: on]
    #[arg(long, value_enum, help_heading = "Comfort")]
    flashes: Option<Switch>,

    /// Show the frame-time graph and the time of each stage
    #[arg(long, help_heading = "Diagnosis")]
    performance: bool,
    /// Show how the picture is drawn
    #[arg(long, value_name = "VIEW", value_enum, help_heading = "Diagnosis")]
    debug_view: Option<Diagram>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Diagram {
    Wireframe,
    Overdraw,
    Portals,
}

impl PlayOptions {
    /// Whether any option is about the game itself, so that plain `panzer` passes the menu by.
    pub fn describe_a_game(&self) -> bool {
        let numbers = self.seed.or(self.ticks).is_some() || self.level.is_some();
        numbers || self.difficulty.is_some() || self.resume || self.autoplay
    }

    /// Refuses an option that `mode` would not heed, or a value that it does not have.
    pub(super) fn check(&self, mode: &Registration) -> Result<(), String> {
        let has_matches = |mode: &Registration| rules_of(mode.name).is_some();
        for (option, given) in
            [("--assignment", self.assignment.is_some()), ("--guide", self.guide)]
        {
            only_for(option, given, mode, |it| it.own_options.contains(&option))?;
        }
        only_for("--continue", self.resume, mode, |it| it.saves.is_some())?;
        only_for("--bots", self.bots.is_some(), mode, has_matches)?;
        only_for("--set", !self.set.is_empty(), mode, has_matches)?;
        if self.level.is_some_and(|level| level > mode.levels) {
            return Err(match mode.levels {
                1 => format!("{} has only one level; leave out --level", mode.name),
                last => format!("{} has levels 1 to {last}; give --level one of them", mode.name),
            });
        }
        if self.guide && self.bots == Some(0) {
            return Err("the guided match needs a bot; leave out --bots 0".into());
        }
        if let Some(rules) = rules_of(mode.name) {
            let choices: Vec<Choice> = rules.pick.iter().chain(rules.options).copied().collect();
            for (name, value) in &self.set {
                choices[Choice::among(&choices, name)?].index_of(value)?;
            }
        }
        Ok(())
    }

    /// Changes the settings that were given, and leaves the others.
    pub fn adjust(&self, settings: &mut Settings) {
        settings.preset = self.keys.unwrap_or(settings.preset);
        settings.sensitivity = self.sensitivity.unwrap_or(settings.sensitivity);
        settings.cheats |= self.cheats;
        settings.invert_mouse |= self.invert_mouse;
        settings.timings.overlay |= self.performance;
        for (given, on) in [
            (self.bob, &mut settings.picture.bob),
            (self.shake, &mut settings.picture.shake),
            (self.flashes, &mut settings.picture.flashes),
        ] {
            *on = given.map_or(*on, |switch| switch == Switch::On);
        }
        match self.debug_view {
            Some(Diagram::Wireframe) => settings.debug_view = DebugView::Wireframe,
            Some(Diagram::Overdraw) => settings.debug_view = DebugView::Overdraw,
            Some(Diagram::Portals) => settings.picture.show_portals = true,
            None => {}
        }
    }
}

/// Fails if `option` is `given` to a mode other than those that `take` it, and names those.
fn only_for(
    option: &str,
    given: bool,
    mode: &Registration,
    take: impl Fn(&Registration) -> bool,
) -> Result<(), String> {
    if !given || take(mode) {
        return Ok(());
    }
    let commands: Vec<_> =
        MODES.iter().filter(|&it| take(it)).map(|it| format!("`play {}`", it.name)).collect();
    Err(format!("{option} goes after {}", commands.join(" or ")))
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(["easy", "normal", "hard"]).map(|name| match name.as_str() {
        "easy" => Difficulty::Easy,
        "hard" => Difficulty::Hard,
        _ => Difficulty::Normal,
    })
}
