//! The pages on which a game is hosted, found, joined and waited for.

mod connecting;
mod host;
mod join;
mod lobby;
mod players;

pub use connecting::Refused;
pub use lobby::LobbyPage;
pub use players::PlayersPage;

use crate::MODES;
use crate::app::menus::{PageContext, Transition};
use client::Registration;
use net::limits::MAX_NAME_CHARS;
use ui::menu::Form;

/// Adds the rows that lead to play with others, if the mode has any.
pub fn offer(form: &mut Form, mode: &'static Registration) -> Option<Transition> {
    let rules = mode.online?.rules;
    form.heading("With others");
    let hosts = form.item("Host a game", "On this machine");
    let joins = form.item("Join a game", "Nearby, or by address");
    match (hosts, joins) {
        (true, _) => Transition::open(host::Host::new(rules)),
        (_, true) => Transition::open(join::Join::new()),
        _ => None,
    }
}

fn name_entry(form: &mut Form, context: &mut PageContext) {
    form.entry("Your name", &mut context.profile.name, MAX_NAME_CHARS);
    form.help(format_args!("Others will know you as {}.", context.profile.shown_name()));
}

/// As its button in the main menu has it.
fn title_of(mode: &str) -> &str {
    registration_of(mode).map_or(mode, |mode| mode.title)
}

pub fn registration_of(mode: &str) -> Option<&'static Registration> {
    MODES.iter().find(|known| known.name == mode)
}
