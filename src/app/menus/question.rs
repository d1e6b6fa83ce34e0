//! Dialogs that ask first, or only tell.

use super::{Desk, Page, Request, Turn};
use crate::ui::menu::{Form, Framing};
use std::fmt::Display;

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

    /// Before a game in progress is given up. It is `saved` if Continue would bring it back.
    pub fn abandon(saved: bool, request: Request) -> Self {
        let (title, yes) = match request {
            Request::Exit => ("Quit the game?", "Quit"),
            _ => ("Leave the game?", "Main menu"),
        };
        let text = match saved {
            true => "You can continue later from the start of this level.",
            false => "This game is not saved.",
        };
        Self { title, text: text.into(), answers: ["Keep playing", yes], request }
    }

    pub fn replace(saved: impl Display, request: Request) -> Self {
        let text = format!("This replaces your saved game: {saved}.");
        Self { title: "New game", text, answers: ["Keep it", "Start anew"], request }
    }
}

impl Page for Question {
    fn fill(&mut self, form: &mut Form, _: &mut Desk) -> Option<Turn> {
        form.title(Framing::Dialog, self.title);
        let yes = form.confirm(&self.text, self.answers[0], self.answers[1])?;
        Some(if yes { Turn::Request(self.request.clone()) } else { Turn::Close })
    }

    fn offers_exit(&self) -> bool {
        matches!(self.request, Request::Exit)
    }
}

/// Something that went wrong, kept on screen until it has been read.
pub struct Message(pub String);

impl Page for Message {
    fn fill(&mut self, form: &mut Form, _: &mut Desk) -> Option<Turn> {
        form.title(Framing::Dialog, "Notice");
        form.note(&self.0);
        form.button("Go on").then_some(Turn::Close)
    }
}
