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
pub(super) enum Driver<Hands, Pilot> {
    Person(Hands),
    Autopilot(Pilot),
    Nobody,
}

impl<Hands, Pilot> Driver<Hands, Pilot> {
    pub(super) fn new(player: Player, hands: Hands, pilot: impl FnOnce() -> Pilot) -> Self {
        match player {
            Player::Person => Self::Person(hands),
            Player::Autopilot => Self::Autopilot(pilot()),
            Player::Nobody => Self::Nobody,
        }
    }
}
