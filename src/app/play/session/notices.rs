//! Gets notices to the player: through the HUD during play, and else over the picture.

use super::{Session, State};
use crate::app::menus::Message;
use audio::Effect;
use std::time::{Duration, Instant};
use ui::outdates;

const SHOWN: Duration = Duration::from_secs(3);
const MOST_LINES: usize = 4;

/// Those over a menu or a film, oldest first, each with the time at which it goes.
#[derive(Default)]
pub struct Notices(Vec<(String, Instant)>);

impl Notices {
    pub fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(text, _)| text.as_str())
    }

    fn post(&mut self, text: &str, now: Instant) {
        self.0.retain(|(old, _)| !outdates(text, old));
        self.0.push((text.into(), now + SHOWN));
        self.0.drain(..self.0.len().saturating_sub(MOST_LINES));
    }

    /// Tells whether any went.
    fn expire(&mut self, now: Instant) -> bool {
        self.0.extract_if(.., |(_, until)| *until <= now).count() > 0
    }
}

impl Session<'_> {
    pub(super) fn notify(&mut self, text: &str) {
        match &mut self.state {
            State::Game(run, _) if !self.menus.is_open() => match &mut self.chat {
                Some(chat) => chat.post(text),
                None => run.mode.readouts().notify(text),
            },
            _ => self.notices.post(text, Instant::now()),
        }
        self.stale = true;
    }

    pub(super) fn gather_notices(&mut self, now: Instant) {
        self.stale |= self.notices.expire(now);
        if let Some(text) = self.sound.notice() {
            self.notify(&text);
        }
        // Trouble with a file waits for the end of a film, and for a key that is being typed.
        match &mut self.state {
            _ if self.menus.takes_keys() => {}
            _ if self.menus.is_open() => {
                if let Some(message) = self.store.take_message() {
                    self.menus.open(Message(message.into()));
                    self.sound.cue(Effect::MenuRefuse);
                }
            }
            State::Game(run, _) => {
                if let Some(message) = self.store.take_message() {
                    run.mode.readouts().notify(message);
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_replaces_the_last_and_leaves_a_complaint_its_time() {
        let (mut notices, start) = (Notices::default(), Instant::now());
        for (text, second) in [("Music: One", 0), ("Skipped a.mp3", 1), ("Music: Two", 2)] {
            notices.post(text, start + Duration::from_secs(second));
        }
        assert!(notices.lines().eq(["Skipped a.mp3", "Music: Two"]));
        assert!(notices.expire(start + Duration::from_secs(1) + SHOWN));
        assert!(notices.lines().eq(["Music: Two"]));
    }
}
