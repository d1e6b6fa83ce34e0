//! Music. No piece is here yet, so it is silent.

use crate::content::Assets;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Intro,
    Menu,
    Factory,
    Fortress,
    Depot,
    Bunker,
}

pub struct Jukebox;

pub struct Playback;

pub fn open(_assets: &Assets, _rate: u32, _folder: Option<&Path>) -> (Jukebox, Playback) {
    (Jukebox, Playback)
}

impl Jukebox {
    pub fn play(&mut self, _piece: Piece) {}

    pub fn next(&mut self) {}

    pub fn previous(&mut self) {}

    pub fn notice(&mut self) -> Option<String> {
        None
    }
}

impl Playback {
    pub fn fill(&mut self, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
    }
}
