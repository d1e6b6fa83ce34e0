//! Going from one stage to another: intro, menu, game, ending and credits.

use super::{Session, Stage};
use crate::app::cli::PlayOptions;
use crate::app::menus::{MainMenu, Message, Request};
use crate::app::modes::{Outcome, Player, Registration};
use crate::app::online::LobbyPage;
use crate::app::play::clock::Clock;
use crate::app::play::run::{Origin, Run};
use crate::app::show::Show;
use anyhow::Result;

impl Session<'_> {
    pub(super) fn grant(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Play(mode, play) => {
                self.show_loading()?;
                if let Err(error) = self.start_game(mode, &play, Origin::Menu) {
                    self.go_to_menu()?;
                    self.menus.open(Message(format!("The game cannot start: {error:#}")));
                }
            }
            Request::Enter(session) => self.enter(session, Player::Person)?,
            Request::MainMenu => {
                self.leave_server();
                self.go_to_menu()?;
            }
            Request::Credits => {
                self.clear_stage();
                self.stage = Stage::Film(Show::credits(&self.assets)?);
            }
            Request::Exit => self.exiting = true,
        }
        Ok(())
    }

    pub(super) fn start_game(
        &mut self,
        mode: &'static Registration,
        play: &PlayOptions,
        origin: Origin,
    ) -> Result<()> {
        self.clear_for_game();
        let run = Run::start(mode, play, origin, &self.assets, &mut self.store)?;
        self.stage_game(run)
    }

    pub(super) fn clear_for_game(&mut self) {
        self.clear_stage();
        (self.front, self.frugal_renderer, self.online_report) = (None, None, None);
    }

    pub(super) fn stage_game(&mut self, run: Run) -> Result<()> {
        self.open_talk(&run)?;
        self.stage = Stage::Game(run, Clock::default());
        self.name_keys();
        Ok(())
    }

    /// Once the player has gone on from a game's last screen.
    pub(super) fn conclude_game(&mut self) -> Result<()> {
        let Stage::Game(run, _) = &self.stage else { return Ok(()) };
        if !run.registration.has_ending || run.mode.outcome() != Outcome::Won {
            return self.go_to_menu();
        }
        self.clear_stage();
        self.stage = Stage::Film(Show::ending(&self.assets)?);
        Ok(())
    }

    pub(super) fn go_to_menu(&mut self) -> Result<()> {
        let _alive = self.heartbeat();
        let backdrop = match self.clear_stage() {
            Some(show) => show.into_backdrop()?,
            None => Show::backdrop(&self.assets)?,
        };
        self.stage = Stage::Menu(backdrop, 0.0);
        match &self.online {
            Some(online) => self.menus.open(LobbyPage::new(&online.session)),
            None => self.menus.open(MainMenu::new(&mut self.store)),
        }
        Ok(())
    }

    /// Gives any show that was on, whose world can be used again.
    fn clear_stage(&mut self) -> Option<Show> {
        self.menus.close_all();
        self.talk = None;
        self.sound.leave_world();
        // The frame holds on to the textures that it shows.
        self.frame.clear();
        match std::mem::replace(&mut self.stage, Stage::Empty) {
            Stage::Intro(show) | Stage::Film(show) | Stage::Menu(show, _) => return Some(show),
            Stage::Game(run, _) => self.report = Some(run.report()),
            Stage::Empty => {}
        }
        None
    }
}
