//! What a game asks the program to keep: saves, records and a class's results.

use anyhow::Result;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sim::{Difficulty, LevelGame, Outcome, Stats};
use toml_edit::de;

const BOARD_SEPARATOR: &str = " · ";

/// Something in a game that the main loop acts on.
pub enum Milestone {
    /// A level began, or a checkpoint in one was passed. Continue will resume here, until the game is won.
    Reached(Checkpoint),
    Scored(Record),
    Graded(Box<GradedRound>),
    /// The player went on from the last screen of a game that is won or lost.
    Left,
    /// From there, the player asked for another game with the same choices.
    Rematch,
}

impl Milestone {
    pub fn reached(game: &impl LevelGame, carried: impl Serialize) -> Result<Self> {
        let (seed, difficulty, level) = (game.seed(), game.difficulty(), game.level());
        Ok(Self::Reached(Checkpoint {
            seed,
            difficulty,
            level,
            carried: serde_json::to_value(carried)?,
        }))
    }

    /// The results of a phase that has just begun: of a cleared level, and of a game that was
    /// played from its first level to its end. The names are those of their tables.
    pub fn scored(game: &impl LevelGame, level_name: &str, game_name: &str) -> Vec<Self> {
        let result = |name: &str, stats: &Stats| {
            let (board, seconds) =
                (format!("{name}{BOARD_SEPARATOR}{:?}", game.difficulty()), stats.seconds() as u32);
            Self::Scored(Record {
                board,
                score: stats.score(),
                seconds,
                won: game.phase().is_cleared(),
            })
        };
        let mut results = Vec::new();
        if game.phase().is_cleared() {
            results.push(result(&Record::level_board(level_name, game.level()), game.stats()));
        }
        let is_whole = game.first_level() == 1 && game.total().score() > 0;
        if is_whole && game.outcome(0) != Outcome::Running {
            results.push(result(game_name, &game.total()));
        }
        results
    }
}

/// A result that a mode puts forward.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// Names the results that it competes with, such as "Level 2 · Hard".
    pub board: String,
    pub score: u32,
    pub seconds: u32,
    pub won: bool,
}

impl Record {
    fn level_board(level_name: &str, level: u8) -> String {
        format!("{level_name} {level}")
    }

    /// Whether it is of that level cleared, at any difficulty.
    pub fn clears(&self, level_name: &str, level: u8) -> bool {
        self.won
            && self.board.split(BOARD_SEPARATOR).next()
                == Some(&Self::level_board(level_name, level))
    }
}

/// How a pupil did on one question: a row of the results file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GradedRound {
    pub assignment: String,
    /// Counted from 1, and how many the assignment has.
    pub round: usize,
    pub rounds: usize,
    pub question: String,
    pub won: bool,
    pub grade: &'static str,
    pub seconds: u32,
    pub score: u32,
    pub right_taken: Vec<String>,
    pub wrong_taken: Vec<String>,
    pub missed: Vec<String>,
    pub difficulty: Difficulty,
    pub seed: u64,
}

/// A game at the start of a level, or at a checkpoint in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint<Carried = serde_json::Value> {
    /// Stored as text, since TOML's numbers have a bit too few.
    #[serde(serialize_with = "to_text", deserialize_with = "from_text")]
    pub seed: u64,
    pub difficulty: Difficulty,
    pub level: u8,
    /// Whatever else the mode needs. Each save must have the same keys.
    pub carried: Carried,
}

/// Finds the line of a saved game that does not suit the mode's type.
pub fn check_save<Carried: DeserializeOwned>(text: &str) -> Result<(), de::Error> {
    de::from_str::<Checkpoint<Carried>>(text).map(drop)
}

fn to_text<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}
