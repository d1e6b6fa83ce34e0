//! Hands a frame's input to the shortcuts, and then to a menu, a film or the game.

use super::{Session, State};
use crate::app::menus::{EffectsMenu, LeaveCost, PageContext, Pause, Question, Request};
use crate::app::play::chat::ChatOverlay;
use crate::app::play::shortcuts;
use anyhow::Result;
use client::Player;
use client::controls::Controls;
use client::controls::common::{NEXT_TRACK, PAUSE, PREVIOUS_TRACK, QUIT, SCREENSHOT};
use platform::{Button, Device, Input, Key, Press, Rumble};
use sim::Outcome;

impl Session<'_> {
    pub(super) fn read_input(&mut self) -> Result<()> {
        let (preset, in_menu) = (self.profile.settings.preset, self.menus.is_open());
        let is_typing =
            self.menus.takes_keys() || self.chat.as_ref().is_some_and(ChatOverlay::is_typing);
        let used = !is_typing && self.apply_shortcuts();
        let quits = if is_typing { 0 } else { self.controls().presses(QUIT) };
        if in_menu {
            if self.online.is_some() {
                self.release_controls();
            }
            self.input_to_menus()?;
        } else if let State::Game(..) = self.state {
            self.input_to_game();
        } else if !used && self.state.can_be_skipped() && skips(self.screen.window.input()) {
            return self.go_to_menu();
        }
        (0..quits).for_each(|_| self.ask_to_quit());
        self.pause_if_unattended();
        if self.screen.window.input().gamepad().is_lost {
            if self.has_person() {
                self.pause();
            }
            self.notify("The gamepad is disconnected");
        }
        let resumed = in_menu && !self.menus.is_open();
        if self.note_labels() || resumed || preset != self.profile.settings.preset {
            self.label_keys();
            self.stale = true;
        }
        Ok(())
    }

    /// Tells whether the device in use, or the names on it, have changed.
    fn note_labels(&mut self) -> bool {
        let (input, labels) = (self.screen.window.input(), &self.labels);
        let now = (input.device(), input.gamepad().brand, input.key_names());
        let changed = now != (labels.0, labels.1, &labels.2);
        if changed {
            self.labels = (now.0, now.1, now.2.clone());
        }
        changed
    }

    pub(super) fn label_keys(&mut self) {
        if let State::Game(run, _) = &mut self.state {
            let keymap = self.profile.keymap(run.registration.actions);
            run.mode.label_keys(keymap.labelled_for(self.screen.window.input()));
        }
    }

    fn controls(&self) -> Controls<'_> {
        let keymap = match &self.state {
            State::Game(run, _) if !self.menus.is_open() => {
                self.profile.keymap(run.registration.actions)
            }
            // The key that asked whether to quit must also answer.
            State::Game(run, _) => self.profile.keymap(run.registration.actions).behind_menu(),
            _ => self.profile.keymap(&[]).behind_menu(),
        };
        Controls { input: self.screen.window.input(), keymap }
    }

    /// Tells whether any was pressed.
    fn apply_shortcuts(&mut self) -> bool {
        let (controls, monitor) = (self.controls(), self.screen.window.monitor_size());
        let (mut settings, mut notice) = (self.profile.settings.clone(), None);
        shortcuts::apply(controls, &mut settings, monitor, &mut |text| {
            notice = Some(text.to_string())
        });
        let tracks = controls.steps(PREVIOUS_TRACK, NEXT_TRACK);
        let notice =
            if controls.pressed(SCREENSHOT) { Some(self.save_screenshot()) } else { notice };

        self.profile.settings = settings;
        (0..tracks).for_each(|_| self.sound.next_track());
        (tracks..0).for_each(|_| self.sound.previous_track());
        notice.inspect(|notice| self.notify(notice)).is_some() || tracks != 0
    }

    fn input_to_menus(&mut self) -> Result<()> {
        let eyes = self.profile.settings.picture.stereo.mode;
        let layout = (self.screen.window.size(), self.screen.picture_size(), eyes);
        if std::mem::replace(&mut self.layout, layout) != layout {
            self.menus.overlook_pointer();
        }
        let (window, pointer) = (&self.screen.window, self.screen.pointer());
        let (monitor, input) = (window.monitor_size(), window.input());
        // The button that paused the game resumes it, from any page.
        let resumes =
            input.gamepad().presses().contains(&Button::Start) && !self.menus.takes_keys();
        if resumes && matches!(self.state, State::Game(..)) {
            self.menus.close_all();
            return Ok(());
        }
        let mut context =
            PageContext { profile: &mut self.profile, store: &mut self.store, monitor, input };
        self.menus
            .handle_input(pointer, &mut context)
            .map_or(Ok(()), |request| self.fulfil(request))
    }

    fn input_to_game(&mut self) {
        let State::Game(run, _) = &mut self.state else { return };
        let input = self.screen.window.input();
        let keymap = self.profile.keymap(run.registration.actions).labelled_for(input);
        let controls = Controls { input, keymap };
        // Alone, the last screen of a game has its own use for the keys.
        let may_chat = self.online.is_some() || run.mode.outcome() == Outcome::Running;
        if self
            .chat
            .as_mut()
            .is_some_and(|chat| (may_chat || chat.is_typing()) && chat.handle_input(controls))
        {
            return self.release_controls();
        }
        run.mode.point(self.screen.pointer());
        run.mode.handle_input(controls, &self.profile.settings);
        // Whatever is rebound, there must be a way to the menu.
        let escapes = input.presses().iter().any(|press| press.key == Key::Escape)
            || input.gamepad().presses().contains(&Button::Start);
        let chat_page = || self.chat.as_ref().filter(|_| may_chat)?.page(controls);
        if escapes || controls.pressed(PAUSE) {
            self.pause();
        } else if run.registration.effects_menu.is_some_and(|action| controls.pressed(action)) {
            self.menus.open(EffectsMenu);
        } else if let Some(page) = chat_page() {
            self.menus.open_boxed(page);
        }
    }

    /// Releases every control of a game that goes on while a menu or the chat has the keys.
    fn release_controls(&mut self) {
        let State::Game(run, _) = &mut self.state else { return };
        let keymap = self.profile.keymap(run.registration.actions);
        run.mode.point(None);
        run.mode
            .handle_input(Controls { input: &Input::default(), keymap }, &self.profile.settings);
    }

    fn leave_cost(&self) -> Option<LeaveCost> {
        match (&self.online, &self.state) {
            (Some(online), _) => Some(LeaveCost::online(&online.session.state.borrow())),
            (_, State::Game(run, _)) if run.keeps_progress => Some(LeaveCost::Saved),
            (_, State::Game(..)) => Some(LeaveCost::Unsaved),
            _ => None,
        }
    }

    /// One slip of a finger must not end the game.
    fn ask_to_quit(&mut self) {
        match (self.leave_cost(), &self.state) {
            _ if self.menus.offers_exit() => self.exiting = true,
            (Some(cost), _) => self.menus.open(Question::abandon(cost, Request::Exit)),
            (_, State::Menu(..)) => self.menus.open(Question::exit()),
            _ => {}
        }
    }

    fn pause_if_unattended(&mut self) {
        let window = &self.screen.window;
        let present = window.input().is_focused() && window.is_visible();
        // The autopilot needs no keyboard, and plays on behind other windows.
        if std::mem::replace(&mut self.focused, present) && !present && self.has_person() {
            self.pause();
        }
    }

    /// Only a pad that a person is playing with shakes.
    pub(super) fn rumble(&self, rumble: Rumble) {
        let (window, is_on) = (&self.screen.window, self.profile.settings.gamepad.rumble);
        let is_playing = self.has_person() && !self.menus.is_open() && self.focused;
        if is_on && is_playing && window.input().device() == Device::Gamepad {
            window.rumble(rumble);
        }
    }

    fn has_person(&self) -> bool {
        matches!(&self.state, State::Game(run, _) if run.player == Player::Person)
    }

    fn pause(&mut self) {
        if let (State::Game(run, _), false, Some(cost)) =
            (&self.state, self.menus.is_open(), self.leave_cost())
        {
            let hosted = self.online.as_ref().map(|online| online.session.clone());
            let hosted = hosted.filter(|session| session.hosted.is_some());
            self.menus.open(Pause {
                mode: run.registration,
                cost,
                can_restart: run.mode.can_restart(),
                hosted,
            });
        }
    }
}

impl State {
    fn can_be_skipped(&self) -> bool {
        matches!(self, State::Intro(cutscene) | State::Film(cutscene) if cutscene.can_be_skipped())
    }
}

/// Keys that belong to the desktop, or begin a chord, leave a film running.
fn skips(input: &Input) -> bool {
    let is_plain = |press: &Press| {
        !press.alt
            && !matches!(press.key, Key::LeftAlt | Key::RightAlt | Key::LeftShift | Key::RightShift)
    };
    input.presses().iter().any(is_plain) || !input.gamepad().presses().is_empty()
}
