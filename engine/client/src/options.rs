//! What a game is started with, from the command line or a menu.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sim::Difficulty;
use sim::multiplayer::MAX_PLAYERS;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Play")]
pub struct GameOptions {
    /// Picks the mazes and what is in them [default: a new one, or 1 with --headless]
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    pub seed: Option<u64>,
    /// The level to start at [default: 1]
    #[arg(long, value_name = "N")]
    pub level: Option<u8>,
    /// [default: normal]
    #[arg(long, value_parser = difficulty())]
    pub difficulty: Option<Difficulty>,
    /// A teacher's file, or a built-in name such as primes [default: by the seed]
    #[arg(long, value_name = "FILE")]
    pub assignment: Option<PathBuf>,
    /// A level of your own [default: the missions]
    #[arg(long, value_name = "FILE.map", conflicts_with_all = ["level", "resume"])]
    pub map: Option<PathBuf>,
    /// Computer opponents
    #[arg(long, value_name = "N", value_parser = within(0..=MAX_PLAYERS as u8 - 1))]
    pub bots: Option<u8>,
    /// One of a match's choices, such as tank=bison or time=night
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub set: Vec<(String, String)>,
    /// Begin with the guided match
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
}

impl GameOptions {
    /// Whether any option is about the game itself, so that plain `panzer` passes the menu by.
    pub fn describe_a_game(&self) -> bool {
        let numbers = self.seed.or(self.ticks).is_some() || self.level.is_some();
        numbers || self.difficulty.is_some() || self.resume || self.autoplay
    }
}

/// Parses an option's value, and says what is allowed when it is wrong.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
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
