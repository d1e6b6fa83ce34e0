//! The masonry of one cell: its floor, and the halves of walls and quarters of pillars that face it.
//!
//! Nothing reaches out of the cell, so a room is drawn exactly when a line of sight enters it.
//! Walls run on into their pillars and copings, which leaves no crack for a hidden room to show in.

use super::PANEL;
use super::builder::{Builder, MaterialId, Meshes, shaded};
use content::{Bounds, LevelArt, Quality};
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::maze::{CELL_SIZE, Cell, Edge, Maze, PILLAR_WIDTH, Side, WALL_HEIGHT, WALL_THICKNESS};
use sim::angle::right_of;
use sim::rng::Rng;

/// From a grid line to the face of its wall, and of its pillars.
pub const FACE: f32 = WALL_THICKNESS / 2.0;
pub const PILLAR_FACE: f32 = PILLAR_WIDTH / 2.0;
pub const PILLAR_TOP: f32 = WALL_HEIGHT + 0.3;
/// Where a wall's coping begins.
pub const COPING_FOOT: f32 = WALL_HEIGHT - 0.18;
/// Faces end here, inside their copings.
const FACE_TOP: f32 = WALL_HEIGHT - 0.1;
/// How much light gets to a wall beside a pillar.
const NOOK_SHADE: f32 = 0.72;

/// How finely masonry is cut.
struct Cut {
    /// Heights on a face, with how much light gets there.
    courses: &'static [(f32, f32)],
    /// The lines that divide a floor, so that it can darken toward the walls.
    floor_lines: &'static [f32],
    /// How much light gets to a floor under the middle of a wall.
    foot_shade: f32,
    /// The least and the most that gets to the rest of it.
    blotches: [f32; 2],
    /// Profiles from the bottom up: distance from the grid line, height, and the shade of what follows.
    coping: &'static [(f32, f32, f32)],
    capital: &'static [(f32, f32, f32)],
}

const FINE: Cut = Cut {
    courses: &[(0.0, 0.56), (1.3, 0.95), (FACE_TOP, 1.1)],
    floor_lines: &[0.0, 2.0, CELL_SIZE - 2.0, CELL_SIZE],
    foot_shade: 0.3,
    blotches: [0.85, 1.1],
    coping: &[
        (FACE - 0.05, COPING_FOOT, 0.55),
        (FACE + 0.12, COPING_FOOT, 1.0),
        (FACE + 0.12, WALL_HEIGHT, 1.5),
        (0.0, WALL_HEIGHT, 1.0),
    ],
    capital: &[
        (PILLAR_FACE - 0.03, WALL_HEIGHT - 0.34, 0.6),
        (PILLAR_FACE + 0.13, WALL_HEIGHT - 0.2, 1.05),
        (PILLAR_FACE + 0.13, WALL_HEIGHT + 0.12, 1.15),
        (PILLAR_FACE - 0.15, PILLAR_TOP, 1.5),
        (0.0, PILLAR_TOP, 1.0),
    ],
};
const COARSE: Cut = Cut {
    courses: &[(0.0, 0.62), (FACE_TOP, 1.2)],
    floor_lines: &[0.0, CELL_SIZE],
    foot_shade: 0.76,
    blotches: [0.78, 0.82],
    coping: &[
        (FACE - 0.02, COPING_FOOT, 1.0),
        (FACE + 0.1, WALL_HEIGHT, 1.5),
        (0.0, WALL_HEIGHT, 1.0),
    ],
    capital: &[
        (PILLAR_FACE - 0.03, WALL_HEIGHT - 0.34, 1.0),
        (PILLAR_FACE + 0.13, PILLAR_TOP, 1.5),
        (0.0, PILLAR_TOP, 1.0),
    ],
};

/// The odds of each variant of wall.
const VARIANT_ODDS: [i32; 4] = [9, 3, 4, 3];

pub struct Room {
    pub cell: Cell,
    /// As they were when it was built.
    pub edges: [Edge; 4],
    /// All that is lower than the tops of the walls.
    pub body: Meshes,
    /// Copings and capitals, which may show over a nearer wall.
    pub crown: Meshes,
}

impl Room {
    /// `cell` may be just outside the maze, for the back of the outer wall.
    pub fn build(maze: &Maze, cell: Cell, seed: u64, quality: Quality) -> Self {
        let cut = if quality == Quality::Low { &COARSE } else { &FINE };
        let edges = Side::ALL.map(|side| maze.edge(cell, side));
        let (mut body, mut crown) = (Builder::default(), Builder::default());
        if maze.contains(cell) {
            floor(&mut body, cut, maze, cell, seed);
        }
        for (side, edge) in Side::ALL.into_iter().zip(edges) {
            let frame = WallFrame::new(cell, side);
            if edge == Edge::Wall {
                wall(&mut body, cut, &frame, seed);
                coping(&mut crown, cut, &frame);
            }
            if has_pillar(maze, frame.left) {
                pillar(&mut body, cut, &frame);
                capital(&mut crown, cut, &frame);
            }
        }
        Self { cell, edges, body: body.finish(), crown: crown.finish() }
    }

    /// Its body and its crown, each with the box round it.
    pub fn parts(&self) -> [(Bounds, &Meshes); 2] {
        [(FACE_TOP, &self.body), (PILLAR_TOP, &self.crown)]
            .map(|(top, meshes)| (room_bounds(self.cell, top), meshes))
    }
}

/// The box of a cell up to the height `top`: a hair inside, so as not to count as being in the next.
pub fn room_bounds(cell: Cell, top: f32) -> Bounds {
    let (min, max) = (cell.corner() + 0.001, cell.corner() + CELL_SIZE - 0.001);
    Bounds { min, max: max.with_y(top) }
}

/// One side of a cell, as seen from within it.
pub struct WallFrame {
    /// The left end of its grid line.
    pub left: Vec3,
    pub right: Vec3,
    pub inward: Vec3,
}

impl WallFrame {
    pub fn new(cell: Cell, side: Side) -> Self {
        let right = right_of(side.outward());
        Self {
            left: cell.doorway(side) - right * (CELL_SIZE / 2.0),
            right,
            inward: -side.outward(),
        }
    }

    pub fn point(&self, along: f32, height: f32, depth: f32) -> Vec3 {
        self.left + self.right * along + self.inward * depth + Vec3::Y * height
    }

    /// Round the quarter of the left pillar that is in the cell, from left to right.
    fn ring(&self, reach: f32, height: f32) -> [Vec3; 3] {
        [(0.0, reach), (reach, reach), (reach, 0.0)]
            .map(|(along, depth)| self.point(along, height, depth))
    }
}

/// Whether one stands where two grid lines cross.
pub fn has_pillar(maze: &Maze, crossing: Vec3) -> bool {
    let corner = Cell::at(crossing + 1.0);
    maze.has_pillar(corner.x, corner.z)
}

/// The same random numbers for everything built at one place.
fn rng_at(seed: u64, place: Vec3) -> Rng {
    let [x, z] = place.xz().to_array().map(|metres| (metres * 4.0) as i32 as u32);
    Rng::new(seed, x << 16 ^ z)
}

fn floor(builder: &mut Builder, cut: &Cut, maze: &Maze, cell: Cell, seed: u64) {
    let in_yard = maze.yards().iter().any(|yard| yard.contains(cell));
    let last = cut.floor_lines.len() - 1;
    let vertex = |(column, row): (usize, usize)| {
        let offset = Vec3::new(cut.floor_lines[column], 0.0, cut.floor_lines[row]);
        let position = cell.corner() + offset;
        let under_masonry = match (column % last == 0, row % last == 0) {
            (true, true) => has_pillar(maze, position),
            (false, false) => false,
            _ => maze.edge(cell, Side::toward(position - cell.centre())) != Edge::Open,
        };
        let blotch = rng_at(seed, position).between(cut.blotches[0], cut.blotches[1]);
        let shade = if under_masonry { cut.foot_shade } else { blotch };
        shaded(position, offset.xz() / LevelArt::GROUND_SPAN, shade)
    };
    for (x, z) in (0..last).flat_map(|z| (0..last).map(move |x| (x, z))) {
        let mut corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(vertex);
        // Every diagonal points at the middle of the room, so shadows meet in a mitre.
        corners.rotate_left(usize::from(x + z == 2));
        builder.polygon(if in_yard { MaterialId::Yard } else { MaterialId::Ground }, corners);
    }
}

/// An upright face between two columns, each a place on the ground, a `u` and a shade.
fn face(builder: &mut Builder, cut: &Cut, skin: MaterialId, [left, right]: [(Vec3, f32, f32); 2]) {
    let vertex = |(foot, u, shade): (Vec3, f32, f32), (height, light): (f32, f32)| {
        shaded(foot.with_y(height), Vec2::new(u, 1.0 - height / WALL_HEIGHT), shade + light - 1.0)
    };
    for &[low, high] in cut.courses.array_windows() {
        let corners =
            [vertex(left, low), vertex(right, low), vertex(right, high), vertex(left, high)];
        builder.polygon(skin, corners);
    }
}

fn wall(builder: &mut Builder, cut: &Cut, frame: &WallFrame, seed: u64) {
    let mut rng = rng_at(seed, frame.point(PANEL, 0.0, FACE));
    let middle = rng.between(0.9, 1.15);
    let columns = [(FACE, NOOK_SHADE), (PANEL, middle), (CELL_SIZE - FACE, NOOK_SHADE)]
        .map(|(along, shade)| (frame.point(along, 0.0, FACE), along / PANEL, shade));
    let mut previous = 0;
    for &panel in columns.array_windows() {
        let mut roll = rng.int(0, VARIANT_ODDS.iter().sum::<i32>() - 1);
        let variant = VARIANT_ODDS.iter().position(|odds| {
            roll -= odds;
            roll < 0
        });
        // The same sign twice in a row would give the repetition away.
        previous = variant.filter(|&variant| variant != previous).unwrap_or(0);
        face(builder, cut, MaterialId::Wall(previous), panel);
    }
}

fn pillar(builder: &mut Builder, cut: &Cut, frame: &WallFrame) {
    let [left, corner, right] = frame.ring(PILLAR_FACE, 0.0);
    face(builder, cut, MaterialId::Pillar, [(left, 0.5, 1.0), (corner, 1.0, 1.0)]);
    face(builder, cut, MaterialId::Pillar, [(corner, 0.0, 1.0), (right, 0.5, 1.0)]);
}

fn coping(builder: &mut Builder, cut: &Cut, frame: &WallFrame) {
    for &[low, high] in cut.coping.array_windows() {
        let corners =
            [(FACE, low), (CELL_SIZE - FACE, low), (CELL_SIZE - FACE, high), (FACE, high)];
        let corners = corners.map(|(along, (depth, height, _))| frame.point(along, height, depth));
        builder.trim(MaterialId::Cap, corners, low.2);
    }
}

fn capital(builder: &mut Builder, cut: &Cut, frame: &WallFrame) {
    for &[low, high] in cut.capital.array_windows() {
        let [lower, upper] = [low, high].map(|(reach, height, _)| frame.ring(reach, height));
        for i in 0..2 {
            builder.trim(MaterialId::Cap, [lower[i], lower[i + 1], upper[i + 1], upper[i]], low.2);
        }
    }
}
