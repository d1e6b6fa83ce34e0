//! Keeps the stage in step with a server: the lobby between matches, and the game during one.

use super::{Session, Stage};
use crate::app::menus::Message;
use crate::app::modes::Player;
use crate::app::online::talk::Talk;
use crate::app::online::{self, Party};
use crate::app::play::run::Run;
use crate::audio::Effect;
use crate::net::client::Heartbeat;
use anyhow::Result;
use std::rc::Rc;

pub struct Company {
    pub party: Rc<Party>,
    /// The autopilot plays one match, and the program ends with it.
    player: Player,
    /// The number of the last match that was on stage.
    entered: Option<u8>,
}

impl Session<'_> {
    pub(super) fn enter(&mut self, party: Rc<Party>, player: Player) -> Result<()> {
        if player == Player::Autopilot {
            party.get_ready();
        }
        self.company = Some(Company { party, player, entered: None });
        self.go_to_menu()
    }

    pub(super) fn part_company(&mut self) {
        if let Some(Company { party, .. }) = self.company.take() {
            self.visit = Some(party.visit());
        }
    }

    /// Keep it while loading.
    pub(super) fn heartbeat(&self) -> Option<Heartbeat> {
        self.company.as_ref()?.party.heartbeat()
    }

    /// Comes before the frame's ticks.
    pub(super) fn hear_server(&mut self) -> Result<()> {
        let Some(Company { party, player, entered }) = &mut self.company else { return Ok(()) };
        let (heard, round) = (party.receive(), party.round());
        let is_on_stage = matches!(self.stage, Stage::Game(..));
        self.exiting |= party.is_out_of_time();
        match (heard, round) {
            (Err(failure), _) => self.break_off(failure),
            (_, None) if is_on_stage && *player == Player::Autopilot => {
                self.exiting = true;
                Ok(())
            }
            (_, None) if is_on_stage => self.go_to_menu(),
            (_, Some(_)) if round != *entered => {
                *entered = round;
                let (party, player) = (party.clone(), *player);
                self.enter_match(&party, player)
                    .or_else(|error| self.break_off(format!("{error:#}")))
            }
            _ => Ok(()),
        }
    }

    /// Comes after them.
    pub(super) fn answer_server(&mut self, seconds: f32) {
        self.company.iter().for_each(|company| company.party.send());
        if self.talk.as_mut().is_some_and(|talk| talk.advance(seconds)) {
            self.sound.cue(Effect::MenuAdjust);
        }
    }

    /// Gives a game its message area, if it has players who can talk.
    pub(super) fn open_talk(&mut self, run: &Run) -> Result<()> {
        let Some(link) = run.mode.link() else { return Ok(()) };
        link.borrow_mut().introduce(self.profile.shown_name());
        let keymap = self.profile.keymap(run.registration.actions);
        self.talk =
            Some(Talk::new(&self.assets, link, keymap.labelled_for(self.screen.window.input()))?);
        Ok(())
    }

    fn enter_match(&mut self, party: &Party, player: Player) -> Result<()> {
        let _alive = party.heartbeat();
        self.clear_for_game();
        let seed = party.link.borrow().round.as_ref().map_or(0, |round| round.setup.seed);
        let (registration, mode) = online::enter(&self.assets, &party.link, player)?;
        self.stage_game(Run::unrecorded(registration, mode, player, seed))
    }

    fn break_off(&mut self, cause: impl ToString) -> Result<()> {
        self.part_company();
        self.go_to_menu()?;
        self.menus.open(Message(online::as_sentence(cause)));
        Ok(())
    }
}
