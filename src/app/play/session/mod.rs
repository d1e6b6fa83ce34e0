//! The main loop of the game in its window.
//!
//! A frame reads the input, applies the settings, advances the current state, and draws it with
//! any menu on top. A game is paused for as long as a menu is open, unless it is online.

mod apply_settings;
mod benchmark;
mod input;
mod notices;
mod online;
mod picture;
mod states;

use super::clock::Clock;
use super::run::{Origin, Report, Run};
use super::{Opening, RunOutput, for_this_run};
use crate::app::calibration::calibrate;
use crate::app::cutscene::Cutscene;
use crate::app::menus::{Menus, PageContext};
use crate::app::online::OnlineReport;
use crate::app::options::{Options, PlayOptions};
use crate::app::play::chat::ChatOverlay;
use crate::app::profile::Profile;
use crate::app::screen::{Pace, Screen};
use crate::app::sound::Sound;
use crate::app::store::Store;
use anyhow::Result;
use client::{Player, Showcase};
use content::Assets;
use glam::UVec2;
use notices::Notices;
use online::OnlineState;
use platform::{Brand, Device, KeyNames, Rumble};
use raster::{Frame, Renderer};
use render::StereoMode;
use sim::Outcome;
use std::time::{Duration, Instant};
use ui::{FrameTimes, MenuOverlay};

/// A film keeps up with its music across a stall this long, such as an old machine's loading.
const LONGEST_STEP: Duration = Duration::from_secs(1);

/// What fills the picture, under any menu.
enum State {
    /// For the moment between two others, so that both are never in memory at once.
    Empty,
    Intro(Cutscene),
    /// The ending, or the credits.
    Film(Cutscene),
    /// The backdrop of the main menu, and the seconds for which the menu has been over it.
    Menu(Cutscene, f32),
    Game(Run, Clock),
}

pub struct Session<'a> {
    options: &'a Options,
    screen: Screen,
    renderer: &'a mut Renderer,
    /// Draws the menu on one thread.
    menu_renderer: Option<Renderer>,
    frame: Frame,
    /// That `frame` is laid out for.
    size: UVec2,
    assets: Assets,
    sound: Sound,
    store: Store,
    profile: Profile,
    /// As it was when last saved, or at the start. Only changes from this are saved.
    saved_profile: Profile,
    /// Who played the last graded game. One that the command line names is not asked for.
    pupil: Option<String>,
    asks_for_pupil: bool,
    state: State,
    menus: Menus,
    /// Loaded when first needed, which is not during play.
    menu_overlay: Option<MenuOverlay>,
    /// Of the mode with this name. It too is loaded when first needed.
    showcase: Option<(&'static str, Box<dyn Showcase>)>,
    notices: Notices,
    /// Of the last game that was left.
    report: Option<Report>,
    /// The server that the player is at, and the last that was left.
    online: Option<OnlineState>,
    online_report: Option<OnlineReport>,
    /// Of the current game.
    chat: Option<ChatOverlay>,
    /// What the pointer's place was last measured against: window, picture and eyes.
    layout: (UVec2, UVec2, StereoMode),
    /// What hints were last written for.
    labels: (Device, Brand, KeyNames),
    focused: bool,
    /// Whether a picture that stands still has to be drawn again.
    stale: bool,
    exiting: bool,
}

impl<'a> Session<'a> {
    pub fn open(
        opening: Opening,
        play: &PlayOptions,
        options: &'a Options,
        mut store: Store,
        renderer: &'a mut Renderer,
    ) -> Result<Self> {
        let saved = store.load_profile();
        let is_first_launch = saved.is_none();
        let saved_profile = for_this_run(saved.unwrap_or_default(), play, options);
        let mut profile = saved_profile.clone();
        let screen = Screen::with_settings("Panzerjäger", options, profile.settings.clone())?;
        if is_first_launch && !options.sets_size_or_quality() {
            calibrate(&mut profile.settings, screen.largest_picture_size())?;
        }
        store.save_profile(&saved_profile, &profile);
        let assets = options.assets_for_play(profile.settings.picture.quality, &store)?;
        let mut session = Self {
            options,
            size: screen.picture_size(),
            screen,
            renderer,
            menu_renderer: None,
            frame: Frame::new(),
            sound: apply_settings::open_sound(&assets, &store)?,
            assets,
            store,
            saved_profile: profile.clone(),
            profile,
            pupil: play.pupil.clone(),
            asks_for_pupil: play.pupil.is_none(),
            state: State::Empty,
            menus: Menus::default(),
            menu_overlay: None,
            showcase: None,
            notices: Notices::default(),
            report: None,
            online: None,
            online_report: None,
            chat: None,
            layout: Default::default(),
            labels: Default::default(),
            focused: false,
            stale: true,
            exiting: false,
        };
        // The built-in files are quick to load, and a player's may not be.
        if !session.assets.are_all_built_in() {
            session.show_loading()?;
        }
        match opening {
            Opening::Lobby(online, player) => session.enter(online.into(), player)?,
            Opening::Game(mode) => {
                session.start_game(mode, &play.game, Origin::CommandLine(options))?
            }
            Opening::Intro => session.state = State::Intro(Cutscene::intro(&session.assets)?),
        }
        Ok(session)
    }

    /// Runs until the player quits, or a game with a limit reaches it.
    pub fn play(mut self) -> Result<RunOutput> {
        // A failure must not lose the settings and results that led up to it.
        let played = self.run_frames();
        self.save_settings();
        if let State::Game(run, _) = &self.state {
            self.report = Some(run.report());
        }
        self.leave_server();
        played.and(self.store.close())?;
        Ok(RunOutput {
            frame: self.frame,
            size: self.size,
            report: self.report,
            online_report: self.online_report,
        })
    }

    fn run_frames(&mut self) -> Result<()> {
        let mut last_start = None;
        while !self.exiting {
            let pace = self.pace();
            self.screen.window.capture_pointer(self.captures_pointer());
            self.screen.await_frame(pace)?;
            let start = Instant::now();
            let interval = start - last_start.replace(start).unwrap_or(start);
            self.run_frame(pace, start, interval)?;
        }
        Ok(())
    }

    fn run_frame(&mut self, pace: Pace, start: Instant, interval: Duration) -> Result<()> {
        let was_playing = self.is_playing();
        self.read_input()?;
        self.apply_settings()?;
        self.receive_from_server()?;
        let playing = was_playing && self.is_playing();
        if playing || pace != Pace::Idle {
            self.advance(interval, playing)?;
        }
        if !(playing && self.is_playing() && pace == Pace::Full) {
            self.screen.sharpen();
            if let State::Game(run, _) = &mut self.state {
                run.pacing.interrupt();
            }
        }
        self.send_to_server(interval.as_secs_f32());
        // A slow drive must not hold up play.
        if let Some(results) = self.store.results.as_mut().filter(|_| !playing) {
            results.retry_if_due(start);
        }
        self.gather_notices(start);
        self.refresh_menus()?;
        self.update_sound();
        self.exiting |= !self.screen.window.is_open();

        let window = &self.screen.window;
        let changed = self.menus.take_change() | std::mem::take(&mut self.stale);
        let due = (pace != Pace::Idle && !self.is_menu_still()) || changed || window.needs_redraw();
        if self.exiting {
            return self.compose();
        } else if !due || !window.is_visible() {
            return Ok(());
        }
        let simulated = Instant::now();
        self.compose()?;
        let composed = Instant::now();
        let (raster, held) = self.show()?;
        if let (State::Game(run, _), true) = (&mut self.state, playing) {
            self.screen.govern(start.elapsed().saturating_sub(held), raster);
            run.pacing.note(Instant::now(), self.screen.period(pace));
            let drawing = raster.planning + raster.geometry + raster.pixels;
            run.mode.readouts().record(FrameTimes {
                interval,
                simulation: simulated - start,
                scene: composed - simulated,
                raster,
                present: composed.elapsed().saturating_sub(drawing + held),
            });
        }
        Ok(())
    }

    fn advance(&mut self, interval: Duration, playing: bool) -> Result<()> {
        let seconds = interval.min(LONGEST_STEP).as_secs_f32();
        match &mut self.state {
            State::Intro(cutscene) | State::Film(cutscene) => {
                cutscene.play(seconds, &mut self.sound)?;
                if cutscene.is_finished() {
                    self.go_to_menu()?;
                }
            }
            State::Menu(backdrop, shown) => {
                backdrop.advance(seconds)?;
                *shown += seconds;
                self.showcase.iter_mut().for_each(|(_, showcase)| showcase.advance(seconds));
            }
            State::Game(run, clock) if playing => {
                let (ticks, name) = (clock.advance(interval).into(), self.profile.shown_name());
                let (sound, mut rumble) = (&mut self.sound, Rumble::NONE);
                let was_running = run.mode.outcome() == Outcome::Running;
                run.advance(ticks, &mut self.store, name, |mode| {
                    sound.tick_world(|scape| mode.sound(scape));
                    rumble = Rumble::strongest([rumble, mode.rumble()]);
                })?;
                self.exiting |= run.is_over();
                // Online, a match can end under a menu, which would hide its result.
                if was_running && run.mode.outcome() != Outcome::Running && self.menus.is_open() {
                    self.menus.close_all();
                }
                if run.is_left {
                    self.conclude_game()?;
                }
                self.rumble(rumble);
            }
            State::Game(..) | State::Empty => {}
        }
        Ok(())
    }

    fn pace(&self) -> Pace {
        match self.state {
            _ if !self.screen.window.is_visible() => Pace::Idle,
            State::Game(..) if !self.is_playing() => Pace::Idle,
            State::Menu(..) if self.menus.is_live() => Pace::Menu,
            State::Menu(_, shown) if !self.focused && shown > picture::MENU_FADE_SECONDS => {
                Pace::Idle
            }
            State::Menu(..) => Pace::Menu,
            _ => Pace::Full,
        }
    }

    fn is_menu_still(&self) -> bool {
        matches!(&self.state, State::Menu(backdrop, _) if backdrop.is_still())
            && !self.menus.is_live()
            && !self.menus.has_preview()
    }

    fn is_playing(&self) -> bool {
        matches!(self.state, State::Game(..)) && (!self.menus.is_open() || self.online.is_some())
    }

    fn captures_pointer(&self) -> bool {
        // That hides it from whoever holds a gamepad. Moving the mouse brings it back.
        if self.menus.is_open() {
            return self.screen.window.input().device() == Device::Gamepad;
        }
        let State::Game(run, _) = &self.state else { return false };
        run.player == Player::Person && !run.mode.uses_pointer()
    }

    fn refresh_menus(&mut self) -> Result<()> {
        let (monitor, input) = (self.screen.window.monitor_size(), self.screen.window.input());
        let mut context =
            PageContext { profile: &mut self.profile, store: &mut self.store, monitor, input };
        self.menus.refresh(&mut context).map_or(Ok(()), |request| self.fulfil(request))
    }
}
