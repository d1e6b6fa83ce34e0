//! The built-in pieces of music.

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
}

impl Piece {
    /// Each score once, in the order in which the music steps through them.
    pub(super) const ALL: [Self; 6] =
        [Self::Menu, Self::Factory, Self::Fortress, Self::Depot, Self::Bunker, Self::School];

    /// Its index in [`Self::ALL`].
    pub(super) fn score(self) -> usize {
        (self as usize).saturating_sub(1)
    }
}
