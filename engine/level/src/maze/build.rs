//! Builds a maze's level: brushes for its walls, a cell for each room, and an area too.

use super::{
    BREACH_WIDTH, CEILING_HEIGHT, CELL_SIZE, Cell, GALLERY_HEIGHT, GATE_THICKNESS, Hall,
    LINTEL_HEIGHT, Maze, PILLAR_WIDTH, RAILING_HEIGHT, ROOF_HEIGHT, Side, Storey, WALL_HEIGHT,
    WALL_THICKNESS, Yard,
};
use crate::cells::{Cells, WORLD_REACH};
use crate::nav::Graph;
use crate::polygon::{Plane, Polygon, Polyhedron};
use crate::{Brush, Collision, Contents, Level, Navigation, Solid, SolidKind, Wall};
use glam::{DVec3, Vec3, Vec3Swizzles};
use sim::Bounds;
use sim::nav::Area;

/// In metres. Rooms are cells up to here, and what shows over their walls is in a second layer.
const ROOM_TOP: f32 = WALL_HEIGHT - 0.05;
const LAYER_TOP: f32 = 12.0;
/// How far an unseen fence stands outside the middle of the outer wall, in metres.
const FENCE: f32 = 0.3;
/// What is left of each end of a breached wall, in metres.
const STUB: f32 = (CELL_SIZE - BREACH_WIDTH) / 2.0;
/// In metres.
const RAILING_THICKNESS: f32 = 0.2;
const SEEN: Contents = Contents::SHOTS.union(Contents::LIGHT);

impl Maze {
    pub fn level(&self) -> Level {
        let mut parts =
            Parts { solids: vec![Solid::default(); 2 * self.cell_count()], ..Parts::default() };
        parts.add_ground_and_fence(self.extent());
        let (columns, rows) = (0..=self.width, 0..=self.depth);
        // Walls in one line follow each other, so that a map can draw them as one.
        let across =
            rows.clone().flat_map(|z| columns.clone().map(move |x| (Cell::new(x, z), Side::North)));
        let down =
            columns.clone().flat_map(|x| rows.clone().map(move |z| (Cell::new(x, z), Side::West)));
        for (corner, side) in across.chain(down) {
            if !self.is_passable(corner, side) {
                parts.add_wall(self, corner, side);
            }
            if side == Side::North && self.has_pillar(corner.x, corner.z) {
                let pillar = block([corner.corner(); 2], Vec3::splat(PILLAR_WIDTH / 2.0));
                parts.brushes.push(Brush::cuboid(pillar, Contents::SOLID));
            }
        }
        self.halls.iter().for_each(|&hall| parts.add_hall(self, hall));
        let Parts { brushes, solids, outline } = parts;
        let collision = Collision::new(brushes, |solid| solids[solid as usize].travel);
        let cells = self.divide(&collision);
        Level::new(collision, solids, cells, self.navigation(), outline)
    }

    fn divide(&self, collision: &Collision) -> Cells {
        let bounds = Bounds { min: Vec3::ZERO, max: self.extent().with_y(LAYER_TOP) };
        let lines = |normal, count| (1..count).map(move |line| (normal, line as f32 * CELL_SIZE));
        let planes = lines(DVec3::X, self.width)
            .chain(lines(DVec3::Z, self.depth))
            .chain([(DVec3::Y, ROOM_TOP)]);
        let hints = planes.filter_map(|(normal, offset)| {
            Polygon::within(Plane { normal, offset: offset.into() }, Plane::of_box(bounds))
        });
        // A cell that ends inside a roof has no portal to the sky.
        let roofs = self.halls.iter().filter_map(|hall| {
            let offset = CEILING_HEIGHT.midpoint(ROOF_HEIGHT).into();
            let limits = Plane::of_box(footprint(hall.yard, [0.0, LAYER_TOP]));
            Polygon::within(Plane { normal: DVec3::Y, offset }, limits)
        });
        Cells::new(hints.chain(roofs).collect(), bounds, collision).expect("a maze has few cells")
    }

    fn navigation(&self) -> Navigation {
        let mut graph = Graph::default();
        graph.areas.extend(self.cells().map(|cell| {
            Area {
                centre: self.on_floor(cell.centre()),
                bounds: Bounds::around(
                    [cell, Cell::new(cell.x + 1, cell.z + 1)]
                        .map(|it| self.on_floor_of(cell, it.corner())),
                ),
                inset: PILLAR_WIDTH / 2.0,
                portals: Default::default(),
            }
        }));
        for (cell, side) in self.cells().flat_map(|cell| [(cell, Side::East), (cell, Side::South)])
        {
            if !self.is_outer(cell, side) && self.drop_height(cell, side) == 0.0 {
                let areas = [cell, cell.neighbour(side)].map(|it| self.index(it));
                let wall = self.inner_wall(cell, side).map(|it| (it, SolidKind::Breakable));
                let gate = self.gate(cell, side).map(|it| (it, SolidKind::Triggered));
                let centre = self.on_floor_of(cell, cell.doorway(side));
                graph.connect(areas, (centre, side.outward(), CELL_SIZE / 2.0), wall.or(gate));
            }
        }
        for area in &mut graph.areas {
            std::sync::Arc::make_mut(&mut area.portals)
                .sort_by_key(|portal| Side::toward(portal.outward) as u8);
        }
        Navigation::new(graph, vec![(f32::MAX, 0..self.cell_count())])
    }
}

#[derive(Default)]
struct Parts {
    brushes: Vec<Brush>,
    solids: Vec<Solid>,
    outline: Vec<Wall>,
}

impl Parts {
    fn add_ground_and_fence(&mut self, extent: Vec3) {
        let world = Bounds::point(Vec3::ZERO).grown(Vec3::splat(WORLD_REACH));
        self.brushes
            .push(Brush::cuboid(Bounds { max: world.max.with_y(0.0), ..world }, Contents::SOLID));
        for axis in [0, 2] {
            let (mut before, mut after) = (world, world);
            (before.max[axis], after.min[axis]) = (-FENCE, extent[axis] + FENCE);
            self.brushes.extend([before, after].map(|it| Brush::cuboid(it, Contents::BODIES)));
        }
    }

    /// The wall that starts at the north-west corner of `cell`.
    fn add_wall(&mut self, maze: &Maze, cell: Cell, side: Side) {
        let along = if side == Side::North { Vec3::X } else { Vec3::Z };
        let (wall, point) =
            (maze.inner_wall(cell, side), |metres: f32| cell.corner() + along * metres);
        let slab =
            |span: [f32; 2], thickness: f32| block(span.map(point), along.zyx() * thickness / 2.0);
        let (stubs, gap) = ([[0.0, STUB], [CELL_SIZE - STUB, CELL_SIZE]], [STUB, CELL_SIZE - STUB]);
        let mut add = |span, seen: Contents, solid| {
            // To bodies a wall is as thick as its pillars, which leaves no ledge to catch on.
            let layers = [(WALL_THICKNESS, seen), (PILLAR_WIDTH, Contents::BODIES)];
            self.brushes.extend(layers.map(|(thickness, contents)| {
                let brush = Brush::cuboid(slab(span, thickness), contents);
                if let Some(solid) = solid { brush.of_solid(solid) } else { brush }
            }));
        };
        if let Some(wall) = wall {
            // Stubs are jagged, and not trusted to hide anything.
            stubs.into_iter().for_each(|stub| add(stub, SEEN, None));
            let bounds = slab(gap, WALL_THICKNESS);
            self.solids[wall as usize] =
                Solid { kind: SolidKind::Breakable, bounds, travel: Vec3::ZERO };
        }
        add([0.0, CELL_SIZE], SEEN | Contents::OPAQUE, wall);
        for (span, solid) in [(stubs[0], None), (gap, wall), (stubs[1], None)] {
            self.outline.push(Wall {
                ends: span.map(|it| point(it).xz()),
                heights: [0.0, WALL_HEIGHT],
                solid,
            });
        }
    }

    fn add_hall(&mut self, maze: &Maze, hall: Hall) {
        let roof = footprint(hall.yard, [CEILING_HEIGHT, ROOF_HEIGHT]);
        self.brushes.push(Brush::cuboid(roof, Contents::SOLID));
        for (cell, side) in hall.perimeter() {
            let upper = on_edge(cell, side, WALL_THICKNESS, [LINTEL_HEIGHT, ROOF_HEIGHT]);
            self.brushes.push(Brush::cuboid(upper, Contents::SOLID));
            if let Some(gate) = maze.gate(cell, side) {
                let bounds = on_edge(cell, side, GATE_THICKNESS, [0.0, WALL_HEIGHT]);
                self.brushes.push(Brush::cuboid(bounds, Contents::SOLID).of_solid(gate));
                self.solids[gate as usize] =
                    Solid { kind: SolidKind::Triggered, bounds, travel: Vec3::Y * WALL_HEIGHT };
            }
        }
        for cell in hall.yard.cells() {
            self.brushes.extend(raised_floor(maze, cell));
            for side in Side::ALL.into_iter().filter(|&side| maze.has_railing(cell, side)) {
                let heights = [0.0, GALLERY_HEIGHT + RAILING_HEIGHT];
                let railing = on_edge(cell, side, RAILING_THICKNESS, heights);
                self.brushes.push(Brush::cuboid(railing, Contents::BODIES));
            }
        }
    }
}

/// What fills a cell up to its gallery or its ramp.
fn raised_floor(maze: &Maze, cell: Cell) -> Option<Brush> {
    let (room, contents) = (Yard { first: cell, last: cell }, SEEN | Contents::BODIES);
    match maze.storey(cell) {
        Storey::Ground => None,
        Storey::Gallery => Some(Brush::cuboid(footprint(room, [0.0, GALLERY_HEIGHT]), contents)),
        Storey::Ramp(up) => {
            let normal = (Vec3::Y * CELL_SIZE - up.outward() * GALLERY_HEIGHT).as_dvec3();
            let slope = Plane::through(maze.on_floor(cell.centre()).as_dvec3(), normal.normalize());
            let block = Polyhedron::of_box(footprint(room, [-WALL_HEIGHT, WALL_HEIGHT]));
            let section = block.section(slope)?;
            let [_, wedge] = block.split(&section);
            Some(Brush::new(&wedge, &vec![0; wedge.faces.len()], contents))
        }
    }
}

/// Over some cells, between two heights.
fn footprint(Yard { first, last }: Yard, [bottom, top]: [f32; 2]) -> Bounds {
    Bounds { min: first.corner().with_y(bottom), max: (last.corner() + CELL_SIZE).with_y(top) }
}

/// Along one side of a cell, between two heights.
fn on_edge(cell: Cell, side: Side, thickness: f32, [bottom, top]: [f32; 2]) -> Bounds {
    let (middle, across) = (cell.doorway(side), side.outward().abs());
    let half = (across * thickness + across.zyx() * CELL_SIZE) / 2.0;
    Bounds { min: (middle - half).with_y(bottom), max: (middle + half).with_y(top) }
}

/// As high as a wall, between two points on the ground, and this much wider.
fn block([from, to]: [Vec3; 2], margin: Vec3) -> Bounds {
    Bounds { min: from, max: to.with_y(WALL_HEIGHT) }.grown(margin.with_y(0.0))
}
