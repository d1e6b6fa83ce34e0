//! The dialog that waits for a server, or says why there is no way in and offers what may help.

use crate::app::menus::{Page, PageContext, Request, Transition};
use crate::app::online::{JoinAttempt, JoinRequest, as_sentence};
use net::limits::MAX_PASSWORD_CHARS;
use net::{ConnectionError, DisconnectReason, Password};
use std::rc::Rc;
use ui::menu::{Form, Framing};

pub struct Connecting(pub JoinAttempt);

impl Page for Connecting {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Dialog, "Joining");
        form.note(format_args!("Waiting for {}", self.0.request.host));
        let cancels = form.button("Cancel");
        match self.0.poll() {
            Ok(Some(session)) => Some(Transition::Request(Request::Enter(Rc::new(session)))),
            Ok(None) => cancels.then_some(Transition::Close),
            Err(error) => {
                Some(Transition::Replace(Box::new(Refused::new(self.0.request.clone(), error))))
            }
        }
    }

    fn is_live(&self) -> bool {
        true
    }
}

pub struct Refused {
    request: JoinRequest,
    error: ConnectionError,
    password: String,
}

impl Refused {
    pub fn new(request: JoinRequest, error: ConnectionError) -> Self {
        Self { request, error, password: String::new() }
    }
}

impl Page for Refused {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        use {ConnectionError::*, DisconnectReason::*};
        let title = match self.error {
            NeedsPassword | WrongPassword => "Password",
            Lost | Disconnected(Closed | TooSlow | Kicked | Banned | Replaced) => "Disconnected",
            _ => "Cannot join",
        };
        form.title(Framing::Dialog, title);
        form.note(as_sentence(&self.error));
        let credentials = &mut self.request.credentials;
        let retries = match self.error {
            NeedsPassword | WrongPassword => {
                let entered = form.entry("Password", &mut self.password, MAX_PASSWORD_CHARS);
                credentials.password = Password::new(&self.password);
                // With an empty one it would join an impostor that now claims to have none.
                (form.button("Join") || entered) && credentials.password.is_set()
            }
            Disconnected(Full) => {
                credentials.hello.spectates = true;
                form.button("Watch")
            }
            Lost | Disconnected(TooSlow) => form.button("Join again"),
            NoAnswer(_) | Throttled | Unproven => form.button("Try again"),
            _ => false,
        };
        if retries {
            return Some(Transition::Replace(Box::new(Connecting(JoinAttempt::new(
                self.request.clone(),
            )))));
        }
        form.button("Back").then_some(Transition::Close)
    }
}
