//! Levels and lives, and the screens between them.

pub use crate::stats::Par;
use crate::{Difficulty, Outcome, Simulation, Stats, TICK};

/// A screen after a level or a death stays this long, so that a click meant for the fight does not
/// skip it.
pub const SCREEN_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    LevelCleared,
    /// With a life left.
    Dead,
    Won,
    Lost,
}

impl Phase {
    pub fn is_cleared(self) -> bool {
        matches!(self, Self::LevelCleared | Self::Won)
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Won => Outcome::Won,
            Self::Lost => Outcome::Lost,
            Self::Playing | Self::LevelCleared | Self::Dead => Outcome::Running,
        }
    }
}

/// Where a player asks to go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    Checkpoint,
    Level,
}

/// What a mode is to do in one tick.
pub enum Step {
    /// Run the level, and then call [`Progress::end_play`].
    Play,
    /// Run the level behind a screen.
    Wait,
    Respawn,
    NextLevel,
}

#[derive(Clone, Debug)]
pub struct Progress {
    seed: u64,
    difficulty: Difficulty,
    last_level: u8,
    /// Including the current one.
    pub lives: u8,
    /// Whether a death costs no life.
    pub has_endless_lives: bool,
    phase: Phase,
    phase_ticks: u32,
    /// The levels before this one added up, and the level at which the game began.
    earlier: Stats,
    first_level: u8,
    stats: Stats,
}

impl Progress {
    /// A game of the levels from `first_level` to `last_level`, counted from 1.
    pub fn new(
        seed: u64,
        difficulty: Difficulty,
        [first_level, last_level]: [u8; 2],
        lives: u8,
    ) -> Self {
        let (earlier, stats) = (Stats::default(), Stats { level: first_level, ..Stats::default() });
        let (phase, phase_ticks) = (Phase::Playing, 0);
        Self {
            seed,
            difficulty,
            last_level,
            lives,
            has_endless_lives: false,
            phase,
            phase_ticks,
            earlier,
            first_level,
            stats,
        }
    }

    /// Takes over what a saved game says of the levels before this one, if there can have been any.
    pub fn resume(&mut self, first_level: u8, earlier: Stats) {
        if (1..self.stats.level).contains(&first_level) {
            (self.first_level, self.earlier) = (first_level, earlier.bounded());
        }
    }

    /// `advance` is the player's request to leave a screen.
    pub fn begin_tick(&mut self, advance: bool) -> Step {
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let step = match self.phase {
            Phase::Playing => return Step::Play,
            Phase::Dead if advance && self.can_advance() => Step::Respawn,
            Phase::LevelCleared if advance && self.can_advance() => {
                self.earlier = self.earlier.plus(&self.stats);
                self.stats = Stats { level: self.stats.level + 1, ..Stats::default() };
                Step::NextLevel
            }
            _ => return Step::Wait,
        };
        self.enter(Phase::Playing);
        step
    }

    /// Counts a tick of play in the level's `stats`, and ends the level or the life if it is over.
    /// A player who dies while clearing it loses no life.
    pub fn end_play(&mut self, stats: &mut Stats, is_cleared: bool, is_alive: bool, par: Par) {
        stats.ticks = stats.ticks.saturating_add(1);
        if is_cleared {
            stats.add_bonuses(par);
            self.enter(if stats.level == self.last_level {
                Phase::Won
            } else {
                Phase::LevelCleared
            });
        } else if !is_alive {
            stats.deaths += 1;
            self.lives -= u8::from(!self.has_endless_lives);
            self.enter(if self.lives == 0 { Phase::Lost } else { Phase::Dead });
        }
        self.stats = *stats;
    }

    /// Plays on at once from a level's `stats`, as after going back to a checkpoint.
    pub fn replay(&mut self, stats: Stats) {
        self.stats = stats;
        self.enter(Phase::Playing);
    }

    /// The phase, if this tick began it.
    pub fn new_phase(&self) -> Option<Phase> {
        (self.phase_ticks == 0).then_some(self.phase)
    }

    fn can_advance(&self) -> bool {
        self.phase != Phase::Playing && self.phase_ticks as f32 * TICK >= SCREEN_SECONDS
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }
}

/// A game of levels and lives.
pub trait LevelGame: Simulation {
    fn progress(&self) -> &Progress;

    fn seed(&self) -> u64 {
        self.progress().seed
    }

    fn difficulty(&self) -> Difficulty {
        self.progress().difficulty
    }

    fn phase(&self) -> Phase {
        self.progress().phase
    }

    /// Seconds since the phase began.
    fn phase_seconds(&self) -> f32 {
        self.progress().phase_ticks as f32 * TICK
    }

    /// Whether a screen is up, and has been for long enough to leave.
    fn can_advance(&self) -> bool {
        self.progress().can_advance()
    }

    fn lives(&self) -> u8 {
        self.progress().lives
    }

    fn level(&self) -> u8 {
        self.stats().level
    }

    fn first_level(&self) -> u8 {
        self.progress().first_level
    }

    /// This level's, as of the last tick of play.
    fn stats(&self) -> &Stats {
        &self.progress().stats
    }

    /// The levels before this one, added up.
    fn earlier_stats(&self) -> Stats {
        self.progress().earlier
    }

    /// The whole game's.
    fn total(&self) -> Stats {
        self.earlier_stats().plus(self.stats())
    }
}
