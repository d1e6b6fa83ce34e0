//! Who gives a mode its commands.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Autopilot,
    /// Stands still, and goes on from each screen.
    Nobody,
}

impl Player {
    pub fn of(autoplay: bool, headless: bool) -> Self {
        match (autoplay, headless) {
            (true, _) => Self::Autopilot,
            (false, true) => Self::Nobody,
            (false, false) => Self::Person,
        }
    }
}

/// A [`Player`], with what one mode needs to hear from it.
pub enum Driver<Mapper, Pilot> {
    Person(Mapper),
    Autopilot(Pilot),
    Nobody,
}

impl<Mapper, Pilot> Driver<Mapper, Pilot> {
    pub fn new(player: Player, mapper: Mapper, pilot: impl FnOnce() -> Pilot) -> Self {
        match player {
            Player::Person => Self::Person(mapper),
            Player::Autopilot => Self::Autopilot(pilot()),
            Player::Nobody => Self::Nobody,
        }
    }
}
