//! What a teacher sets: questions, each with its true and false answers.

use sim::Difficulty;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub title: String,
    /// At least one.
    pub rounds: Vec<Round>,
    /// A seed and a difficulty that take the place of the player's.
    pub maze: Option<u64>,
    pub difficulty: Option<Difficulty>,
    pub allows_flashlight: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub question: String,
    pub right: Vec<String>,
    pub wrong: Vec<String>,
    /// Answers, each with why it is right or wrong.
    pub explanations: Vec<(String, String)>,
    pub seconds: u32,
}

impl Round {
    /// Each answer gets a room of its own, even on the smallest floor.
    pub const MAX_RIGHT: usize = 12;
    pub const MAX_WRONG: usize = 24;

    pub fn explanation(&self, answer: &str) -> Option<&str> {
        self.explanations.iter().find(|it| it.0 == answer).map(|it| it.1.as_str())
    }
}
