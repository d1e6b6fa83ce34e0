//! The maze as a navigation graph: an area for each cell, and a portal for each inner edge.

use super::{CELL_SIZE, Cell, Edge, Maze, PILLAR_WIDTH, Side, edge_owner};
use sim::nav::{Area, Passage, Portal};

impl Maze {
    /// The cell that `portal` leaves, and the side.
    pub fn edge_of(&self, portal: &Portal) -> (Cell, Side) {
        (Cell::at(self.areas[portal.from].centre), Side::toward(portal.outward))
    }

    pub(super) fn area_of(&self, cell: Cell) -> Area {
        let portals = Side::ALL.into_iter().filter_map(|side| self.portal(cell, side)).collect();
        Area { centre: cell.centre(), clearance: (CELL_SIZE - PILLAR_WIDTH) / 2.0, portals }
    }

    /// Brings the portals in both directions up to date with an edge that has changed.
    pub(super) fn update_portals(&mut self, cell: Cell, side: Side) {
        let Some(Portal { id, from, to, passage, .. }) = self.portal(cell, side) else { return };
        for area in [from, to] {
            let portals = self.areas[area].portals.iter_mut();
            portals.filter(|portal| portal.id == id).for_each(|portal| portal.passage = passage);
        }
    }

    fn portal(&self, cell: Cell, side: Side) -> Option<Portal> {
        let (beyond, (owner, north)) = (cell.neighbour(side), edge_owner(cell, side));
        (self.contains(cell) && self.contains(beyond)).then(|| Portal {
            id: 2 * self.index(owner) + usize::from(north),
            from: self.index(cell),
            to: self.index(beyond),
            centre: cell.doorway(side),
            outward: side.outward(),
            length: CELL_SIZE,
            passage: match self.edge(cell, side) {
                Edge::Open => Passage::Wide,
                Edge::Breached { .. } => Passage::Narrow,
                Edge::Wall => Passage::Closed,
            },
        })
    }
}
