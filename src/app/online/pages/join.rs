//! The page that lists the games nearby, and takes the address of any other.

use super::connecting::Connecting;
use super::{name_entry, title_of};
use crate::app::menus::{Desk, Page, Turn};
use crate::app::online::Attempt;
use crate::net::{Finder, Found};
use crate::ui::menu::{Form, Framing};
use std::io;
use std::time::Instant;

const LONGEST_ADDRESS: usize = 100;

pub struct Join {
    address: String,
    finder: io::Result<Finder>,
    opened: Instant,
}

impl Join {
    pub fn new() -> Self {
        Self { address: String::new(), finder: Finder::on_lan(), opened: Instant::now() }
    }
}

impl Page for Join {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        form.title(Framing::Page, "Join a game");
        name_entry(form, desk);
        let entered = form.entry("Address", &mut self.address, LONGEST_ADDRESS);
        form.help("A host's name or address, as its lobby shows it.");
        let asked = form.item("Join that address", "") || entered;
        let mut chosen =
            Some(self.address.trim()).filter(|host| asked && !host.is_empty()).map(String::from);
        form.heading("Games on this network");
        match self.finder.as_mut().map(|finder| finder.poll(self.opened.elapsed())) {
            Ok([]) => form.note("Looking: none has answered yet."),
            Ok(games) => {
                for game in games {
                    chosen = list(form, game).then(|| game.address.to_string()).or(chosen);
                }
            }
            Err(error) => form.note(format_args!("Cannot look for games: {error}")),
        }
        if form.back() {
            return Some(Turn::Close);
        }
        let host = chosen?;
        Turn::open(Connecting::new(&host, Attempt::join(&host, desk.profile.shown_name(), "")))
    }

    fn is_live(&self) -> bool {
        true
    }
}

/// Tells whether it was chosen.
fn list(form: &mut Form, Found { address, listing, .. }: &Found) -> bool {
    let game = match listing {
        Ok(game) => game,
        Err(version) => return form.item(address, format_args!("Version {version}")),
    };
    let (mode, people, seats) = (title_of(&game.mode), game.people, game.seats);
    let lock = if game.locked { " · Locked" } else { "" };
    let chosen = form.item(&game.name, format_args!("{mode} · {people} of {seats}{lock}"));
    let stage = if game.playing { "Playing" } else { "In the lobby" };
    form.help(format_args!("{stage}, at {address}"));
    chosen
}
