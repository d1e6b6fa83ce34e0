//! The built-in pieces of music.

/// In the order of [`Piece::score`].
pub(super) const SCORES: [&str; 13] = [
    "intro", "factory", "fortress", "depot", "bunker", "school", "railway", "elegy", "landship",
    "central", "station", "citadel", "keep",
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
    /// Each is a base's.
    Station,
    Citadel,
    Keep,
}

impl Piece {
    /// Each score once, in the order in which the music steps through them.
    pub(super) const ALL: [Self; 13] = [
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
        Self::Station,
        Self::Citadel,
        Self::Keep,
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
