//! Works the blast doors, so that a new level or a new life begins behind them.

use campaign::rules::{Campaign, Event, Phase};
use ui::Shutter;

/// How long the doors stay shut. Both are well within the time for which the player is left alone.
const BEFORE_LEVEL: f32 = 1.2;
const BEFORE_LIFE: f32 = 0.3;

/// Call it before each tick, with whether the player `asks` to go on. It tells whether the game
/// is to go on in this tick.
pub fn interlude(shutter: &mut Shutter, game: &Campaign, asks: bool) -> bool {
    shutter.tick();
    if game.events().iter().any(|event| matches!(event, Event::LevelStarted { .. })) {
        shutter.open_after(BEFORE_LEVEL);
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
