//! The plan of a maze: a grid of rooms with walls on its lines and pillars on its corners.
//! [`Maze::level`] builds it.

mod build;
mod generate;
mod grid;
mod hall;
#[cfg(test)]
mod tests;

pub use grid::{Cell, Side, Yard};
pub use hall::{
    CEILING_HEIGHT, GALLERY_HEIGHT, Hall, LINTEL_HEIGHT, RAILING_HEIGHT, ROOF_HEIGHT, Storey,
};

use crate::SolidId;
use glam::Vec3;

/// Metres from one grid line to the next.
pub const CELL_SIZE: f32 = 8.0;
pub const WALL_THICKNESS: f32 = 0.8;
/// Of walls and pillars alike.
pub const WALL_HEIGHT: f32 = 4.0;
pub const PILLAR_WIDTH: f32 = 1.2;
pub const GATE_THICKNESS: f32 = 0.4;
/// A breach is a gap this wide, from the ground to the sky, in the middle of a wall.
pub const BREACH_WIDTH: f32 = 4.4;

#[derive(Clone, Debug)]
pub struct Maze {
    width: i32,
    depth: i32,
    /// One for each crossing of grid lines, row by row.
    corners: Vec<Corner>,
    yards: Vec<Yard>,
    halls: Vec<Hall>,
    /// Each is a side of a cell in a hall.
    gates: Vec<(Cell, Side)>,
}

/// A crossing of grid lines, with the north and west walls of the cell south-east of it.
#[derive(Clone, Copy, Debug)]
struct Corner {
    north: bool,
    west: bool,
    pillar: bool,
}

impl Maze {
    /// Corridors, loops and yards, `width` by `depth` cells, every one of which can be reached.
    pub fn generate(seed: u64, width: u16, depth: u16) -> Self {
        Self::with_halls(seed, [width, depth], 0)
    }

    /// The same, with this many of the yards after the first made into halls, or as many as fit.
    /// Every cell can be reached with the gates shut.
    pub fn with_halls(seed: u64, [width, depth]: [u16; 2], halls: usize) -> Self {
        generate::generate(seed, width, depth, halls)
    }

    /// An outer wall with nothing inside it. Sizes below one cell count as one.
    pub fn open(width: u16, depth: u16) -> Self {
        let (width, depth) = (i32::from(width.max(1)), i32::from(depth.max(1)));
        let bare = Corner { north: false, west: false, pillar: false };
        let corners = vec![bare; (width as usize + 1) * (depth as usize + 1)];
        let (yards, halls, gates) = Default::default();
        let mut maze = Self { width, depth, corners, yards, halls, gates };
        for cell in maze.cells() {
            for side in Side::ALL {
                if maze.is_outer(cell, side) {
                    maze.build_wall(cell, side);
                }
            }
        }
        maze
    }

    /// Cells along X.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Cells along Z.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// The south-east corner, on the ground; the north-west one is the origin.
    pub fn extent(&self) -> Vec3 {
        Cell::new(self.width, self.depth).corner()
    }

    /// The largest comes first.
    pub fn yards(&self) -> &[Yard] {
        &self.yards
    }

    /// The index of the yard that `point` is in.
    pub fn yard_at(&self, point: Vec3) -> Option<usize> {
        self.yards.iter().position(|yard| yard.contains(Cell::at(point)))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.depth).contains(&cell.z)
    }

    /// Every cell, in the order of [`Maze::index`].
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Yard { first: Cell::new(0, 0), last: Cell::new(self.width - 1, self.depth - 1) }.cells()
    }

    pub fn cell_count(&self) -> usize {
        self.width as usize * self.depth as usize
    }

    /// The index of `cell`, which must be in the maze. It is also the id of the cell's area.
    pub fn index(&self, cell: Cell) -> usize {
        (cell.z * self.width + cell.x) as usize
    }

    /// The cell of the maze that is nearest to `point`.
    pub fn cell_at(&self, point: Vec3) -> Cell {
        let cell = Cell::at(point);
        Cell::new(cell.x.clamp(0, self.width - 1), cell.z.clamp(0, self.depth - 1))
    }

    /// Whether there is no wall on one side of `cell`. Beyond the outer wall there is none.
    pub fn is_passable(&self, cell: Cell, side: Side) -> bool {
        let (owner, north) = edge_owner(cell, side);
        let corner = self.corner_index(owner).map(|index| self.corners[index]);
        !corner.is_some_and(|corner| if north { corner.north } else { corner.west })
    }

    pub fn is_outer(&self, cell: Cell, side: Side) -> bool {
        self.contains(cell) != self.contains(cell.neighbour(side))
    }

    /// Whether a pillar stands where grid lines `x` and `z` cross, for `0..=width` and `0..=depth`.
    /// Every wall ends in pillars, and some yards have free-standing ones.
    pub fn has_pillar(&self, x: i32, z: i32) -> bool {
        self.corner_index(Cell::new(x, z)).is_some_and(|i| self.corners[i].pillar)
    }

    /// Puts up a wall, with its pillars, on one side of a cell of the maze.
    pub fn build_wall(&mut self, cell: Cell, side: Side) {
        self.set_wall(cell, side, true);
        let (owner, north) = edge_owner(cell, side);
        self.build_pillar(owner);
        self.build_pillar(owner.neighbour(if north { Side::East } else { Side::South }));
    }

    /// Counts cells that have no wall between them as a yard.
    pub fn add_yard(&mut self, yard: Yard) {
        self.yards.push(yard);
    }

    /// Which of its level's solids the wall here is, if there is one that can be blown open.
    pub fn inner_wall(&self, cell: Cell, side: Side) -> Option<SolidId> {
        let is_inner =
            self.contains(cell) && !self.is_outer(cell, side) && !self.is_passable(cell, side);
        is_inner.then(|| self.edge_index(cell, side) as SolidId)
    }

    /// Of an edge between two cells of the maze.
    fn edge_index(&self, cell: Cell, side: Side) -> usize {
        let (owner, north) = edge_owner(cell, side);
        2 * self.index(owner) + usize::from(north)
    }

    fn build_pillar(&mut self, corner: Cell) {
        if let Some(i) = self.corner_index(corner) {
            self.corners[i].pillar = true;
        }
    }

    fn set_wall(&mut self, cell: Cell, side: Side, stands: bool) {
        let (owner, north) = edge_owner(cell, side);
        if let Some(i) = self.corner_index(owner) {
            let corner = &mut self.corners[i];
            *if north { &mut corner.north } else { &mut corner.west } = stands;
        }
    }

    fn corner_index(&self, Cell { x, z }: Cell) -> Option<usize> {
        ((0..=self.width).contains(&x) && (0..=self.depth).contains(&z))
            .then(|| (z * (self.width + 1) + x) as usize)
    }
}

/// The cell that has this edge to its north (`true`) or to its west (`false`).
fn edge_owner(cell: Cell, side: Side) -> (Cell, bool) {
    match side {
        Side::North | Side::West => (cell, side == Side::North),
        Side::South | Side::East => (cell.neighbour(side), side == Side::South),
    }
}
