//! Plays the campaign's films with their sound.

use crate::film::{self, Film};
use crate::sound::CampaignSound;
use anyhow::Result;
use audio::Soundscape;
use client::Script;
use content::Assets;
use glam::UVec2;
use raster::Frame;

pub fn open(assets: &Assets, script: Script) -> Result<Box<dyn client::Film>> {
    Ok(Box::new(Player(Film::new(assets, own(script))?, CampaignSound::default())))
}

fn own(script: Script) -> film::Script {
    match script {
        Script::Intro => film::Script::Intro,
        Script::Backdrop => film::Script::Backdrop,
        Script::Ending => film::Script::Ending,
    }
}

struct Player(Film, CampaignSound);

impl client::Film for Player {
    fn switch(&mut self, script: Script) -> Result<()> {
        self.0.switch(own(script))
    }

    fn advance(&mut self, seconds: f32, mut sound: Option<&mut Soundscape>) -> Result<()> {
        self.0.advance(seconds, |game| {
            if let Some(scape) = &mut sound {
                scape.tick(|scape| self.1.tick(game, scape));
            }
        })
    }

    fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    fn caption(&self) -> (&'static str, f32) {
        self.0.caption()
    }

    fn draw(&mut self, frame: &mut Frame, size: UVec2, options: &render::Options, shade: f32) {
        self.0.draw(frame, size, options, shade);
    }
}
