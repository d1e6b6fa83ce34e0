//! `panzer play`: runs a mode, in a window or without one.

mod clock;
mod session;
mod switches;

use super::canvas::Canvas;
use super::cli::{Options, PlayOptions};
use super::modes::{Mode, Moment, Outcome, Player, Registration, Standing, Start};
use super::output;
use super::screen::Screen;
use crate::sim::TICKS_PER_SECOND;
use anyhow::Result;
use raster::Frame;
use serde::Serialize;
use session::Session;
use std::time::SystemTime;

const HEADLESS_SEED: u64 = 1;
/// Ten hours. With no window to close, a game that neither side can finish has to end somehow.
const MOST_HEADLESS_TICKS: u64 = 10 * 3600 * TICKS_PER_SECOND as u64;

#[derive(Serialize)]
struct Report {
    outcome: &'static str,
    seed: u64,
    ticks: u64,
    triangles: usize,
    #[serde(flatten)]
    standing: Standing,
}

/// A game, and when to stop it.
struct Run {
    mode: Box<dyn Mode>,
    ticks: u64,
    /// Without one, a person plays on after winning or losing, until they quit.
    tick_limit: Option<u64>,
}

impl Run {
    fn is_over(&self) -> bool {
        self.tick_limit
            .is_some_and(|limit| self.ticks >= limit || self.mode.outcome() != Outcome::Running)
    }

    /// Runs `ticks` more, or fewer if that ends it.
    fn advance(&mut self, ticks: u64) -> Result<()> {
        let end = self.ticks.saturating_add(ticks);
        while self.ticks < end && !self.is_over() {
            self.mode.tick()?;
            self.ticks += 1;
        }
        Ok(())
    }
}

pub fn run(registration: &Registration, play: &PlayOptions, options: &Options) -> Result<()> {
    let mut renderer = options.renderer()?;
    let assets = options.assets()?;
    let mut settings = options.settings();
    play.adjust(&mut settings);
    let screen = (!options.headless).then(|| Screen::open("Panzerjäger", options)).transpose()?;

    let seed =
        play.seed.unwrap_or_else(|| if options.headless { HEADLESS_SEED } else { any_seed() });
    let player = match (play.autoplay, options.headless) {
        (true, _) => Player::Autopilot,
        (false, true) => Player::Nobody,
        (false, false) => Player::Person,
    };
    let mut run = Run {
        mode: (registration.start)(&assets, &Start { options: play, seed, player })?,
        ticks: 0,
        tick_limit: play.ticks.or((player != Player::Person).then_some(MOST_HEADLESS_TICKS)),
    };
    let keymap = settings.keymap(registration.actions);
    run.mode.name_keys(keymap, keymap.page(false));

    let mut frame = Frame::new();
    let size = if let Some(screen) = screen {
        Session::new(screen, settings, registration.actions, player).play(
            &mut run,
            &mut renderer,
            &mut frame,
        )?
    } else {
        run.advance(u64::MAX)?;
        run.mode.compose(&mut frame, Moment::at_last_tick(options.headless_size()), &settings);
        options.headless_size()
    };
    let mut canvas = Canvas::default();
    let triangles = canvas.draw(&mut renderer, &frame, size)?.triangles;
    if let Some(path) = &options.screenshot {
        canvas.save_png(path)?;
    }
    let outcome = match run.mode.outcome() {
        Outcome::Running => "running",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    let report =
        Report { outcome, seed, ticks: run.ticks, triangles, standing: run.mode.standing() };
    if options.json { output::print_json(&report) } else { print_summary(&report) }
}

fn print_summary(Report { outcome, seed, ticks, standing, .. }: &Report) -> Result<()> {
    let Standing { level, score, cheated, .. } = standing;
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    let (minutes, seconds) = (seconds / 60, seconds % 60);
    let void = if *cheated { " (void: cheated)" } else { "" };
    output::print(format_args!(
        "Seed {seed}: {outcome} at level {level} after {minutes}:{seconds:02}, score {score}{void}"
    ))
}

/// Short enough to pass on to a friend.
fn any_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_micros().into())
}
