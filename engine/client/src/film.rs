//! The 3D part of the intro, the menu's backdrop and the ending.

use anyhow::Result;
use audio::Soundscape;
use glam::UVec2;
use raster::Frame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Intro,
    /// It loops for ever.
    Backdrop,
    Ending,
}

pub trait Film {
    /// Starts another script, with what is loaded.
    fn switch(&mut self, script: Script) -> Result<()>;
    /// Goes on by this much real time. It fails if the next level's files cannot be loaded.
    fn advance(&mut self, seconds: f32, sound: Option<&mut Soundscape>) -> Result<()>;
    /// The next [`advance`](Self::advance) starts at the beginning of the next shot.
    fn skip_shot(&mut self);
    fn is_finished(&self) -> bool;
    /// The words that go with the picture, and their opacity.
    fn caption(&self) -> (&'static str, f32);
    /// Adds the picture for each eye, with at least this share of black over it.
    fn draw(&mut self, frame: &mut Frame, size: UVec2, options: &render::Options, shade: f32);
}
