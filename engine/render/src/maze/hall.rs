//! The meshes of a maze's halls: upper walls, roofs, galleries, ramps and gates. As with a room,
//! nothing reaches out of its cell.

use super::materials::{MaterialId, PANEL};
use super::room::{FACE, PILLAR_FACE, WallFrame, room_bounds};
use crate::chunk::Chunk;
use crate::mesh::{MeshBuilder, shaded};
use content::{Bounds, LevelArt, Quality};
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::SolidId;
use level::light::Baker;
use level::maze::{
    CEILING_HEIGHT, CELL_SIZE, Cell, GALLERY_HEIGHT, GATE_THICKNESS, LINTEL_HEIGHT, Maze,
    RAILING_HEIGHT, ROOF_HEIGHT, Side, Storey, WALL_HEIGHT,
};

/// Between the texels of lightmaps, in metres, at low quality and otherwise.
const TEXELS: [f32; 2] = [2.0, 1.0];
/// Upper walls end here, inside the roof, which leaves no crack.
const UPPER_TOP: f32 = CEILING_HEIGHT + 0.05;
const PILASTER_TOP: f32 = ROOF_HEIGHT + 0.25;
/// Profiles from the bottom up: distance from the grid line, height, and the shade above it.
type Profile = [(f32, f32, f32)];
const LINTEL: &Profile = &[
    (0.0, LINTEL_HEIGHT, 0.7),
    (FACE + 0.12, LINTEL_HEIGHT, 1.1),
    (FACE + 0.12, WALL_HEIGHT + 0.1, 1.4),
    (FACE - 0.05, WALL_HEIGHT + 0.1, 1.0),
];
const CORNICE: &Profile = &[
    (FACE - 0.05, CEILING_HEIGHT - 0.2, 0.6),
    (FACE + 0.18, CEILING_HEIGHT, 1.1),
    (FACE + 0.18, ROOF_HEIGHT, 1.3),
    (0.0, ROOF_HEIGHT, 1.0),
];
/// Half of one, under the ceiling.
const BEAM: &Profile =
    &[(0.0, CEILING_HEIGHT - 0.6, 0.9), (0.3, CEILING_HEIGHT - 0.6, 0.7), (0.3, UPPER_TOP, 1.0)];
const CEILING_SHADE: f32 = 0.55;
/// In metres: the thickness of a railing's bars, and the gap between its posts.
const BAR: f32 = 0.1;
const POST_SPACING: f32 = 2.0;

type Builder = MeshBuilder<MaterialId>;

pub struct Piece {
    pub chunk: Chunk<MaterialId>,
    /// The gate that it moves with.
    pub solid: Option<SolidId>,
}

/// What there is of a hall in one cell, which may be in the hall or beside it.
pub fn pieces(maze: &Maze, cell: Cell, baker: &Baker, quality: Quality) -> Vec<Piece> {
    let (mut pieces, is_inside) = (Vec::new(), maze.hall_at(cell).is_some());
    let mut add = |[bottom, top]: [f32; 2], solid, build: &dyn Fn(&mut Builder)| {
        let (mut builder, room) = (Builder::default(), room_bounds(cell, top));
        build(&mut builder);
        let bounds = Bounds { min: room.min.with_y(bottom), ..room };
        let texels = TEXELS[usize::from(quality != Quality::Low)];
        pieces.push(Piece { chunk: builder.bake(bounds, baker, texels), solid });
    };
    let frames = Side::ALL.map(|side| WallFrame::new(cell, side));
    if frames.iter().any(|frame| maze.is_roofed_corner(Cell::at(frame.left + 1.0))) {
        let top = if is_inside { UPPER_TOP } else { PILASTER_TOP };
        add([LINTEL_HEIGHT, top], None, &|builder| upper_storey(builder, maze, cell));
    }
    if is_inside {
        add([ROOF_HEIGHT; 2], None, &|builder| {
            builder.projected(MaterialId::Cap, square(cell, ROOF_HEIGHT), 0.8)
        });
    }
    if maze.storey(cell) != Storey::Ground {
        add([0.0, GALLERY_HEIGHT + RAILING_HEIGHT], None, &|it| raised_floor(it, maze, cell));
    }
    for (side, frame) in Side::ALL.into_iter().zip(&frames) {
        if let Some(solid) = maze.gate(cell, side) {
            add([0.0, WALL_HEIGHT], Some(solid), &|builder| gate(builder, frame));
        }
    }
    pieces
}

/// It faces up.
fn square(cell: Cell, height: f32) -> [Vec3; 4] {
    [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X]
        .map(|it| (cell.corner() + it * CELL_SIZE).with_y(height))
}

/// An upright face between two points, each with its `u`. Its texture repeats with each storey.
fn upright(builder: &mut Builder, material: MaterialId, ends: [(Vec3, f32); 2], heights: [f32; 2]) {
    let floor = if heights[0] < LINTEL_HEIGHT { 0.0 } else { WALL_HEIGHT };
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(end, level): (usize, usize)| {
        let ((foot, u), height) = (ends[end], heights[level]);
        let uv = Vec2::new(u, 1.0 - (height - floor) / WALL_HEIGHT);
        shaded(foot.with_y(height), uv, [0.8, 1.0][level])
    });
    builder.polygon(material, corners);
}

fn moulding(builder: &mut Builder, frame: &WallFrame, profile: &Profile) {
    for &[low, high] in profile.array_windows() {
        let corners = [(0.0, low), (CELL_SIZE, low), (CELL_SIZE, high), (0.0, high)];
        let corners = corners.map(|(along, (depth, height, _))| frame.point(along, height, depth));
        builder.projected(MaterialId::Cap, corners, low.2);
    }
}

fn upper_storey(builder: &mut Builder, maze: &Maze, cell: Cell) {
    let hall = maze.hall_at(cell);
    for side in Side::ALL {
        let frame = WallFrame::new(cell, side);
        if maze.has_upper_wall(cell, side) {
            let columns = [FACE, PANEL, CELL_SIZE - FACE]
                .map(|along| (frame.point(along, 0.0, FACE), along / PANEL));
            for &ends in columns.array_windows() {
                upright(builder, MaterialId::Wall(0), ends, [WALL_HEIGHT - 0.05, UPPER_TOP]);
            }
            if maze.is_passable(cell, side) {
                moulding(builder, &frame, LINTEL);
            }
            if hall.is_none() {
                moulding(builder, &frame, CORNICE);
            }
        } else if hall.is_some_and(|hall| [hall.flank, hall.flank.opposite()].contains(&side)) {
            moulding(builder, &frame, BEAM);
        }
        let corner = Cell::at(frame.left + 1.0);
        if maze.is_roofed_corner(corner) && maze.has_pillar(corner.x, corner.z) {
            pilaster(builder, &frame, if hall.is_some() { UPPER_TOP } else { PILASTER_TOP });
        }
    }
    if hall.is_some() {
        let mut corners = square(cell, CEILING_HEIGHT);
        corners.reverse();
        builder.projected(MaterialId::Cap, corners, CEILING_SHADE);
    }
}

/// A quarter of a pillar goes on up to `top`.
fn pilaster(builder: &mut Builder, frame: &WallFrame, top: f32) {
    let [left, corner, right] = frame.pillar_outline(PILLAR_FACE, top);
    for ends in [[(left, 0.5), (corner, 1.0)], [(corner, 0.0), (right, 0.5)]] {
        upright(builder, MaterialId::Pillar, ends, [WALL_HEIGHT, top]);
    }
    if top > ROOF_HEIGHT {
        builder.projected(MaterialId::Cap, [left, corner, right, frame.left.with_y(top)], 1.3);
    }
}

fn raised_floor(builder: &mut Builder, maze: &Maze, cell: Cell) {
    let on_floor = |point| maze.on_floor_of(cell, point);
    let vertex = |at: Vec3| shaded(at, (at - cell.corner()).xz() / LevelArt::GROUND_SPAN, 1.0);
    builder.polygon(MaterialId::Deck, square(cell, 0.0).map(on_floor).map(vertex));
    for side in Side::ALL {
        if maze.drop_height(cell, side) <= 0.0 || !maze.is_passable(cell, side) {
            continue;
        }
        // It is seen from the cell below.
        let frame = WallFrame::new(cell.neighbour(side), side.opposite());
        let edge = |along| on_floor(frame.point(along, 0.0, 0.0));
        for along in [0.0, PANEL] {
            let [left, right] = [along, along + PANEL].map(edge);
            let corners = [left.with_y(0.0), right.with_y(0.0), right, left].map(|at| {
                let uv = Vec2::new((at - frame.left).dot(frame.right) / PANEL, 1.0 - at.y / PANEL);
                shaded(at, uv, 0.6 + 0.4 * at.y / GALLERY_HEIGHT)
            });
            builder.polygon(MaterialId::Wall(0), corners);
        }
        if maze.has_railing(cell, side) {
            railing(builder, [0.0, CELL_SIZE].map(edge), -frame.inward);
        }
    }
}

/// Between two points of an edge, on the side of it that `inward` points to.
fn railing(builder: &mut Builder, ends: [Vec3; 2], inward: Vec3) {
    let [from, to] = [(0, 1), (1, 0)].map(|(end, other): (usize, usize)| {
        ends[end].move_towards(ends[other], BAR) + inward * BAR
    });
    let posts = (CELL_SIZE / POST_SPACING) as u8;
    for post in 0..=posts {
        let foot = from.lerp(to, f32::from(post) / f32::from(posts));
        bar(builder, [foot, foot + Vec3::Y * (RAILING_HEIGHT - BAR)], inward);
    }
    for height in [RAILING_HEIGHT / 2.0, RAILING_HEIGHT - BAR] {
        bar(builder, [from, to].map(|it| it + Vec3::Y * height), inward);
    }
}

/// Square in section. `across` is a unit vector at right angles to it.
fn bar(builder: &mut Builder, [from, to]: [Vec3; 2], across: Vec3) {
    let other = (to - from).normalize().cross(across);
    let edges = [across + other, other - across, -across - other, across - other, across + other];
    for &[first, second] in edges.map(|it| it * BAR / 2.0).array_windows() {
        let corners = [from + first, from + second, to + second, to + first];
        builder.projected(MaterialId::Cap, corners, 1.5);
    }
}

/// One face of it, in ribs as wide as a pillar, and half of its underside.
fn gate(builder: &mut Builder, frame: &WallFrame) {
    let depth = GATE_THICKNESS / 2.0;
    let ends = [FACE, CELL_SIZE - FACE]
        .map(|along| (frame.point(along, 0.0, depth), along / (2.0 * PILLAR_FACE)));
    upright(builder, MaterialId::Pillar, ends, [0.0, WALL_HEIGHT - 0.05]);
    let [left, right] = ends.map(|(foot, _)| foot);
    let back = -frame.inward * depth;
    builder.projected(MaterialId::Cap, [left + back, right + back, right, left], 0.7);
}
