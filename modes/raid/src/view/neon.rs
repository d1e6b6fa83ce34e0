//! The strips of light in a base's walls and pillars.

use content::Bounds;
use glam::{Mat4, Vec3};
use level::maze::{CELL_SIZE, Cell, Maze, Side, WALL_HEIGHT};
use raster::{Blend, Material, Mesh};
use render::maze::{FACE, PILLAR_FACE, WallFrame, room_bounds};
use render::mesh::{colored, quads};
use render::{Pass, RenderContext};

/// In metres: the heights of the strips along a wall, and of the ends of one in a pillar.
const HEIGHTS: [f32; 2] = [0.5, 3.5];
const PILLAR_HEIGHTS: [f32; 2] = [1.1, 2.9];
/// In metres: half a strip's width, how far it stands out, and how far its glow spreads.
const HALF_WIDTH: f32 = 0.04;
const OFFSET: f32 = 0.02;
const GLOW: f32 = 0.22;
const GLOW_STRENGTH: f32 = 0.42;
/// In metres. At low quality, strips that are farther away would break up into dashes, and
/// their faint reflections sooner.
const LOW_RANGE: [f32; 2] = [26.0, 16.0];
/// How much white a strip has in it.
const CORE: f32 = 0.4;

pub struct Neon {
    /// For each room, the strips and then their glow.
    rooms: Vec<(Bounds, [Mesh; 2])>,
    materials: [Material; 2],
}

impl Neon {
    pub fn new(maze: &Maze, color: Vec3) -> Self {
        let room = |cell: Cell| (room_bounds(cell, WALL_HEIGHT - 0.1), strips(maze, cell, color));
        let materials = [Material::default(), Material::default().with_blend(Blend::Add)];
        Self { rooms: maze.cells().map(room).collect(), materials }
    }

    pub fn draw(&self, context: &mut RenderContext) {
        let low = context.is_low_quality();
        let range = LOW_RANGE[usize::from(context.pass == Pass::Reflection)];
        let layers = if context.options.glows && !low { 2 } else { 1 };
        for (bounds, meshes) in &self.rooms {
            if context.should_draw(*bounds)
                && !(low && context.distance_to(bounds.center()) > range)
            {
                for (mesh, material) in meshes.iter().zip(&self.materials).take(layers) {
                    context.view.mesh(mesh, material, Mat4::IDENTITY);
                }
            }
        }
    }
}

fn strips(maze: &Maze, cell: Cell, color: Vec3) -> [Mesh; 2] {
    let (mut cores, mut glows) = (Vec::new(), Vec::new());
    let core = |at: Vec3| colored(at, (color + CORE).extend(1.0));
    for side in Side::ALL {
        let frame = WallFrame::new(cell, side);
        let along_wall = |[low, high]: [f32; 2]| {
            let (left, right) = (PILLAR_FACE, CELL_SIZE - PILLAR_FACE);
            [(left, low), (right, low), (right, high), (left, high)]
                .map(|(along, height)| frame.point(along, height, FACE + OFFSET))
        };
        for height in HEIGHTS.into_iter().filter(|_| !maze.is_passable(cell, side)) {
            cores.extend(along_wall([height - HALF_WIDTH, height + HALF_WIDTH]).map(core));
            for span in [[height - GLOW, height - HALF_WIDTH], [height + HALF_WIDTH, height + GLOW]]
            {
                glows.extend(along_wall(span).map(|at| {
                    let strength = GLOW_STRENGTH * (1.0 - (at.y - height).abs() / GLOW).max(0.0);
                    colored(at, color.extend(strength))
                }));
            }
        }
        // Half of a pillar's strip faces each room that an opening joins.
        let (reach, width) = (PILLAR_FACE + OFFSET, 1.5 * HALF_WIDTH);
        for (end, depths) in [(reach, [width, 0.0]), (CELL_SIZE - reach, [0.0, width])] {
            let corner = Cell::at(frame.point(end, 0.0, 0.0) + 2.0);
            if maze.is_passable(cell, side) && maze.has_pillar(corner.x, corner.z) {
                let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
                cores.extend(
                    corners.map(|(x, y)| core(frame.point(end, PILLAR_HEIGHTS[y], depths[x]))),
                );
            }
        }
    }
    [cores, glows].map(|corners| quads(&corners))
}
