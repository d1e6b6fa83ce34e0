//! What every online match has over it: chat, taunts, the message area, and whom a watcher follows.

use crate::app::menus::{Page, PageContext, Transition};
use anyhow::Result;
use client::controls::common::{CHAT, TAUNT_1, TAUNT_2, TAUNT_3, TAUNT_4};
use client::controls::{Action, Controls, Gestures, Keymap};
use content::Assets;
use glam::UVec2;
use net::limits::MAX_CHAT_CHARS;
use net::{LineKind, Request, SessionHandle};
use platform::{Device, Input, Key};
use raster::Frame;
use render::Stereo;
use ui::menu::{Form, Framing, Gesture};
use ui::{Draft, MessageArea, Stage, Watching};

const TAUNTS: [Action; 4] = [TAUNT_1, TAUNT_2, TAUNT_3, TAUNT_4];

pub struct ChatOverlay {
    session: SessionHandle,
    area: MessageArea,
    draft: Option<Draft>,
    gestures: Gestures,
    /// How many lines had been posted when the last was announced with a sound.
    announced: u64,
}

impl ChatOverlay {
    pub fn new(assets: &Assets, handle: &SessionHandle, keymap: Keymap) -> Result<Self> {
        let session = &mut *handle.borrow_mut();
        let area = MessageArea::new(assets, &session.messages)?;
        if session.lobby.everybody().count() > 1 {
            let (chat, taunt) = (keymap.label(CHAT), keymap.label(TAUNT_1));
            let hint = match keymap.device() {
                Device::Keyboard => format!("{chat} chats, and {taunt} taunts"),
                Device::Gamepad => format!("{chat} chats and taunts"),
            };
            session.messages.post(LineKind::Local, None, &hint);
        }
        let announced = session.messages.posted();
        Ok(Self {
            session: handle.clone(),
            area,
            draft: None,
            gestures: Gestures::default(),
            announced,
        })
    }

    pub fn is_typing(&self) -> bool {
        self.draft.is_some()
    }

    /// Tells whether it took the frame's input.
    pub fn handle_input(&mut self, controls: Controls) -> bool {
        if self.is_typing() {
            self.edit(controls.input);
            return true;
        }
        for (which, taunt) in (0..).zip(TAUNTS) {
            if controls.pressed(taunt) {
                self.session.borrow_mut().request(Request::Taunt(which));
            }
        }
        for gesture in self.gestures.read(controls.input, None, false) {
            match gesture {
                Gesture::Left | Gesture::Scroll(..0) => self.session.borrow_mut().follow_next(-1),
                Gesture::Right | Gesture::Scroll(_) => self.session.borrow_mut().follow_next(1),
                _ => {}
            }
        }
        self.draft = (controls.presses_on(Device::Keyboard, CHAT) > 0).then(Draft::default);
        self.is_typing()
    }

    /// A gamepad chats through a page of the menus, which has the on-screen keyboard.
    pub fn page(&self, controls: Controls) -> Option<Box<dyn Page>> {
        let page =
            || Box::new(ChatPage { session: self.session.clone(), text: String::new() }) as _;
        (controls.presses_on(Device::Gamepad, CHAT) > 0).then(page)
    }

    pub fn post(&mut self, notice: &str) {
        self.session.borrow_mut().messages.post(LineKind::Local, None, notice);
    }

    /// Tells whether somebody has spoken since the last call.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let messages = &self.session.borrow().messages;
        self.area.advance(messages, seconds);
        let new = messages.posted() - std::mem::replace(&mut self.announced, messages.posted());
        messages.lines().rev().take(new as usize).any(|line| line.speaker.is_some())
    }

    pub fn draw(&mut self, frame: &mut Frame, size: UVec2, stereo: &Stereo) {
        let session = self.session.borrow();
        let stage = match session.followed() {
            _ if session.results.is_some() => Stage::Results,
            Some(seat) => Stage::Watching(Watching {
                name: session.player_name(seat),
                plays_next: !session.is_spectator(),
            }),
            None => Stage::Playing,
        };
        self.area.draw(frame, size, stereo, &session.messages, self.draft.as_ref(), stage);
    }

    fn edit(&mut self, input: &Input) {
        let Some(Draft { text, scrolled }) = &mut self.draft else { return };
        let session = &mut *self.session.borrow_mut();
        let oldest = session.messages.lines().len().saturating_sub(1);
        for &gesture in self.gestures.read(input, None, true) {
            match gesture {
                Gesture::Type(typed) if text.chars().count() < MAX_CHAT_CHARS => text.push(typed),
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
    session: SessionHandle,
    text: String,
}

impl Page for ChatPage {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        form.title(Framing::Page, "Chat");
        let mut is_done = form.entry("Say", &mut self.text, MAX_CHAT_CHARS);
        if is_done {
            self.session.borrow_mut().say(&self.text);
        }
        for (which, taunt) in (0..).zip(net::TAUNTS) {
            if form.button(taunt) {
                self.session.borrow_mut().request(Request::Taunt(which));
                is_done = true;
            }
        }
        (form.back() || is_done).then_some(Transition::Close)
    }
}
