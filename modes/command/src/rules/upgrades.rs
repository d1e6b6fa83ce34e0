//! Upgrades, of which a side researches one at a time.

use super::tuning::{RESEARCH_SECONDS, UPGRADE_COSTS, UPGRADE_PERCENTS};
use super::{Event, War};
use serde::{Deserialize, Serialize};
use sim::multiplayer::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Upgrade {
    Guns,
    Armour,
    Oil,
}

impl Upgrade {
    pub const ALL: [Self; 3] = [Self::Guns, Self::Armour, Self::Oil];

    pub fn name(self) -> &'static str {
        ["Guns", "Armour", "Oil"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Research {
    pub levels: [u8; Upgrade::ALL.len()],
    /// With the seconds that it still takes.
    pub running: Option<(Upgrade, u8)>,
}

impl Research {
    pub fn level(&self, upgrade: Upgrade) -> u8 {
        self.levels[upgrade as usize]
    }

    /// Of the next level, if there is one.
    pub fn cost(&self, upgrade: Upgrade) -> Option<u32> {
        UPGRADE_COSTS.get(usize::from(self.level(upgrade))).copied()
    }

    /// It is 100 at first.
    pub(super) fn percent(&self, upgrade: Upgrade) -> u32 {
        100 + UPGRADE_PERCENTS[upgrade as usize] * u32::from(self.level(upgrade))
    }
}

impl War {
    pub fn research(&self, seat: Seat) -> &Research {
        &self.players[seat].research
    }

    pub(super) fn begin_research(&mut self, seat: Seat, upgrade: Upgrade) {
        if let (None, Some(cost)) = (self.refusal(seat, upgrade), self.price(seat, upgrade)) {
            self.players[seat].funds -= cost;
            self.players[seat].research.running = Some((upgrade, RESEARCH_SECONDS));
        }
    }

    /// Once a second.
    pub(super) fn tick_research(&mut self, seat: Seat) {
        let research = &mut self.players[seat].research;
        let Some((upgrade, seconds)) = research.running else { return };
        research.running = (seconds > 1).then_some((upgrade, seconds - 1));
        if research.running.is_none() {
            research.levels[upgrade as usize] += 1;
            self.events.push(Event::Upgraded { seat, upgrade });
        }
    }
}
