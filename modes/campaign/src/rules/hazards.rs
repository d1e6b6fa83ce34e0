//! What a level itself does to those in it: slime, lava, and a fall out of it.

use super::state::LevelState;
use super::tuning::{BURN_SECONDS, BURNS};
use glam::Vec3;
use level::Contents;
use sim::{World, count_down};

/// In metres above the feet.
const ANKLE: f32 = 0.1;

impl LevelState {
    pub fn tick_hazards(&mut self) {
        let feet = self.player.body.position;
        let liquid =
            self.world.contents(feet + Vec3::Y * ANKLE, 0.0, Contents::SLIME | Contents::LAVA);
        if count_down(&mut self.player.burning) && !liquid.is_empty() {
            self.player.burning = BURN_SECONDS;
            self.hurt_player(BURNS[usize::from(liquid.contains(Contents::LAVA))], feet);
        }
        if self.world.is_out_of_bounds(feet) {
            (self.player.health, self.player.body.velocity) = (0.0, Vec3::ZERO);
        }
        let fallen = self
            .enemies
            .iter_mut()
            .filter(|enemy| self.world.is_out_of_bounds(enemy.body.position));
        fallen.for_each(|enemy| enemy.health = 0.0);
        self.ordnance.mines.retain(|mine| !self.world.is_out_of_bounds(mine.body.position));
    }
}
