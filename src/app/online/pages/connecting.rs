//! The dialog that waits for a server, asks for its password, or says why there is no way in.

use crate::app::menus::{Desk, Page, Request, Turn};
use crate::app::online::{Attempt, as_sentence};
use crate::net::Failure;
use crate::net::limits::LONGEST_PASSWORD;
use crate::ui::menu::{Form, Framing};
use std::rc::Rc;

pub struct Connecting {
    host: String,
    state: Result<Attempt, Failure>,
    password: String,
}

impl Connecting {
    pub fn new(host: &str, attempt: Attempt) -> Self {
        Self { host: host.into(), state: Ok(attempt), password: String::new() }
    }
}

impl Page for Connecting {
    fn fill(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        match self.state.as_mut().map(Attempt::poll) {
            Ok(Ok(Some(party))) => return Some(Turn::Request(Request::Enter(Rc::new(party)))),
            Ok(Err(failure)) => self.state = Err(failure),
            Ok(Ok(None)) | Err(_) => {}
        }
        let Err(failure) = &self.state else {
            form.title(Framing::Dialog, "Joining");
            form.note(format_args!("Waiting for {}", self.host));
            return form.button("Cancel").then_some(Turn::Close);
        };
        let is_locked = matches!(failure, Failure::NeedsPassword | Failure::WrongPassword);
        form.title(Framing::Dialog, if is_locked { "Password" } else { "Cannot join" });
        form.note(as_sentence(failure));
        let entered = is_locked && form.entry("Password", &mut self.password, LONGEST_PASSWORD);
        if is_locked && (form.button("Join") || entered) {
            let password = std::mem::take(&mut self.password);
            let attempt = Attempt::join(&self.host, desk.profile.shown_name(), &password);
            // A new page starts with its first row selected.
            return Some(Turn::Replace(Box::new(Self::new(&self.host, attempt))));
        }
        form.button("Back").then_some(Turn::Close)
    }

    fn is_live(&self) -> bool {
        true
    }
}
