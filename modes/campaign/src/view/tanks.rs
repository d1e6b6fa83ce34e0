//! Tanks, and the signs by which a player can tell what they mean to do.
//!
//! | Behaviour | Beacon and searchlight | Besides |
//! |---|---|---|
//! | Patrol | Steady green, with a white beam | |
//! | Chase | Amber, pulsing slowly | |
//! | Evade | Blue, blinking, with the beam off | Black smoke |
//! | Suicide | Red, pulsing fast | Flames |

use crate::art::Models;
use crate::rules::{Behaviour, Campaign, Tank, TankKind};
use content::{Bounds, SpriteId};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec3};
use raster::Billboard;
use render::effects::EmitPoint;
use render::{
    FrameTime, LightSource, Lights, ModelInstance, RenderContext, Skeleton, sphere_bounds, upright,
};
use sim::{Id, TICK, World, angle};

/// Armour is brighter than the light on it would make it, so that a tank stands out from a wall.
const MAX_EXPOSURE: f32 = 1.6;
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
/// The share of its length and width that it stands on, and how far the ground may be from its feet, in metres.
const FOOTPRINT: f32 = 0.7;
const MAX_SAG: f32 = 1.5;
const SEARCHLIGHT_RANGE: f32 = 15.0;
const SEARCHLIGHT_ANGLES: [f32; 2] = [0.15, 0.5];
const LASER: Vec3 = vec3(2.0, 0.15, 0.1);
const LASER_RANGE: f32 = 80.0;
const LASER_WIDTH: f32 = 0.1;

/// Tanks that have just fired or been hit, each with the seconds since.
pub struct TankTimers {
    pub fired: Vec<(Id, f32)>,
    pub hit: Vec<(Id, f32)>,
}

impl TankTimers {
    pub fn new() -> Self {
        Self { fired: Vec::with_capacity(32), hit: Vec::with_capacity(32) }
    }

    pub fn tick(&mut self) {
        for timers in [&mut self.fired, &mut self.hit] {
            timers.iter_mut().for_each(|(_, age)| *age += TICK);
            timers.retain(|&(_, age)| age < 1.0);
        }
    }
}

/// The colour of a tank's beacon at this moment, and of its searchlight.
fn light_colors(tank: &Tank, time: FrameTime) -> (Vec3, Option<Vec3>) {
    let pulse = |hertz| 0.65 + 0.35 * time.wave(hertz, tank.id.0 as f32);
    match tank.behaviour {
        Behaviour::Patrol => (vec3(0.25, 1.0, 0.35), Some(vec3(0.9, 1.0, 0.95))),
        Behaviour::Chase => (vec3(1.5, 0.75, 0.1) * pulse(1.2), Some(vec3(1.2, 0.7, 0.25))),
        Behaviour::Evade => (vec3(0.3, 0.7, 1.8) * if pulse(2.0) > 0.7 { 1.0 } else { 0.15 }, None),
        Behaviour::Suicide => (vec3(2.0, 0.15, 0.1) * pulse(3.0), Some(vec3(1.8, 0.2, 0.1))),
    }
}

/// Turns each axle as far as rolling for `metres` does.
fn roll_wheels(skeleton: &mut Skeleton, metres: f32) {
    let axles = skeleton.model.parts.iter().enumerate().filter(|(_, part)| part.name == WHEELS);
    for (index, part) in axles {
        // An axle may be mounted either way round.
        let angle = -metres * part.rest.x_axis.x / part.bounds.max.y;
        skeleton.set_part(index, Mat4::from_rotation_x(angle));
    }
}

pub fn collect_lights(game: &Campaign, time: FrameTime, lights: &mut Lights) {
    for tank in game.tanks() {
        if let (_, Some(color)) = light_colors(tank, time) {
            let yaw = tank.turret_yaw_at(time.fraction);
            let lamp = tank.body.position_at(time.fraction) + Vec3::Y * tank.kind.size().y;
            let source = LightSource::point(lamp, color, SEARCHLIGHT_RANGE);
            lights.add_adaptive(source.with_cone(angle::direction(yaw, -0.3), SEARCHLIGHT_ANGLES));
        }
    }
}

pub fn draw(game: &Campaign, models: &Models, timers: &TankTimers, context: &mut RenderContext) {
    let time = context.time;
    for tank in game.tanks() {
        let position = tank.body.position_at(time.fraction);
        let (yaw, turret_yaw) = (tank.yaw_at(time.fraction), tank.turret_yaw_at(time.fraction));
        context.drop_shadow(position, yaw, tank.kind.size().xz() * 1.6);
        let is_seen = context.visibility.may_see(sphere_bounds(position, 2.0 * tank.kind.size().z));
        if !is_seen && tank.wind_up <= 0.0 {
            continue;
        }
        let aim = angle::direction(turret_yaw, tank.pitch);
        let fade_out = |timers: &[(Id, f32)], duration| {
            let latest = timers.iter().rfind(|(id, _)| *id == tank.id);
            latest.map_or(0.0, |&(_, age)| time.fade_out(age, duration))
        };
        let (recoil, hit) =
            (fade_out(&timers.fired, RECOIL_SECONDS), fade_out(&timers.hit, HIT_SECONDS));

        let mut skeleton = Skeleton::new(context.detail(models.tank(tank.kind), position));
        let slide = Mat4::from_translation(Vec3::Z * RECOIL * recoil * recoil);
        let rolled = tank.odometer - tank.body.velocity.dot(angle::heading(yaw)) * time.lag();
        skeleton.set("turret", Mat4::from_rotation_y(turret_yaw - yaw));
        skeleton.set("launcher", Mat4::from_rotation_x(tank.pitch) * slide);
        roll_wheels(&mut skeleton, rolled);
        let rock = ROCKING * (libm::sinf(rolled * ROCKS_PER_METRE) + 3.0 * hit);
        let (beacon, _) = light_colors(tank, time);
        let flash = HIT_FLASH * if context.options.flashes { hit } else { 0.0 };
        let instance = skeleton
            .instance(stance(tank, position, yaw, context.world) * Mat4::from_rotation_x(rock))
            .with_tint(context.exposure(position + Vec3::Y, MAX_EXPOSURE) + flash)
            .with_lamp("beacon", beacon)
            .with_shadow(true);
        if is_seen {
            context.draw_model(&instance);
            context.halo(SpriteId::Flare, instance.center_of("beacon"), 1.5, beacon);
        }
        if tank.wind_up > 0.0 {
            let (muzzle, color) =
                (instance.position_of("muzzle"), vec3(1.6, 0.7, 0.25) * tank.wind_up);
            context.glow(SpriteId::Flare, muzzle, 0.5 + 1.6 * tank.wind_up, color);
            if tank.kind == TankKind::Sniper {
                draw_laser(context, muzzle, aim, tank.wind_up);
            }
        }
    }
}

/// Stands a hull on the ground under its tracks, so that it leans with a ramp.
fn stance(tank: &Tank, feet: Vec3, yaw: f32, world: &dyn World) -> Mat4 {
    let (half, ahead) = (tank.kind.size() * FOOTPRINT / 2.0, angle::heading(yaw));
    let rise = |offset: Vec3| {
        let hit = world.trace_ray(feet + offset.with_y(MAX_SAG), Vec3::NEG_Y, 2.0 * MAX_SAG);
        hit.filter(|hit| hit.distance > 0.0).map_or(0.0, |hit| MAX_SAG - hit.distance)
    };
    // On a slope it is always its edge that bears it.
    if !tank.body.grounded || rise(Vec3::ZERO) > -0.01 {
        return upright(feet, yaw);
    }
    let [front, back] = [half.z, -half.z].map(|metres| rise(ahead * metres));
    let [right, left] = [half.x, -half.x].map(|metres| rise(angle::right_of(ahead) * metres));
    let (pitch, roll) = (
        libm::atanf((front - back) / (2.0 * half.z)),
        libm::atanf((right - left) / (2.0 * half.x)),
    );
    upright(feet + Vec3::Y * front.midpoint(back), yaw)
        * Mat4::from_rotation_x(pitch)
        * Mat4::from_rotation_z(roll)
}

/// A line to where a sniper aims: one row of the glow sprite, stretched.
fn draw_laser(context: &mut RenderContext, muzzle: Vec3, aim: Vec3, strength: f32) {
    let length =
        context.world.trace_ray(muzzle, aim, LASER_RANGE).map_or(LASER_RANGE, |hit| hit.distance);
    let end = muzzle + aim * length;
    let (min, max) = (muzzle.min(end) - LASER_WIDTH, muzzle.max(end) + LASER_WIDTH);
    if context.should_draw(Bounds { min, max }) {
        let mut line = Billboard::new(muzzle.midpoint(end), Vec2::new(LASER_WIDTH, length));
        let [first, last] = SpriteId::Glow.uv();
        line.uv = [first, last].map(|corner| corner.with_y(first.y.midpoint(last.y)));
        (line.axis, line.color) = (Some(aim), LASER.extend(0.4 + 0.6 * strength));
        context.view.billboard(context.sprites.material(true), line);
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
