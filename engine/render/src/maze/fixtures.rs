//! What is fixed to the maze or stands round it: lamps, props on pillars, and towers outside.

use super::room::{FACE, PILLAR_TOP, WallFrame, is_breached};
use crate::atmosphere::Atmosphere;
use crate::context::RenderContext;
use crate::instance::{ModelInstance, upright};
use crate::lights::{LightSource, Lights};
use content::{LevelArt, Model, SpriteId};
use glam::{Mat4, Vec3};
use level::Level;
use level::light::{self, Falloff};
use level::maze::{CELL_SIZE, Cell, Maze, Side};
use sim::angle;
use sim::rng::Rng;
use std::f32::consts::{FRAC_PI_2, PI};

const LAMP_HEIGHT: f32 = 3.05;
const LAMP_RANGE: f32 = 7.0;
/// The same in a hall.
const HALL_LAMP_HEIGHT: f32 = 6.0;
const HALL_LAMP_RANGE: f32 = 10.5;
/// A lamp's light is this far out from its wall, so that it lights the wall too.
const LIGHT_OFFSET: f32 = 1.5;
/// In metres. From farther away a lamp is only its glow.
const LAMP_MODEL_RANGE: f32 = 26.0;
const ACCENT_CHANCE: f32 = 0.25;
const FLICKER_CHANCE: f32 = 0.1;
const PROP_CHANCE: f32 = 0.1;
/// From the outer wall to the middle of a tower, in metres.
const TOWER_SETBACK: f32 = 11.0;
/// Towers on the north, east, south and west sides. Their number and kind tell the sides apart.
const TOWERS: [&[usize]; 4] = [&[0, 0, 1], &[1, 0], &[0, 1, 0], &[1, 1]];

struct Lamp {
    cell: Cell,
    side: Side,
    transform: Mat4,
    bulb: Vec3,
    color: Vec3,
    range: f32,
    /// Where in its cycle a lamp that flickers begins.
    flicker_phase: Option<f32>,
}

/// One of a level's models, by its number in [`LevelArt`].
#[derive(Clone, Copy, Debug)]
pub enum Landmark {
    Tower(usize),
    Prop(usize),
}

pub struct Fixtures {
    /// Multiplies the lamps' bulbs and halos, but not their light.
    pub glow: Vec3,
    lamp: Model,
    lamps: Vec<Lamp>,
    towers: [Model; 2],
    props: [Model; 2],
    landmarks: Vec<(Landmark, Mat4)>,
}

impl Fixtures {
    pub(super) fn new(maze: &Maze, art: &LevelArt, atmosphere: &Atmosphere, rng: &mut Rng) -> Self {
        let in_yard = |cell| maze.yards().iter().any(|yard| yard.contains(cell));
        let lit = maze.cells().filter(|&cell| (cell.x + cell.z) % 2 == 0 || in_yard(cell));
        let lamps = lit.filter_map(|cell| Lamp::new(maze, cell, art, atmosphere, rng)).collect();
        let mut landmarks = towers(maze, rng);
        for corner in maze.cells().filter(|corner| maze.has_pillar(corner.x, corner.z)) {
            if rng.chance(PROP_CHANCE) && !maze.is_roofed_corner(corner) {
                let yaw = rng.int(0, 3) as f32 * FRAC_PI_2;
                let transform = upright(corner.corner().with_y(PILLAR_TOP), yaw);
                landmarks.push((Landmark::Prop(rng.int(0, 1) as usize), transform));
            }
        }
        let (towers, props) = (art.landmarks.clone(), art.props.clone());
        Self { glow: Vec3::ONE, lamp: art.lamp.clone(), lamps, towers, props, landmarks }
    }

    pub(super) fn steady(&mut self) {
        self.lamps.iter_mut().for_each(|lamp| lamp.flicker_phase = None);
    }

    pub(super) fn remove_breached(&mut self, maze: &Maze, level: &Level) {
        self.lamps.retain(|lamp| !is_breached(maze, level, lamp.cell, lamp.side));
    }

    /// Those that do not flicker.
    pub(super) fn baked_lamps(&self) -> Vec<light::Lamp> {
        let steady = self.lamps.iter().filter(|it| it.flicker_phase.is_none());
        steady
            .map(|it| light::Lamp {
                position: it.light(),
                color: it.color,
                falloff: Falloff::Smooth(it.range),
                cone: None,
                radius: 0.0,
            })
            .collect()
    }

    /// The `top` of each tower and prop.
    pub fn tops(&self) -> impl Iterator<Item = (Landmark, Vec3)> {
        self.landmarks.iter().map(|it| (it.0, self.instance(it).position_of("top")))
    }

    /// Adds those that are not baked. `flicker` is the time in seconds, or `None` for steady lamps.
    pub fn collect_lights(&self, lights: &mut Lights, flicker: Option<f32>) {
        for lamp in self.lamps.iter().filter(|lamp| lamp.flicker_phase.is_some()) {
            lights.add(LightSource::point(lamp.light(), lamp.color_at(flicker), lamp.range));
        }
    }

    pub fn draw(&self, context: &mut RenderContext, flicker: Option<f32>) {
        let detail = LAMP_MODEL_RANGE * context.options.quality.lod_distance_scale().sqrt();
        for lamp in &self.lamps {
            if lamp.bulb.distance_squared(context.camera_position) < detail * detail {
                context.draw_model(
                    &ModelInstance::new(&self.lamp, lamp.transform).with_tint(self.glow),
                );
            }
            context.halo(SpriteId::Flare, lamp.bulb, 1.5, lamp.color_at(flicker) * self.glow * 0.5);
        }
        for landmark in &self.landmarks {
            context.draw_model(&self.instance(landmark));
        }
    }

    fn instance(&self, &(landmark, transform): &(Landmark, Mat4)) -> ModelInstance<'_> {
        let model = match landmark {
            Landmark::Tower(number) => &self.towers[number],
            Landmark::Prop(number) => &self.props[number],
        };
        ModelInstance::new(model, transform)
    }
}

impl Lamp {
    fn new(
        maze: &Maze,
        cell: Cell,
        art: &LevelArt,
        atmosphere: &Atmosphere,
        rng: &mut Rng,
    ) -> Option<Self> {
        let side = rng.pick(Side::ALL.into_iter().filter(|&side| !maze.is_passable(cell, side)))?;
        let (height, range) = match maze.hall_at(cell) {
            Some(_) => (HALL_LAMP_HEIGHT, HALL_LAMP_RANGE),
            None => (LAMP_HEIGHT, LAMP_RANGE),
        };
        let frame = WallFrame::new(cell, side);
        let mount = frame.point(CELL_SIZE / 2.0, height, FACE);
        let transform = upright(mount, angle::yaw_of(frame.inward));
        // Each half of the maze has an accent of its own.
        let accent = atmosphere.accents[usize::from(2 * cell.x >= maze.width())];
        Some(Self {
            cell,
            side,
            transform,
            bulb: ModelInstance::new(&art.lamp, transform).position_of("bulb"),
            color: if rng.chance(ACCENT_CHANCE) { accent } else { atmosphere.lamp },
            range,
            flicker_phase: rng.chance(FLICKER_CHANCE).then(|| rng.spread(PI)),
        })
    }

    fn light(&self) -> Vec3 {
        self.transform.w_axis.truncate() - self.side.outward() * LIGHT_OFFSET - Vec3::Y * 0.35
    }

    fn color_at(&self, flicker: Option<f32>) -> Vec3 {
        let is_dim = self.flicker_phase.zip(flicker).is_some_and(|(phase, seconds)| {
            libm::sinf(seconds * 1.3 + phase) + libm::sinf(seconds * 17.0) * 0.3 > 1.0
        });
        self.color * if is_dim { 0.55 } else { 1.0 }
    }
}

fn towers(maze: &Maze, rng: &mut Rng) -> Vec<(Landmark, Mat4)> {
    let half = maze.extent() / 2.0;
    let mut towers = Vec::new();
    for (side, models) in Side::ALL.into_iter().zip(TOWERS) {
        let (outward, right) = (side.outward(), angle::right_of(side.outward()));
        for (&model, index) in models.iter().zip(0..) {
            let along = (2.0 * index as f32 + 1.0 + rng.spread(0.3)) / models.len() as f32 - 1.0;
            let setback = outward * (TOWER_SETBACK + rng.between(0.0, 8.0));
            let position = half + half * (outward + right * along) + setback;
            towers.push((Landmark::Tower(model), upright(position, angle::yaw_of(-outward))));
        }
    }
    towers
}
