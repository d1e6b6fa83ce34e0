//! The built-in pieces of music.

/// In the order of [`Piece::score`].
pub(super) const SCORES: [&str; 10] = [
    "intro", "factory", "fortress", "depot", "bunker", "school", "railway", "elegy", "landship",
    "central",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Intro,
    /// The part of the intro's piece that repeats.
    Menu,
    Factory,
    Fortress,
    Depot,
    Bunker,
    School,
    Railway,
    Elegy,
    /// Each is a boss's.
    Landship,
    Central,
}

impl Piece {
    /// Each score once, in the order in which the music steps through them.
    pub(super) const ALL: [Self; 10] = [
        Self::Menu,
        Self::Factory,
        Self::Fortress,
        Self::Depot,
        Self::Bunker,
        Self::School,
        Self::Railway,
        Self::Elegy,
        Self::Landship,
        Self::Central,
    ];

    /// By the path of its score inside `assets`.
    pub fn of_file(path: &str) -> Option<Self> {
        let name = path.strip_prefix("music/")?.strip_suffix(".score")?;
        Self::ALL.into_iter().find(|piece| SCORES[piece.score()] == name)
    }

    /// Its index in [`Self::ALL`].
    pub(super) fn score(self) -> usize {
        (self as usize).saturating_sub(1)
    }
}
