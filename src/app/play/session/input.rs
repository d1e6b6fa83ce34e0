//! Hands a frame's input to the shortcuts, and then to a menu, a film or the game.

use super::{Session, Stage};
use crate::app::controls::Controls;
use crate::app::controls::common::{NEXT_TRACK, PAUSE, PREVIOUS_TRACK, QUIT, SCREENSHOT};
use crate::app::menus::{Desk, Pause, Question, Request, Stake};
use crate::app::modes::{Outcome, Player};
use crate::app::online::overlay::Overlay;
use crate::app::play::switches;
use anyhow::Result;
use platform::{Button, Device, Input, Key, Press, Rumble};

impl Session<'_> {
    pub(super) fn read_input(&mut self) -> Result<()> {
        let (preset, in_menu) = (self.profile.settings.preset, self.menus.is_open());
        let is_typing =
            self.menus.takes_keys() || self.talk.as_ref().is_some_and(Overlay::is_typing);
        let used = !is_typing && self.obey_shortcuts();
        let quits = if is_typing { 0 } else { self.controls().presses(QUIT) };
        if in_menu {
            if self.online.is_some() {
                self.let_go();
            }
            self.steer_menus()?;
        } else if let Stage::Game(..) = self.stage {
            self.steer_game();
        } else if !used && self.stage.can_be_skipped() && skips(self.screen.window.input()) {
            return self.go_to_menu();
        }
        (0..quits).for_each(|_| self.ask_to_quit());
        self.pause_if_deserted();
        if self.screen.window.input().gamepad().is_lost {
            if self.has_person() {
                self.pause();
            }
            self.notify("The gamepad is disconnected");
        }
        let resumed = in_menu && !self.menus.is_open();
        if self.note_labels() || resumed || preset != self.profile.settings.preset {
            self.name_keys();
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

    pub(super) fn name_keys(&mut self) {
        if let Stage::Game(run, _) = &mut self.stage {
            let keymap = self.profile.keymap(run.registration.actions);
            run.mode.name_keys(keymap.labelled_for(self.screen.window.input()));
        }
    }

    fn controls(&self) -> Controls<'_> {
        let keymap = match &self.stage {
            Stage::Game(run, _) if !self.menus.is_open() => {
                self.profile.keymap(run.registration.actions)
            }
            // The key that asked whether to quit must also answer.
            Stage::Game(run, _) => self.profile.keymap(run.registration.actions).behind_menu(),
            _ => self.profile.keymap(&[]).behind_menu(),
        };
        Controls { input: self.screen.window.input(), keymap }
    }

    /// Tells whether any was pressed.
    fn obey_shortcuts(&mut self) -> bool {
        let (controls, monitor) = (self.controls(), self.screen.window.monitor_size());
        let (mut settings, mut notice) = (self.profile.settings, None);
        switches::obey(controls, &mut settings, monitor, &mut |text| {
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

    fn steer_menus(&mut self) -> Result<()> {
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
        if resumes && matches!(self.stage, Stage::Game(..)) {
            self.menus.close_all();
            return Ok(());
        }
        let mut desk = Desk { profile: &mut self.profile, store: &mut self.store, monitor, input };
        self.menus.steer(pointer, &mut desk).map_or(Ok(()), |request| self.grant(request))
    }

    fn steer_game(&mut self) {
        let Stage::Game(run, _) = &mut self.stage else { return };
        let input = self.screen.window.input();
        let keymap = self.profile.keymap(run.registration.actions).labelled_for(input);
        let controls = Controls { input, keymap };
        // Alone, the last screen of a game has its own use for the keys.
        let may_talk = self.online.is_some() || run.mode.outcome() == Outcome::Running;
        if self
            .talk
            .as_mut()
            .is_some_and(|talk| (may_talk || talk.is_typing()) && talk.steer(controls))
        {
            return self.let_go();
        }
        run.mode.point(self.screen.pointer());
        run.mode.steer(controls, &self.profile.settings);
        // Whatever is rebound, there must be a way to the menu.
        let escapes = input.presses().iter().any(|press| press.key == Key::Escape)
            || input.gamepad().presses().contains(&Button::Start);
        let chat = || self.talk.as_ref().filter(|_| may_talk)?.page(controls);
        if escapes || controls.pressed(PAUSE) {
            self.pause();
        } else if let Some(page) = run.mode.page(controls).or_else(chat) {
            self.menus.open_boxed(page);
        }
    }

    /// Takes the player's hands off a game that goes on while the keys have another use.
    fn let_go(&mut self) {
        let Stage::Game(run, _) = &mut self.stage else { return };
        let keymap = self.profile.keymap(run.registration.actions);
        run.mode.point(None);
        run.mode.steer(Controls { input: &Input::default(), keymap }, &self.profile.settings);
    }

    fn stake(&self) -> Option<Stake> {
        match (&self.online, &self.stage) {
            (Some(online), _) => Some(Stake::online(&online.session.state.borrow())),
            (_, Stage::Game(run, _)) if run.keeps_progress => Some(Stake::Saved),
            (_, Stage::Game(..)) => Some(Stake::Unsaved),
            _ => None,
        }
    }

    /// One slip of a finger must not end the game.
    fn ask_to_quit(&mut self) {
        match (self.stake(), &self.stage) {
            _ if self.menus.offers_exit() => self.exiting = true,
            (Some(stake), _) => self.menus.open(Question::abandon(stake, Request::Exit)),
            (_, Stage::Menu(..)) => self.menus.open(Question::exit()),
            _ => {}
        }
    }

    fn pause_if_deserted(&mut self) {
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
        matches!(&self.stage, Stage::Game(run, _) if run.player == Player::Person)
    }

    fn pause(&mut self) {
        if let (Stage::Game(run, _), false, Some(stake)) =
            (&self.stage, self.menus.is_open(), self.stake())
        {
            let hosted = self.online.as_ref().map(|online| online.session.clone());
            let hosted = hosted.filter(|session| session.hosted.is_some());
            self.menus.open(Pause { mode: run.registration, stake, hosted });
        }
    }
}

impl Stage {
    fn can_be_skipped(&self) -> bool {
        matches!(self, Stage::Intro(show) | Stage::Film(show) if show.can_be_skipped())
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
