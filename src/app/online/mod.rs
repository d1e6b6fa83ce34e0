//! Playing with others: hosting, joining, the lobby and the chat.
//!
//! A mode that can be played online is a line in [`MODES`], and one in [`net::RULES`].

mod headless;
mod pages;
mod party;
mod report;
pub mod talk;

pub use headless::attend;
pub use pages::{LobbyPage, offer};
pub use party::{Attempt, Party};
pub use report::Visit;

use super::modes::{self, Mode, Player, Registration};
use crate::content::Assets;
use crate::net::{self, Link, Match, Rules};
use crate::sim::multiplayer::Game;
use anyhow::{Context, Result};

type Enter = fn(&Assets, &Link, Player) -> Result<Box<dyn Mode>>;

const MODES: &[(&str, Enter)] = &[
    ("arena", |assets, link, player| modes::arena::open(assets, remote(link)?, player)),
    ("command", |assets, link, player| modes::command::open(assets, remote(link)?, player)),
];

/// If the mode with this name can be played online.
pub fn rules_of(name: &str) -> Option<Rules> {
    net::RULES.iter().find(|rules| rules.name == name).copied()
}

fn registration(name: &str) -> Option<&'static Registration> {
    modes::MODES.iter().find(|mode| mode.name == name)
}

/// Opens the match that the session is in.
pub fn enter(
    assets: &Assets,
    link: &Link,
    player: Player,
) -> Result<(&'static Registration, Box<dyn Mode>)> {
    let name = link.borrow().rules.name;
    let found = registration(name).zip(MODES.iter().find(|(mode, _)| *mode == name));
    let (registration, (_, enter)) = found.with_context(|| format!("{name} cannot be shown"))?;
    Ok((registration, enter(assets, link, player)?))
}

fn remote<G: Game>(link: &Link) -> Result<Match<G>> {
    Match::remote(link).context("the match is over")
}

/// For a message that was written to follow the program's name.
pub fn as_sentence(text: impl ToString) -> String {
    let text = text.to_string();
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}
