//! What is fixed to the maze or stands round it: lamps, props on pillars, and towers outside.

use super::room::{FACE, PILLAR_TOP, WallFrame};
use crate::atmosphere::Atmosphere;
use crate::context::{ModelInstance, RenderContext, upright};
use crate::lights::{LightSource, Lights};
use content::{LevelArt, Model, Quality, SpriteId};
use glam::{Mat4, Vec3};
use level::maze::{CELL_SIZE, Cell, Edge, Maze, Side};
use sim::angle;
use sim::rng::Rng;
use std::f32::consts::{FRAC_PI_2, PI};

const LAMP_HEIGHT: f32 = 3.05;
const LAMP_RANGE: f32 = 7.0;
/// A lamp shines from this far out from its wall, so that its light washes over it.
const LAMP_THROW: f32 = 1.5;
/// In metres. From farther away a lamp is only its glow.
const LAMP_DETAIL: f32 = 26.0;
const ACCENT_CHANCE: f32 = 0.25;
const FAULTY_CHANCE: f32 = 0.1;
const PROP_CHANCE: f32 = 0.1;
/// From the outer wall to the middle of a tower, in metres.
const TOWER_SETBACK: f32 = 11.0;
/// Towers on the north, east, south and west sides. Their number and kind tell the sides apart.
const TOWERS: [&[usize]; 4] = [&[0, 0, 1], &[1, 0], &[0, 1, 0], &[1, 1]];
const FEWER_TOWERS: [&[usize]; 4] = [&[0], &[1], &[0, 0], &[1, 0]];

struct Lamp {
    cell: Cell,
    side: Side,
    transform: Mat4,
    bulb: Vec3,
    color: Vec3,
    /// Where in its cycle a lamp that flickers begins.
    fault: Option<f32>,
}

/// One of a level's models, by its number in [`LevelArt`].
#[derive(Clone, Copy, Debug)]
pub enum Landmark {
    Tower(usize),
    Prop(usize),
}

struct Monument {
    model: Landmark,
    transform: Mat4,
}

pub struct Fixtures {
    lamp: Model,
    lamps: Vec<Lamp>,
    towers: [Model; 2],
    props: [Model; 2],
    monuments: Vec<Monument>,
}

impl Fixtures {
    pub(super) fn new(maze: &Maze, art: &LevelArt, atmosphere: &Atmosphere, rng: &mut Rng) -> Self {
        let in_yard = |cell| maze.yards().iter().any(|yard| yard.contains(cell));
        let lit = maze.cells().filter(|&cell| (cell.x + cell.z) % 2 == 0 || in_yard(cell));
        let lamps = lit.filter_map(|cell| Lamp::hang(maze, cell, art, atmosphere, rng)).collect();
        let mut monuments = towers(maze, art.quality, rng);
        for corner in maze.cells().filter(|corner| maze.has_pillar(corner.x, corner.z)) {
            if rng.chance(PROP_CHANCE) {
                let yaw = rng.int(0, 3) as f32 * FRAC_PI_2;
                let transform = upright(corner.corner().with_y(PILLAR_TOP), yaw);
                monuments
                    .push(Monument { model: Landmark::Prop(rng.int(0, 1) as usize), transform });
            }
        }
        let (towers, props) = (art.landmarks.clone(), art.props.clone());
        Self { lamp: art.lamp.clone(), lamps, towers, props, monuments }
    }

    pub(super) fn drop_fallen(&mut self, maze: &Maze) {
        self.lamps.retain(|lamp| maze.edge(lamp.cell, lamp.side) == Edge::Wall);
    }

    /// The `top` of each tower and prop.
    pub fn tops(&self) -> impl Iterator<Item = (Landmark, Vec3)> {
        self.monuments.iter().map(|it| (it.model, self.instance(it).position_of("top")))
    }

    /// Lamps are steady without a time to `flicker` by.
    pub fn collect_lights(&self, lights: &mut Lights, flicker: Option<f32>) {
        for lamp in &self.lamps {
            let wall = lamp.transform.w_axis.truncate();
            let position = wall - lamp.side.outward() * LAMP_THROW - Vec3::Y * 0.35;
            lights.add(LightSource::point(position, lamp.color_at(flicker), LAMP_RANGE));
        }
    }

    pub fn draw(&self, context: &mut RenderContext, flicker: Option<f32>) {
        let detail = LAMP_DETAIL * context.options.quality.lod_distance_scale().sqrt();
        for lamp in &self.lamps {
            if lamp.bulb.distance_squared(context.viewpoint) < detail * detail {
                context.draw_model(&ModelInstance::new(&self.lamp, lamp.transform));
            }
            context.halo(SpriteId::Flare, lamp.bulb, 1.5, lamp.color_at(flicker) * 0.5);
        }
        for monument in &self.monuments {
            context.draw_model(&self.instance(monument));
        }
    }

    fn instance(&self, monument: &Monument) -> ModelInstance<'_> {
        let model = match monument.model {
            Landmark::Tower(number) => &self.towers[number],
            Landmark::Prop(number) => &self.props[number],
        };
        ModelInstance::new(model, monument.transform)
    }
}

impl Lamp {
    fn hang(
        maze: &Maze,
        cell: Cell,
        art: &LevelArt,
        atmosphere: &Atmosphere,
        rng: &mut Rng,
    ) -> Option<Self> {
        let side = rng.pick(Side::ALL.into_iter().filter(|&side| !maze.is_passable(cell, side)))?;
        let frame = WallFrame::new(cell, side);
        let mount = frame.point(CELL_SIZE / 2.0, LAMP_HEIGHT, FACE);
        let transform = upright(mount, angle::yaw_of(frame.inward));
        // Each half of the maze has an accent of its own.
        let accent = atmosphere.accents[usize::from(2 * cell.x >= maze.width())];
        Some(Self {
            cell,
            side,
            transform,
            bulb: ModelInstance::new(&art.lamp, transform).position_of("bulb"),
            color: if rng.chance(ACCENT_CHANCE) { accent } else { atmosphere.lamp },
            fault: rng.chance(FAULTY_CHANCE).then(|| rng.spread(PI)),
        })
    }

    fn color_at(&self, flicker: Option<f32>) -> Vec3 {
        let sputters = self.fault.zip(flicker).is_some_and(|(phase, seconds)| {
            libm::sinf(seconds * 1.3 + phase) + libm::sinf(seconds * 17.0) * 0.3 > 1.0
        });
        self.color * if sputters { 0.55 } else { 1.0 }
    }
}

fn towers(maze: &Maze, quality: Quality, rng: &mut Rng) -> Vec<Monument> {
    let half = maze.extent() / 2.0;
    let mut towers = Vec::new();
    let sides = if quality == Quality::Low { FEWER_TOWERS } else { TOWERS };
    for (side, models) in Side::ALL.into_iter().zip(sides) {
        let (outward, right) = (side.outward(), angle::right_of(side.outward()));
        for (&model, place) in models.iter().zip(0..) {
            let along = (2.0 * place as f32 + 1.0 + rng.spread(0.3)) / models.len() as f32 - 1.0;
            let setback = outward * (TOWER_SETBACK + rng.between(0.0, 8.0));
            let position = half + half * (outward + right * along) + setback;
            towers.push(Monument {
                model: Landmark::Tower(model),
                transform: upright(position, angle::yaw_of(-outward)),
            });
        }
    }
    towers
}
