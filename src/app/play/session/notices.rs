//! Gets notices to the player: through the HUD during play, and else over the picture.

use super::{Session, Stage};
use crate::app::menus::Message;
use crate::audio::Effect;
use std::time::{Duration, Instant};

const SHOWN: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Notice {
    /// Empty when there is none.
    pub text: String,
    until: Option<Instant>,
}

impl Session<'_> {
    pub(super) fn notify(&mut self, text: &str) {
        match &mut self.stage {
            Stage::Game(run, _) if !self.menus.is_open() => match &mut self.talk {
                Some(talk) => talk.post(text),
                None => run.mode.notify(format_args!("{text}")),
            },
            _ => self.notice = Notice { text: text.into(), until: Some(Instant::now() + SHOWN) },
        }
        self.stale = true;
    }

    pub(super) fn gather_notices(&mut self, now: Instant) {
        if self.notice.until.is_some_and(|until| until <= now) {
            (self.notice, self.stale) = (Notice::default(), true);
        }
        if let Some(text) = self.sound.notice() {
            self.notify(&text);
        }
        // Trouble with a file waits for the end of a film, and for a key that is being typed.
        match &mut self.stage {
            _ if self.menus.takes_keys() => {}
            _ if self.menus.is_open() => {
                if let Some(message) = self.store.take_message() {
                    self.menus.open(Message(message.into()));
                    self.sound.cue(Effect::MenuRefuse);
                }
            }
            Stage::Game(run, _) => {
                if let Some(message) = self.store.take_message() {
                    run.mode.notify(format_args!("{message}"));
                }
            }
            _ => {}
        }
    }
}
