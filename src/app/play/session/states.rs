//! Going from one state to another: intro, menu, game, ending and credits.

use super::{Session, State};
use crate::app::cutscene::Cutscene;
use crate::app::menus::online::LobbyPage;
use crate::app::menus::{MainMenu, Message, Request, WhoIsPlaying};
use crate::app::play::clock::Clock;
use crate::app::play::run::{Origin, Run};
use anyhow::Result;
use client::{GameOptions, Player, Registration};
use sim::Outcome;

impl Session<'_> {
    pub(super) fn fulfil(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Play(mode, play) => {
                self.show_loading()?;
                if let Err(error) = self.start_game(mode, &play, Origin::Menu(self.options)) {
                    self.go_to_menu()?;
                    self.menus.open(Message(format!("The game cannot start: {error:#}")));
                }
            }
            Request::Enter(session) => self.enter(session, Player::Person)?,
            Request::Restart(from) => {
                if let State::Game(run, _) = &mut self.state {
                    run.mode.restart(from);
                }
                self.menus.close_all();
            }
            Request::Pupil(name) => {
                if let State::Game(run, _) = &mut self.state {
                    run.pupil = Some(name.clone());
                }
                self.pupil = Some(name);
                self.menus.close_all();
            }
            Request::MainMenu => {
                self.leave_server();
                self.go_to_menu()?;
            }
            Request::Benchmark(preset) => self.run_benchmark(preset)?,
            Request::Credits => {
                self.clear_state();
                self.state = State::Film(Cutscene::credits(&self.assets)?);
            }
            Request::Exit => self.exiting = true,
        }
        Ok(())
    }

    pub(super) fn start_game(
        &mut self,
        mode: &'static Registration,
        play: &GameOptions,
        origin: Origin,
    ) -> Result<()> {
        self.clear_for_game();
        let mut run = Run::start(mode, play, origin, &self.assets, &mut self.store)?;
        run.pupil.clone_from(&self.pupil);
        // A script that gives --ticks has nobody to answer.
        if mode.grades
            && self.asks_for_pupil
            && run.player == Player::Person
            && play.ticks.is_none()
        {
            self.menus.open(WhoIsPlaying::new(
                self.pupil.as_deref().unwrap_or(self.profile.shown_name()),
            ));
        }
        self.enter_game(run)
    }

    pub(super) fn clear_for_game(&mut self) {
        self.clear_state();
        (self.menu_overlay, self.menu_renderer, self.online_report) = (None, None, None);
        self.showcase = None;
    }

    pub(super) fn enter_game(&mut self, run: Run) -> Result<()> {
        self.open_chat(&run)?;
        self.state = State::Game(run, Clock::default());
        self.label_keys();
        Ok(())
    }

    /// Once the player has gone on from a game's last screen.
    pub(super) fn conclude_game(&mut self) -> Result<()> {
        let State::Game(run, _) = &self.state else { return Ok(()) };
        let mode = run.registration;
        if let Some(options) = run.rematch.clone() {
            return self.fulfil(Request::Play(mode, options));
        }
        if mode.films.is_none() || run.is_on_own_map || run.mode.outcome() != Outcome::Won {
            return self.go_to_menu();
        }
        self.clear_state();
        self.state = State::Film(Cutscene::ending(&self.assets, mode)?);
        Ok(())
    }

    pub(super) fn go_to_menu(&mut self) -> Result<()> {
        let _alive = self.heartbeat();
        let backdrop = match self.clear_state() {
            Some(cutscene) => cutscene.into_backdrop()?,
            None => Cutscene::backdrop(&self.assets)?,
        };
        self.state = State::Menu(backdrop, 0.0);
        match &self.online {
            Some(online) => self.menus.open(LobbyPage::new(&online.session)),
            None => self.menus.open(MainMenu::new(&mut self.store)),
        }
        Ok(())
    }

    /// Gives any cutscene that was on, whose world can be used again.
    fn clear_state(&mut self) -> Option<Cutscene> {
        self.menus.close_all();
        self.chat = None;
        self.sound.leave_world();
        // The frame holds on to the textures that it shows.
        self.frame.clear();
        match std::mem::replace(&mut self.state, State::Empty) {
            State::Intro(cutscene) | State::Film(cutscene) | State::Menu(cutscene, _) => {
                return Some(cutscene);
            }
            State::Game(run, _) => self.report = Some(run.report()),
            State::Empty => {}
        }
        None
    }
}
