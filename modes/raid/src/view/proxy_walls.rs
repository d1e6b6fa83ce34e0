//! The walls in a low-quality reflection: one untextured face each, enough to hide what is behind.

use content::Bounds;
use glam::{Mat4, Vec3};
use level::SolidId;
use level::maze::{
    CEILING_HEIGHT, CELL_SIZE, Cell, GATE_THICKNESS, LINTEL_HEIGHT, Maze, ROOF_HEIGHT, Side,
    Storey, WALL_HEIGHT,
};
use raster::{Material, Mesh, Vertex};
use render::RenderContext;
use render::maze::{FACE, PILLAR_FACE, PILLAR_TOP, WallFrame, has_pillar, room_bounds};
use render::mesh::{colored, quads};

/// Shares of the walls' colour: at their foot, on a pillar or a gate, and on a ceiling.
const FOOT: f32 = 0.55;
const PILLAR: f32 = 0.5;
const CEILING: f32 = 0.3;

/// Each mesh has the gate that it moves with, if any.
pub struct ProxyWalls(Vec<(Bounds, Mesh, Option<SolidId>)>);

impl ProxyWalls {
    pub fn new(maze: &Maze, color: Vec3) -> Self {
        let mut meshes = Vec::new();
        for cell in maze.cells() {
            let is_tall = maze.hall_at(cell).is_some()
                || Side::ALL.iter().any(|&side| maze.has_upper_wall(cell, side));
            let top = if is_tall { ROOF_HEIGHT } else { PILLAR_TOP };
            meshes.push((room_bounds(cell, top), faces(maze, cell, color), None));
            for side in Side::ALL.into_iter().filter(|&side| maze.gate(cell, side).is_some()) {
                let (frame, depth) = (WallFrame::new(cell, side), GATE_THICKNESS / 2.0);
                let gate = face(
                    &frame,
                    [(0.0, depth), (CELL_SIZE, depth)],
                    [0.0, WALL_HEIGHT],
                    color * PILLAR,
                );
                meshes.push((room_bounds(cell, WALL_HEIGHT), quads(&gate), maze.gate(cell, side)));
            }
        }
        Self(meshes)
    }

    pub fn draw(&self, context: &mut RenderContext) {
        for (bounds, mesh, gate) in &self.0 {
            let offset = gate.map_or(Vec3::ZERO, |gate| context.world.state(gate).offset);
            if context.should_draw(bounds.moved(offset)) {
                context.view.mesh(mesh, &Material::default(), Mat4::from_translation(offset));
            }
        }
    }
}

/// Between two points, each a distance along `frame` and one out from it, and between two heights.
fn face(
    frame: &WallFrame,
    [left, right]: [(f32, f32); 2],
    [foot, top]: [f32; 2],
    color: Vec3,
) -> [Vertex; 4] {
    [(left, foot), (right, foot), (right, top), (left, top)].map(|((along, depth), height)| {
        let shade = if height == 0.0 { FOOT } else { 1.0 };
        colored(frame.point(along, height, depth), (color * shade).extend(1.0))
    })
}

fn faces(maze: &Maze, cell: Cell, color: Vec3) -> Mesh {
    let (mut corners, whole) = (Vec::new(), [0.0, WALL_HEIGHT]);
    for side in Side::ALL {
        let (frame, drop) = (WallFrame::new(cell, side), maze.drop_height(cell, side));
        let across = |depth| [(0.0, depth), (CELL_SIZE, depth)];
        if !maze.is_passable(cell, side) {
            corners.extend(face(&frame, across(FACE), whole, color));
        } else if maze.storey(cell.neighbour(side)) == Storey::Gallery && drop < 0.0 {
            corners.extend(face(&frame, across(0.0), [0.0, -drop], color));
        }
        if maze.has_upper_wall(cell, side) {
            corners.extend(face(&frame, across(FACE), [LINTEL_HEIGHT, ROOF_HEIGHT], color));
        }
        if has_pillar(maze, frame.left) {
            let outline = [(0.0, PILLAR_FACE), (PILLAR_FACE, PILLAR_FACE), (PILLAR_FACE, 0.0)];
            for &ends in outline.array_windows() {
                corners.extend(face(&frame, ends, whole, color * PILLAR));
            }
        }
    }
    if maze.hall_at(cell).is_some() {
        let ceiling =
            Side::ALL.map(|side| WallFrame::new(cell, side).point(0.0, CEILING_HEIGHT, 0.0));
        corners.extend(ceiling.map(|at| colored(at, (color * CEILING).extend(1.0))));
    }
    quads(&corners)
}
