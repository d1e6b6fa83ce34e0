//! What the campaign sounds like.

mod events;
mod machines;
mod mechanisms;
mod player;
#[cfg(test)]
mod tests;

use crate::rules::{Campaign, EnemyKind, Phase};
use audio::music::Piece;
use audio::{Acoustics, Listener, Soundscape};
use content::Theme;
use player::PlayerSound;
use sim::{LevelGame, Simulation};

#[derive(Default)]
pub struct CampaignSound {
    player: PlayerSound,
}

impl CampaignSound {
    /// Describes the tick that `game` has just run.
    pub fn tick(&mut self, game: &Campaign, scape: &mut Soundscape) {
        let player = game.player();
        let velocity = player.body.velocity;
        scape.listen(Listener::new(player.eye(), velocity, player.yaw));
        let acoustics = Acoustics { world: game.world(), ear: player.eye() };
        for &event in game.events() {
            events::sound(event, game, acoustics, scape);
        }
        self.player.tick(player, scape);
        // Behind the last screen the world stands still.
        if !matches!(game.phase(), Phase::Won | Phase::Lost) && game.briefing().is_none() {
            machines::sound(game, acoustics, scape);
            mechanisms::hold_loops(game, acoustics, scape);
        }
    }
}

pub fn piece(game: &Campaign) -> Piece {
    match game.boss().map(|(boss, _)| boss.kind) {
        Some(EnemyKind::Central) => return Piece::Central,
        Some(_) => return Piece::Landship,
        None => {}
    }
    let chosen = game.map().and_then(|map| Piece::of_file(map.music.as_deref()?));
    chosen.unwrap_or(match crate::view::theme(game) {
        Theme::Factory => Piece::Factory,
        Theme::Fortress => Piece::Fortress,
        Theme::Depot => Piece::Depot,
        Theme::Bunker => Piece::Bunker,
    })
}
