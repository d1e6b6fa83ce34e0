//! These draw real frames, small ones, and look at the pixels.

mod culling;
mod picture;

use super::CampaignScene;
use crate::rules::{Campaign, Command};
use content::{Assets, Quality};
use glam::UVec2;
use raster::{Backend, Frame, Renderer, Target};
use render::{FrameParams, Options};
use sim::Simulation;

const SIZE: UVec2 = UVec2::new(256, 160);

struct Fixture {
    scene: CampaignScene,
    frame: Frame,
    renderer: Renderer,
}

impl Fixture {
    fn new(game: &Campaign) -> Self {
        let assets = Assets::new(None, Quality::High).unwrap();
        let renderer = Renderer::new(Backend::best(), 1).unwrap();
        Self { scene: CampaignScene::new(&assets, game).unwrap(), frame: Frame::new(), renderer }
    }

    fn play(&mut self, game: &mut Campaign, command: &Command, ticks: u32) {
        for _ in 0..ticks {
            game.tick(command);
            self.scene.tick(game).unwrap();
        }
    }

    fn compose(&mut self, game: &Campaign, options: &Options) -> &Frame {
        let (yaw, pitch) = (game.player().yaw, game.player().pitch);
        let params = FrameParams { size: SIZE, panel_height: 0, fraction: 1.0, yaw, pitch };
        self.frame.clear();
        self.scene.draw(game, options, &params, &mut self.frame);
        &self.frame
    }

    fn picture(&mut self, game: &Campaign, options: &Options) -> Vec<u32> {
        self.compose(game, options);
        let mut pixels = vec![0; SIZE.element_product() as usize];
        self.renderer.render(&self.frame, Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap());
        pixels
    }
}

fn differences(a: &[u32], b: &[u32]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}
