//! The night lights, the moon, and the alarm's beacons. Colours are factors on a texture's own.

use super::light_effects::{floor_highlight, light_shaft};
use super::rooms::CEILING;
use crate::art::SchoolArt;
use crate::rules::{Building, Room};
use content::{Quality, SpriteId};
use glam::{Vec2, Vec3, vec3};
use level::light::{self, Falloff, Sources};
use level::maze::{Cell, Side};
use raster::Fog;
use render::{
    GlobalLight, LightSource, Lights, ModelInstance, RenderContext, SceneParams, sphere_bounds,
    upright,
};
use sim::angle;
use sim::rng::Rng;
use std::f32::consts::PI;

/// With the lights on, and under the alarm.
const AMBIENT: [Vec3; 2] = [vec3(0.22, 0.26, 0.4), vec3(0.17, 0.16, 0.27)];
/// It comes from above, and gives shape to what no lamp reaches.
const FILL: Vec3 = vec3(0.07, 0.09, 0.14);
const FOG: Vec3 = vec3(0.02, 0.03, 0.07);
/// Where it begins, and where it hides everything, in metres.
const FOG_RANGE: [f32; 2] = [10.0, 75.0];
const MOON: Vec3 = vec3(0.16, 0.28, 0.55);
const RED: Vec3 = vec3(2.3, 0.16, 0.1);
const BLUE: Vec3 = vec3(0.16, 0.6, 2.6);

// In metres.
const LAMP_RANGE: f32 = 8.2;
const MOON_RANGE: f32 = 6.0;
const BEACON_RANGE: f32 = 14.0;
/// From farther away, a lamp or a beacon is only its glow.
const MODEL_RANGE: f32 = 30.0;
/// In radians a second. It is slow for those who have turned flashes off.
const SWEEP: f32 = 2.8;
const GENTLE_SWEEP: f32 = 0.9;
const FLICKER_CHANCE: f32 = 0.12;

struct Lamp {
    /// On the ceiling.
    mount: Vec3,
    color: Vec3,
    /// Where in its cycle a lamp that flickers begins.
    flicker_phase: Option<f32>,
}

pub struct Lighting {
    lamps: Vec<Lamp>,
    /// Each on the ceiling, with where in its turn it begins.
    beacons: Vec<(Vec3, f32)>,
    /// Places just inside the windows of rooms with no lamp.
    moonlit: Vec<Vec3>,
}

/// `alarm` is from 0 to 1.
pub fn global_light(alarm: f32) -> GlobalLight {
    let (ambient, toward_sun) = (AMBIENT[0].lerp(AMBIENT[1], alarm), vec3(0.45, 0.75, 0.3));
    let (fog, average) = (Fog::linear(FOG, FOG_RANGE[0], FOG_RANGE[1]), ambient + FILL * 0.5);
    GlobalLight {
        ambient,
        toward_sun,
        sun: FILL,
        fog,
        average,
        local_scale: 1.0,
        baked_tint: Vec3::ONE,
    }
}

impl Lighting {
    pub fn new(building: &Building, seed: u64) -> Self {
        let (mut rng, maze, entrance) = (Rng::new(seed, 73), &building.maze, building.entrance());
        let has_lamp = |cell: &Cell| (cell.x + cell.z + entrance.x + entrance.z) % 2 == 0;
        let lamp = |cell: Cell| Lamp {
            mount: cell.centre().with_y(CEILING),
            color: match building.room(cell) {
                Room::Hall => vec3(1.2, 0.95, 0.55),
                Room::Library => vec3(1.35, 1.05, 0.62),
                Room::Classroom => vec3(1.05, 1.1, 0.85),
            },
            flicker_phase: rng.chance(FLICKER_CHANCE).then(|| rng.spread(PI)),
        };
        let lamps = maze.cells().filter(has_lamp).map(lamp).collect();
        let dark = maze.cells().filter(|cell| !has_lamp(cell));
        let beacons = dark.clone().map(|cell| (cell.centre().with_y(CEILING), rng.spread(PI)));
        let moonlit = dark.filter_map(|cell| {
            let side = Side::ALL.into_iter().find(|&side| maze.is_outer(cell, side))?;
            Some(cell.centre().with_y(2.0) + side.outward() * 1.5)
        });
        Self { lamps, beacons: beacons.collect(), moonlit: moonlit.collect() }
    }

    /// All that is steady while there is no alarm.
    pub fn baked(&self) -> Sources {
        let lamp = |position, color, range| light::Lamp {
            position,
            color,
            falloff: Falloff::Smooth(range),
            cone: None,
            radius: 0.0,
        };
        let steady = self
            .lamps
            .iter()
            .filter(|it| it.flicker_phase.is_none())
            .map(|it| lamp(it.light(), it.color, LAMP_RANGE));
        let lamps =
            steady.chain(self.moonlit.iter().map(|&place| lamp(place, MOON, MOON_RANGE))).collect();
        let global @ GlobalLight { ambient, sun, toward_sun, .. } = global_light(0.0);
        Sources {
            ambient,
            toward_ambient: global.toward_sky(),
            sun,
            toward_sun: toward_sun.normalize(),
            lamps,
            ..Sources::default()
        }
    }

    /// Adds all that the scene does not have baked.
    pub fn collect_lights(&self, alarm: f32, scene: &SceneParams, lights: &mut Lights) {
        let (seconds, flashes) = (scene.time.seconds, scene.options.flashes);
        let (eye, low) = (scene.viewpoint.pose().position, scene.options.quality == Quality::Low);
        // Each light costs every pixel of the rooms that it reaches, so far ones fade away.
        let mut add = |source: LightSource, range: f32| {
            let color = source.color * ((range - source.position.distance(eye)) / 6.0).min(1.0);
            if color.max_element() > 0.0 {
                lights.add(LightSource { color, ..source });
            }
        };
        let is_baked = scene.probes.is_some();
        for lamp in self.lamps.iter().filter(|lamp| lamp.flicker_phase.is_some() || !is_baked) {
            let color = lamp.glow(alarm, seconds, flashes);
            add(LightSource::point(lamp.light(), color, LAMP_RANGE), 60.0);
        }
        for &place in self.moonlit.iter().filter(|_| !low && !is_baked) {
            add(LightSource::point(place, MOON, MOON_RANGE), 40.0);
        }
        for &(mount, phase) in self.beacons.iter().filter(|_| alarm > 0.0) {
            for (direction, color) in beams(phase, alarm, seconds, flashes) {
                let source = LightSource::point(mount - Vec3::Y * 0.7, color, BEACON_RANGE);
                add(source.with_cone(direction, [0.25, 0.72]), if low { 15.0 } else { 24.0 });
            }
        }
    }

    pub fn draw(&self, alarm: f32, art: &SchoolArt, context: &mut RenderContext) {
        let (seconds, flashes) = (context.time.seconds, context.options.flashes);
        // Tests the whole room, since a highlight or a beam may show when its lamp does not.
        let in_view = |context: &RenderContext, mount: Vec3| {
            context.visibility.may_see(sphere_bounds(mount.with_y(0.0), 3.9))
        };
        for lamp in &self.lamps {
            if !in_view(context, lamp.mount) {
                continue;
            }
            let (glow, bulb) = (lamp.glow(alarm, seconds, flashes), lamp.mount - Vec3::Y * 0.62);
            if context.distance_to(lamp.mount) < MODEL_RANGE {
                let model = context.detail(&art.lamp, bulb);
                let instance = ModelInstance::new(model, upright(lamp.mount, 0.0));
                context.draw_model(&instance.with_lamp("bulb", glow + 0.15));
            }
            if glow != Vec3::ZERO {
                context.halo(SpriteId::Flare, bulb, 1.5, glow * 0.5);
                floor_highlight(context, bulb, 0.7, glow * 0.3);
            }
        }
        for &(mount, phase) in &self.beacons {
            if !in_view(context, mount) {
                continue;
            }
            let beams = beams(phase, alarm, seconds, flashes);
            if context.distance_to(mount) < MODEL_RANGE {
                let turned = upright(mount, angle::yaw_of(beams[0].0) + PI / 2.0);
                let instance = ModelInstance::new(art.beacon.finest(), turned)
                    .with_tint(vec3(0.22, 0.32, 0.6) + beams[1].1 * 0.4)
                    .with_lamp("red", vec3(0.42, 0.12, 0.12) + beams[0].1 * 0.4);
                context.draw_model(&instance);
            }
            for (direction, color) in beams.into_iter().filter(|_| alarm > 0.0) {
                draw_beam(context, mount - Vec3::Y * 0.25, direction, color);
            }
        }
    }
}

impl Lamp {
    fn light(&self) -> Vec3 {
        self.mount - Vec3::Y * 1.25
    }

    fn glow(&self, alarm: f32, seconds: f32, flashes: bool) -> Vec3 {
        let is_dim = self.flicker_phase.filter(|_| flashes).is_some_and(|phase| {
            libm::sinf(seconds * 0.9 + phase) + 0.25 * libm::sinf(seconds * 23.0) > 1.05
        });
        self.color * (1.0 - alarm) * if is_dim { 0.6 } else { 1.0 }
    }
}

/// The direction and colour of a beacon's red beam and of its blue one.
fn beams(phase: f32, alarm: f32, seconds: f32, flashes: bool) -> [(Vec3, Vec3); 2] {
    let yaw = phase + seconds * if flashes { SWEEP } else { GENTLE_SWEEP };
    let red = angle::direction(yaw, -0.38);
    [(red, RED * alarm), (red * vec3(-1.0, 1.0, -1.0), BLUE * alarm)]
}

/// The glare of a beacon as it faces the eye, and its light in the dusty air.
fn draw_beam(context: &mut RenderContext, bulb: Vec3, direction: Vec3, color: Vec3) {
    let facing = direction.dot((context.camera_position - bulb).normalize_or_zero()).max(0.0);
    let glare = facing * facing * facing;
    let (size, strength) = (0.9 + 1.5 * glare, 0.25 + 0.3 * glare);
    context.halo(SpriteId::Flare, bulb + direction * 0.2, size, color * strength);
    floor_highlight(context, bulb, 0.8, color * 0.3 * glare);
    light_shaft(context, bulb, direction, Vec2::new(0.9, 3.4), color * 0.2 * (1.0 - glare));
}
