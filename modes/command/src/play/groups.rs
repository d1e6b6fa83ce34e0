//! Control groups: selections that a player keeps under a digit.

use super::keys::GROUPS;
use crate::rules::Squad;
use sim::TICKS_PER_SECOND;

const DOUBLE_PRESS_TICKS: u32 = TICKS_PER_SECOND / 2;

#[derive(Default)]
pub struct Groups {
    pub squads: [Squad; GROUPS.len()],
    /// The one that was last recalled, and the tick.
    recalled: Option<(usize, u32)>,
}

impl Groups {
    /// Gives it, and whether this is the second press in a row.
    pub fn recall(&mut self, group: usize, tick: u32) -> (Squad, bool) {
        let last = self.recalled.replace((group, tick));
        let is_second =
            last.is_some_and(|(last, at)| last == group && tick < at + DOUBLE_PRESS_TICKS);
        (self.squads[group], is_second)
    }

    /// Drops the fallen, or new units in their slots would join.
    pub fn keep(&mut self, army: Squad) {
        self.squads = self.squads.map(|squad| squad.within(army));
    }
}
