//! The pages on which a game is hosted, found, joined and waited for.

mod connecting;
mod host;
mod join;
mod lobby;
mod players;

pub use connecting::Refused;
pub use lobby::LobbyPage;
pub use players::PlayersPage;

use crate::app::menus::{Desk, Turn};
use crate::app::modes::{MODES, Registration};
use net::limits::MAX_NAME_CHARS;
use ui::menu::Form;

/// Adds the rows that lead to play with others, if the mode has any.
pub fn offer(form: &mut Form, mode: &'static Registration) -> Option<Turn> {
    let rules = super::rules_of(mode.name)?;
    form.heading("With others");
    let hosts = form.item("Host a game", "On this machine");
    let joins = form.item("Join a game", "Nearby, or by address");
    match (hosts, joins) {
        (true, _) => Turn::open(host::Host::new(rules)),
        (_, true) => Turn::open(join::Join::new()),
        _ => None,
    }
}

fn name_entry(form: &mut Form, desk: &mut Desk) {
    form.entry("Your name", &mut desk.profile.name, MAX_NAME_CHARS);
    form.help(format_args!("Others will know you as {}.", desk.profile.shown_name()));
}

/// As its button in the main menu has it.
fn title_of(mode: &str) -> &str {
    MODES.iter().find(|known| known.name == mode).map_or(mode, |mode| mode.title)
}
