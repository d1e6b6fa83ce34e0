//! The strips of light in a base's walls, pillars, ceilings, galleries and gates.

use content::Bounds;
use glam::{Mat4, Vec3, Vec4, vec3, vec4};
use level::SolidId;
use level::maze::{
    CEILING_HEIGHT, CELL_SIZE, Cell, GATE_THICKNESS, Maze, Side, Storey, WALL_HEIGHT,
};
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
/// In metres. A glow fades out between these, as it shrinks to the width of its strip.
const GLOW_RANGE: [f32; 2] = [18.0, 30.0];
/// How much white a strip has in it.
const CORE: f32 = 0.4;
/// Half the size of a panel in a ceiling, in metres.
const PANEL: Vec3 = vec3(2.2, 0.0, 0.3);
/// The bars across a gate: their heights in metres, and their colour while it is shut and after.
const GATE_BARS: [f32; 3] = [1.2, 2.0, 2.8];
const GATE_COLORS: [Vec4; 2] = [vec4(1.8, 0.2, 0.12, 1.0), vec4(0.3, 1.6, 0.5, 1.0)];

pub struct Neon {
    /// For each room, the strips and then their glow.
    rooms: Vec<(Bounds, [Mesh; 2])>,
    /// What there is in a hall besides.
    halls: Vec<(Bounds, Mesh)>,
    gates: Vec<(SolidId, Bounds, Mesh)>,
    materials: [Material; 2],
}

impl Neon {
    /// The meshes are white, and get their colour when they are drawn.
    pub fn new(maze: &Maze) -> Self {
        let room = |cell: Cell| (room_bounds(cell, WALL_HEIGHT - 0.1), strips(maze, cell));
        let hall_cells = maze.halls().iter().flat_map(|hall| hall.yard.cells());
        let gate = |(cell, side, solid)| {
            let (bounds, mesh) = white_quads(&gate_bars(cell, side));
            (solid, bounds, mesh)
        };
        Self {
            rooms: maze.cells().map(room).collect(),
            halls: hall_cells.map(|cell| white_quads(&hall_strips(maze, cell))).collect(),
            gates: maze.gates().map(gate).collect(),
            materials: [Material::default(), Material::default().with_blend(Blend::Add)],
        }
    }

    /// Strips that are not `is_lit` have neither a white core nor a glow.
    pub fn draw(&self, context: &mut RenderContext, color: Vec3, is_lit: bool) {
        let (low, is_reflection) = (context.is_low_quality(), context.pass == Pass::Reflection);
        let range = LOW_RANGE[usize::from(is_reflection)];
        let has_glow = context.options.glows && !low && is_lit;
        let core = (color + CORE * f32::from(is_lit)).extend(1.0);
        let is_shown = |context: &RenderContext, bounds: Bounds| {
            context.should_draw(bounds) && !(low && context.distance_to(bounds.center()) > range)
        };
        for (bounds, [strips, glow]) in &self.rooms {
            if !is_shown(context, *bounds) {
                continue;
            }
            context.view.mesh(strips, &self.materials[0], Mat4::IDENTITY).tint(core);
            let nearness = GLOW_RANGE[1] - context.distance_to(bounds.center());
            let strength = (nearness / (GLOW_RANGE[1] - GLOW_RANGE[0])).min(1.0);
            if has_glow && strength > 0.0 {
                let tint = (color * strength).extend(1.0);
                context.view.mesh(glow, &self.materials[1], Mat4::IDENTITY).tint(tint);
            }
        }
        for (bounds, mesh) in &self.halls {
            if is_shown(context, *bounds) && !(low && is_reflection) {
                context.view.mesh(mesh, &self.materials[0], Mat4::IDENTITY).tint(core);
            }
        }
        for (solid, bounds, mesh) in &self.gates {
            let state = context.world.state(*solid);
            let offset = state.offset_at(context.time.fraction);
            if context.should_draw(bounds.moved(offset)) {
                let tint = GATE_COLORS[usize::from(offset != Vec3::ZERO)];
                context
                    .view
                    .mesh(mesh, &self.materials[0], Mat4::from_translation(offset))
                    .tint(tint);
            }
        }
    }
}

fn white_quads(corners: &[Vec3]) -> (Bounds, Mesh) {
    let vertices = Vec::from_iter(corners.iter().map(|&at| colored(at, Vec4::ONE)));
    (Bounds::around(corners.iter().copied()), quads(&vertices))
}

/// A panel in the ceiling, and a strip under the edge of any gallery or ramp that faces this cell.
fn hall_strips(maze: &Maze, cell: Cell) -> Vec<Vec3> {
    let across = maze.hall_at(cell).map_or(Vec3::X, |hall| hall.back.outward());
    let (along, middle) = (across.cross(Vec3::Y), cell.centre().with_y(CEILING_HEIGHT - OFFSET));
    let panel = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let mut corners =
        Vec::from(panel.map(|(x, z)| middle + across * PANEL.x * x + along * PANEL.z * z));
    for side in Side::ALL.into_iter().filter(|&side| maze.drop_height(cell, side) < 0.0) {
        let (frame, above) = (WallFrame::new(cell, side), cell.neighbour(side));
        let first = if maze.storey(above) == Storey::Gallery { 0.0 } else { PILLAR_FACE };
        let ends =
            [(first, -1.0), (CELL_SIZE - first, -1.0), (CELL_SIZE - first, 1.0), (first, 1.0)];
        corners.extend(ends.map(|(along, way)| {
            let edge = maze.on_floor_of(above, frame.point(along, 0.0, OFFSET));
            edge + Vec3::Y * HALF_WIDTH * (way - 2.5)
        }));
    }
    corners
}

/// On both of its faces.
fn gate_bars(cell: Cell, side: Side) -> Vec<Vec3> {
    let faces = [WallFrame::new(cell, side), WallFrame::new(cell.neighbour(side), side.opposite())];
    let (left, right) = (PILLAR_FACE, CELL_SIZE - PILLAR_FACE);
    let bar = |frame: &WallFrame, height: f32| {
        [(left, -2.0), (right, -2.0), (right, 2.0), (left, 2.0)].map(|(along, way)| {
            frame.point(along, height + way * HALF_WIDTH, GATE_THICKNESS / 2.0 + OFFSET)
        })
    };
    faces.iter().flat_map(|frame| GATE_BARS.map(|height| bar(frame, height))).flatten().collect()
}

fn strips(maze: &Maze, cell: Cell) -> [Mesh; 2] {
    let (mut cores, mut glows) = (Vec::new(), Vec::new());
    let core = |at: Vec3| colored(at, Vec4::ONE);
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
                    colored(at, Vec3::ONE.extend(strength))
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
