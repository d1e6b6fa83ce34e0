//! Playing with others: hosting, joining, the lobby, the chat and watching.

mod headless;
pub mod overlay;
mod pages;
mod report;
mod session;

pub use headless::play_headless;
pub use pages::{LobbyPage, PlayersPage, Refused, offer};
pub use report::OnlineReport;
pub use session::{JoinAttempt, JoinRequest, OnlineSession};

use super::modes::{Mode, Player, REMOTE_MODES, Registration};
use crate::ONLINE_MODES;
use anyhow::{Context, Result};
use content::Assets;
use net::{Rules, SessionHandle};

/// If the mode with this name can be played online.
pub fn rules_of(name: &str) -> Option<Rules> {
    ONLINE_MODES.iter().find(|rules| rules.name == name).copied()
}

/// Opens the match that the session is in, and tells who controls it: nobody, if it is only watched.
pub fn open_match(
    assets: &Assets,
    session: &SessionHandle,
    player: Player,
) -> Result<(&'static Registration, Box<dyn Mode>, Player)> {
    let name = session.borrow().rules.name;
    let player = if session.borrow().followed().is_some() { Player::Nobody } else { player };
    let found = REMOTE_MODES.iter().find(|(mode, _)| mode.name == name);
    let (registration, open) = found.with_context(|| format!("{name} cannot be shown"))?;
    Ok((registration, open(assets, session, player).context("the match is over")??, player))
}

/// For a message that was written to follow the program's name.
pub fn as_sentence(text: impl ToString) -> String {
    let text = text.to_string();
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}
