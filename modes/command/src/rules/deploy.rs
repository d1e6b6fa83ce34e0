//! Spawns units for free: each side's first, and whole battles.

use super::tuning::{LAYER_HEIGHT, LAYERS};
use super::{Kind, UnitId, War};
use glam::Vec3;
use sim::angle;
use sim::multiplayer::Seat;

const FIRST_UNITS: [Kind; 3] = [Kind::Tank, Kind::Tank, Kind::Helicopter];
/// In metres from a headquarters toward the middle of the island.
const START_DISTANCE: f32 = 110.0;
/// In metres from the middle of a staged fight to each side's.
const BATTLE_LINE: f32 = 150.0;

impl War {
    /// Gives its first units to each side that has none.
    pub(super) fn deploy_first_units(&mut self) {
        for index in 0..self.sites.len() {
            let site = self.sites[index];
            if let Some(seat) = site.owner.filter(|&seat| self.army(seat).is_empty()) {
                let ground = site.position.move_towards(Vec3::ZERO, START_DISTANCE);
                self.deploy(seat, FIRST_UNITS, ground, Vec3::ZERO);
            }
        }
    }

    /// Sets units in formation round `middle`, at their cruising heights, and gives the last.
    pub fn deploy(
        &mut self,
        seat: Seat,
        kinds: impl IntoIterator<Item = Kind>,
        middle: Vec3,
        facing: Vec3,
    ) -> Option<UnitId> {
        let (yaw, mut last) = (angle::yaw_of(facing - middle), None);
        for (nth, kind) in kinds.into_iter().enumerate() {
            let (post, specs) = (self.post(middle, nth), kind.specs());
            let id = self.spawn_unit(seat, kind, post, yaw)?;
            let layer = if kind.flies() { (id.slot() % LAYERS) as f32 * LAYER_HEIGHT } else { 0.0 };
            let height = specs.half_size.y + specs.cruising_height + layer;
            let unit = &mut self.units[id.slot()];
            unit.body.position.y = self.terrain.surface(post) + height;
            unit.before.0 = unit.body.position;
            last = Some(id);
        }
        last
    }

    /// Shares out `count` units of all kinds, and sets each two neighbours against each other at a
    /// depot. Gives where the first side's fight is.
    pub fn deploy_battles(&mut self, count: usize) -> Vec3 {
        let sides: Vec<Seat> = self.sides().map(|(seat, _)| seat).collect();
        let per_side = (self.sites.len() - 1 - sides.len()) / sides.len();
        let field =
            |war: &Self, side: usize| war.sites[sides.len() + side / 2 * 2 * per_side].position;
        for (side, &seat) in sides.iter().enumerate() {
            let middle = field(self, side);
            let line = middle.with_y(0.0).normalize() * [BATTLE_LINE, -BATTLE_LINE][side % 2];
            let share = (count + sides.len() - 1 - side) / sides.len();
            self.deploy(seat, Kind::ALL.into_iter().cycle().take(share), middle + line, middle);
        }
        field(self, 0)
    }
}
