//! The seam between the main loop and the games that it can run.
//!
//! A mode is a folder here, and a line in [`MODES`].

mod campaign;

use super::cli::PlayOptions;
use super::controls::{Action, Controls, Keymap};
use super::settings::Settings;
use crate::audio::{Soundscape, music::Piece};
use crate::content::Assets;
use crate::ui::FrameTimes;
use anyhow::Result;
use glam::UVec2;
use raster::Frame;
use serde::Serialize;
use std::fmt::Arguments;

/// The first is what plain `panzer` starts.
pub const MODES: &[Registration] = &[campaign::REGISTRATION];

#[derive(Debug)]
pub struct Registration {
    /// As in `panzer play NAME`.
    pub name: &'static str,
    /// Those that it has besides the common ones.
    pub actions: &'static [Action],
    pub start: fn(&Assets, &Start) -> Result<Box<dyn Mode>>,
    pub bench_scenes: &'static [StagedFight],
}

/// A stretch of play that is the same every time.
#[derive(Debug)]
pub struct StagedFight {
    pub name: &'static str,
    /// How long it lasts.
    pub ticks: u32,
    pub start: fn(&Assets) -> Result<Box<dyn Mode>>,
}

pub struct Start<'a> {
    pub options: &'a PlayOptions,
    pub seed: u64,
    pub player: Player,
}

/// Who gives the commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Autopilot,
    /// Stands still, and goes on from each screen.
    Nobody,
}

/// One game in progress, with its picture and its HUD.
pub trait Mode {
    /// Takes in a frame's input. Whatever it asks for holds until the next tick.
    fn steer(&mut self, controls: Controls, settings: &Settings);
    fn tick(&mut self) -> Result<()>;
    /// Describes what the last tick sounded like.
    fn sound(&mut self, scape: &mut Soundscape);
    /// The music that suits it now.
    fn piece(&self) -> Piece;
    /// Adds the world and the HUD to an empty frame.
    fn draw(&mut self, frame: &mut Frame, moment: Moment, settings: &Settings);

    /// Gives hints their keys, and the pause screen the list of them that it shows.
    fn name_keys(&mut self, keymap: Keymap, list: Vec<(&'static str, String)>);
    /// Shows a line of text for a moment.
    fn notify(&mut self, notice: Arguments);
    fn record(&mut self, times: FrameTimes);

    fn outcome(&self) -> Outcome;
    fn standing(&self) -> Standing;
}

impl dyn Mode {
    /// Replaces what `frame` holds with the picture of `moment`.
    pub fn compose(&mut self, frame: &mut Frame, moment: Moment, settings: &Settings) {
        frame.clear();
        frame.debug = settings.debug_view;
        self.draw(frame, moment, settings);
    }
}

/// What is particular to one picture.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub size: UVec2,
    /// How far it is from the last tick but one (0) to the last (1).
    pub fraction: f32,
    pub paused: bool,
}

impl Moment {
    pub fn at_last_tick(size: UVec2) -> Self {
        Self { size, fraction: 1.0, paused: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Running,
    Won,
    Lost,
}

/// How a game stands, for the report at the end of a run.
#[derive(Serialize)]
pub struct Standing {
    pub level: u8,
    pub score: u32,
    pub cheated: bool,
    #[serde(serialize_with = "super::output::as_hex")]
    pub state_hash: u64,
    pub player: PlayerStanding,
}

#[derive(Serialize)]
pub struct PlayerStanding {
    pub position: [f32; 3],
    pub yaw_degrees: f32,
    pub health: f32,
    pub lives: u8,
    pub shots: u32,
    pub kills: u32,
}
