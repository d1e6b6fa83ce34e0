//! A question, with its true and false answers.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub title: String,
    pub question: String,
    pub right: Vec<String>,
    pub wrong: Vec<String>,
    pub seconds: u32,
}

impl Assignment {
    /// Each answer gets a room of its own, even on the smallest floor.
    pub const MAX_RIGHT: usize = 12;
    pub const MAX_WRONG: usize = 24;
}
