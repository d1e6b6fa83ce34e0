//! Keeps the state in step with a server: the lobby between matches, and the game during one.

use super::{Session, State};
use crate::app::menus::online::Refused;
use crate::app::menus::{Message, Page};
use crate::app::online::{self, OnlineSession};
use crate::app::play::chat::ChatOverlay;
use crate::app::play::run::Run;
use anyhow::Result;
use audio::Effect;
use client::Player;
use net::client::Heartbeat;
use std::rc::Rc;

pub struct OnlineState {
    pub session: Rc<OnlineSession>,
    /// The autopilot plays one match, and the program ends with it.
    player: Player,
    /// The number of the last match that was entered.
    entered: Option<u8>,
}

impl Session<'_> {
    pub(super) fn enter(&mut self, session: Rc<OnlineSession>, player: Player) -> Result<()> {
        if player == Player::Autopilot {
            session.get_ready();
        }
        self.online = Some(OnlineState { session, player, entered: None });
        self.go_to_menu()
    }

    pub(super) fn leave_server(&mut self) {
        if let Some(OnlineState { session, .. }) = self.online.take() {
            self.online_report = Some(session.report());
        }
    }

    /// Keep it while loading.
    pub(super) fn heartbeat(&self) -> Option<Heartbeat> {
        self.online.as_ref()?.session.heartbeat()
    }

    /// Comes before the frame's ticks.
    pub(super) fn receive_from_server(&mut self) -> Result<()> {
        let Some(OnlineState { session, player, entered }) = &mut self.online else {
            return Ok(());
        };
        let (heard, round) = (session.receive(), session.round());
        let is_in_game = matches!(self.state, State::Game(..));
        self.exiting |= session.is_out_of_time();
        match (heard, round) {
            (Err(error), _) if session.hosted.is_some() => {
                self.disconnect(Message(online::as_sentence(error)))
            }
            (Err(error), _) => {
                let request = session.request.clone();
                self.disconnect(Refused::new(request, error))
            }
            (_, None) if is_in_game && *player == Player::Autopilot && !session.is_latecomer() => {
                self.exiting = true;
                Ok(())
            }
            (_, None) if is_in_game => self.go_to_menu(),
            (_, Some(_)) if round != *entered => {
                *entered = round;
                let (session, player) = (session.clone(), *player);
                self.enter_match(&session, player).or_else(|error| {
                    self.disconnect(Message(online::as_sentence(format!("{error:#}"))))
                })
            }
            _ => Ok(()),
        }
    }

    /// Comes after them.
    pub(super) fn send_to_server(&mut self, seconds: f32) {
        self.online.iter().for_each(|online| online.session.send());
        if self.chat.as_mut().is_some_and(|chat| chat.advance(seconds)) {
            self.sound.cue(Effect::MenuAdjust);
        }
    }

    /// Gives a game its message area, if it has players who can talk.
    pub(super) fn open_chat(&mut self, run: &Run) -> Result<()> {
        let Some(session) = run.mode.session() else { return Ok(()) };
        session.borrow_mut().set_local_name(self.profile.shown_name());
        let keymap = self.profile.keymap(run.registration.actions);
        let keymap = keymap.labelled_for(self.screen.window.input());
        self.chat = Some(ChatOverlay::new(&self.assets, session, keymap)?);
        Ok(())
    }

    fn enter_match(&mut self, session: &OnlineSession, player: Player) -> Result<()> {
        let _alive = session.heartbeat();
        self.clear_for_game();
        let seed = session.state.borrow().round.as_ref().map_or(0, |round| round.setup.seed);
        let (registration, mode, player) =
            online::open_match(&self.assets, &session.state, player)?;
        self.enter_game(Run::unrecorded(registration, mode, player, seed))
    }

    /// `page` says why.
    fn disconnect(&mut self, page: impl Page + 'static) -> Result<()> {
        self.leave_server();
        self.go_to_menu()?;
        self.menus.open(page);
        Ok(())
    }
}
