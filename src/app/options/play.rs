//! The options of `panzer play`, which plain `panzer` takes too.

use super::Switch;
use crate::MODES;
use crate::app::profile::LONGEST_NAME;
use clap::{Arg, Args, ValueEnum};
use client::controls::Preset;
use client::settings::SENSITIVITY;
use client::{GameOptions, Registration, Settings, within};
use files::text::printable;
use raster::DebugView;
use sim::multiplayer::Choice;
use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(mut_args = fit_to_modes)]
pub struct PlayOptions {
    #[command(flatten)]
    pub game: GameOptions,

    /// The file that each round adds a row to [default: results.csv beside the settings]
    #[arg(long, value_name = "FILE.csv", help_heading = "Class")]
    pub results: Option<PathBuf>,
    /// Who is playing [default: the game asks]
    #[arg(long, value_name = "NAME", value_parser = name, help_heading = "Class")]
    pub pupil: Option<String>,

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
    /// Refuses an option that `mode` does not take, or a value that it does not have.
    pub fn check(&self, mode: &Registration) -> Result<(), String> {
        let GameOptions { assignment, map, guide, resume, bots, set, level, .. } = &self.game;
        for (option, is_given) in [
            ("assignment", assignment.is_some()),
            ("results", self.results.is_some()),
            ("pupil", self.pupil.is_some()),
            ("map", map.is_some()),
            ("guide", *guide),
            ("continue", *resume),
            ("bots", bots.is_some()),
            ("set", !set.is_empty()),
        ] {
            if is_given && !mode.takes(option) {
                let commands = modes_that_take(option).map(|name| format!("`play {name}`"));
                return Err(format!(
                    "--{option} goes after {}",
                    Vec::from_iter(commands).join(" or ")
                ));
            }
        }
        if level.is_some_and(|level| level > mode.levels) {
            return Err(match mode.levels {
                1 => format!("{} has only one level; leave out --level", mode.name),
                last => format!("{} has levels 1 to {last}; give --level one of them", mode.name),
            });
        }
        if *guide && *bots == Some(0) {
            return Err("the guided match needs a bot; leave out --bots 0".into());
        }
        if let Some(rules) = mode.online.map(|online| online.rules) {
            let choices: Vec<Choice> = rules.pick.iter().chain(rules.options).copied().collect();
            for (name, value) in set {
                choices[Choice::among(&choices, name)?].index_of(value)?;
            }
        }
        Ok(())
    }

    pub fn without_class(&self) -> Self {
        Self { results: None, pupil: None, ..self.clone() }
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

fn name(text: &str) -> Result<String, String> {
    let name = printable(text).trim().to_owned();
    let fits = (1..=LONGEST_NAME).contains(&name.chars().count());
    fits.then_some(name).ok_or_else(|| format!("give a name of 1 to {LONGEST_NAME} characters"))
}

fn modes_that_take(option: &str) -> impl Iterator<Item = &'static str> {
    MODES.iter().filter(move |mode| mode.takes(option)).map(|mode| mode.name)
}

/// Bounds `--level`, and names in the help of an option the modes that take it.
fn fit_to_modes(option: Arg) -> Arg {
    let name = option.get_long().unwrap_or_default();
    let modes = Vec::from_iter(modes_that_take(name)).join(" and ");
    match option.get_help() {
        _ if name == "level" => {
            option.value_parser(within(1..=MODES.iter().map(|mode| mode.levels).fold(1, u8::max)))
        }
        Some(help) if !modes.is_empty() => {
            let help = format!("For {modes}. {help}");
            option.help(help)
        }
        _ => option,
    }
}
