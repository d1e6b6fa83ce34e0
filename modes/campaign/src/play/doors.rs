//! Works the blast doors, so that a new level or a new life begins behind them.

use crate::rules::{Campaign, Event, Phase};
use sim::{LevelGame, Simulation};
use ui::Shutter;

/// How long the doors stay shut. Both are well within the time for which the player is left alone.
const BEFORE_LEVEL: f32 = 1.2;
const BEFORE_LIFE: f32 = 0.3;

/// Call it before each tick, with whether the player `asks` to go on. It tells whether the game
/// is to go on in this tick.
pub fn work_doors(shutter: &mut Shutter, game: &Campaign, asks: bool) -> bool {
    shutter.tick();
    if game.events().iter().any(|event| matches!(event, Event::LevelStarted { .. })) {
        shutter.open_after(if game.briefing().is_some() { 0.0 } else { BEFORE_LEVEL });
    } else if game.events().iter().any(|event| matches!(event, Event::Spawned { .. })) {
        shutter.open_after(BEFORE_LIFE);
    }
    if !matches!(game.phase(), Phase::LevelCleared | Phase::Dead) {
        return asks;
    }
    if asks && game.can_advance() {
        shutter.close();
    }
    shutter.is_shut()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Command, Scenario};
    use content::{Assets, Quality};
    use level::maze::Maze;
    use sim::Difficulty;

    #[test]
    fn a_new_life_begins_only_behind_shut_doors_and_one_press_is_enough() {
        let mut stage = Scenario::empty(Maze::open(2, 2), Difficulty::default(), 1);
        stage.player().health = 0.0;
        let (mut game, mut shutter) =
            (stage.begin(), Shutter::load(&Assets::new(None, Quality::Low).unwrap()).unwrap());
        let mut tick = |asks| {
            let advance = work_doors(&mut shutter, &game, asks);
            game.tick(&Command { advance, ..Command::default() });
            (game.phase(), shutter.is_shut())
        };
        // A press that comes too early is not kept.
        assert_eq!([tick(false), tick(true)], [(Phase::Dead, false); 2]);
        assert!((0..300).all(|_| tick(false) == (Phase::Dead, false)));
        let after: Vec<_> = (0..120).map(|ticks| tick(ticks == 0)).collect();
        let reborn = after.iter().position(|&(phase, _)| phase == Phase::Playing).unwrap();
        assert!(reborn > 10 && after[reborn].1, "{reborn}");
        assert!(after[reborn + 1..].iter().all(|&state| state == (Phase::Playing, false)));
    }
}
