//! One game: starting it, advancing it, keeping what it achieves, and reporting on it.

use crate::app::options::Options;
use crate::app::pacer::PacingStats;
use crate::app::store::Store;
use crate::app::timing::minutes_and_seconds;
use anyhow::{Context, Result};
use client::{GameOptions, GameReport, Milestone, Mode, Player, Registration, Start};
use content::Assets;
use serde::Serialize;
use sim::{Outcome, TICKS_PER_SECOND};
use std::fmt;
use std::time::SystemTime;

const HEADLESS_SEED: u64 = 1;
/// Ten hours. With no window to close, a game that neither side can finish has to end somehow.
const MOST_HEADLESS_TICKS: u64 = 10 * 3600 * TICKS_PER_SECOND as u64;
const AUTOPILOT_NAME: &str = "Autopilot";

/// Where a game was asked for.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Menu(&'a Options),
    CommandLine(&'a Options),
}

pub struct Run {
    pub registration: &'static Registration,
    pub mode: Box<dyn Mode>,
    pub player: Player,
    /// Takes the place of the player's name, in a mode that grades.
    pub pupil: Option<String>,
    /// Whether Continue will bring it back.
    pub keeps_progress: bool,
    keeps_records: bool,
    /// Such a game has no save, and no ending.
    pub is_on_own_map: bool,
    /// Whether the player has gone on from its last screen.
    pub is_left: bool,
    /// What the next game starts with, if the player left this one for a rematch.
    pub rematch: Option<GameOptions>,
    options: GameOptions,
    pub pacing: PacingStats,
    seed: u64,
    ticks: u64,
    /// Without one, a person decides when it ends.
    tick_limit: Option<u64>,
}

impl Run {
    pub fn start(
        registration: &'static Registration,
        play: &GameOptions,
        origin: Origin,
        assets: &Assets,
        store: &mut Store,
    ) -> Result<Self> {
        let (headless, invited, options) = match origin {
            Origin::Menu(options) => (false, true, options),
            Origin::CommandLine(options) => {
                (options.headless, options.config_dir.is_some(), options)
            }
        };
        let player = Player::of(play.autoplay, headless);
        let saved = store.load_checkpoint(registration);
        // A trial from the command line must not cost anyone the game that they have saved.
        let harmless = player == Player::Person && (play.resume || saved.is_none());
        let absent =
            || format!("there is no saved {} to continue; start a new one", registration.name);
        let saved = play.resume.then(|| saved.as_ref().with_context(absent)).transpose()?;
        let fresh_seed = || if headless { HEADLESS_SEED } else { any_seed() };
        let seed = saved.map(|saved| saved.seed).or(play.seed).unwrap_or_else(fresh_seed);
        let cache = options.cache_folder();
        let start = Start { options: play, seed, player, saved, cache: cache.as_deref() };
        let mode = (registration.start)(assets, &start)?;
        let mut run = Self {
            keeps_progress: registration.saves.is_some()
                && play.map.is_none()
                && (invited || harmless),
            is_on_own_map: play.map.is_some(),
            options: play.clone(),
            keeps_records: invited || player == Player::Person,
            tick_limit: play.ticks.or((player != Player::Person).then_some(MOST_HEADLESS_TICKS)),
            ..Self::unrecorded(registration, mode, player, seed)
        };
        run.keep_milestones(store, "");
        if let Some(results) = store.results.as_mut().filter(|_| registration.grades) {
            results.catch_up();
        }
        Ok(run)
    }

    /// One of which nothing is kept, and which has no limit.
    pub fn unrecorded(
        registration: &'static Registration,
        mode: Box<dyn Mode>,
        player: Player,
        seed: u64,
    ) -> Self {
        Self {
            registration,
            mode,
            player,
            pupil: None,
            keeps_progress: false,
            keeps_records: false,
            is_on_own_map: false,
            is_left: false,
            rematch: None,
            options: GameOptions::default(),
            pacing: PacingStats::default(),
            seed,
            ticks: 0,
            tick_limit: None,
        }
    }

    /// Whether the program should end with it.
    pub fn is_over(&self) -> bool {
        self.tick_limit
            .is_some_and(|limit| self.ticks >= limit || self.mode.outcome() != Outcome::Running)
    }

    /// Runs `ticks` more, or fewer if that ends it. Records go under the player's `name`.
    pub fn advance(
        &mut self,
        ticks: u64,
        store: &mut Store,
        name: &str,
        mut after_tick: impl FnMut(&mut dyn Mode),
    ) -> Result<()> {
        let end = self.ticks.saturating_add(ticks);
        while self.ticks < end && !self.is_over() && !self.is_left {
            self.mode.tick()?;
            self.ticks += 1;
            after_tick(&mut *self.mode);
            self.keep_milestones(store, name);
        }
        Ok(())
    }

    pub fn report(&self) -> Report {
        let outcome = match self.mode.outcome() {
            Outcome::Running => "running",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        };
        let Self { seed, ticks, pacing, .. } = *self;
        Report { outcome, seed, ticks, triangles: 0, pacing, game: self.mode.report() }
    }

    fn keep_milestones(&mut self, store: &mut Store, name: &str) {
        let name = if self.player == Player::Autopilot { AUTOPILOT_NAME } else { name };
        let name = self.pupil.as_deref().filter(|_| self.registration.grades).unwrap_or(name);
        while let Some(milestone) = self.mode.next_milestone() {
            match milestone {
                Milestone::Reached(checkpoint) if self.keeps_progress => {
                    store.save_checkpoint(self.registration, &checkpoint);
                }
                Milestone::Scored(record) if self.keeps_records => {
                    let board = record.board.clone();
                    if store.save_record(self.registration.name, name, record) {
                        self.mode.readouts().notify(format_args!("A new record: {board}"));
                    }
                }
                Milestone::Graded(round) => {
                    if let Some(results) = &mut store.results {
                        self.mode.readouts().notify(results.add(name, &round));
                    }
                }
                Milestone::Left => self.is_left = true,
                Milestone::Rematch => {
                    let seed = Some(self.seed.wrapping_add(1));
                    self.rematch = Some(GameOptions { seed, ..self.options.clone() });
                    self.is_left = true;
                }
                Milestone::Reached(_) | Milestone::Scored(_) => {}
            }
        }
        if self.keeps_progress && self.mode.outcome() == Outcome::Won {
            self.keeps_progress = false;
            store.discard_checkpoint(self.registration);
        }
    }
}

#[derive(Serialize)]
pub struct Report {
    outcome: &'static str,
    seed: u64,
    ticks: u64,
    triangles: usize,
    #[serde(flatten)]
    pacing: PacingStats,
    #[serde(flatten)]
    game: GameReport,
}

impl Report {
    pub fn with_triangles(self, triangles: usize) -> Self {
        Self { triangles, ..self }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { outcome, seed, ticks, game: GameReport { level, score, cheated, .. }, .. } =
            self;
        let time = minutes_and_seconds(ticks / u64::from(TICKS_PER_SECOND));
        let void = if *cheated { " (void: cheated)" } else { "" };
        let outcome = if *outcome == "running" { "stopped" } else { outcome };
        write!(f, "Seed {seed}: {outcome} at level {level} after {time}, score {score}{void}")
    }
}

/// Short enough to pass on to a friend.
fn any_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_micros().into())
}
