//! The maze as architecture.

mod broken;
mod builder;
mod fixtures;
mod room;
mod scorch;

pub use builder::Builder;
pub use fixtures::Landmark;
pub use room::{FACE, PILLAR_FACE, PILLAR_TOP, WallFrame, has_pillar, room_bounds};

use super::atmosphere::Atmosphere;
use super::context::{RenderContext, upright};
use super::debris::Shape;
use builder::{MaterialId, Materials, Meshes, shaded};
use content::{Bounds, LevelArt, Quality};
use fixtures::Fixtures;
use glam::{Mat4, Vec3, Vec3Swizzles};
use level::maze::{BREACH_VARIANTS, CELL_SIZE, Cell, Edge, Maze, Side, WALL_HEIGHT, Yard};
use raster::LightSet;
use room::Room;
use scorch::Scorches;
use sim::angle;
use sim::rng::Rng;

/// The width of one wall texture, in metres.
const PANEL: f32 = CELL_SIZE / 2.0;
/// How far the ground goes on beyond the outer wall, in metres. Fog hides its edge.
const OUTSKIRTS: f32 = 280.0;
/// Half the size of each kind of chunk, in metres.
const CHUNK_SIZES: [Vec3; 4] = [
    Vec3::new(0.55, 0.3, 0.45),
    Vec3::new(0.45, 0.2, 0.3),
    Vec3::new(0.3, 0.22, 0.28),
    Vec3::new(0.32, 0.12, 0.18),
];

/// How the floors of the rooms are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floor {
    Matt,
    /// What an earlier view has drawn shows through, most where the height map is lowest.
    Polished,
    /// Left out, for the view that a polished floor lets through. Its walls are lit plainly.
    FromBelow,
}

pub struct MazeGeometry {
    pub fixtures: Fixtures,
    pub scorches: Scorches,
    /// Pieces of wall, to be thrown.
    pub chunks: [Shape; 4],
    materials: Materials,
    /// With a ring of them outside, for the back of the outer wall.
    rooms: Vec<Room>,
    outskirts: [(Bounds, Meshes); 4],
    broken_walls: [Meshes; BREACH_VARIANTS as usize],
    seed: u64,
    quality: Quality,
    /// Of the maze that the rooms show.
    revision: u32,
}

impl MazeGeometry {
    pub fn new(maze: &Maze, art: &LevelArt, atmosphere: &Atmosphere, seed: u64) -> Self {
        let mut rng = Rng::new(seed, 2);
        let materials = Materials::new(art);
        let site = Yard { first: Cell::new(-1, -1), last: Cell::new(maze.width(), maze.depth()) };
        Self {
            fixtures: Fixtures::new(maze, art, atmosphere, &mut rng),
            scorches: Scorches::new(),
            chunks: CHUNK_SIZES.map(|half| Shape {
                surfaces: broken::chunk(half, &mut rng)
                    .into_iter()
                    .map(|m| materials.surface(m))
                    .collect(),
                bounds: Bounds { min: -half, max: half },
            }),
            materials,
            rooms: site.cells().map(|cell| Room::build(maze, cell, seed, art.quality)).collect(),
            outskirts: outskirts(maze.extent()),
            broken_walls: std::array::from_fn(|_| broken::broken_wall(&mut rng)),
            seed,
            quality: art.quality,
            revision: maze.revision(),
        }
    }

    /// Catches up with walls that have been breached.
    pub fn follow(&mut self, maze: &Maze) {
        if std::mem::replace(&mut self.revision, maze.revision()) == maze.revision() {
            return;
        }
        for room in &mut self.rooms {
            if room.edges != Side::ALL.map(|side| maze.edge(room.cell, side)) {
                *room = Room::build(maze, room.cell, self.seed, self.quality);
            }
        }
        self.fixtures.drop_fallen(maze);
        self.scorches.drop_fallen(maze);
    }

    pub fn draw(&self, context: &mut RenderContext) {
        self.draw_on(Floor::Matt, context);
    }

    pub fn draw_on(&self, floor: Floor, context: &mut RenderContext) {
        let draw_as =
            |floor, context: &mut RenderContext, bounds, meshes: &Meshes, transform, lights| {
                if context.visibility.should_draw(bounds) {
                    for (skin, mesh) in meshes {
                        let material = match (floor, skin) {
                            (Floor::FromBelow, MaterialId::Ground | MaterialId::Yard) => continue,
                            (Floor::Polished, MaterialId::Ground | MaterialId::Yard) => {
                                self.materials.polished(*skin)
                            }
                            (Floor::FromBelow, _) => self.materials.vertex_lit(*skin),
                            _ => self.materials.material(*skin, context.options.bump),
                        };
                        context.view.mesh(mesh, material, transform).lights(lights);
                    }
                }
            };
        for room in &self.rooms {
            let lights = context.lights_at(room.cell.centre());
            for (bounds, meshes) in room.parts() {
                draw_as(floor, context, bounds, meshes, Mat4::IDENTITY, lights);
            }
            for side in [Side::North, Side::West] {
                if let Edge::Breached { variant } = room.edges[side as usize] {
                    let (gap, outward) = (room.cell.doorway(side), side.outward());
                    let reach = (angle::right_of(outward) * PANEL + outward * PANEL / 2.0).abs();
                    let bounds =
                        Bounds { min: gap - reach, max: (gap + reach).with_y(WALL_HEIGHT) };
                    let lights = lights | context.lights_at(gap + outward);
                    let stubs = &self.broken_walls[usize::from(variant)];
                    draw_as(
                        floor,
                        context,
                        bounds,
                        stubs,
                        upright(gap, angle::yaw_of(outward)),
                        lights,
                    );
                }
            }
        }
        for (bounds, meshes) in self.outskirts.iter().filter(|_| floor != Floor::FromBelow) {
            draw_as(Floor::Matt, context, *bounds, meshes, Mat4::IDENTITY, LightSet::NONE);
        }
        if context.options.scorch {
            self.scorches.draw(context);
        }
    }
}

/// The ground beyond each side of a maze that reaches from the origin to `extent`.
fn outskirts(extent: Vec3) -> [(Bounds, Meshes); 4] {
    let [inner, outer] = [0.01, OUTSKIRTS].map(|margin| {
        let (low, high) = (-margin, extent + margin);
        [(low, low), (low, high.z), (high.x, high.z), (high.x, low)]
            .map(|(x, z)| Vec3::new(x, 0.0, z))
    });
    std::array::from_fn(|side| {
        let next = (side + 1) % 4;
        let corners = [inner[next], inner[side], outer[side], outer[next]];
        let mut builder = Builder::default();
        let vertex = |at: Vec3| shaded(at, at.xz() / (2.0 * LevelArt::GROUND_SPAN), 0.6);
        builder.polygon(MaterialId::Ground, corners.map(vertex));
        (Bounds::around(corners), builder.finish())
    })
}
