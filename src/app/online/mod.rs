//! Playing with others: hosting a server, joining one, and opening its matches.

mod headless;
mod report;
mod session;

pub use headless::play_headless;
pub use report::OnlineReport;
pub use session::{JoinAttempt, JoinRequest, OnlineSession};

use crate::MODES;
use anyhow::{Context, Result};
use client::{Mode, Player, Registration};
use content::Assets;
use net::SessionHandle;

/// Opens the match that the session is in, and tells who controls it: nobody, if it is only watched.
pub fn open_match(
    assets: &Assets,
    session: &SessionHandle,
    player: Player,
) -> Result<(&'static Registration, Box<dyn Mode>, Player)> {
    let name = session.borrow().rules.name;
    let player = if session.borrow().followed().is_some() { Player::Nobody } else { player };
    let found = MODES.iter().find(|mode| mode.name == name).and_then(|it| Some((it, it.online?)));
    let (registration, online) = found.with_context(|| format!("{name} cannot be shown"))?;
    let mode = (online.open)(assets, session, player).context("the match is over")??;
    Ok((registration, mode, player))
}

/// For a message that was written to follow the program's name.
pub fn as_sentence(text: impl ToString) -> String {
    let text = text.to_string();
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}
