//! Addresses on the maze's grid.

use super::CELL_SIZE;
use glam::Vec3;

/// One room of the maze. North is -Z and east is +X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub z: i32,
}

impl Cell {
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The cell that `point` is in or above.
    pub fn at(point: Vec3) -> Self {
        // `floor` is a library call on the oldest processors, and this is asked often.
        let floor = |v: f32| (v / CELL_SIZE) as i32 - i32::from(v < 0.0);
        Self::new(floor(point.x), floor(point.z))
    }

    /// The cell's north-west corner, on the ground.
    pub fn corner(self) -> Vec3 {
        Vec3::new(self.x as f32, 0.0, self.z as f32) * CELL_SIZE
    }

    /// The middle of the cell's floor.
    pub fn centre(self) -> Vec3 {
        self.corner() + Vec3::new(0.5, 0.0, 0.5) * CELL_SIZE
    }

    /// The middle of one side, on the ground.
    pub fn doorway(self, side: Side) -> Vec3 {
        self.centre() + side.outward() * (CELL_SIZE / 2.0)
    }

    pub fn neighbour(self, side: Side) -> Self {
        match side {
            Side::North => Self::new(self.x, self.z - 1),
            Side::East => Self::new(self.x + 1, self.z),
            Side::South => Self::new(self.x, self.z + 1),
            Side::West => Self::new(self.x - 1, self.z),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

    pub fn opposite(self) -> Side {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The unit vector that leaves a cell through this side.
    pub fn outward(self) -> Vec3 {
        [Vec3::NEG_Z, Vec3::X, Vec3::Z, Vec3::NEG_X][self as usize]
    }

    /// The side that `direction` most nearly points through.
    pub fn toward(direction: Vec3) -> Side {
        match (direction.x.abs() > direction.z.abs(), direction.x > 0.0, direction.z > 0.0) {
            (true, true, _) => Side::East,
            (true, false, _) => Side::West,
            (false, _, true) => Side::South,
            (false, _, false) => Side::North,
        }
    }
}

/// A rectangle of cells with no wall inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Yard {
    /// The north-west cell.
    pub first: Cell,
    /// The south-east cell, which belongs to the yard.
    pub last: Cell,
}

impl Yard {
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.z..=self.last.z).contains(&cell.z)
    }

    pub fn centre(self) -> Vec3 {
        self.first.centre().midpoint(self.last.centre())
    }

    /// Row by row, from the north-west.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.first.z..=self.last.z)
            .flat_map(move |z| (self.first.x..=self.last.x).map(move |x| Cell::new(x, z)))
    }
}
