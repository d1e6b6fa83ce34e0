//! The page on which a game is opened to others.

use super::connecting::Connecting;
use super::{name_entry, registration_of, title_of};
use crate::app::menus::{Message, Page, PageContext, Transition};
use crate::app::online::{JoinAttempt, as_sentence};
use anyhow::Result;
use client::versus;
use files::text::printable;
use net::limits::MAX_PASSWORD_CHARS;
use net::server::BanList;
use net::{Password, Rules, ServerConfig};
use ui::menu::{Form, Framing};

pub struct Host {
    rules: Rules,
    password: String,
}

impl Host {
    pub fn new(rules: Rules) -> Self {
        Self { rules, password: String::new() }
    }

    fn start(&self, context: &mut PageContext) -> Result<JoinAttempt> {
        let (password, bans) =
            (Password::new(&self.password), BanList::open(context.store.folder())?);
        let mut config = ServerConfig::new(self.rules, context.profile.shown_name());
        if let Some(mode) = registration_of(self.rules.name) {
            let choices = context.store.load_choices(mode);
            config.settings.options = versus::indices(&choices, self.rules.options);
        }
        Ok(JoinAttempt::host(ServerConfig { password, bans, ..config })?)
    }
}

impl Page for Host {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, format_args!("Host {}", title_of(self.rules.name)));
        name_entry(form, context);
        let entered = form.entry("Password", &mut self.password, MAX_PASSWORD_CHARS);
        form.help("With none, anybody who can reach this machine may join.");
        form.gap();
        let opens = form.item("Open the lobby", "Seats and options are set there") || entered;
        form.help("The game listens for others until you leave it.");
        if form.back() {
            return Some(Transition::Close);
        }
        match opens.then(|| self.start(context))? {
            Ok(attempt) => Transition::open(Connecting(attempt)),
            Err(error) => Transition::open(Message(as_sentence(printable(&format!("{error:#}"))))),
        }
    }
}
