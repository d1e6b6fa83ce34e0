//! Builds the inside of one cell: floor, ceiling, walls, woodwork, and what is fixed to them.
//!
//! Nothing reaches out of the cell, so a room is drawn exactly when a line of sight enters it.

use crate::art::TextureId;
use crate::rules::{Building, Room};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use level::maze::{CELL_SIZE, Cell, Side};
use render::maze::{FACE, PILLAR_FACE, WallFrame, has_pillar};
use render::mesh::{MeshBuilder, shaded, tinted};
use sim::World;
use sim::rng::Rng;

/// Of the tiles and lockers in each wing of the building, and of the wings on the map.
pub const WING_COLOURS: [Vec3; 4] =
    [vec3(0.3, 0.72, 0.5), vec3(0.34, 0.55, 0.95), vec3(0.9, 0.36, 0.3), vec3(0.95, 0.7, 0.28)];
// Heights, in metres.
pub const CEILING: f32 = 3.9;
const WAINSCOT: f32 = 1.45;
const BEAM_FOOT: f32 = 3.45;
/// In metres: half a beam's width, and the sides of the brackets that carry it.
const BEAM_FACE: f32 = 0.3;
const BRACKET: Vec2 = vec2(0.85, 0.5);
/// Metres after which a floor, a wall or the ceiling repeats.
const SPAN: f32 = 2.0;
/// How far furniture stands out from a wall, in metres: as far as its pillars do.
const DEEP: f32 = 0.19;
const SHALLOW: f32 = 0.05;
/// The lines that divide a floor, so that it can darken toward the walls.
const FLOOR_LINES: [f32; 4] = [0.0, 1.7, CELL_SIZE - 1.7, CELL_SIZE];
const WINDOWS: [f32; 3] = [1.9, 4.0, 6.1];
const WINDOW: Vec2 = vec2(1.35, 2.6);
const SILL: f32 = 0.95;
const MOONLIGHT: Vec3 = Vec3::new(0.16, 0.24, 0.42);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialId {
    Lit(TextureId),
    Window,
    Moonlight,
}

pub fn build(building: &Building, cell: Cell, rng: &mut Rng) -> MeshBuilder<MaterialId> {
    let (maze, room) = (&building.maze, building.room(cell));
    let paint = WING_COLOURS[building.wing(cell)];
    let mut builder = RoomBuilder { mesh: MeshBuilder::default(), room, paint };
    builder.floor_and_ceiling(building, cell);
    for side in Side::ALL {
        let frame = WallFrame::new(cell, side);
        let pillars = [0.0, CELL_SIZE].map(|along| has_pillar(maze, frame.point(along, 0.0, 0.0)));
        if pillars[0] {
            builder.pillar(&frame);
        }
        if maze.is_passable(cell, side) {
            builder.beam(&frame, pillars);
            continue;
        }
        builder.wall([FACE, CELL_SIZE - FACE].map(|along| frame.point(along, 0.0, FACE)));
        if maze.is_outer(cell, side) {
            builder.windows(&frame);
        } else {
            builder.decorate(&frame, rng);
        }
    }
    builder.mesh
}

struct RoomBuilder {
    mesh: MeshBuilder<MaterialId>,
    room: Room,
    /// Of this wing's tiles and lockers.
    paint: Vec3,
}

impl RoomBuilder {
    fn floor_and_ceiling(&mut self, building: &Building, cell: Cell) {
        let at = |x: f32, y: f32, z: f32, shade: f32| {
            let offset = Vec3::new(x, y, z);
            shaded(cell.corner() + offset, offset.xz() / SPAN, shade)
        };
        let floor = |column: usize, row: usize| {
            let (x, z) = (FLOOR_LINES[column], FLOOR_LINES[row]);
            let in_masonry = building.world.wall_overlap(cell.corner() + Vec3::new(x, 0.0, z), 0.1);
            at(x, 0.0, z, if in_masonry.is_some() { 0.35 } else { 1.0 })
        };
        let texture =
            if self.room == Room::Hall { TextureId::Terrazzo } else { TextureId::Parquet };
        self.mesh.floor(MaterialId::Lit(texture), FLOOR_LINES.len() - 1, floor);
        let corners = [(0.0, 0.0), (CELL_SIZE, 0.0), (CELL_SIZE, CELL_SIZE), (0.0, CELL_SIZE)];
        self.mesh.polygon(
            MaterialId::Lit(TextureId::Ceiling),
            corners.map(|(x, z)| at(x, CEILING, z, 0.62)),
        );
    }

    /// An upright face from `left` to `right`, whose texture repeats so many times across it. Its
    /// bottom and its top each have a height and a tint.
    fn face(
        &mut self,
        material: MaterialId,
        [left, right]: [Vec3; 2],
        repeats: f32,
        edges: [(f32, Vec3); 2],
    ) {
        let corners = [(left, 0.0, 0), (right, repeats, 0), (right, repeats, 1), (left, 0.0, 1)];
        let corners = corners.map(|(foot, u, top): (Vec3, f32, usize)| {
            tinted(foot.with_y(edges[top].0), vec2(u, [0.996, 0.004][top]), edges[top].1)
        });
        self.mesh.polygon(material, corners);
    }

    fn wall(&mut self, ends: [Vec3; 2]) {
        let length = ends[0].distance(ends[1]);
        let (texture, repeats, tint) = match self.room {
            Room::Hall => (TextureId::Tiles, length / SPAN * 1.25, self.paint),
            Room::Library | Room::Classroom => (TextureId::Panels, length / 0.9, Vec3::splat(1.15)),
        };
        self.face(MaterialId::Lit(texture), ends, repeats, [(0.0, tint * 0.7), (WAINSCOT, tint)]);
        let upper = [(WAINSCOT, Vec3::splat(0.95)), (CEILING, Vec3::splat(0.7))];
        self.face(MaterialId::Lit(TextureId::Bricks), ends, length / SPAN, upper);
    }

    /// The quarter of it that is in the cell.
    fn pillar(&mut self, frame: &WallFrame) {
        for &ends in frame.pillar_outline(PILLAR_FACE, 0.0).array_windows() {
            for (low, high) in [((0.0, 0.75), (WAINSCOT, 1.1)), ((WAINSCOT, 1.1), (CEILING, 0.9))] {
                let edges = [low, high].map(|(height, shade)| (height, Vec3::splat(shade)));
                self.face(MaterialId::Lit(TextureId::Panels), ends, 1.0, edges);
            }
        }
    }

    /// Oak, with its grain along the wall. Each corner is along it, up, and out from it.
    fn timber<const N: usize>(
        &mut self,
        frame: &WallFrame,
        corners: [(f32, f32, f32); N],
        shade: f32,
    ) {
        let corner = |(along, height, depth)| {
            shaded(frame.point(along, height, depth), vec2(along / SPAN, height + depth), shade)
        };
        self.mesh.polygon(MaterialId::Lit(TextureId::Oak), corners.map(corner));
    }

    /// The near half of the beam over an opening, with a bracket on each pillar that there is.
    fn beam(&mut self, frame: &WallFrame, pillars: [bool; 2]) {
        let (end, foot, out) = (CELL_SIZE, BEAM_FOOT, BEAM_FACE);
        let front = [(0.0, foot, out), (end, foot, out), (end, CEILING, out), (0.0, CEILING, out)];
        let underside = [(0.0, foot, 0.0), (end, foot, 0.0), (end, foot, out), (0.0, foot, out)];
        self.timber(frame, front, 0.9);
        self.timber(frame, underside, 0.8);
        for (present, root, reach) in
            [(pillars[0], PILLAR_FACE, BRACKET.x), (pillars[1], end - PILLAR_FACE, -BRACKET.x)]
        {
            let (tip, low) = (root + reach, foot - BRACKET.y);
            let mut side = [(root, low, out), (tip, foot, out), (root, foot, out)];
            let mut under =
                [(root, low, 0.0), (tip, foot, 0.0), (tip, foot, out), (root, low, out)];
            if reach < 0.0 {
                side.reverse();
                under.reverse();
            }
            if present {
                self.timber(frame, side, 0.8);
                self.timber(frame, under, 0.65);
            }
        }
    }

    fn windows(&mut self, frame: &WallFrame) {
        for middle in WINDOWS {
            self.fixture(frame, MaterialId::Window, middle, SILL, WINDOW.extend(SHALLOW), 1.0);
            // The moon stands a little to one side.
            let patch = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| {
                let along = middle + (0.5 - u) * WINDOW.x * (1.0 + 0.15 * v) + 0.2 + 0.8 * v;
                tinted(frame.point(along, 0.0, 1.2 + 3.6 * v), vec2(u, v), MOONLIGHT)
            });
            self.mesh.polygon(MaterialId::Moonlight, patch);
        }
    }

    fn decorate(&mut self, frame: &WallFrame, rng: &mut Rng) {
        let room = self.room;
        let mut hang = |texture, middle, foot, [width, height, depth]: [f32; 3], repeats| {
            let size = Vec3::new(width, height, depth);
            self.fixture(frame, MaterialId::Lit(texture), middle, foot, size, repeats);
        };
        let (door, notices) = ([2.5, 2.85, 0.1], [1.9, 1.0, SHALLOW]);
        match (room, rng.int(0, 5)) {
            (Room::Library, _) => hang(TextureId::Books, 4.0, 0.0, [6.6, 2.9, DEEP], 3.0),
            (Room::Classroom, 0..=3) => {
                hang(TextureId::Blackboard, 4.0, 1.5, [5.6, 1.45, SHALLOW], 1.0)
            }
            (Room::Classroom, _) => {
                hang(TextureId::Books, 2.4, 0.0, [2.2, 2.4, DEEP], 1.0);
                hang(TextureId::Notices, 5.4, 1.7, notices, 1.0);
            }
            (Room::Hall, 0 | 1) => hang(TextureId::Lockers, 4.0, 0.0, [5.7, 2.1, DEEP], 3.0),
            (Room::Hall, 2) => hang(TextureId::Door, 4.0, 0.0, door, 1.0),
            (Room::Hall, 3) => {
                hang(TextureId::Door, 2.5, 0.0, door, 1.0);
                hang(TextureId::Notices, 5.6, 1.7, notices, 1.0);
            }
            (Room::Hall, 4) => {
                hang(TextureId::Lockers, 2.1, 0.0, [1.9, 2.1, DEEP], 1.0);
                hang(TextureId::Door, 5.3, 0.0, door, 1.0);
            }
            (Room::Hall, _) => {
                hang(TextureId::Notices, 2.0, 1.7, notices, 1.0);
                hang(TextureId::Lockers, 5.2, 0.0, [3.8, 2.1, DEEP], 2.0);
            }
        }
    }

    /// A box against the wall. Its sides stretch the edge of its front's texture.
    fn fixture(
        &mut self,
        frame: &WallFrame,
        material: MaterialId,
        middle: f32,
        foot: f32,
        size: Vec3,
        repeats: f32,
    ) {
        let tint = if material == MaterialId::Lit(TextureId::Lockers) {
            self.paint * 1.1
        } else {
            Vec3::ONE
        };
        let (left, right, top) = (middle - size.x / 2.0, middle + size.x / 2.0, foot + size.y);
        let plan = [(left, 0.0), (left, size.z), (right, size.z), (right, 0.0)];
        let [a, b, c, d] = plan.map(|(along, out)| frame.point(along, 0.0, FACE + out));
        let edges = |shade: f32| {
            [(foot, tint * shade * if foot > 0.0 { 1.0 } else { 0.75 }), (top, tint * shade)]
        };
        self.face(material, [b, c], repeats, edges(1.0));
        if size.z > SHALLOW {
            self.face(material, [a, b], 0.01, edges(0.8));
            self.face(material, [c, d], 0.01, edges(0.8));
            let lid = [a, b, c, d].map(|at| tinted(at.with_y(top), Vec2::splat(0.005), tint * 0.7));
            self.mesh.polygon(material, lid);
        }
    }
}
