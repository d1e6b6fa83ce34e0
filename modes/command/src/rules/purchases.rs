//! What funds buy, and why something cannot be bought.

use super::tuning::MAX_UNITS;
use super::{Kind, SiteKind, Upgrade, War};
use sim::multiplayer::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    Unit(Kind),
    Structure(SiteKind),
    Upgrade(Upgrade),
}

impl From<Kind> for Purchase {
    fn from(kind: Kind) -> Self {
        Self::Unit(kind)
    }
}

impl From<SiteKind> for Purchase {
    fn from(kind: SiteKind) -> Self {
        Self::Structure(kind)
    }
}

impl From<Upgrade> for Purchase {
    fn from(upgrade: Upgrade) -> Self {
        Self::Upgrade(upgrade)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Funds,
    /// The seat has as many as it may.
    Limit,
    /// Another upgrade is being researched.
    Busy,
    Over,
}

impl War {
    /// Unless the seat has as many as it may.
    pub fn price(&self, seat: Seat, purchase: impl Into<Purchase>) -> Option<u32> {
        match purchase.into() {
            Purchase::Unit(kind) => {
                (self.army(seat).len() < MAX_UNITS).then_some(kind.specs().cost)
            }
            Purchase::Structure(kind) => {
                (self.structures(seat, kind) < kind.specs().limit).then_some(kind.specs().cost)
            }
            Purchase::Upgrade(upgrade) => self.research(seat).cost(upgrade),
        }
    }

    /// Why the seat cannot buy it now, if it cannot.
    pub fn refusal(&self, seat: Seat, purchase: impl Into<Purchase>) -> Option<Refusal> {
        let purchase = purchase.into();
        let is_upgrade = matches!(purchase, Purchase::Upgrade(_));
        match self.price(seat, purchase) {
            _ if self.verdict.is_some() || !self.is_in_the_war(seat) => Some(Refusal::Over),
            None => Some(Refusal::Limit),
            _ if is_upgrade && self.research(seat).running.is_some() => Some(Refusal::Busy),
            Some(price) => (self.funds(seat) < price).then_some(Refusal::Funds),
        }
    }
}
