//! The host's page of players and bans.

use crate::app::menus::{Page, PageContext, Transition};
use crate::app::online::OnlineSession;
use net::server::{AdminCommand, Target};
use std::rc::Rc;
use ui::menu::{Form, Framing};

pub struct PlayersPage(pub Rc<OnlineSession>);

impl Page for PlayersPage {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        let Some(server) = &self.0.hosted else { return Some(Transition::Close) };
        let (lobby, mut turn) = (&self.0.state.borrow().lobby, None);
        form.title(Framing::Page, "Players");
        if lobby.everybody().count() <= 1 {
            form.note("Nobody else is here.");
        }
        for (slot, person) in lobby.everybody().filter(|&(slot, _)| lobby.host != Some(slot)) {
            if form.item(&person.name, lobby.state_of(slot)) {
                turn = Transition::open(Removal {
                    session: self.0.clone(),
                    name: person.name.clone(),
                });
            }
            form.help("Kick or ban them.");
        }
        let bans = server.bans();
        if !bans.is_empty() {
            form.heading("Banned");
        }
        for (number, ban) in (1..).zip(&bans) {
            if form.item(ban, "Unban") {
                server.execute(AdminCommand::Unban(Target::Number(number)));
            }
            form.help("Let them join your games again.");
        }
        form.back().then_some(Transition::Close).or(turn)
    }

    fn is_live(&self) -> bool {
        true
    }
}

struct Removal {
    session: Rc<OnlineSession>,
    name: String,
}

impl Page for Removal {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Dialog, "Kick or ban");
        form.note(format_args!(
            "A kick lets {} join again. A ban keeps them, and their address, out of all your games.",
            self.name
        ));
        let command = match ["Cancel", "Kick", "Ban"].map(|label| form.button(label)) {
            [true, ..] => return Some(Transition::Close),
            [_, true, _] => AdminCommand::Kick,
            [.., true] => AdminCommand::Ban,
            _ => return None,
        };
        self.session.hosted.as_ref()?.execute(command(Target::Name(self.name.clone())));
        Some(Transition::Close)
    }
}
