//! A maze's meshes: rooms with their baked light, halls, breached walls and fixtures.

mod broken;
mod fixtures;
mod hall;
mod landmark_effects;
mod materials;
mod outskirts;
mod room;

pub use fixtures::Landmark;
pub(crate) use materials::EMBOSS_SHIFT;
pub use outskirts::Outskirts;
pub use room::{FACE, PILLAR_FACE, PILLAR_TOP, WallFrame, has_pillar, room_bounds};

use crate::atmosphere::Atmosphere;
use crate::chunk::Chunk;
use crate::context::{Pass, RenderContext};
use crate::effects::Shape;
use crate::instance::upright;
use crate::mesh::{MeshBuilder, shaded};
use content::{Bounds, LevelArt, Quality};
use fixtures::Fixtures;
use glam::{Mat4, Vec3, Vec3Swizzles};
use level::Level;
use level::light::{Baker, Probes, Sources};
use level::maze::{Cell, Maze, Side, WALL_HEIGHT, Yard};
use materials::{MaterialId, Materials, Meshes, PANEL};
use raster::{LightSet, Material};
use rayon::prelude::*;
use room::{Room, is_breached, rng_at};
use sim::angle;
use sim::rng::Rng;

/// Between probes, in metres.
pub const PROBE_SPACING: f32 = 4.0;
/// The sun is baked as rising at least this far for each metre toward it, or it would reach no floor.
const MIN_SUN_SLOPE: f32 = 0.6;
/// How many different looks a breach can have.
const BREACH_VARIANTS: usize = 10;
/// How far the ground goes on beyond the outer wall, in metres. Fog hides its edge.
const OUTER_GROUND: f32 = 280.0;
/// Half the size of each kind of rubble, in metres.
const RUBBLE_SIZES: [Vec3; 4] = [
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
    pub probes: Probes,
    maze: Maze,
    materials: Materials,
    sources: Sources,
    /// Includes a ring of cells outside the maze, for the back of the outer wall.
    rooms: Vec<Room>,
    halls: Vec<hall::Piece>,
    /// They stand in for the rooms in a reflection. Only a polished maze has them.
    reflected_rooms: Vec<Chunk<MaterialId>>,
    outer_ground: [(Bounds, Meshes); 4],
    broken_walls: [Meshes; BREACH_VARIANTS],
    seed: u64,
    quality: Quality,
    /// The level's revision when the rooms were last built.
    revision: u32,
}

impl MazeGeometry {
    pub fn new(
        maze: &Maze,
        level: &Level,
        art: &LevelArt,
        atmosphere: &Atmosphere,
        seed: u64,
    ) -> Self {
        Self::build((maze, level), art, atmosphere, seed, true)
    }

    /// For a maze that is also drawn in [`Pass::Reflection`], and whose walls are never breached. No
    /// lamp flickers, so all are baked, and none is a light that each frame pays for.
    pub fn polished(
        maze: &Maze,
        level: &Level,
        art: &LevelArt,
        atmosphere: &Atmosphere,
        seed: u64,
    ) -> Self {
        let reflected_rooms = maze.cells().map(|cell| room::reflected(maze, cell, seed)).collect();
        Self { reflected_rooms, ..Self::build((maze, level), art, atmosphere, seed, false) }
    }

    fn build(
        (maze, level): (&Maze, &Level),
        art: &LevelArt,
        atmosphere: &Atmosphere,
        seed: u64,
        may_flicker: bool,
    ) -> Self {
        let mut rng = Rng::new(seed, 2);
        let mut fixtures = Fixtures::new(maze, art, atmosphere, &mut rng);
        if !may_flicker {
            fixtures.steady();
        }
        fixtures.remove_breached(maze, level);
        let (light, level_sun) = (atmosphere.light(), atmosphere.toward_sun.with_y(0.0));
        let sources = Sources {
            ambient: light.ambient,
            toward_ambient: light.toward_sky(),
            sun: light.sun,
            toward_sun: level_sun
                .with_y(light.toward_sun.y.max(MIN_SUN_SLOPE * level_sun.length()))
                .normalize(),
            sun_shadows: true,
            lamps: fixtures.baked_lamps(),
            ..Sources::default()
        };
        let mut baker = Baker::new(level, &sources);
        let with_border =
            Yard { first: Cell::new(-1, -1), last: Cell::new(maze.width(), maze.depth()) };
        let build = |cell| Room::build((maze, level), cell, &baker, seed, art.quality);
        let (cells, pieces) = (Vec::from_iter(with_border.cells()), |&cell| {
            hall::pieces(maze, cell, &baker, art.quality)
        });
        Self {
            reflected_rooms: Vec::new(),
            halls: cells.par_iter().flat_map_iter(pieces).collect(),
            rooms: cells.into_par_iter().map(build).collect(),
            probes: baker.bake_probes(PROBE_SPACING).clone(),
            fixtures,
            maze: maze.clone(),
            materials: Materials::new(art),
            sources,
            outer_ground: outer_ground(maze.extent()),
            broken_walls: std::array::from_fn(|_| broken::broken_wall(&mut rng)),
            seed,
            quality: art.quality,
            revision: level.revision(),
        }
    }

    /// Builds and bakes again the rooms round any new breach.
    pub fn update(&mut self, level: &Level) {
        if std::mem::replace(&mut self.revision, level.revision()) == level.revision() {
            return;
        }
        self.fixtures.remove_breached(&self.maze, level);
        self.sources.lamps = self.fixtures.baked_lamps();
        let (maze, baker) = (&self.maze, Baker::new(level, &self.sources));
        let is_stale = |room: &&Room| {
            room.breaches != Side::ALL.map(|side| is_breached(maze, level, room.cell, side))
        };
        let changed = Vec::from_iter(self.rooms.iter().filter(is_stale).map(|room| room.cell));
        for room in &mut self.rooms {
            if changed.iter().any(|it| it.x.abs_diff(room.cell.x) + it.z.abs_diff(room.cell.z) <= 1)
            {
                *room = Room::build((maze, level), room.cell, &baker, self.seed, self.quality);
            }
        }
    }

    pub fn draw(&self, context: &mut RenderContext, floor: Floor) {
        let (pass, bump) = (context.pass, context.options.bump);
        let material = |id, floor| self.material(id, pass, floor, bump);
        match pass {
            Pass::Main => self.draw_rooms(context, floor),
            Pass::Reflection => {
                for room in &self.reflected_rooms {
                    room.draw(context, Vec3::ZERO, |id| material(id, floor));
                }
            }
        }
        for hall::Piece { chunk, solid } in &self.halls {
            let state = solid.map(|it| context.world.state(it)).unwrap_or_default();
            let offset = state.offset_at(context.time.fraction);
            chunk.draw(context, offset, |id| material(id, floor));
        }
        for (bounds, meshes) in &self.outer_ground {
            for (id, mesh) in meshes.iter().filter(|_| context.visibility.should_draw(*bounds)) {
                if let Some(material) = material(*id, Floor::Matt) {
                    context.view.mesh(mesh, material, Mat4::IDENTITY).lights(LightSet::NONE);
                }
            }
        }
    }

    fn draw_rooms(&self, context: &mut RenderContext, floor: Floor) {
        let bump = context.options.bump;
        let material = |id| self.material(id, Pass::Main, floor, bump);
        for room in &self.rooms {
            room.chunks.iter().for_each(|it| it.draw(context, Vec3::ZERO, material));
            for side in
                [Side::North, Side::West].into_iter().filter(|&it| room.breaches[it as usize])
            {
                let (gap, outward) = (room.cell.doorway(side), side.outward());
                let half = (angle::right_of(outward) * PANEL + outward * PANEL / 2.0).abs();
                let bounds = Bounds { min: gap - half, max: (gap + half).with_y(WALL_HEIGHT) };
                if !context.should_draw(bounds) {
                    continue;
                }
                let (lights, probe) = (
                    context.lights.set_in(context.world, bounds),
                    context.light_at(bounds.center()).probe,
                );
                let variant = rng_at(self.seed, gap).int(0, BREACH_VARIANTS as i32 - 1) as usize;
                for (material, mesh) in self.broken_walls[variant]
                    .iter()
                    .filter_map(|(id, it)| Some((material(*id)?, it)))
                {
                    context
                        .view
                        .mesh(mesh, material, upright(gap, angle::yaw_of(outward)))
                        .lights(lights)
                        .probe(probe);
                }
            }
        }
    }

    /// A reflection leaves out the floor, which it is seen through, and lights walls per vertex.
    fn material(&self, id: MaterialId, pass: Pass, floor: Floor, bump: bool) -> Option<&Material> {
        let is_floor = matches!(id, MaterialId::Ground | MaterialId::Yard);
        Some(match pass {
            Pass::Reflection if is_floor => return None,
            Pass::Reflection => self.materials.vertex_lit(id),
            _ if is_floor && floor == Floor::Polished => self.materials.polished(id),
            _ => self.materials.material(id, bump),
        })
    }
}

/// Pieces of wall, for debris.
pub fn rubble(art: &LevelArt, seed: u64) -> [Shape; 4] {
    let (materials, mut rng) = (Materials::new(art), Rng::new(seed, 5));
    RUBBLE_SIZES.map(|half| {
        let surfaces = broken::piece(half, &mut rng).into_iter().map(|it| materials.surface(it));
        Shape { surfaces: surfaces.collect(), bounds: Bounds { min: -half, max: half } }
    })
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
