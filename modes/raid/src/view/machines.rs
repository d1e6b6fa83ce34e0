//! The walker and the garrison. An enemy's eye shows its mood: green, amber or red.

use super::shots::{HOSTILE_BOLT, OWN_BOLT};
use super::theme::Theme;
use super::{camera, gait, reflection};
use crate::art::RaidArt;
use crate::rules::tuning::{
    CANNON_SECONDS, DASH_RECHARGE_SECONDS, GUN_HEIGHT, SHIELD_PAUSE_SECONDS, STEP, WALKER_RADIUS,
};
use crate::rules::{AiState, Base, Enemy, EnemyKind, Walker};
use content::{Bounds, Model, Quality, SpriteId};
use glam::{Mat4, Vec2, Vec3, Vec4, vec3};
use level::maze::{Cell, GALLERY_HEIGHT, Maze};
use raster::{Blend, Material};
use render::mesh::colored;
use render::{
    Decal, FrameParams, LightSource, Lights, Pass, RenderContext, Skeleton, sphere_bounds, upright,
};
use sim::angle;
use std::f32::consts::{PI, TAU};

const HEADLIGHT: Vec3 = vec3(0.7, 0.72, 0.7);
const HEADLIGHT_RANGE: f32 = 24.0;
const HEADLIGHT_ANGLES: [f32; 2] = [0.1, 0.7];
/// The walker's engine when it is cold, and when its cannons are about to lock up.
const ENGINE: [Vec3; 2] = [vec3(0.3, 0.9, 1.5), vec3(1.8, 0.45, 0.15)];
/// Armour is tinted toward this much white light, by no less and no more than the other two.
const ARMOUR_LIGHT: f32 = 1.35;
const EXPOSURES: [f32; 2] = [0.7, 4.5];
/// On a polished floor, where a reflection must show through, and on a matt one.
const BLOB_DARKNESS: [f32; 2] = [0.4, 0.8];
const HIT_FLASH: Vec3 = vec3(0.5, 0.55, 0.7);
const HIT_SECONDS: f32 = 0.12;
const FLASH_SECONDS: f32 = 0.08;
const SHIELD_SECONDS: f32 = 0.3;
const DASH_SECONDS: f32 = 0.45;
/// How far a cannon slides back, in metres.
const RECOIL: f32 = 0.2;
/// How far a machine leans for each m/s, in radians.
const LEAN: f32 = 0.012;
/// Scales distance. Enemies have two levels of detail and not three, so they keep the first longer.
const LOD_BIAS: f32 = 0.75;
/// In turns a second.
const ROTOR_HERTZ: f32 = 1.1;
/// In metres. Enemies see farther, but a sight cone has faded out by here.
const CONE_REACH: f32 = 9.0;
const CONE_STRENGTH: f32 = 0.3;
/// In metres. In a hall a cone follows the floor in steps this long, and ends at a ledge this high.
const CONE_STEP: f32 = 0.5;
const LEDGE: f32 = 0.3;

fn mood_color(ai_state: AiState) -> Vec3 {
    match ai_state {
        AiState::Calm => vec3(0.3, 1.2, 0.5),
        AiState::Searching => vec3(1.5, 0.9, 0.1),
        AiState::Hunting | AiState::Running => vec3(1.9, 0.25, 0.15),
    }
}

/// How much larger than its model it is drawn.
pub fn scale(kind: EnemyKind) -> f32 {
    if kind == EnemyKind::Overseer { 1.7 } else { 1.0 }
}

/// The overseer has colours of its own.
pub fn livery(kind: EnemyKind, theme: &Theme) -> Vec3 {
    if kind == EnemyKind::Overseer { Vec3::ONE } else { theme.livery }
}

/// The tint that takes the base's own hue out of the light on a machine at `position`.
fn white_balance(context: &RenderContext, position: Vec3) -> Vec3 {
    let point = position + Vec3::Y * GUN_HEIGHT;
    let light = context.average_light(point) + context.irradiance_at(point).element_sum() / 3.0;
    (ARMOUR_LIGHT / light).clamp(Vec3::splat(EXPOSURES[0]), Vec3::splat(EXPOSURES[1]))
}

/// The walker keeps its headlight off until the base is dark: `blackout` is from 0 to 1.
pub fn collect_lights(base: &Base, params: &FrameParams, blackout: f32, lights: &mut Lights) {
    let walker = &base.walker;
    let center = walker.body.position_at(params.fraction) + Vec3::Y * GUN_HEIGHT;
    let ahead = angle::direction(params.yaw, params.pitch - 0.1);
    if walker.is_present() && blackout > 0.0 {
        let headlight =
            LightSource::point(center + ahead * 0.8, HEADLIGHT * blackout, HEADLIGHT_RANGE);
        lights.add(headlight.with_cone(ahead, HEADLIGHT_ANGLES));
    }
}

pub fn draw(
    base: &Base,
    art: &RaidArt,
    params: &FrameParams,
    reflections: bool,
    context: &mut RenderContext,
) {
    // A polished floor shows little of a shadow, so below ultra quality a blob does there.
    let shadow = match reflections && context.options.quality < Quality::Ultra {
        true => Shadow::FaintBlob,
        false => Shadow::Full,
    };
    let (quality, is_reflection) = (context.options.quality, context.pass == Pass::Reflection);
    let position = base.walker.body.position_at(params.fraction);
    if base.walker.is_present() && camera::shows_walker(context.camera_position, position) {
        let model = match is_reflection {
            true if quality == Quality::Low => art.walker.for_wreck(quality),
            true => art.walker.in_hand(Quality::Low),
            false => art.walker.in_hand(quality),
        };
        draw_walker(&base.walker, params, model, shadow, context);
    }
    for enemy in &base.enemies {
        let (position, size) = (enemy.body.position_at(params.fraction), enemy.specs().radius);
        let bounds = sphere_bounds(position + Vec3::Y * size, 2.6 * size + 0.6);
        if !reflection::skips(context, position) && context.visibility.may_see(bounds) {
            let distance = context.distance_to(position) * LOD_BIAS;
            let distance = if is_reflection { f32::INFINITY } else { distance };
            draw_enemy(
                enemy,
                art.enemy(enemy.kind).at_distance(distance, quality),
                livery(enemy.kind, Theme::of(base.stats.level)),
                shadow,
                context,
            );
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shadow {
    FaintBlob,
    /// Cast, where the quality has that.
    Full,
}

impl Shadow {
    fn draw(self, context: &mut RenderContext, position: Vec3, radius: f32) {
        let size = Vec2::splat(2.8 * radius);
        if self == Self::Full {
            context.shadow(position, 0.0, size, BLOB_DARKNESS[1]);
        } else if context.options.shadows && context.pass == Pass::Main {
            let color = Vec4::W * BLOB_DARKNESS[0];
            context.decal(&Decal::flat(SpriteId::Shadow, position, 0.0, size, color));
        }
    }
}

/// The transform of a machine that faces `yaw` and leans into its velocity.
fn leaning(position: Vec3, yaw: f32, velocity: Vec3) -> Mat4 {
    let ahead = angle::heading(yaw);
    upright(position, yaw)
        * Mat4::from_rotation_x(-velocity.dot(ahead) * LEAN)
        * Mat4::from_rotation_z(-velocity.dot(angle::right_of(ahead)) * LEAN)
}

fn draw_walker(
    walker: &Walker,
    params: &FrameParams,
    model: &Model,
    shadow: Shadow,
    context: &mut RenderContext,
) {
    let time = context.time;
    let position = walker.body.position_at(params.fraction);
    let legs = walker.previous_legs.toward(&walker.legs, params.fraction);
    let mut skeleton = Skeleton::new(model);
    let dip = gait::walk(&mut skeleton, &legs, STEP);
    let breath = Mat4::from_translation(Vec3::Y * 0.012 * time.wave(0.5, 0.0));
    let roll = Mat4::from_rotation_z(libm::sinf(legs.odometer / STEP * PI) * 0.004 * legs.speed);
    let raised = Mat4::from_rotation_x(params.pitch / 2.0);
    skeleton.set("torso", breath * roll * Mat4::from_rotation_y(params.yaw - legs.yaw) * raised);

    let [gun, muzzle, other] = match walker.bolts % 2 {
        0 => ["left_gun", "left_muzzle", "right_gun"],
        _ => ["right_gun", "right_muzzle", "left_gun"],
    };
    let since_shot =
        if walker.cannon_wait > 0.0 { CANNON_SECONDS - walker.cannon_wait } else { f32::INFINITY };
    let recoil = time.fade_out(since_shot, CANNON_SECONDS);
    skeleton.set(gun, raised * Mat4::from_translation(Vec3::Z * RECOIL * recoil));
    skeleton.set(other, raised);

    let engine =
        ENGINE[0].lerp(ENGINE[1], if walker.overheated { 1.0 } else { walker.heat * walker.heat });
    let tint = white_balance(context, position);
    let transform = leaning(position - Vec3::Y * dip, legs.yaw, walker.body.velocity);
    let instance = skeleton.instance(transform).with_tint(tint).with_lamp("eye", engine);
    shadow.draw(context, position, WALKER_RADIUS);
    context.draw_model(&instance.with_shadow(shadow == Shadow::Full));
    let dash = time.fade_out(DASH_RECHARGE_SECONDS - walker.dash_wait, DASH_SECONDS);
    for jet in ["right_jet", "left_jet"] {
        let color = engine * (0.35 + 0.6 * dash);
        context.halo(SpriteId::Glow, instance.position_of(jet), 0.7 + 1.8 * dash, color);
    }
    let flash = time.fade_out(since_shot, FLASH_SECONDS);
    if flash > 0.0 && context.options.flashes {
        context.glow(SpriteId::Flare, instance.position_of(muzzle), 2.0, (OWN_BOLT + 0.4) * flash);
    }
    let struck = time.fade_out(SHIELD_PAUSE_SECONDS - walker.shield_wait, SHIELD_SECONDS);
    let bubble = if walker.shield > 0.0 { struck } else { 0.0 };
    if bubble > 0.0 {
        let color = ENGINE[0] * 0.5 * bubble;
        context.glow(SpriteId::ShockRing, position + Vec3::Y * 1.3, 3.9 - 0.5 * bubble, color);
    }
}

fn draw_enemy(
    enemy: &Enemy,
    model: &Model,
    livery: Vec3,
    shadow: Shadow,
    context: &mut RenderContext,
) {
    let (time, flashes) = (context.time, context.options.flashes);
    let (kind, fraction, phase) = (enemy.kind, time.fraction, enemy.id.0 as f32);
    let position = enemy.body.position_at(fraction);
    let legs = enemy.previous_legs.toward(&enemy.legs, fraction);
    let yaw = angle::lerp(enemy.previous_yaw, enemy.yaw, fraction);
    let (scale, flies) = (scale(kind), kind == EnemyKind::Wanderer);
    let mut skeleton = Skeleton::new(model);
    let dip = if flies {
        0.1 * time.wave(0.6, phase)
    } else {
        gait::walk(&mut skeleton, &legs, enemy.specs().step)
    };
    let hit = time.fade_out(enemy.seconds_since_hit, HIT_SECONDS);
    let recoil = time.fade_out(enemy.seconds_since_shot, 2.0 * FLASH_SECONDS);
    let flinch = Mat4::from_rotation_x(0.12 * hit + 0.05 * recoil);
    skeleton.set("torso", Mat4::from_rotation_y(yaw - legs.yaw) * flinch);
    skeleton.set("rotor", Mat4::from_rotation_y(time.seconds * ROTOR_HERTZ * TAU - legs.yaw));

    let eye = mood_color(enemy.ai_state());
    let lean = enemy.body.velocity * if flies { 3.0 } else { 1.0 };
    let transform =
        leaning(position - Vec3::Y * dip, legs.yaw, lean) * Mat4::from_scale(Vec3::splat(scale));
    let flash = HIT_FLASH * if flashes { hit } else { 0.0 };
    let tint = white_balance(context, position) * (livery + flash);
    let instance = skeleton.instance(transform).with_tint(tint).with_lamp("eye", eye);
    shadow.draw(context, position, enemy.specs().radius);
    context.draw_model(&instance.with_shadow(shadow == Shadow::Full));
    context.halo(SpriteId::Flare, instance.position_of("eye"), 1.1 * scale, eye * 0.7);
    if flies {
        context.halo(SpriteId::Glow, instance.position_of("jet"), 1.2, vec3(0.6, 0.35, 1.2));
    }
    if recoil > 0.0 && flashes {
        let color = (HOSTILE_BOLT + 0.3) * recoil;
        context.glow(SpriteId::Flare, instance.position_of("muzzle"), 2.0 * scale, color);
    }
}

/// The fans of light on the floor that show where enemies look.
pub fn draw_sight_cones(base: &Base, context: &mut RenderContext) {
    match context.is_low_quality() {
        true => draw_fans::<5>(base, context),
        false => draw_fans::<9>(base, context),
    }
}

fn draw_fans<const RAYS: usize>(base: &Base, context: &mut RenderContext) {
    let mut light = Material::default().with_blend(Blend::Add);
    light.decal = true;
    for enemy in base.enemies.iter().filter(|enemy| !enemy.has_spotted()) {
        let foot = enemy.body.position_at(context.time.fraction);
        let (foot, cell) = (base.maze.on_floor(foot), Cell::at(foot));
        let reach = vec3(CONE_REACH, 0.0, CONE_REACH);
        let is_in_hall = base.maze.hall_at(cell).is_some();
        let reach = if is_in_hall { reach.with_y(GALLERY_HEIGHT) } else { reach };
        if !context.should_draw(Bounds { min: foot - reach, max: foot + reach }) {
            continue;
        }
        let yaw = angle::lerp(enemy.previous_yaw, enemy.yaw, context.time.fraction);
        let vertex = |at: Vec3| {
            let strength = CONE_STRENGTH * (1.0 - at.distance(foot) / CONE_REACH).max(0.0);
            colored(at, mood_color(enemy.ai_state()).extend(strength))
        };
        let edge = enemy.vision_cone::<RAYS>(&base.world, foot, yaw, CONE_REACH);
        let edge =
            edge.map(|end| if is_in_hall { along_floor(&base.maze, foot, end) } else { end });
        for &[right, left] in edge.array_windows() {
            context.view.triangle(&light, [foot, right, left].map(vertex));
        }
    }
}

/// How far the floor goes on from `foot` toward `end` with no ledge.
fn along_floor(maze: &Maze, mut foot: Vec3, end: Vec3) -> Vec3 {
    for _ in 0..(CONE_REACH / CONE_STEP) as u32 {
        let next = maze.on_floor(foot.move_towards(end.with_y(foot.y), CONE_STEP));
        if (next.y - foot.y).abs() > LEDGE {
            break;
        }
        foot = next;
    }
    foot
}
