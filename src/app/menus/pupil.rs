//! The dialog that asks who is playing, before a game that is graded.

use super::{Page, PageContext, Request, Transition};
use crate::app::profile::LONGEST_NAME;
use ui::menu::{Form, Framing};

/// It opens empty, and Enter alone does not pass it, so that on a shared computer nobody plays under
/// the last pupil's name by a slip.
pub struct WhoIsPlaying {
    typed: String,
    /// The last pupil's name, or else the player's own.
    usual: String,
    is_reminded: bool,
}

impl WhoIsPlaying {
    pub fn new(usual: &str) -> Self {
        Self { typed: String::new(), usual: usual.into(), is_reminded: false }
    }
}

impl Page for WhoIsPlaying {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Dialog, "Who is playing?");
        match self.is_reminded && self.typed.is_empty() {
            true => {
                form.note(format_args!("Type your name, or press again to play as {}.", self.usual))
            }
            false => form.note("Type your name, for the results."),
        }
        let mut is_entered = form.entry("Name", &mut self.typed, LONGEST_NAME);
        let typed = Some(self.typed.trim()).filter(|name| !name.is_empty());
        if is_entered && typed.is_none() {
            is_entered = std::mem::replace(&mut self.is_reminded, true);
        }
        let name = typed.unwrap_or(&self.usual);
        if form.button(format_args!("Play as {name}")) || is_entered {
            return Some(Transition::Request(Request::Pupil(name.into())));
        }
        form.is_left().then_some(Transition::Request(Request::MainMenu))
    }
}
