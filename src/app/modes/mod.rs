//! The seam between the main loop and the games that it can run.
//!
//! A mode is a folder here, and a line in [`MODES`].

mod arena;
mod campaign;
mod command;
pub(super) mod deadline;
mod driver;
pub mod raid;
#[cfg(test)]
mod tests;
mod versus;

pub use driver::Player;

use super::cli::PlayOptions;
use super::controls::{Action, Controls, Keymap, common};
use super::menus::{Desk, Page};
use super::settings::Settings;
use super::store::{Checkpoint, Record};
use anyhow::Result;
use audio::Soundscape;
use audio::music::Piece;
use content::Assets;
use driver::Driver;
use glam::{UVec2, Vec2, Vec3};
use net::{Match, SessionHandle};
use platform::Rumble;
use raster::Frame;
use serde::Serialize;
use sim::{Difficulty, Phase, Tally};
use std::fmt::Display;
use ui::Readouts;

/// In the order of the main menu. The first is what `panzer` starts if given a game's options.
pub const MODES: &[Registration] = &[
    campaign::REGISTRATION,
    raid::REGISTRATION,
    deadline::REGISTRATION,
    arena::REGISTRATION,
    command::REGISTRATION,
];

type OpenRemote = fn(&Assets, &SessionHandle, Player) -> Option<Result<Box<dyn Mode>>>;

/// For each of [`ONLINE_MODES`](crate::ONLINE_MODES): opens the match that a session is in, if any.
pub const REMOTE_MODES: &[(&Registration, OpenRemote)] = &[
    (&arena::REGISTRATION, |assets, session, player| {
        Some(arena::open(assets, Match::remote(session)?, player))
    }),
    (&command::REGISTRATION, |assets, session, player| {
        Some(command::open(assets, Match::remote(session)?, player))
    }),
];

#[derive(Debug)]
pub struct Registration {
    /// As in `panzer play NAME`.
    pub name: &'static str,
    /// Its button in the main menu, and the line under the menu while that is selected.
    pub title: &'static str,
    pub tagline: &'static str,
    /// A few sentences for the page on which it is started.
    pub blurb: &'static str,
    /// What its button opens: as a rule, a [`NewGame`](super::menus::NewGame).
    pub start_page: fn(&'static Registration, &mut Desk) -> Box<dyn Page>,
    pub levels: u8,
    /// What it calls one of those.
    pub level_name: &'static str,
    /// The options of `panzer play` that only it heeds.
    pub own_options: &'static [&'static str],
    /// If it saves its progress: [`check_carried`](super::store::check_carried), for its own type.
    pub saves: Option<CheckSave>,
    /// Whether a win is followed by the ending and the credits.
    pub has_ending: bool,
    /// Those that it has besides the common ones.
    pub actions: &'static [Action],
    pub start: fn(&Assets, &Start) -> Result<Box<dyn Mode>>,
    pub bench_scenes: &'static [StagedFight],
}

impl Registration {
    /// The actions of chat, if it can be played online.
    pub fn talk(&self) -> &'static [Action] {
        super::online::rules_of(self.name).map_or(&[], |_| common::TALK)
    }
}

type CheckSave = fn(&str) -> Result<(), toml_edit::de::Error>;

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
    /// The game to go on with. Its seed is `seed`.
    pub saved: Option<&'a Checkpoint>,
}

/// Something in a game that the main loop acts on.
pub enum Milestone {
    /// A level began. Continue will resume here, until the game is won.
    Reached(Checkpoint),
    Scored(Record),
    /// The player went on from the last screen of a game that is won or lost.
    Left,
}

impl Milestone {
    /// The result of a level, or of several, for the table of that `name` and difficulty.
    fn scored(name: impl Display, difficulty: Difficulty, tally: &Tally, won: bool) -> Self {
        let (board, seconds) = (format!("{name} · {difficulty:?}"), tally.seconds() as u32);
        Self::Scored(Record { board, score: tally.score(), seconds, won })
    }
}

/// One game in progress, with its picture and its HUD.
pub trait Mode {
    /// Whether the pointer stays free, to point with.
    fn uses_pointer(&self) -> bool {
        false
    }
    /// Where a free pointer is, as a share of one eye's picture. It comes before each `steer`.
    fn point(&mut self, _: Option<Vec2>) {}
    /// Takes in a frame's input. Whatever it asks for holds until the next tick.
    fn steer(&mut self, controls: Controls, settings: &Settings);
    /// A page of the menus that this frame's input opens. The game is paused behind it.
    fn page(&self, _: Controls) -> Option<Box<dyn Page>> {
        None
    }
    /// The players and the chat of a mode that can be played online.
    fn session(&self) -> Option<&SessionHandle> {
        None
    }
    fn tick(&mut self) -> Result<()>;
    /// Describes what the last tick sounded like.
    fn sound(&mut self, scape: &mut Soundscape);
    /// What the last tick felt like, through a gamepad.
    fn rumble(&self) -> Rumble;
    /// The music that suits it now.
    fn piece(&self) -> Piece;
    /// Adds the world and the HUD to an empty frame.
    fn draw(&mut self, frame: &mut Frame, moment: Moment, settings: &Settings);

    /// Loads its art again, after a change of quality.
    fn reload(&mut self, assets: &Assets) -> Result<()>;
    /// The oldest that has not been given yet.
    fn next_milestone(&mut self) -> Option<Milestone>;

    /// Gives hints their keys.
    fn name_keys(&mut self, keymap: Keymap);
    fn readouts(&mut self) -> &mut Readouts;

    fn outcome(&self) -> Outcome;
    fn standing(&self) -> Standing;
}

impl dyn Mode {
    /// Replaces what `frame` holds with the picture of `moment`.
    pub fn compose(&mut self, frame: &mut Frame, moment: Moment, settings: &Settings) {
        settings.begin(frame);
        self.draw(frame, moment, settings);
    }
}

/// Answers a cheat key that the settings do not allow.
fn refuse_cheat(readouts: &mut Readouts, keymap: Keymap) {
    let key = keymap.label(common::ALLOW_CHEATS);
    readouts.notify(format_args!("Cheats are off: {key} allows them"));
}

/// An explosion is felt from three times its radius away.
fn blast_rumble(position: Vec3, radius: f32, player: Vec3) -> Rumble {
    Rumble::heavy(0.7 * (1.0 - position.distance(player) / (3.0 * radius)))
}

/// For a hit that takes `damage`, of about 100 that a player can stand.
fn hit_rumble(damage: f32) -> Rumble {
    Rumble::heavy(0.4 + damage / 50.0)
}

/// What is particular to one picture.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub size: UVec2,
    /// How far it is from the last tick but one (0) to the last (1).
    pub fraction: f32,
    /// Whether a menu is open. It takes the place of the whole HUD.
    pub paused: bool,
}

impl Moment {
    pub fn at_last_tick(size: UVec2) -> Self {
        Self { size, fraction: 1.0, paused: false }
    }

    /// How many rows of the world are hidden by a HUD whose panel is `height` rows high.
    pub fn hidden_rows(self, height: u32) -> u32 {
        if self.paused { 0 } else { height }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Running,
    Won,
    Lost,
}

impl Outcome {
    fn of(phase: Phase) -> Self {
        match phase {
            Phase::Won => Self::Won,
            Phase::Lost => Self::Lost,
            Phase::Playing | Phase::LevelCleared | Phase::Dead => Self::Running,
        }
    }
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
