//! The contract between a mode's rules and whatever runs them.

use crate::multiplayer::Seat;

/// A game's rules and state. The same seed and commands always give the same state.
///
/// [`LevelGame`](crate::LevelGame) adds levels and lives, and
/// [`NetGame`](crate::multiplayer::NetGame) adds snapshots.
pub trait Simulation {
    /// All of one tick's input. It may hold any value, and must not cause a panic.
    type Command;
    /// Something that happened, for the view, the HUD and the sound to react to.
    type Event;

    fn tick(&mut self, command: &Self::Command);
    /// Those of the last tick, or of the start.
    fn events(&self) -> &[Self::Event];
    /// How the game stands for one player. The only player of a solo game has seat 0.
    fn outcome(&self, seat: Seat) -> Outcome;
    /// A hash of the state, which is the same on every platform.
    fn state_hash(&self) -> u64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Running,
    Won,
    Lost,
}
