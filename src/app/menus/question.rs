//! Dialogs that ask first, or only tell.

use super::{Page, PageContext, Request, Transition};
use net::ClientSession;
use std::fmt::Display;
use ui::menu::{Form, Framing};

/// What is lost by leaving a game.
#[derive(Clone, Copy)]
pub enum LeaveCost {
    /// Continue would bring it back.
    Saved,
    Unsaved,
    Guest,
    Host,
}

impl LeaveCost {
    pub fn online(session: &ClientSession) -> Self {
        if session.is_host() { Self::Host } else { Self::Guest }
    }
}

/// Stands before a request that cannot be taken back.
pub struct Question {
    title: &'static str,
    text: String,
    /// No, then yes.
    answers: [&'static str; 2],
    request: Request,
}

impl Question {
    pub fn exit() -> Self {
        let text = "Leave Panzerjäger?".into();
        Self { title: "Quit", text, answers: ["Stay", "Quit"], request: Request::Exit }
    }

    /// Before a game in progress is given up.
    pub fn abandon(cost: LeaveCost, request: Request) -> Self {
        let (title, yes) = match request {
            Request::Exit => ("Quit the game?", "Quit"),
            _ => ("Leave the game?", "Main menu"),
        };
        let text = match cost {
            LeaveCost::Saved => "You can continue later from the last checkpoint.",
            LeaveCost::Unsaved => "This game is not saved.",
            LeaveCost::Guest => "The others play on without you.",
            LeaveCost::Host => "You are its host, so it ends for everybody.",
        };
        Self { title, text: text.into(), answers: ["Stay", yes], request }
    }

    pub fn restart() -> Self {
        let (text, request) =
            ("Your checkpoints in it will be lost.".into(), Request::Restart(sim::Restart::Level));
        Self { title: "Begin this level again?", text, answers: ["Play on", "Restart"], request }
    }

    pub fn replace(saved: impl Display, request: Request) -> Self {
        let text = format!("This replaces your saved game: {saved}.");
        Self { title: "New game", text, answers: ["Keep it", "Start anew"], request }
    }
}

impl Page for Question {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Dialog, self.title);
        let yes = form.confirm(&self.text, self.answers[0], self.answers[1])?;
        Some(if yes { Transition::Request(self.request.clone()) } else { Transition::Close })
    }

    fn offers_exit(&self) -> bool {
        matches!(self.request, Request::Exit)
    }
}

/// Something that went wrong, kept on screen until it has been read.
pub struct Message(pub String);

impl Page for Message {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Dialog, "Notice");
        form.note(&self.0);
        form.button("Go on").then_some(Transition::Close)
    }
}
