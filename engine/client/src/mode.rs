//! One game in progress, as the main loop sees it.

use crate::controls::{Controls, Keymap, common};
use crate::{GameReport, Milestone, Settings};
use anyhow::Result;
use audio::Soundscape;
use audio::music::Piece;
use content::Assets;
use glam::{UVec2, Vec2};
use net::SessionHandle;
use platform::Rumble;
use raster::Frame;
use sim::{Outcome, Restart};
use ui::Readouts;

/// One game in progress, with its picture and its HUD.
pub trait Mode {
    /// Whether the pointer stays free, to point with.
    fn uses_pointer(&self) -> bool {
        false
    }
    /// Where a free pointer is, as a share of one eye's picture. It comes before each `handle_input`.
    fn point(&mut self, _: Option<Vec2>) {}
    /// Takes in a frame's input. Whatever it asks for holds until the next tick.
    fn handle_input(&mut self, controls: Controls, settings: &Settings);
    /// The players and the chat of a mode that can be played online.
    fn session(&self) -> Option<&SessionHandle> {
        None
    }
    fn tick(&mut self) -> Result<()>;
    /// Whether the pause menu is to offer [`restart`](Self::restart).
    fn can_restart(&self) -> bool {
        false
    }

    /// It takes effect in the next tick.
    fn restart(&mut self, _: Restart) {}

    /// Describes what the last tick sounded like.
    fn sound(&mut self, scape: &mut Soundscape);
    /// What the last tick felt like, through a gamepad.
    fn rumble(&self) -> Rumble;
    /// The music that suits it now.
    fn piece(&self) -> Piece;
    /// Adds the world and the HUD to an empty frame.
    fn draw(&mut self, frame: &mut Frame, info: FrameInfo, settings: &Settings);

    /// Loads its art again, after a change of quality.
    fn reload(&mut self, assets: &Assets) -> Result<()>;
    /// The oldest that has not been given yet.
    fn next_milestone(&mut self) -> Option<Milestone>;

    /// Gives hints their keys.
    fn label_keys(&mut self, keymap: Keymap);
    fn readouts(&mut self) -> &mut Readouts;

    fn outcome(&self) -> Outcome;
    fn report(&self) -> GameReport;
}

impl dyn Mode {
    /// Replaces what `frame` holds with the picture of `info`.
    pub fn compose(&mut self, frame: &mut Frame, info: FrameInfo, settings: &Settings) {
        settings.begin(frame);
        self.draw(frame, info, settings);
    }
}

/// Answers a cheat key that the settings do not allow.
pub fn refuse_cheat(readouts: &mut Readouts, keymap: Keymap) {
    let key = keymap.label(common::ALLOW_CHEATS);
    readouts.notify(format_args!("Cheats are off: {key} allows them"));
}

/// What is particular to one picture.
#[derive(Clone, Copy, Debug)]
pub struct FrameInfo {
    pub size: UVec2,
    /// How far it is from the last tick but one (0) to the last (1).
    pub fraction: f32,
    /// Whether a menu is open. It takes the place of the whole HUD.
    pub paused: bool,
}

impl FrameInfo {
    pub fn at_last_tick(size: UVec2) -> Self {
        Self { size, fraction: 1.0, paused: false }
    }

    /// How many rows of the world are hidden by a HUD whose panel is `height` rows high.
    pub fn hidden_rows(self, height: u32) -> u32 {
        if self.paused { 0 } else { height }
    }
}
