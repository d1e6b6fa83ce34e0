//! Halls: yards under a roof, with a gallery along one wall and a ramp up to it.

use super::{CELL_SIZE, Cell, Maze, Side, WALL_HEIGHT, Yard};
use crate::SolidId;
use glam::Vec3;
use sim::angle::right_of;

/// In metres: the heights of a gallery's floor, of its railing above that, and of the top of a
/// hall's doorway, its ceiling and its roof.
pub const GALLERY_HEIGHT: f32 = 2.5;
pub const RAILING_HEIGHT: f32 = 1.0;
pub const LINTEL_HEIGHT: f32 = WALL_HEIGHT - 0.15;
pub const CEILING_HEIGHT: f32 = 2.0 * WALL_HEIGHT;
pub const ROOF_HEIGHT: f32 = CEILING_HEIGHT + 0.4;

/// Three cells by three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hall {
    pub yard: Yard,
    /// The wall that the gallery runs along.
    pub back: Side,
    /// The wall that the ramp climbs along.
    pub flank: Side,
}

/// The floor of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storey {
    Ground,
    /// It rises toward this side.
    Ramp(Side),
    Gallery,
}

impl Hall {
    pub fn middle(self) -> Cell {
        Cell::at(self.yard.centre())
    }

    pub fn ramp(self) -> Cell {
        self.middle().neighbour(self.flank)
    }

    /// The end of the gallery that is farthest from the ramp.
    pub fn gallery_end(self) -> Cell {
        self.middle().neighbour(self.back).neighbour(self.flank.opposite())
    }

    /// Each side of a cell of it that faces out of it.
    pub fn perimeter(self) -> impl Iterator<Item = (Cell, Side)> + Clone {
        let edges = self.yard.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side)));
        edges.filter(move |&(cell, side)| !self.yard.contains(cell.neighbour(side)))
    }
}

impl Maze {
    pub fn halls(&self) -> &[Hall] {
        &self.halls
    }

    pub fn hall_at(&self, cell: Cell) -> Option<Hall> {
        self.halls.iter().copied().find(|hall| hall.yard.contains(cell))
    }

    /// Whether a hall's upper wall stands over this side of a cell, inside the hall or outside.
    pub fn has_upper_wall(&self, cell: Cell, side: Side) -> bool {
        self.hall_at(cell) != self.hall_at(cell.neighbour(side))
    }

    /// Whether the north-west corner of a cell is in a hall or in its walls.
    pub fn is_roofed_corner(&self, Cell { x, z }: Cell) -> bool {
        let around = Yard { first: Cell::new(x - 1, z - 1), last: Cell::new(x, z) };
        around.cells().any(|cell| self.hall_at(cell).is_some())
    }

    pub fn storey(&self, cell: Cell) -> Storey {
        match self.hall_at(cell) {
            Some(hall) if cell == hall.ramp() => Storey::Ramp(hall.back),
            Some(hall) if !hall.yard.contains(cell.neighbour(hall.back)) => Storey::Gallery,
            _ => Storey::Ground,
        }
    }

    /// The point of the floor under `point`, or over it.
    pub fn on_floor(&self, point: Vec3) -> Vec3 {
        self.on_floor_of(Cell::at(point), point)
    }

    /// The same for the floor of `cell`, which settles it for a point on an edge.
    pub fn on_floor_of(&self, cell: Cell, point: Vec3) -> Vec3 {
        let share = match self.storey(cell) {
            Storey::Ground => 0.0,
            Storey::Ramp(up) => 0.5 + (point - cell.centre()).dot(up.outward()) / CELL_SIZE,
            Storey::Gallery => 1.0,
        };
        point.with_y(share * GALLERY_HEIGHT)
    }

    /// How far the floor of `cell` stands above that of its neighbour, at the middle of their edge.
    /// A path crosses the edge only if that is zero.
    pub fn drop_height(&self, cell: Cell, side: Side) -> f32 {
        let height = |of| self.on_floor_of(of, cell.doorway(side)).y;
        height(cell) - height(cell.neighbour(side))
    }

    /// Every drop inside a hall has one, but that in the middle of the gallery, to jump from.
    pub fn has_railing(&self, cell: Cell, side: Side) -> bool {
        self.drop_height(cell, side) > 0.0
            && self.is_passable(cell, side)
            && self.hall_at(cell).is_some_and(|hall| cell != hall.middle().neighbour(hall.back))
    }

    /// The doorways of halls that are shut until their solids are raised.
    pub fn gates(&self) -> impl Iterator<Item = (Cell, Side, SolidId)> {
        self.gates.iter().map(|&(cell, side)| (cell, side, self.edge_index(cell, side) as SolidId))
    }

    /// Which of its level's solids the gate here is, from either side, if there is one.
    pub fn gate(&self, cell: Cell, side: Side) -> Option<SolidId> {
        let sides = [(cell, side), (cell.neighbour(side), side.opposite())];
        self.gates().find(|&(cell, side, _)| sides.contains(&(cell, side))).map(|gate| gate.2)
    }

    /// Roofs a yard. Its gallery is on the side that is farthest from the middle of the maze, so that
    /// the wall opposite is never an outer one.
    pub(super) fn add_hall(&mut self, yard: Yard, is_ramp_on_right: bool) -> Hall {
        let back = Side::toward(yard.centre() - self.extent() / 2.0);
        let right = Side::toward(right_of(back.outward()));
        let flank = if is_ramp_on_right { right } else { right.opposite() };
        *self.halls.push_mut(Hall { yard, back, flank })
    }
}
