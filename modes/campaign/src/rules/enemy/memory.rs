//! What one tank has learnt of the level.

use sim::World;
use sim::nav::{AreaId, Portal};

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// For each area, the clock when it was last entered; zero for never.
    entered: Vec<u32>,
    /// For each portal's id, whether it was seen to be open.
    known: Vec<bool>,
    /// Counts the areas entered.
    clock: u32,
}

impl Memory {
    pub fn blank(world: &dyn World) -> Self {
        let portals = world.areas().iter().flat_map(|area| area.portals.iter());
        let ids = portals.map(|portal| portal.id + 1).max().unwrap_or(0);
        Self { entered: vec![0; world.areas().len()], known: vec![false; ids], clock: 0 }
    }

    /// Notes the ways out of the area that the tank is in, and tells whether anything was new.
    pub fn observe(&mut self, world: &dyn World, here: AreaId) -> bool {
        let mut is_new = self.clock == 0 || self.entered[here] != self.clock;
        if is_new {
            self.clock += 1;
            self.entered[here] = self.clock;
        }
        for portal in world.areas()[here].portals.iter().filter(|portal| portal.is_open()) {
            is_new |= !std::mem::replace(&mut self.known[portal.id], true);
        }
        is_new
    }

    pub fn knows(&self, portal: &Portal) -> bool {
        self.known[portal.id]
    }

    /// How many areas ago the tank was in `area`, if it ever was.
    pub fn age(&self, area: AreaId) -> Option<u32> {
        (self.entered[area] > 0).then(|| self.clock - self.entered[area])
    }
}
