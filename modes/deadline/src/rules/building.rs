//! One floor of the school: its rooms, its furniture, and where the pieces are put.
//!
//! The lanes from the middle of a cell to its doorways stay clear. Everything stands on one of the
//! four spots between them, so nothing can ever shut a way.

use super::Round;
use super::piece::{Kind, Piece};
use super::tuning::DifficultyParams;
use glam::{Vec3, vec3};
use level::Level;
use level::maze::{Cell, Maze, Side};
use sim::body::{Body, BodyParams};
use sim::nav::Routes;
use sim::rng::Rng;
use std::f32::consts::PI;

/// From the middle of a cell toward each of its corners.
const SPOTS: [Vec3; 4] =
    [vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.0, -1.0), vec3(1.0, 0.0, 1.0), vec3(-1.0, 0.0, 1.0)];
/// In metres along each axis.
const PIECE_OFFSET: f32 = 1.9;
/// These leave the student room to pass along a wall.
const DESK_OFFSET: f32 = 1.7;
const TABLE_OFFSET: f32 = 1.5;
const NOOK_OFFSET: f32 = 2.95;
const NOOK_CHANCE: f32 = 0.6;
/// In metres. Nothing here is low enough for it to matter.
const BODY_HEIGHT: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Hall,
    Library,
    Classroom,
}

/// All are lower than a cube floats, so none hides one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Furniture {
    Desk,
    ReadingTable,
    Planter,
    Bucket,
}

impl Furniture {
    /// In metres.
    pub fn radius(self) -> f32 {
        match self {
            Self::Desk => 0.75,
            Self::ReadingTable => 0.9,
            Self::Planter | Self::Bucket => 0.4,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Furnishing {
    pub kind: Furniture,
    pub position: Vec3,
    pub yaw: f32,
}

#[derive(Clone, Debug)]
pub struct Building {
    pub maze: Maze,
    /// Built from `maze`.
    pub world: Level,
    pub furniture: Vec<Furnishing>,
}

impl Building {
    /// Makes a floor, and scatters each round's pieces over it, each in a cell of its own.
    pub(super) fn generate(
        seed: u64,
        params: &DifficultyParams,
        rounds: &[Round],
    ) -> (Self, Vec<Vec<Piece>>) {
        let maze = Maze::generate(seed, params.floor.0, params.floor.1);
        let mut building = Self { world: maze.level(), maze, furniture: Vec::new() };
        let mut rng = Rng::new(seed, 70);
        let mut spots = vec![None; building.maze.cell_count()];
        let scatter = |round| building.scatter(params, round, &mut spots, &mut rng);
        let layouts = rounds.iter().map(scatter).collect();
        building.furnish(&spots, &mut rng);
        (building, layouts)
    }

    pub fn room(&self, cell: Cell) -> Room {
        match self.maze.yard_at(cell.centre()) {
            None => Room::Hall,
            Some(0) => Room::Library,
            Some(_) => Room::Classroom,
        }
    }

    /// Which quarter of the floor a cell is in: north-west, north-east, south-west or south-east.
    pub fn wing(&self, cell: Cell) -> usize {
        let (east, south) = (2 * cell.x >= self.maze.width(), 2 * cell.z >= self.maze.depth());
        usize::from(east) + 2 * usize::from(south)
    }

    /// Where the student starts: the middle of the library, or else of the floor.
    pub fn entrance(&self) -> Cell {
        let middle = self.maze.extent() / 2.0;
        self.maze.cell_at(self.maze.yards().first().map_or(middle, |yard| yard.centre()))
    }

    /// The centre of the room that is the longest walk from `point`.
    pub(super) fn farthest_from(&self, point: Vec3, routes: &mut Routes) -> Vec3 {
        routes.search_all(&self.world, point);
        routes.iter().last().map_or(point, |route| route.centre)
    }

    pub(super) fn random_room(&self, rng: &mut Rng) -> Vec3 {
        Cell::new(rng.int(0, self.maze.width() - 1), rng.int(0, self.maze.depth() - 1)).centre()
    }

    /// Counts clockwise from the north-west, round and round.
    pub(super) fn corner_room(&self, nth: usize) -> Vec3 {
        let (east, south) = (self.maze.width() - 1, self.maze.depth() - 1);
        let (x, z) = [(0, 0), (east, 0), (east, south), (0, south)][nth % 4];
        Cell::new(x, z).centre()
    }

    /// Moves a body for one step, round the furniture and the pieces.
    pub(super) fn walk(&self, body: &mut Body, radius: f32, pieces: &[Piece]) {
        let params = BodyParams::driven(radius, BODY_HEIGHT);
        body.step(&self.world, &params, sim::TICK);
        let cubes = pieces.iter().filter(|piece| !piece.taken).map(|it| (it.spot, it.side() * 0.6));
        let furniture = self.furniture.iter().map(|it| (it.position, it.kind.radius()));
        for (centre, extent) in cubes.chain(furniture) {
            let (away, least) = ((body.position - centre).with_y(0.0), extent + radius);
            if away.length_squared() < least * least {
                let push = away.normalize_or(Vec3::X) * (least - away.length());
                body.nudge(&self.world, &params, push);
            }
        }
    }

    /// `spots` has the one that each cell keeps for pieces in all rounds, which leaves the other
    /// three to the furniture.
    fn scatter(
        &self,
        params: &DifficultyParams,
        round: &Round,
        spots: &mut [Option<Vec3>],
        rng: &mut Rng,
    ) -> Vec<Piece> {
        let mut free: Vec<Cell> = self.maze.cells().filter(|&it| it != self.entrance()).collect();
        let kinds = (0..round.right.len()).map(Kind::Right);
        let kinds = kinds.chain((0..round.wrong.len()).map(Kind::Wrong));
        let kinds = kinds.chain([Kind::Bigger, Kind::Faster].repeat(params.specials));
        let place = |kind| {
            let cell = free.swap_remove(rng.pick(0..free.len())?);
            let spot = cell.centre() + rng.pick(SPOTS)? * PIECE_OFFSET;
            let spot = *spots[self.maze.index(cell)].get_or_insert(spot);
            Some(Piece { kind, spot, phase: rng.spread(PI), taken: false, revealed: 0.0 })
        };
        kinds.map_while(place).collect()
    }

    fn furnish(&mut self, spots: &[Option<Vec3>], rng: &mut Rng) {
        for (cell, toward) in self.maze.cells().flat_map(|cell| SPOTS.map(|spot| (cell, spot))) {
            let in_use = cell.centre() + toward * PIECE_OFFSET;
            if spots[self.maze.index(cell)] == Some(in_use) || cell == self.entrance() {
                continue;
            }
            let walled = |along| !self.maze.is_passable(cell, Side::toward(toward * along));
            let (kind, offset, yaw) = match self.room(cell) {
                Room::Classroom => (Furniture::Desk, DESK_OFFSET, rng.spread(0.12)),
                Room::Library if toward == SPOTS[(cell.x + 2 * cell.z) as usize % 4] => {
                    (Furniture::ReadingTable, TABLE_OFFSET, rng.spread(PI))
                }
                _ if walled(Vec3::X) && walled(Vec3::Z) && rng.chance(NOOK_CHANCE) => {
                    let kind = if rng.chance(0.7) { Furniture::Planter } else { Furniture::Bucket };
                    (kind, NOOK_OFFSET, rng.spread(PI))
                }
                _ => continue,
            };
            let position = cell.centre() + toward * offset;
            self.furniture.push(Furnishing { kind, position, yaw });
        }
    }
}
