//! What passes from one maze to the next, so that a game can be taken up there later.

use super::state::LevelState;
use super::tuning::{MAP_RANGES, MAX_DYNAMITE, MAX_MINES, MAX_MISSILES};
use super::{Campaign, Jetpack, Periscope, Player, Weapon};
use serde::{Deserialize, Serialize};
use sim::{Difficulty, LevelGame, Stats};

const MAX_LIVES: u8 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    lives: u8,
    missiles: u8,
    mines: u8,
    dynamite: u8,
    radar: bool,
    periscope: bool,
    /// Zero with no jetpack.
    fuel: f32,
    map_zoom: u8,
    /// The kinds of item that have had their hint.
    familiar: u32,
    cheated: bool,
    /// The levels so far as one, whose `level` is that at which the game began.
    earlier: Stats,
    /// The level so far. It has no ticks at its start, and has some when the commander drops.
    #[serde(default)]
    current: Stats,
}

impl Campaign {
    /// It means something only as a level starts, or as its commander drops.
    pub fn carried(&self) -> Carried {
        let player = self.player();
        Carried {
            lives: self.lives(),
            missiles: player.ammo[Weapon::Launcher],
            mines: player.mines,
            dynamite: player.dynamite,
            radar: player.has_radar,
            periscope: player.periscope.is_some(),
            fuel: player.jetpack.map_or(0.0, |jetpack| jetpack.fuel),
            map_zoom: player.map_zoom,
            familiar: player.familiar,
            cheated: self.cheated,
            earlier: Stats { level: self.first_level(), ..self.earlier_stats() },
            current: *self.stats(),
        }
    }

    /// The game as it stood in `level`, with no fewer lives than a new one has. More than the rules
    /// allow is cut down to that.
    pub fn resume(seed: u64, difficulty: Difficulty, level: u8, carried: &Carried) -> Self {
        let mut player = Player::new();
        player.ammo[Weapon::Launcher] = carried.missiles.min(MAX_MISSILES);
        player.mines = carried.mines.min(MAX_MINES);
        player.dynamite = carried.dynamite.min(MAX_DYNAMITE);
        player.has_radar = carried.radar;
        player.familiar = carried.familiar;
        player.periscope = carried.periscope.then(Periscope::default);
        player.jetpack =
            (carried.fuel > 0.0).then(|| Jetpack { fuel: carried.fuel.min(1.0), thrust: 0.0 });
        player.map_zoom = carried.map_zoom.min(MAP_RANGES.len() as u8 - 1);

        let mut state = LevelState::generate(seed, difficulty, level, player);
        if carried.current.ticks > 0 && state.commander_fight.awaits_commander() {
            state.enemies.clear();
            state.stats = Stats { level, ..carried.current.bounded() };
        }
        let mut game = Self::starting_with(seed, state);
        (game.progress.lives, game.cheated) =
            (carried.lives.clamp(game.lives(), MAX_LIVES), carried.cheated);
        game.progress.resume(carried.earlier.level, carried.earlier);
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Autopilot;
    use sim::Simulation;

    #[test]
    fn a_resumed_level_plays_out_as_the_one_that_was_saved() {
        let (mut game, mut pilot) = (Campaign::new(3, Difficulty::Easy, 1), Autopilot::new(3));
        while game.level() == 1 {
            assert!(game.ticks() < 100_000, "the first level was never cleared");
            game.tick(&pilot.command(&game));
        }
        let mut resumed = Campaign::resume(3, Difficulty::Easy, 2, &game.carried());
        assert!(resumed.score() > 0 && resumed.carried() == game.carried());
        // These two only count time and guard against the click that left the last screen.
        (resumed.ticks, resumed.state.player.hands) = (game.ticks, game.player().hands);
        for _ in 0..1800 {
            let command = pilot.command(&game);
            game.tick(&command);
            resumed.tick(&command);
        }
        assert_eq!(resumed.state_hash(), game.state_hash());
    }
}
