//! The walls in a low-quality reflection: one untextured face each, enough to hide what is behind.

use content::Bounds;
use glam::{Mat4, Vec3};
use level::maze::{CEILING_HEIGHT, CELL_SIZE, Cell, Maze, Side, Storey, WALL_HEIGHT};
use raster::{Material, Mesh};
use render::RenderContext;
use render::maze::{FACE, PILLAR_FACE, PILLAR_TOP, WallFrame, has_pillar, room_bounds};
use render::mesh::{colored, quads};

/// Shares of the walls' colour: at their foot, and on a pillar.
const FOOT: f32 = 0.55;
const PILLAR: f32 = 0.5;

pub struct ProxyWalls(Vec<(Bounds, Mesh)>);

impl ProxyWalls {
    pub fn new(maze: &Maze, color: Vec3) -> Self {
        let is_by_hall = |cell| Side::ALL.iter().any(|&side| maze.has_upper_wall(cell, side));
        let top = |cell| if is_by_hall(cell) { CEILING_HEIGHT } else { PILLAR_TOP };
        let room = |cell: Cell| (room_bounds(cell, top(cell)), faces(maze, cell, color));
        Self(maze.cells().map(room).collect())
    }

    pub fn draw(&self, context: &mut RenderContext) {
        for (_, mesh) in self.0.iter().filter(|(bounds, _)| context.visibility.should_draw(*bounds))
        {
            context.view.mesh(mesh, &Material::default(), Mat4::IDENTITY);
        }
    }
}

fn faces(maze: &Maze, cell: Cell, color: Vec3) -> Mesh {
    let mut corners = Vec::new();
    for side in Side::ALL {
        let frame = WallFrame::new(cell, side);
        let mut face = |left: (f32, f32), right: (f32, f32), [foot, top]: [f32; 2], color: Vec3| {
            let ends = [(left, foot), (right, foot), (right, top), (left, top)];
            corners.extend(ends.map(|((along, depth), height)| {
                let shade = if height == 0.0 { FOOT } else { 1.0 };
                colored(frame.point(along, height, depth), (color * shade).extend(1.0))
            }));
        };
        let (whole, drop) = ([0.0, WALL_HEIGHT], maze.drop(cell, side));
        if !maze.is_passable(cell, side) {
            face((0.0, FACE), (CELL_SIZE, FACE), whole, color);
        } else if maze.storey(cell.neighbour(side)) == Storey::Gallery && drop < 0.0 {
            face((0.0, 0.0), (CELL_SIZE, 0.0), [0.0, -drop], color);
        }
        if maze.has_upper_wall(cell, side) {
            face((0.0, FACE), (CELL_SIZE, FACE), [WALL_HEIGHT, CEILING_HEIGHT], color);
        }
        if has_pillar(maze, frame.left) {
            face((0.0, PILLAR_FACE), (PILLAR_FACE, PILLAR_FACE), whole, color * PILLAR);
            face((PILLAR_FACE, PILLAR_FACE), (PILLAR_FACE, 0.0), whole, color * PILLAR);
        }
    }
    quads(&corners)
}
