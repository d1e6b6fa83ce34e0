//! The walker and the garrison. An enemy's eye shows its mood: green, amber or red.

use super::gait::Skeleton;
use super::objects::{HOSTILE_BOLT, OWN_BOLT};
use super::{Moment, Pass};
use crate::rules::tuning::{
    CANNON_SECONDS, DASH_RECHARGE_SECONDS, GUN_HEIGHT, SHIELD_PAUSE_SECONDS, STEP, WALKER_RADIUS,
};
use crate::rules::{AiState, Enemy, EnemyKind};
use content::{Model, Quality, SpriteId};
use glam::{Mat4, Vec2, Vec3, vec3};
use render::context::{ModelInstance, RenderContext, upright};
use render::lights::{LightSource, Lights};
use render::visibility::sphere_bounds;
use sim::{World, angle};

const HEADLIGHT: Vec3 = vec3(0.7, 0.72, 0.7);
const HEADLIGHT_RANGE: f32 = 24.0;
const HEADLIGHT_ANGLES: [f32; 2] = [0.1, 0.7];
/// A lamp behind and above the walker, so that its back is never a silhouette.
const BACKLIGHT: Vec3 = vec3(0.6, 0.56, 0.5);
/// The walker's engine when it is cold, and when its cannons are about to lock up.
const ENGINE: [Vec3; 2] = [vec3(0.3, 0.9, 1.5), vec3(1.8, 0.45, 0.15)];
/// Armour is brighter than the light on it would make it, so that it stands out from a wall.
const ARMOUR: f32 = 1.7;
const HIT_FLASH: Vec3 = vec3(0.5, 0.55, 0.7);
const HIT_SECONDS: f32 = 0.12;
const FLASH_SECONDS: f32 = 0.08;
const SHIELD_SECONDS: f32 = 0.3;
const DASH_SECONDS: f32 = 0.45;
/// How far a cannon slides back, in metres.
const RECOIL: f32 = 0.2;
/// How far a machine leans for each m/s, in radians.
const LEAN: f32 = 0.012;
/// Enemies have two levels of detail and not three, so they keep the first as if this much nearer.
const KEEN: f32 = 0.6;
/// In turns a second.
const ROTOR_HERTZ: f32 = 1.1;

pub fn mood_color(ai_state: AiState) -> Vec3 {
    match ai_state {
        AiState::Calm => vec3(0.3, 1.2, 0.5),
        AiState::Searching => vec3(1.5, 0.9, 0.1),
        AiState::Hunting => vec3(1.9, 0.25, 0.15),
    }
}

/// How much larger than its model it is drawn.
pub fn scale(kind: EnemyKind) -> f32 {
    if kind == EnemyKind::Overseer { 1.7 } else { 1.0 }
}

pub fn collect_lights(moment: &Moment, lights: &mut Lights) {
    let (walker, params) = (&moment.base.walker, moment.params);
    let heart = walker.body.position_at(params.fraction) + Vec3::Y * GUN_HEIGHT;
    let ahead = angle::direction(params.yaw, params.pitch - 0.1);
    if walker.is_alive() {
        lights.add(
            LightSource::point(heart + ahead * 0.8, HEADLIGHT, HEADLIGHT_RANGE)
                .aimed(ahead, HEADLIGHT_ANGLES),
        );
    }
    let behind = -angle::heading(params.yaw);
    let room = moment.base.maze.trace_box(heart, behind, 2.2, 0.3).map_or(2.2, |hit| hit.distance);
    lights.add_adaptive(LightSource::point(heart + (behind * room).with_y(1.5), BACKLIGHT, 6.5));
}

pub fn draw(moment: &Moment, context: &mut RenderContext, pass: Pass) {
    if moment.base.walker.is_alive() {
        let detail = if pass == Pass::Real { moment.options.quality } else { Quality::Low };
        draw_walker(moment, context, moment.art.walker.in_hand(detail));
    }
    for enemy in &moment.base.enemies {
        let position = enemy.body.position_at(context.fraction);
        let size = enemy.specs().radius;
        if pass.shows(position, context)
            && context
                .visibility
                .should_draw(sphere_bounds(position + Vec3::Y * size, 2.6 * size + 0.6))
        {
            let far = if pass != Pass::Real {
                f32::INFINITY
            } else {
                position.distance(context.viewpoint) * KEEN
            };
            let model = moment.art.enemy(enemy.kind).at_distance(far, moment.options.quality);
            draw_enemy(moment, context, enemy, model);
        }
    }
}

/// It is faint, so that a reflection shows through it.
fn shadow(context: &mut RenderContext, position: Vec3, radius: f32) {
    let darkness = if context.options.reflections { 0.4 } else { 0.8 };
    context.shade(position.with_y(0.0), 0.0, Vec2::splat(2.8 * radius), darkness);
}

/// Stands it along its legs, tipped the way that it is going.
fn stance(position: Vec3, yaw: f32, velocity: Vec3) -> Mat4 {
    let ahead = angle::heading(yaw);
    upright(position, yaw)
        * Mat4::from_rotation_x(-velocity.dot(ahead) * LEAN)
        * Mat4::from_rotation_z(-velocity.dot(angle::right_of(ahead)) * LEAN)
}

fn draw_walker(moment: &Moment, context: &mut RenderContext, model: &Model) {
    let (walker, params) = (&moment.base.walker, moment.params);
    let position = walker.body.position_at(params.fraction);
    let legs = walker.previous_legs.toward(&walker.legs, params.fraction);
    let mut skeleton = Skeleton::new(model);
    let dip = skeleton.walk(&legs, STEP);
    let breath = Mat4::from_translation(Vec3::Y * 0.012 * moment.wave(0.5, 0.0));
    let roll = Mat4::from_rotation_z(
        libm::sinf(legs.odometer / STEP * std::f32::consts::PI) * 0.004 * legs.speed,
    );
    skeleton.set(
        "torso",
        breath
            * roll
            * Mat4::from_rotation_y(params.yaw - legs.yaw)
            * Mat4::from_rotation_x(params.pitch / 2.0),
    );

    let [gun, muzzle, other] = match walker.bolts % 2 {
        0 => ["left_gun", "left_muzzle", "right_gun"],
        _ => ["right_gun", "right_muzzle", "left_gun"],
    };
    let since_shot =
        if walker.cannon_wait > 0.0 { CANNON_SECONDS - walker.cannon_wait } else { f32::INFINITY };
    let raised = Mat4::from_rotation_x(params.pitch / 2.0);
    skeleton.set(
        gun,
        raised
            * Mat4::from_translation(Vec3::Z * RECOIL * moment.fading(since_shot, CANNON_SECONDS)),
    );
    skeleton.set(other, raised);

    let engine =
        ENGINE[0].lerp(ENGINE[1], if walker.overheated { 1.0 } else { walker.heat * walker.heat });
    let instance = ModelInstance {
        model: skeleton.model,
        transform: stance(position - Vec3::Y * dip, legs.yaw, walker.body.velocity),
        joints: skeleton.joints(),
        tint: context.highlight(position + Vec3::Y * GUN_HEIGHT, ARMOUR).max(Vec3::ONE) * 0.9,
        lamp: Some(("eye", engine)),
    };
    shadow(context, position, WALKER_RADIUS);
    context.draw_model(&instance);
    let dash = moment.fading(DASH_RECHARGE_SECONDS - walker.dash_wait, DASH_SECONDS);
    for jet in ["right_jet", "left_jet"] {
        context.halo(
            SpriteId::Glow,
            instance.position_of(jet),
            0.7 + 1.8 * dash,
            engine * (0.35 + 0.6 * dash),
        );
    }
    let flash = moment.fading(since_shot, FLASH_SECONDS);
    if flash > 0.0 && moment.options.flashes {
        context.glow(SpriteId::Flare, instance.position_of(muzzle), 2.0, (OWN_BOLT + 0.4) * flash);
    }
    let struck = moment.fading(SHIELD_PAUSE_SECONDS - walker.shield_wait, SHIELD_SECONDS);
    let bubble = if walker.shield > 0.0 { struck } else { 0.0 };
    if bubble > 0.0 {
        context.glow(
            SpriteId::ShockRing,
            position + Vec3::Y * 1.3,
            3.9 - 0.5 * bubble,
            ENGINE[0] * 0.5 * bubble,
        );
    }
}

fn draw_enemy(moment: &Moment, context: &mut RenderContext, enemy: &Enemy, model: &Model) {
    let position = enemy.body.position_at(context.fraction);
    let (kind, fraction, own) = (enemy.kind, context.fraction, enemy.id.0 as f32);
    let legs = enemy.previous_legs.toward(&enemy.legs, fraction);
    let yaw = angle::lerp(enemy.previous_yaw, enemy.yaw, fraction);
    let (scale, flies) = (scale(kind), kind == EnemyKind::Wanderer);
    let mut skeleton = Skeleton::new(model);
    let dip =
        if flies { 0.1 * moment.wave(0.6, own) } else { skeleton.walk(&legs, enemy.specs().step) };
    let hit = moment.fading(enemy.seconds_since_hit, HIT_SECONDS);
    let recoil = moment.fading(enemy.seconds_since_shot, 2.0 * FLASH_SECONDS);
    skeleton.set(
        "torso",
        Mat4::from_rotation_y(yaw - legs.yaw) * Mat4::from_rotation_x(0.12 * hit + 0.05 * recoil),
    );
    skeleton.set(
        "rotor",
        Mat4::from_rotation_y(moment.seconds * ROTOR_HERTZ * std::f32::consts::TAU - legs.yaw),
    );

    let eye = mood_color(enemy.ai_state());
    let lean = enemy.body.velocity * if flies { 3.0 } else { 1.0 };
    let instance = ModelInstance {
        model: skeleton.model,
        transform: stance(position - Vec3::Y * dip, legs.yaw, lean)
            * Mat4::from_scale(Vec3::splat(scale)),
        joints: skeleton.joints(),
        tint: context.highlight(position + Vec3::Y, ARMOUR)
            + HIT_FLASH * if moment.options.flashes { hit } else { 0.0 },
        lamp: Some(("eye", eye)),
    };
    shadow(context, position, enemy.specs().radius);
    context.draw_model(&instance);
    context.halo(SpriteId::Flare, instance.position_of("eye"), 1.1 * scale, eye * 0.7);
    if flies {
        context.halo(SpriteId::Glow, instance.position_of("jet"), 1.2, vec3(0.6, 0.35, 1.2));
    }
    if recoil > 0.0 && moment.options.flashes {
        context.glow(
            SpriteId::Flare,
            instance.position_of("muzzle"),
            2.0 * scale,
            (HOSTILE_BOLT + 0.3) * recoil,
        );
    }
}
