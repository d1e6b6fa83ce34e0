//! The page that lists the games nearby, and takes the address of any other.

use super::connecting::Connecting;
use super::{name_entry, title_of};
use crate::app::menus::{Page, PageContext, Transition};
use crate::app::online::{JoinAttempt, JoinRequest};
use net::limits::MAX_PASSWORD_CHARS;
use net::{Credentials, DiscoveredGame, Discovery, Password};
use std::io;
use std::time::Instant;
use ui::menu::{Form, Framing};

const LONGEST_ADDRESS: usize = 100;

pub struct Join {
    address: String,
    password: String,
    spectates: bool,
    discovery: io::Result<Discovery>,
    opened: Instant,
}

impl Join {
    pub fn new() -> Self {
        Self {
            address: String::new(),
            password: String::new(),
            spectates: false,
            discovery: Discovery::on_lan(),
            opened: Instant::now(),
        }
    }
}

impl Page for Join {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, "Join a game");
        name_entry(form, context);
        let entered = form.entry("Address", &mut self.address, LONGEST_ADDRESS);
        form.help("A host's name or address, as its lobby shows it.");
        let entered = form.entry("Password", &mut self.password, MAX_PASSWORD_CHARS) || entered;
        form.help("With one, only a server that proves that it has it is joined.");
        self.spectates ^= form.switch("Only watch", self.spectates);
        form.help("Take no seat, and follow any player.");
        let hint = if self.address.trim().is_empty() { "Type one first" } else { "" };
        let asked = form.item("Join that address", hint) || entered;
        let mut chosen =
            Some(self.address.trim()).filter(|host| asked && !host.is_empty()).map(String::from);
        form.heading("Games on this network");
        match self.discovery.as_mut().map(|discovery| discovery.poll(self.opened.elapsed())) {
            Ok([]) => form.note("Looking: none has answered yet."),
            Ok(games) => {
                for game in games {
                    chosen = list(form, game).then(|| game.address.to_string()).or(chosen);
                }
            }
            Err(error) => form.note(format_args!("Cannot look for games: {error}")),
        }
        if form.back() {
            return Some(Transition::Close);
        }
        let host = chosen?;
        let mut credentials =
            Credentials::new(context.profile.shown_name(), context.store.player_key());
        credentials.password = Password::new(&self.password);
        credentials.hello.spectates = self.spectates;
        Transition::open(Connecting(JoinAttempt::new(JoinRequest { host, credentials })))
    }

    fn is_live(&self) -> bool {
        true
    }
}

/// Tells whether it was chosen.
fn list(
    form: &mut Form,
    DiscoveredGame { address, listing, has_password, .. }: &DiscoveredGame,
) -> bool {
    let game = match listing {
        Ok(game) => game,
        Err(version) => return form.item(address, format_args!("Version {version}")),
    };
    let (mode, people, seats) = (title_of(&game.mode), game.people, game.seats);
    let lock = if *has_password { " · Locked" } else { "" };
    let chosen = form.item(&game.name, format_args!("{mode} · {people} of {seats}{lock}"));
    let stage = if game.playing { "Playing" } else { "In the lobby" };
    form.help(format_args!("{stage}, at {address}"));
    chosen
}
