//! The page on which a game is opened to others.

use super::connecting::Connecting;
use super::{name_entry, title_of};
use crate::app::menus::{Desk, Message, Page, Turn};
use crate::app::online::{Attempt, as_sentence};
use crate::net::Rules;
use crate::net::limits::LONGEST_PASSWORD;
use crate::ui::menu::{Form, Framing};

pub struct Host {
    rules: Rules,
    password: String,
}

impl Host {
    pub fn new(rules: Rules) -> Self {
        Self { rules, password: String::new() }
    }
}

impl Page for Host {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        form.title(Framing::Page, format_args!("Host {}", title_of(self.rules.name)));
        name_entry(form, desk);
        let entered = form.entry("Password", &mut self.password, LONGEST_PASSWORD);
        form.help("With none, anybody who can reach this machine may join.");
        form.gap();
        let opens = form.item("Open the lobby", "Seats and options are set there") || entered;
        form.help("The game listens for others until you leave it.");
        if form.back() {
            return Some(Turn::Close);
        }
        let name = desk.profile.shown_name();
        match opens.then(|| Attempt::host(self.rules, name, &self.password))? {
            Ok(attempt) => Turn::open(Connecting::new("this machine", attempt)),
            Err(failure) => Turn::open(Message(as_sentence(failure))),
        }
    }
}
