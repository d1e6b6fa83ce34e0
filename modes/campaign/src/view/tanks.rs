//! Tanks, and the signs by which a player can tell what they mean to do.
//!
//! | Behaviour | Beacon and searchlight | Besides |
//! |---|---|---|
//! | Patrol | Steady green, with a white beam | |
//! | Chase | Amber, pulsing slowly | |
//! | Evade | Blue, blinking, with the beam off | Black smoke |
//! | Suicide | Red, pulsing fast | Flames |

use super::effects::{Effects, Owner};
use super::{Moment, styles};
use crate::art::Models;
use crate::rules::{Behaviour, Campaign, Tank, TankKind};
use content::{Bounds, Model, SpriteId};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec3};
use raster::Billboard;
use render::context::{ModelInstance, RenderContext, upright};
use render::lights::{LightSource, Lights};
use render::particles::EmitPoint;
use render::visibility::sphere_bounds;
use sim::{World, angle};

/// Armour is brighter than the light on it would make it, so that a tank stands out from a wall.
const ARMOUR: f32 = 1.6;
const HIT_FLASH: Vec3 = vec3(0.9, 0.6, 0.4);
const HIT_SECONDS: f32 = 0.18;
/// How far a launcher slides back, in metres, and for how long.
const RECOIL: f32 = 0.3;
const RECOIL_SECONDS: f32 = 0.35;
/// How far a hull pitches as it rolls along, in radians, and how many radians it swings a metre.
const ROCKING: f32 = 0.012;
pub const ROCKS_PER_METRE: f32 = 3.0;
/// The name of each part that is an axle with its wheels.
pub const WHEELS: &str = "wheels";
/// The turret, the launcher and ten axles.
const MOST_JOINTS: usize = 12;
const NO_PART: usize = usize::MAX;
const SEARCHLIGHT_RANGE: f32 = 15.0;
const SEARCHLIGHT_ANGLES: [f32; 2] = [0.15, 0.5];
const LASER: Vec3 = vec3(2.0, 0.15, 0.1);
const LASER_RANGE: f32 = 80.0;
const LASER_WIDTH: f32 = 0.1;
/// The share of its health below which a tank smokes.
const SMOKING: f32 = 0.6;

/// The colour of a tank's beacon at this moment, and of its searchlight.
fn signal(tank: &Tank, moment: &Moment) -> (Vec3, Option<Vec3>) {
    let pulse = |hertz| 0.65 + 0.35 * moment.wave(hertz, tank.id.0 as f32);
    match tank.behaviour {
        Behaviour::Patrol => (vec3(0.25, 1.0, 0.35), Some(vec3(0.9, 1.0, 0.95))),
        Behaviour::Chase => (vec3(1.5, 0.75, 0.1) * pulse(1.2), Some(vec3(1.2, 0.7, 0.25))),
        Behaviour::Evade => (vec3(0.3, 0.7, 1.8) * if pulse(2.0) > 0.7 { 1.0 } else { 0.15 }, None),
        Behaviour::Suicide => (vec3(2.0, 0.15, 0.1) * pulse(3.0), Some(vec3(1.8, 0.2, 0.1))),
    }
}

/// The joints of a turret that is turned `traverse` from its hull, and of its launcher.
pub fn joints(model: &Model, traverse: f32, launcher: Mat4) -> [(usize, Mat4); 2] {
    model.joints([("turret", Mat4::from_rotation_y(traverse)), ("launcher", launcher)])
}

/// The joints of a tank's wheels, turned as far as rolling for `metres` turns them.
fn wheels(model: &Model, metres: f32) -> impl Iterator<Item = (usize, Mat4)> {
    let axles = model.parts.iter().enumerate().filter(|(_, part)| part.name == WHEELS);
    axles.map(move |(index, part)| {
        // An axle may be mounted either way round.
        (index, Mat4::from_rotation_x(-metres * part.rest.x_axis.x / part.bounds.max.y))
    })
}

pub fn collect_lights(moment: &Moment, lights: &mut Lights) {
    for tank in moment.game.tanks() {
        if let (_, Some(color)) = signal(tank, moment) {
            let yaw = tank.turret_yaw_at(moment.fraction);
            let lamp = tank.body.position_at(moment.fraction) + Vec3::Y * tank.kind.size().y;
            let source = LightSource::point(lamp, color, SEARCHLIGHT_RANGE);
            lights.add_adaptive(source.aimed(angle::direction(yaw, -0.3), SEARCHLIGHT_ANGLES));
        }
    }
}

pub fn draw(moment: &Moment, context: &mut RenderContext) {
    for tank in moment.game.tanks() {
        let position = tank.body.position_at(moment.fraction);
        let (yaw, turret_yaw) = (tank.yaw_at(moment.fraction), tank.turret_yaw_at(moment.fraction));
        context.shadow(position, yaw, tank.kind.size().xz() * 1.6);
        let is_seen =
            context.visibility.should_draw(sphere_bounds(position, 2.0 * tank.kind.size().z));
        if !is_seen && tank.wind_up <= 0.0 {
            continue;
        }
        let aim = angle::direction(turret_yaw, tank.pitch);
        let since = |age: Option<f32>, seconds: f32| {
            age.map_or(0.0, |age| (1.0 - (age - moment.earliness()) / seconds).clamp(0.0, 1.0))
        };
        let recoil = since(moment.effects.since_fired(tank.id), RECOIL_SECONDS);
        let hit = since(moment.effects.since_hurt(tank.id), HIT_SECONDS);

        let model = context.detail(moment.models.tank(tank.kind), position);
        let slide = Mat4::from_translation(Vec3::Z * RECOIL * recoil * recoil);
        let gun = joints(model, turret_yaw - yaw, Mat4::from_rotation_x(tank.pitch) * slide);
        let rolled =
            tank.odometer - tank.body.velocity.dot(angle::heading(yaw)) * moment.earliness();
        let mut turns = gun.into_iter().chain(wheels(model, rolled));
        let joints = [(); MOST_JOINTS].map(|()| turns.next().unwrap_or((NO_PART, Mat4::IDENTITY)));
        let rock = ROCKING * (libm::sinf(rolled * ROCKS_PER_METRE) + 3.0 * hit);
        let (beacon, _) = signal(tank, moment);
        let instance = ModelInstance {
            model,
            transform: upright(position, yaw) * Mat4::from_rotation_x(rock),
            joints: &joints,
            tint: context.highlight(position + Vec3::Y, ARMOUR)
                + HIT_FLASH * if moment.options.flashes { hit } else { 0.0 },
            lamp: Some(("beacon", beacon)),
        };
        if is_seen {
            context.draw_model(&instance);
            context.halo(SpriteId::Flare, instance.center_of("beacon"), 1.5, beacon);
        }
        if tank.wind_up > 0.0 {
            let (muzzle, color) =
                (instance.position_of("muzzle"), vec3(1.6, 0.7, 0.25) * tank.wind_up);
            context.glow(SpriteId::Flare, muzzle, 0.5 + 1.6 * tank.wind_up, color);
            if tank.kind == TankKind::Sniper {
                laser(context, muzzle, aim, tank.wind_up);
            }
        }
    }
}

/// A line to where a sniper aims, as one row of the glow drawn out.
fn laser(context: &mut RenderContext, muzzle: Vec3, aim: Vec3, strength: f32) {
    let length =
        context.world.trace_ray(muzzle, aim, LASER_RANGE).map_or(LASER_RANGE, |hit| hit.distance);
    let end = muzzle + aim * length;
    if context.visibility.should_draw(Bounds {
        min: muzzle.min(end) - LASER_WIDTH,
        max: muzzle.max(end) + LASER_WIDTH,
    }) {
        let mut line = Billboard::new(muzzle.midpoint(end), Vec2::new(LASER_WIDTH, length));
        let [first, last] = SpriteId::Glow.uv();
        line.uv = [first, last].map(|corner| corner.with_y(first.y.midpoint(last.y)));
        (line.axis, line.color) = (Some(aim), LASER.extend(0.4 + 0.6 * strength));
        context.view.billboard(context.sprites.material(true), line);
    }
}

/// Keeps each tank's exhaust, smoke and flames going.
pub fn sustain_emitters(game: &Campaign, effects: &mut Effects) {
    for tank in game.tanks() {
        let particles = &mut effects.particles;
        let rate = 2.0 + 1.2 * tank.body.velocity.length();
        particles.sustain(Owner::Exhaust(tank.id), &styles::EXHAUST, rate);
        if tank.health < SMOKING * tank.max_health {
            let rate = if tank.behaviour == Behaviour::Evade { 10.0 } else { 3.0 };
            particles.sustain(Owner::Deck(tank.id), &styles::BLACK_SMOKE, rate);
        }
        if tank.behaviour == Behaviour::Suicide {
            particles.sustain(Owner::Blaze(tank.id), &styles::FLAME, 26.0);
        }
    }
}

pub fn exhaust(tank: &Tank, models: &Models) -> EmitPoint {
    let instance =
        ModelInstance::new(models.tank(tank.kind).finest(), upright(tank.body.position, tank.yaw));
    EmitPoint::new(instance.position_of("exhaust"), -angle::heading(tank.yaw))
}

/// Over the engine, behind the turret.
pub fn deck(tank: &Tank) -> EmitPoint {
    let size = tank.kind.size();
    let offset = (angle::heading(tank.yaw) * size.z * -0.27).with_y(size.y * 0.7);
    EmitPoint::upward(tank.body.position + offset).scaled(size.x / 3.0)
}
