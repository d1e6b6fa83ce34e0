//! Chat and taunts during a match: their keys, the line being typed, and the message area.

use crate::app::controls::common::{CHAT, TAUNT_1, TAUNT_2, TAUNT_3, TAUNT_4};
use crate::app::controls::{Action, Controls, Gestures, Keymap};
use crate::app::menus::{Desk, Page, Turn};
use crate::content::Assets;
use crate::net::limits::LONGEST_CHAT;
use crate::net::{Link, Request, Tone};
use crate::platform::{Device, Input, Key};
use crate::scene::Stereo;
use crate::ui::menu::{Form, Framing, Gesture};
use crate::ui::{Draft, MessageArea};
use anyhow::Result;
use glam::UVec2;
use raster::Frame;

const TAUNTS: [Action; 4] = [TAUNT_1, TAUNT_2, TAUNT_3, TAUNT_4];

pub struct Talk {
    link: Link,
    area: MessageArea,
    draft: Option<Draft>,
    gestures: Gestures,
    /// How many lines had been posted when the last was announced with a sound.
    announced: u64,
}

impl Talk {
    pub fn new(assets: &Assets, link: &Link, keymap: Keymap) -> Result<Self> {
        let session = &mut *link.borrow_mut();
        let area = MessageArea::new(assets, &session.messages)?;
        if session.lobby.headcount() > 1 {
            let (chat, taunt) = (keymap.label(CHAT), keymap.label(TAUNT_1));
            let hint = match keymap.device() {
                Device::Keyboard => format!("{chat} chats, and {taunt} taunts"),
                Device::Gamepad => format!("{chat} chats and taunts"),
            };
            session.messages.post(Tone::Local, None, &hint);
        }
        let announced = session.messages.posted();
        Ok(Self { link: link.clone(), area, draft: None, gestures: Gestures::default(), announced })
    }

    pub fn is_typing(&self) -> bool {
        self.draft.is_some()
    }

    /// Tells whether it took the frame's input.
    pub fn steer(&mut self, controls: Controls) -> bool {
        if self.is_typing() {
            self.edit(controls.input);
            return true;
        }
        for (which, taunt) in (0..).zip(TAUNTS) {
            if controls.pressed(taunt) {
                self.link.borrow_mut().ask(Request::Taunt(which));
            }
        }
        self.draft = (controls.presses_on(Device::Keyboard, CHAT) > 0).then(Draft::default);
        self.is_typing()
    }

    /// A gamepad chats through a page of the menus, which has the on-screen keyboard.
    pub fn page(&self, controls: Controls) -> Option<Box<dyn Page>> {
        let page = || Box::new(ChatPage { link: self.link.clone(), text: String::new() }) as _;
        (controls.presses_on(Device::Gamepad, CHAT) > 0).then(page)
    }

    pub fn post(&mut self, notice: &str) {
        self.link.borrow_mut().messages.post(Tone::Local, None, notice);
    }

    /// Tells whether somebody has spoken since the last call.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let messages = &self.link.borrow().messages;
        self.area.advance(messages, seconds);
        let new = messages.posted() - std::mem::replace(&mut self.announced, messages.posted());
        messages.lines().rev().take(new as usize).any(|line| line.speaker.is_some())
    }

    pub fn draw(&mut self, frame: &mut Frame, size: UVec2, stereo: &Stereo) {
        self.area.draw(frame, size, stereo, &self.link.borrow().messages, self.draft.as_ref());
    }

    fn edit(&mut self, input: &Input) {
        let Some(Draft { text, scrolled }) = &mut self.draft else { return };
        let session = &mut *self.link.borrow_mut();
        let oldest = session.messages.lines().len().saturating_sub(1);
        for &gesture in self.gestures.read(input, None, true) {
            match gesture {
                Gesture::Type(typed) if text.chars().count() < LONGEST_CHAT => text.push(typed),
                Gesture::Erase => drop(text.pop()),
                Gesture::Up | Gesture::PageUp | Gesture::Scroll(..0) => {
                    *scrolled = oldest.min(*scrolled + 1);
                }
                Gesture::Down | Gesture::PageDown | Gesture::Scroll(_) => {
                    *scrolled = scrolled.saturating_sub(1);
                }
                Gesture::Accept | Gesture::Press => {
                    session.say(text);
                    return self.draft = None;
                }
                // The right button is a weapon's, and may be pressed from habit.
                Gesture::Back if !input.is_held(Key::RightButton) => return self.draft = None,
                _ => {}
            }
        }
    }
}

struct ChatPage {
    link: Link,
    text: String,
}

impl Page for ChatPage {
    fn fill(&mut self, form: &mut Form, _: &mut Desk) -> Option<Turn> {
        form.title(Framing::Page, "Chat");
        let mut is_done = form.entry("Say", &mut self.text, LONGEST_CHAT);
        if is_done {
            self.link.borrow_mut().say(&self.text);
        }
        for (which, taunt) in (0..).zip(TAUNTS) {
            if form.button(taunt.name) {
                self.link.borrow_mut().ask(Request::Taunt(which));
                is_done = true;
            }
        }
        (form.back() || is_done).then_some(Turn::Close)
    }
}
