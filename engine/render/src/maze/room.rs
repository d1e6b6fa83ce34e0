//! The meshes of one cell: its floor, and the halves of walls and quarters of pillars that face it.
//!
//! Nothing reaches out of the cell, so portal culling can draw a room exactly when a line of sight
//! enters it. Walls run on into their pillars and copings, which leaves no crack for a culled room
//! to show in.

use super::materials::{MaterialId, PANEL};
use crate::chunk::Chunk;
use crate::mesh::{MeshBuilder, shaded};
use content::{Bounds, LevelArt, Quality};
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::Level;
use level::light::Baker;
use level::maze::{CELL_SIZE, Cell, Maze, PILLAR_WIDTH, Side, Storey, WALL_HEIGHT, WALL_THICKNESS};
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
/// The baked shade of a wall beside a pillar.
const CORNER_SHADE: f32 = 0.72;

/// How finely a room is subdivided, and the shade baked into its vertices.
struct Tessellation {
    /// Between the texels of its lightmaps, in metres: that of the body, and that of the trim if it has one.
    texels: (f32, Option<f32>),
    /// The heights of a wall's rows of vertices, each with its shade.
    rows: &'static [(f32, f32)],
    /// The lines that divide a floor, so that it can darken toward the walls.
    floor_lines: &'static [f32],
    /// The shade of a floor under a wall.
    foot_shade: f32,
    /// The range of the random shade of the rest of it.
    floor_shades: [f32; 2],
    /// Profiles from the bottom up: distance from the grid line, height, and the shade above it.
    coping: &'static [(f32, f32, f32)],
    capital: &'static [(f32, f32, f32)],
}

const FINE: Tessellation = Tessellation {
    texels: (0.8, Some(2.0)),
    rows: &[(0.0, 0.56), (1.3, 0.95), (FACE_TOP, 1.1)],
    floor_lines: &[0.0, 2.0, CELL_SIZE - 2.0, CELL_SIZE],
    foot_shade: 0.3,
    floor_shades: [0.85, 1.1],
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
const COARSE: Tessellation = Tessellation {
    texels: (1.6, None),
    rows: &[(0.0, 0.62), (FACE_TOP, 1.2)],
    floor_lines: &[0.0, CELL_SIZE],
    foot_shade: 0.76,
    floor_shades: [0.78, 0.82],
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
/// Its walls and pillars go up to their full height, in place of any trim.
const REFLECTED: Tessellation =
    Tessellation { rows: &[(0.0, 0.66), (WALL_HEIGHT, 1.15)], ..COARSE };

/// The odds of each variant of wall.
const VARIANT_ODDS: [i32; 4] = [9, 3, 4, 3];

pub struct Room {
    pub cell: Cell,
    /// Which of its walls had been breached when it was built.
    pub breaches: [bool; 4],
    /// All that is lower than the tops of the walls; and copings and capitals, which may show over
    /// a nearer wall.
    pub chunks: [Chunk<MaterialId>; 2],
}

impl Room {
    /// `cell` may be just outside the maze, for the back of the outer wall.
    pub fn build(
        (maze, level): (&Maze, &Level),
        cell: Cell,
        baker: &Baker,
        seed: u64,
        quality: Quality,
    ) -> Self {
        let detail = if quality == Quality::Low { &COARSE } else { &FINE };
        let breaches = Side::ALL.map(|side| is_breached(maze, level, cell, side));
        let (mut body, mut trim) = (MeshBuilder::default(), MeshBuilder::default());
        if maze.contains(cell) && maze.storey(cell) == Storey::Ground {
            floor(&mut body, detail, maze, cell, seed);
        }
        for (side, is_breached) in Side::ALL.into_iter().zip(breaches) {
            let frame = WallFrame::new(cell, side);
            if !maze.is_passable(cell, side) && !is_breached {
                wall(&mut body, detail, &frame, seed);
                coping(&mut trim, detail, &frame);
            }
            if has_pillar(maze, frame.left) {
                pillar(&mut body, detail, &frame);
                capital(&mut trim, detail, &frame);
            }
        }
        let whole = room_bounds(cell, PILLAR_TOP);
        let bounds = Bounds { min: whole.min.with_y(detail.capital[0].1), ..whole };
        let trim = match detail.texels.1 {
            Some(spacing) => trim.bake(bounds, baker, spacing),
            None => Chunk { bounds, meshes: trim.finish(), lightmap: None },
        };
        Self {
            cell,
            breaches,
            chunks: [body.bake(room_bounds(cell, FACE_TOP), baker, detail.texels.0), trim],
        }
    }
}

/// What a polished floor shows of a cell: a quarter of its triangles, with no baked light.
pub fn reflected(maze: &Maze, cell: Cell, seed: u64) -> Chunk<MaterialId> {
    let mut builder = MeshBuilder::default();
    for side in Side::ALL {
        let frame = WallFrame::new(cell, side);
        if !maze.is_passable(cell, side) {
            wall(&mut builder, &REFLECTED, &frame, seed);
        }
        if has_pillar(maze, frame.left) {
            pillar(&mut builder, &REFLECTED, &frame);
        }
    }
    Chunk { bounds: room_bounds(cell, WALL_HEIGHT), meshes: builder.finish(), lightmap: None }
}

pub fn is_breached(maze: &Maze, level: &Level, cell: Cell, side: Side) -> bool {
    maze.inner_wall(cell, side).is_some_and(|wall| level.state(wall).is_gone)
}

/// The bounds of a cell up to the height `top`, shrunk a little so as not to touch the next cell.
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

    /// The outline of the quarter of the left pillar that is in the cell, from left to right.
    pub fn pillar_outline(&self, reach: f32, height: f32) -> [Vec3; 3] {
        [(0.0, reach), (reach, reach), (reach, 0.0)]
            .map(|(along, depth)| self.point(along, height, depth))
    }
}

/// Whether a pillar stands where two grid lines cross.
pub fn has_pillar(maze: &Maze, crossing: Vec3) -> bool {
    let corner = Cell::at(crossing + 1.0);
    maze.has_pillar(corner.x, corner.z)
}

/// The same random numbers for everything built at one place.
pub fn rng_at(seed: u64, place: Vec3) -> Rng {
    let [x, z] = place.xz().to_array().map(|metres| (metres * 4.0) as i32 as u32);
    Rng::new(seed, x << 16 ^ z)
}

fn floor(
    builder: &mut MeshBuilder<MaterialId>,
    detail: &Tessellation,
    maze: &Maze,
    cell: Cell,
    seed: u64,
) {
    let in_yard = maze.yards().iter().any(|yard| yard.contains(cell));
    let last = detail.floor_lines.len() - 1;
    let vertex = |column: usize, row: usize| {
        let offset = Vec3::new(detail.floor_lines[column], 0.0, detail.floor_lines[row]);
        let position = cell.corner() + offset;
        let under_wall = match (column.is_multiple_of(last), row.is_multiple_of(last)) {
            (true, true) => has_pillar(maze, position),
            (false, false) => false,
            _ => !maze.is_passable(cell, Side::toward(position - cell.centre())),
        };
        let variation =
            rng_at(seed, position).between(detail.floor_shades[0], detail.floor_shades[1]);
        let shade = if under_wall { detail.foot_shade } else { variation };
        shaded(position, offset.xz() / LevelArt::GROUND_SPAN, shade)
    };
    builder.floor(if in_yard { MaterialId::Yard } else { MaterialId::Ground }, last, vertex);
}

/// A vertical face between two columns, each a point on the ground, a `u` and a shade.
fn face(
    builder: &mut MeshBuilder<MaterialId>,
    detail: &Tessellation,
    material: MaterialId,
    [left, right]: [(Vec3, f32, f32); 2],
) {
    let vertex = |(foot, u, shade): (Vec3, f32, f32), (height, light): (f32, f32)| {
        shaded(foot.with_y(height), Vec2::new(u, 1.0 - height / WALL_HEIGHT), shade + light - 1.0)
    };
    for &[low, high] in detail.rows.array_windows() {
        let corners =
            [vertex(left, low), vertex(right, low), vertex(right, high), vertex(left, high)];
        builder.polygon(material, corners);
    }
}

fn wall(
    builder: &mut MeshBuilder<MaterialId>,
    detail: &Tessellation,
    frame: &WallFrame,
    seed: u64,
) {
    let mut rng = rng_at(seed, frame.point(PANEL, 0.0, FACE));
    let middle = rng.between(0.9, 1.15);
    let columns = [(FACE, CORNER_SHADE), (PANEL, middle), (CELL_SIZE - FACE, CORNER_SHADE)]
        .map(|(along, shade)| (frame.point(along, 0.0, FACE), along / PANEL, shade));
    let mut previous = 0;
    for &panel in columns.array_windows() {
        let mut roll = rng.int(0, VARIANT_ODDS.iter().sum::<i32>() - 1);
        let variant = VARIANT_ODDS.iter().position(|odds| {
            roll -= odds;
            roll < 0
        });
        // The same variant twice in a row would show the tiling.
        previous = variant.filter(|&variant| variant != previous).unwrap_or(0);
        face(builder, detail, MaterialId::Wall(previous), panel);
    }
}

fn pillar(builder: &mut MeshBuilder<MaterialId>, detail: &Tessellation, frame: &WallFrame) {
    let [left, corner, right] = frame.pillar_outline(PILLAR_FACE, 0.0);
    face(builder, detail, MaterialId::Pillar, [(left, 0.5, 1.0), (corner, 1.0, 1.0)]);
    face(builder, detail, MaterialId::Pillar, [(corner, 0.0, 1.0), (right, 0.5, 1.0)]);
}

fn coping(builder: &mut MeshBuilder<MaterialId>, detail: &Tessellation, frame: &WallFrame) {
    for &[low, high] in detail.coping.array_windows() {
        let corners =
            [(FACE, low), (CELL_SIZE - FACE, low), (CELL_SIZE - FACE, high), (FACE, high)];
        let corners = corners.map(|(along, (depth, height, _))| frame.point(along, height, depth));
        builder.projected(MaterialId::Cap, corners, low.2);
    }
}

fn capital(builder: &mut MeshBuilder<MaterialId>, detail: &Tessellation, frame: &WallFrame) {
    for &[low, high] in detail.capital.array_windows() {
        let [lower, upper] =
            [low, high].map(|(reach, height, _)| frame.pillar_outline(reach, height));
        for i in 0..2 {
            let corners = [lower[i], lower[i + 1], upper[i + 1], upper[i]];
            builder.projected(MaterialId::Cap, corners, low.2);
        }
    }
}
