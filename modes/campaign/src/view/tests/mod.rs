//! These draw real frames, small ones, and look at the pixels.

mod culling;
mod maps;
mod picture;

use super::CampaignScene;
use crate::rules::{Campaign, Command};
use content::{Assets, Quality};
use glam::UVec2;
use raster::Frame;
use render::{FrameParams, Offscreen, Options};
use sim::Simulation;

const SIZE: UVec2 = UVec2::new(256, 160);

struct Fixture {
    scene: CampaignScene,
    target: Offscreen,
}

impl Fixture {
    fn new(game: &Campaign) -> Self {
        let assets = Assets::new(None, Quality::High).unwrap();
        Self::with(CampaignScene::new(&assets, game).unwrap())
    }

    fn with(scene: CampaignScene) -> Self {
        Self { scene, target: Offscreen::new(SIZE).unwrap() }
    }

    fn play(&mut self, game: &mut Campaign, command: &Command, ticks: u32) {
        for _ in 0..ticks {
            game.tick(command);
            self.scene.tick(game).unwrap();
        }
    }

    fn compose(&mut self, game: &Campaign, options: &Options) -> &Frame {
        let params = FrameParams::at_last_tick(SIZE, game.player().yaw, game.player().pitch);
        self.scene.draw(game, options, &params, self.target.begin());
        &self.target.frame
    }

    fn picture(&mut self, game: &Campaign, options: &Options) -> Vec<u32> {
        self.compose(game, options);
        self.target.render().unwrap()
    }
}

fn differences(a: &[u32], b: &[u32]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}
