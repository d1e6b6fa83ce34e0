//! A maze's meshes: rooms, breached walls, fixtures and scorch marks.

mod broken;
mod fixtures;
mod landmark_effects;
mod materials;
mod room;
mod scorch;

pub use fixtures::Landmark;
pub use room::{FACE, PILLAR_FACE, PILLAR_TOP, WallFrame, has_pillar, room_bounds};

use crate::atmosphere::Atmosphere;
use crate::context::{Pass, RenderContext};
use crate::effects::Shape;
use crate::instance::upright;
use crate::mesh::{MeshBuilder, shaded};
use content::{Bounds, LevelArt, Quality};
use fixtures::Fixtures;
use glam::{Mat4, Vec3, Vec3Swizzles};
use level::maze::{BREACH_VARIANTS, Cell, Edge, Maze, Side, WALL_HEIGHT, Yard};
use materials::{MaterialId, Materials, Meshes, PANEL};
use raster::LightSet;
use room::Room;
use scorch::Scorches;
use sim::angle;
use sim::rng::Rng;

/// How far the ground goes on beyond the outer wall, in metres. Fog hides its edge.
const OUTER_GROUND: f32 = 280.0;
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
    /// Blended, so that the reflection pass shows through, most where the height map is lowest.
    Polished,
}

pub struct MazeGeometry {
    pub fixtures: Fixtures,
    pub scorches: Scorches,
    /// Pieces of wall, for debris.
    pub chunks: [Shape; 4],
    materials: Materials,
    /// Includes a ring of cells outside the maze, for the back of the outer wall.
    rooms: Vec<Room>,
    outer_ground: [(Bounds, Meshes); 4],
    broken_walls: [Meshes; BREACH_VARIANTS as usize],
    seed: u64,
    quality: Quality,
    /// The maze's revision when the rooms were last built.
    revision: u32,
}

impl MazeGeometry {
    pub fn new(maze: &Maze, art: &LevelArt, atmosphere: &Atmosphere, seed: u64) -> Self {
        let mut rng = Rng::new(seed, 2);
        let materials = Materials::new(art);
        let with_border =
            Yard { first: Cell::new(-1, -1), last: Cell::new(maze.width(), maze.depth()) };
        Self {
            fixtures: Fixtures::new(maze, art, atmosphere, &mut rng),
            scorches: Scorches::new(),
            chunks: CHUNK_SIZES.map(|half| {
                let surfaces =
                    broken::chunk(half, &mut rng).into_iter().map(|it| materials.surface(it));
                Shape { surfaces: surfaces.collect(), bounds: Bounds { min: -half, max: half } }
            }),
            materials,
            rooms: with_border
                .cells()
                .map(|cell| Room::build(maze, cell, seed, art.quality))
                .collect(),
            outer_ground: outer_ground(maze.extent()),
            broken_walls: std::array::from_fn(|_| broken::broken_wall(&mut rng)),
            seed,
            quality: art.quality,
            revision: maze.revision(),
        }
    }

    /// Rebuilds the rooms whose walls have been breached.
    pub fn update(&mut self, maze: &Maze) {
        if std::mem::replace(&mut self.revision, maze.revision()) == maze.revision() {
            return;
        }
        for room in &mut self.rooms {
            if room.edges != Side::ALL.map(|side| maze.edge(room.cell, side)) {
                *room = Room::build(maze, room.cell, self.seed, self.quality);
            }
        }
        self.fixtures.remove_breached(maze);
        self.scorches.remove_breached(maze);
    }

    pub fn draw(&self, context: &mut RenderContext, floor: Floor) {
        for room in &self.rooms {
            let lights = context.lights_at(room.cell.centre());
            for (bounds, meshes) in room.parts() {
                if context.should_draw(bounds) {
                    self.draw_meshes(context, meshes, Mat4::IDENTITY, lights, floor);
                }
            }
            for side in [Side::North, Side::West] {
                let Edge::Breached { variant } = room.edges[side as usize] else { continue };
                let (gap, outward) = (room.cell.doorway(side), side.outward());
                let half = (angle::right_of(outward) * PANEL + outward * PANEL / 2.0).abs();
                let bounds = Bounds { min: gap - half, max: (gap + half).with_y(WALL_HEIGHT) };
                if context.should_draw(bounds) {
                    let lights = lights | context.lights_at(gap + outward);
                    let stubs = &self.broken_walls[usize::from(variant)];
                    let transform = upright(gap, angle::yaw_of(outward));
                    self.draw_meshes(context, stubs, transform, lights, floor);
                }
            }
        }
        for (bounds, meshes) in &self.outer_ground {
            if context.should_draw(*bounds) {
                self.draw_meshes(context, meshes, Mat4::IDENTITY, LightSet::NONE, Floor::Matt);
            }
        }
        if context.options.scorch {
            self.scorches.draw(context);
        }
    }

    /// A reflection leaves out the floor, which it is seen through, and lights walls per vertex.
    fn draw_meshes(
        &self,
        context: &mut RenderContext,
        meshes: &Meshes,
        transform: Mat4,
        lights: LightSet,
        floor: Floor,
    ) {
        for &(id, ref mesh) in meshes {
            let is_floor = matches!(id, MaterialId::Ground | MaterialId::Yard);
            let material = match context.pass {
                Pass::Reflection if is_floor => continue,
                Pass::Reflection => self.materials.vertex_lit(id),
                _ if is_floor && floor == Floor::Polished => self.materials.polished(id),
                _ => self.materials.material(id, context.options.bump),
            };
            context.view.mesh(mesh, material, transform).lights(lights);
        }
    }
}

/// The ground beyond each side of a maze that reaches from the origin to `extent`.
fn outer_ground(extent: Vec3) -> [(Bounds, Meshes); 4] {
    let [inner, outer] = [0.01, OUTER_GROUND].map(|margin| {
        let (low, high) = (-margin, extent + margin);
        [(low, low), (low, high.z), (high.x, high.z), (high.x, low)]
            .map(|(x, z)| Vec3::new(x, 0.0, z))
    });
    std::array::from_fn(|side| {
        let next = (side + 1) % 4;
        let corners = [inner[next], inner[side], outer[side], outer[next]];
        let mut builder = MeshBuilder::default();
        let vertex = |at: Vec3| shaded(at, at.xz() / (2.0 * LevelArt::GROUND_SPAN), 0.6);
        builder.polygon(MaterialId::Ground, corners.map(vertex));
        (Bounds::around(corners), builder.finish())
    })
}
