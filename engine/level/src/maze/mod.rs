//! The maze: a grid of rooms with walls on its lines and pillars on its corners.
//! Those and the ground are all that is solid.

mod collision;
mod generate;
mod grid;
mod portals;
#[cfg(test)]
mod tests;

pub use grid::{Cell, Side, Yard};

use glam::Vec3;
use sim::hash::StateHasher;
use sim::nav::Area;

/// Metres from one grid line to the next.
pub const CELL_SIZE: f32 = 8.0;
pub const WALL_THICKNESS: f32 = 0.8;
/// Of walls and pillars alike.
pub const WALL_HEIGHT: f32 = 4.0;
pub const PILLAR_WIDTH: f32 = 1.2;
/// A breach is a gap this wide, from the ground to the sky, in the middle of a wall.
pub const BREACH_WIDTH: f32 = 4.4;
/// How many different looks a breach can have.
pub const BREACH_VARIANTS: u8 = 10;

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Open,
    Wall,
    /// `variant` is below [`BREACH_VARIANTS`].
    Breached {
        variant: u8,
    },
}

#[derive(Clone, Debug)]
pub struct Maze {
    width: i32,
    depth: i32,
    /// One for each crossing of grid lines, row by row.
    corners: Vec<Corner>,
    yards: Vec<Yard>,
    /// One for each cell, kept in step with the edges.
    areas: Vec<Area>,
    revision: u32,
}

/// A crossing of grid lines, with the north and west edges of the cell south-east of it.
#[derive(Clone, Copy, Debug)]
struct Corner {
    north: Edge,
    west: Edge,
    pillar: bool,
}

impl Maze {
    /// Corridors, loops and yards, `width` by `depth` cells, every one of which can be reached.
    pub fn generate(seed: u64, width: u16, depth: u16) -> Self {
        generate::generate(seed, width, depth)
    }

    /// An outer wall with nothing inside it. Sizes below one cell count as one.
    pub fn open(width: u16, depth: u16) -> Self {
        let (width, depth) = (i32::from(width.max(1)), i32::from(depth.max(1)));
        let bare = Corner { north: Edge::Open, west: Edge::Open, pillar: false };
        let corners = vec![bare; (width as usize + 1) * (depth as usize + 1)];
        let mut maze =
            Self { width, depth, corners, yards: Vec::new(), areas: Vec::new(), revision: 0 };
        maze.areas = maze.cells().map(|cell| maze.area_of(cell)).collect();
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

    /// Changes whenever an edge does.
    pub fn revision(&self) -> u32 {
        self.revision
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

    /// Any cell may be asked about: beyond the outer wall all is open.
    pub fn edge(&self, cell: Cell, side: Side) -> Edge {
        let (owner, north) = edge_owner(cell, side);
        self.corner_index(owner).map_or(Edge::Open, |i| {
            if north { self.corners[i].north } else { self.corners[i].west }
        })
    }

    /// Whether there is a way out of `cell` through `side`: no wall, or a breached one.
    pub fn is_passable(&self, cell: Cell, side: Side) -> bool {
        self.edge(cell, side) != Edge::Wall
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
        self.set_edge(cell, side, Edge::Wall);
        let (owner, north) = edge_owner(cell, side);
        self.build_pillar(owner);
        self.build_pillar(owner.neighbour(if north { Side::East } else { Side::South }));
    }

    /// Counts cells that have no wall between them as a yard.
    pub fn add_yard(&mut self, yard: Yard) {
        self.yards.push(yard);
    }

    /// Whether a whole inner wall stands here.
    pub fn can_breach(&self, cell: Cell, side: Side) -> bool {
        self.edge(cell, side) == Edge::Wall && !self.is_outer(cell, side)
    }

    /// Opens a gap in a wall if [`Maze::can_breach`] it, and tells whether it did.
    pub fn breach(&mut self, cell: Cell, side: Side, variant: u8) -> bool {
        let breaks = self.can_breach(cell, side);
        if breaks {
            self.set_edge(cell, side, Edge::Breached { variant: variant % BREACH_VARIANTS });
        }
        breaks
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.u32s(self.corners.iter().flat_map(|corner| [corner.north, corner.west]).map(
            |edge| match edge {
                Edge::Open => 0,
                Edge::Wall => 1,
                Edge::Breached { variant } => 2 + u32::from(variant),
            },
        ));
    }

    fn build_pillar(&mut self, corner: Cell) {
        if let Some(i) = self.corner_index(corner) {
            self.corners[i].pillar = true;
        }
    }

    fn set_edge(&mut self, cell: Cell, side: Side, edge: Edge) {
        let (owner, north) = edge_owner(cell, side);
        if let Some(i) = self.corner_index(owner) {
            let corner = &mut self.corners[i];
            *if north { &mut corner.north } else { &mut corner.west } = edge;
            self.revision += 1;
            self.update_portals(cell, side);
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
