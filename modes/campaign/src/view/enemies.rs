//! Enemies, and the signs by which a player can tell what they mean to do.
//!
//! | Behaviour | Beacon and searchlight | Besides |
//! |---|---|---|
//! | Patrol | Steady green, with a white beam | |
//! | Chase | Amber, pulsing slowly | |
//! | Evade | Blue, blinking, with the beam off | Black smoke |
//! | Suicide | Red, pulsing fast | Flames |

use crate::art::Models;
use crate::rules::{Behaviour, Campaign, Enemy, EnemyKind, Shot};
use content::{Bounds, Model, SpriteId};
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
/// In metres: the width and the length of the shaft of a sentry's light, and that light's range.
const SHAFT: Vec2 = Vec2::new(2.2, 16.0);
const SENTRY_LIGHT_RANGE: f32 = 30.0;
/// On a map, searchlights farther than this from the eye give no light.
const LIGHT_DISTANCE: f32 = 45.0;
/// In radians a second.
const ROTOR_RATE: f32 = 37.0;
const DISH_RATE: f32 = 0.8;
/// In radians: how far a hull leans onto a thrown track, and a jammed gun droops.
const LIST: f32 = 0.1;
const DROOP: f32 = -0.25;
/// In metres: how far the last boss's shield rises.
const SHIELD_TRAVEL: f32 = 1.5;
const SHIELDED: Vec3 = vec3(0.55, 0.65, 0.9);
const LASER: Vec3 = vec3(2.0, 0.15, 0.1);
const LASER_RANGE: f32 = 80.0;
const LASER_WIDTH: f32 = 0.1;

/// Tanks that have just fired or been hit, each with the seconds since.
pub struct EnemyTimers {
    pub fired: Vec<(Id, f32)>,
    pub hit: Vec<(Id, f32)>,
}

impl EnemyTimers {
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
fn light_colors(enemy: &Enemy, time: FrameTime) -> (Vec3, Option<Vec3>) {
    let pulse = |hertz| 0.65 + 0.35 * time.wave(hertz, enemy.id.0 as f32);
    match enemy.behaviour {
        _ if enemy.is_shielded => (vec3(0.2, 0.4, 1.0), None),
        _ if !enemy.kind.is_armed() => (vec3(1.4, 0.3, 0.15) * pulse(0.7), None),
        Behaviour::Patrol => (vec3(0.25, 1.0, 0.35), Some(vec3(0.9, 1.0, 0.95))),
        Behaviour::Chase => (vec3(1.5, 0.75, 0.1) * pulse(1.2), Some(vec3(1.2, 0.7, 0.25))),
        Behaviour::Evade => (vec3(0.3, 0.7, 1.8) * if pulse(2.0) > 0.7 { 1.0 } else { 0.15 }, None),
        Behaviour::Suicide => (vec3(2.0, 0.15, 0.1) * pulse(3.0), Some(vec3(1.8, 0.2, 0.1))),
    }
}

/// Turns each axle as far as rolling for `metres` does, and spins each rotor.
fn turn_wheels(skeleton: &mut Skeleton, metres: f32, seconds: f32) {
    for (index, part) in skeleton.model.parts.iter().enumerate() {
        match &*part.name {
            // An axle may be mounted either way round.
            WHEELS => skeleton.set_part(
                index,
                Mat4::from_rotation_x(-metres * part.rest.x_axis.x / part.bounds.max.y),
            ),
            "rotor" => skeleton.set_part(index, Mat4::from_rotation_y(seconds * ROTOR_RATE)),
            _ => {}
        }
    }
}

pub fn collect_lights(game: &Campaign, eye: Vec3, time: FrameTime, lights: &mut Lights) {
    for enemy in game
        .enemies()
        .iter()
        .filter(|it| game.maze().is_some() || it.body.position.distance(eye) < LIGHT_DISTANCE)
    {
        let (range, pitch, gain) = match enemy.kind {
            EnemyKind::Sentry => (SENTRY_LIGHT_RANGE, -0.12, 1.6),
            kind if kind.is_tank() && !enemy.is_guarding() => (SEARCHLIGHT_RANGE, -0.3, 1.0),
            _ => continue,
        };
        if let (_, Some(color)) = light_colors(enemy, time) {
            let lamp = enemy.body.position_at(time.fraction) + Vec3::Y * enemy.kind.size().y;
            let aim = angle::direction(enemy.turret_yaw_at(time.fraction), pitch);
            lights.add_adaptive(
                LightSource::point(lamp, color * gain, range).with_cone(aim, SEARCHLIGHT_ANGLES),
            );
        }
    }
}

fn pose<'a>(
    enemy: &Enemy,
    model: &'a Model,
    (rolled, recoil): (f32, f32),
    time: FrameTime,
) -> Skeleton<'a> {
    let mut skeleton = Skeleton::new(model);
    let traverse = match enemy.kind {
        EnemyKind::Mast => time.seconds * DISH_RATE,
        _ => enemy.turret_yaw_at(time.fraction) - enemy.yaw_at(time.fraction),
    };
    let pitch = if enemy.broken.turret.is_some() { DROOP } else { enemy.pitch };
    skeleton.set(
        "turret",
        Mat4::from_rotation_y(traverse)
            * Mat4::from_rotation_z(enemy.broken.turret.map_or(0.0, |_| LIST)),
    );
    skeleton.set(
        "launcher",
        Mat4::from_rotation_x(pitch) * Mat4::from_translation(Vec3::Z * RECOIL * recoil * recoil),
    );
    if enemy.kind == EnemyKind::Central && enemy.phase == 2 {
        skeleton.set("shield", Mat4::from_translation(Vec3::Y * SHIELD_TRAVEL));
    }
    turn_wheels(&mut skeleton, rolled, time.seconds);
    skeleton
}

pub fn draw(game: &Campaign, models: &Models, timers: &EnemyTimers, context: &mut RenderContext) {
    let time = context.time;
    for enemy in game.enemies() {
        let position = enemy.body.position_at(time.fraction);
        let (yaw, turret_yaw) = (enemy.yaw_at(time.fraction), enemy.turret_yaw_at(time.fraction));
        context.drop_shadow(position, yaw, enemy.kind.size().xz() * 1.6);
        let is_seen = context
            .visibility
            .may_see(sphere_bounds(position, 2.0 * enemy.kind.size().max_element()));
        if let (EnemyKind::Sentry, (_, Some(color))) = (enemy.kind, light_colors(enemy, time)) {
            draw_shaft(context, enemy.muzzle(), angle::direction(turret_yaw, -0.04), color);
        }
        if !is_seen && enemy.wind_up <= 0.0 {
            continue;
        }
        let aim = angle::direction(turret_yaw, enemy.pitch);
        let fade_out = |timers: &[(Id, f32)], duration| {
            let latest = timers.iter().rfind(|(id, _)| *id == enemy.id);
            latest.map_or(0.0, |&(_, age)| time.fade_out(age, duration))
        };
        let (recoil, hit) =
            (fade_out(&timers.fired, RECOIL_SECONDS), fade_out(&timers.hit, HIT_SECONDS));

        let rolled = enemy.odometer - enemy.body.velocity.dot(angle::heading(yaw)) * time.lag();
        let skeleton = pose(
            enemy,
            context.detail(models.enemy(enemy.kind), position),
            (rolled, if enemy.kind.shot() == Some(Shot::Bullet) { recoil / 2.0 } else { recoil }),
            time,
        );
        let rock = ROCKING * (libm::sinf(rolled * ROCKS_PER_METRE) + 3.0 * hit);
        let (beacon, _) = light_colors(enemy, time);
        let flash = HIT_FLASH * if context.options.flashes { hit } else { 0.0 };
        let placed = match enemy.kind {
            EnemyKind::Drone => {
                upright(position, yaw)
                    * Mat4::from_rotation_z(
                        -0.05 * enemy.body.velocity.dot(angle::right_of(angle::heading(yaw))),
                    )
            }
            _ if enemy.body.grounded && enemy.boss.is_none() => {
                stance(enemy.kind.size(), position, yaw, context.world)
            }
            _ => upright(position, yaw),
        };
        let list = Mat4::from_rotation_z(-LIST * enemy.broken.track.unwrap_or(0.0));
        let paint = if enemy.is_shielded && enemy.boss.is_some() { SHIELDED } else { Vec3::ONE };
        let instance = skeleton
            .instance(placed * Mat4::from_rotation_x(rock) * list)
            .with_tint(context.exposure(position + Vec3::Y, MAX_EXPOSURE) * paint + flash)
            .with_lamp("beacon", beacon)
            .with_shadow(true);
        if is_seen {
            context.draw_model(&instance);
            context.halo(SpriteId::Flare, instance.center_of("beacon"), 1.5, beacon);
        }
        if enemy.wind_up > 0.0 {
            let (muzzle, color) =
                (instance.position_of("muzzle"), vec3(1.6, 0.7, 0.25) * enemy.wind_up);
            context.glow(SpriteId::Flare, muzzle, 0.5 + 1.6 * enemy.wind_up, color);
            if enemy.kind == EnemyKind::Sniper {
                draw_laser(context, muzzle, aim, enemy.wind_up);
            }
        }
    }
}

/// Stands a hull on the ground under its tracks, so that it leans with a ramp.
pub fn stance(size: Vec3, feet: Vec3, yaw: f32, world: &dyn World) -> Mat4 {
    let (half, ahead) = (size * FOOTPRINT / 2.0, angle::heading(yaw));
    let rise = |offset: Vec3| {
        let hit = world.trace_ray(feet + offset.with_y(MAX_SAG), Vec3::NEG_Y, 2.0 * MAX_SAG);
        hit.filter(|hit| hit.distance > 0.0).map_or(0.0, |hit| MAX_SAG - hit.distance)
    };
    // On a slope it is always its edge that bears it.
    if rise(Vec3::ZERO) > -0.01 {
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

/// The beam of a sentry's light, which shows where it looks.
fn draw_shaft(context: &mut RenderContext, lamp: Vec3, aim: Vec3, color: Vec3) {
    if context.should_draw(sphere_bounds(lamp, SHAFT.y)) {
        let length =
            context.world.trace_ray(lamp, aim, SHAFT.y).map_or(SHAFT.y, |hit| hit.distance);
        context.streak(
            SpriteId::Glow,
            lamp + aim * length / 2.0,
            aim,
            SHAFT.with_y(length) * Vec2::new(length / SHAFT.y, 1.2),
            color * 0.45,
        );
    }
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

pub fn exhaust(enemy: &Enemy, models: &Models) -> EmitPoint {
    let instance = ModelInstance::new(
        models.enemy(enemy.kind).finest(),
        upright(enemy.body.position, enemy.yaw),
    );
    EmitPoint::new(instance.position_of("exhaust"), -angle::heading(enemy.yaw))
}

/// Over the engine, behind the turret.
pub fn deck(enemy: &Enemy) -> EmitPoint {
    let size = enemy.kind.size();
    let offset = (angle::heading(enemy.yaw) * size.z * -0.27).with_y(size.y * 0.7);
    EmitPoint::upward(enemy.body.position + offset).scaled(size.x / 3.0)
}

/// A thrown track, or else the turret's ring.
pub fn broken_part(enemy: &Enemy) -> EmitPoint {
    let (size, right) = (enemy.kind.size(), angle::right_of(angle::heading(enemy.yaw)));
    let offset = enemy
        .broken
        .track
        .map_or(Vec3::Y * size.y * 0.7, |side| (right * side * size.x / 2.0).with_y(0.4));
    EmitPoint::upward(enemy.body.position + offset)
}
