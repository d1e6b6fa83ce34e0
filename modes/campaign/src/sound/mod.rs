//! What the campaign sounds like.

mod events;
mod machines;
mod player;
#[cfg(test)]
mod tests;

use crate::rules::{Campaign, Phase};
use audio::music::Piece;
use audio::{Falloff, Listener, Soundscape, Source};
use glam::Vec3;
use player::PlayerSound;
use sim::{LevelGame, Simulation};

/// In metres. A thing on the ground is heard from this far above it, so the ground hides nothing.
const SOUND_HEIGHT: f32 = 0.5;

#[derive(Default)]
pub struct CampaignSound {
    player: PlayerSound,
}

impl CampaignSound {
    /// Describes the tick that `game` has just run.
    pub fn tick(&mut self, game: &Campaign, scape: &mut Soundscape) {
        let player = game.player();
        let velocity = player.body.velocity;
        scape.listen(Listener { position: player.eye(), velocity, yaw: player.yaw });
        for &event in game.events() {
            events::sound(event, game, scape);
        }
        self.player.tick(player, scape);
        // Behind the last screen the world stands still.
        if !matches!(game.phase(), Phase::Won | Phase::Lost) {
            machines::sound(game, scape);
        }
    }
}

pub fn piece(game: &Campaign) -> Piece {
    match game.level() {
        1 => Piece::Factory,
        2 => Piece::Fortress,
        3 => Piece::Depot,
        _ => Piece::Bunker,
    }
}

/// A source in the maze, behind whatever walls hide it from the player.
fn placed(game: &Campaign, position: Vec3, falloff: Falloff) -> Source {
    let position = position.with_y(position.y.max(SOUND_HEIGHT));
    Source::at(position).falloff(falloff).through(game.maze(), game.player().eye())
}
