//! What the walker is fitted with between bases.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Upgrade {
    Shield,
    Coolant,
    Mufflers,
    Sensors,
}

impl Upgrade {
    pub const ALL: [Self; 4] = [Self::Shield, Self::Coolant, Self::Mufflers, Self::Sensors];
}

/// A set of them, which is saved as a list of names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Upgrade>", into = "Vec<Upgrade>")]
pub struct Upgrades([bool; Upgrade::ALL.len()]);

impl Upgrades {
    pub fn has(self, upgrade: Upgrade) -> bool {
        self.0[upgrade as usize]
    }

    pub fn with(mut self, upgrade: Upgrade) -> Self {
        self.0[upgrade as usize] = true;
        self
    }

    pub fn fitted(self) -> impl Iterator<Item = Upgrade> + Clone {
        Upgrade::ALL.into_iter().filter(move |&it| self.has(it))
    }

    pub fn on_offer(self) -> impl Iterator<Item = Upgrade> + Clone {
        Upgrade::ALL.into_iter().filter(move |&it| !self.has(it))
    }

    /// One for each base before `level`: these as far as they go, and then the first on offer.
    pub(super) fn for_level(self, level: u8) -> Self {
        let earned = self.fitted().chain(self.on_offer()).take(usize::from(level) - 1);
        earned.fold(Self::default(), Self::with)
    }
}

impl From<Vec<Upgrade>> for Upgrades {
    fn from(list: Vec<Upgrade>) -> Self {
        list.into_iter().fold(Self::default(), Self::with)
    }
}

impl From<Upgrades> for Vec<Upgrade> {
    fn from(upgrades: Upgrades) -> Self {
        upgrades.fitted().collect()
    }
}
