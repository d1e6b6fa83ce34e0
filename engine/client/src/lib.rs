//! The interface between the program and a mode.
//!
//! A mode exports a [`Registration`], which describes it and starts a [`Mode`]: one game in
//! progress. The main loop gives that [`controls`] and [`settings`], ticks it and has it draw.

mod aim;
pub mod controls;
mod driver;
mod film;
mod mode;
mod options;
mod progress;
mod registration;
mod report;
pub mod rumble;
pub mod settings;
mod showcase;
mod start_form;
pub mod versus;

pub use aim::{Aim, bearing};
pub use driver::{Driver, Player};
pub use film::{Film, Script};
pub use mode::{FrameInfo, Mode, refuse_cheat};
pub use options::{GameOptions, within};
pub use progress::{Checkpoint, GradedRound, Milestone, Record, check_save};
pub use registration::{BenchScene, FileCheck, MapSupport, Online, Registration, Start};
pub use report::{GameReport, PlayerReport, as_hex};
pub use settings::Settings;
pub use showcase::Showcase;
pub use start_form::{PlayerData, StartChoice, StartForm, new_game_form};
