//! Which colour channels a view writes.

/// The colour channels that a view writes. An anaglyph gives each eye its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channels {
    /// Red, green and blue.
    #[default]
    All,
    /// Red alone, set to the brightness of the whole colour, so that nothing is lost to one eye.
    Red,
    /// Green and blue.
    Cyan,
    /// Red and green.
    Yellow,
    /// Blue alone, set to the brightness of the whole colour.
    Blue,
}

impl Channels {
    /// The bits of a pixel that the view leaves as they were.
    pub(crate) fn kept_bits(self) -> u32 {
        match self {
            Self::All => 0,
            Self::Red => 0xffff,
            Self::Cyan => 0xff_0000,
            Self::Yellow => 0xff,
            Self::Blue => 0xff_ff00,
        }
    }

    /// Whether it is one channel, which carries brightness.
    pub(crate) fn is_grey(self) -> bool {
        matches!(self, Self::Red | Self::Blue)
    }
}
