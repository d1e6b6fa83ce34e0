//! Shots in flight, and mines, dynamite and charges that have been put down.

use super::hands::MUZZLE;
use crate::art::Models;
use crate::rules::tuning::{CHARGE_SECONDS, SHELL_SECONDS};
use crate::rules::{Campaign, Dynamite, Player, Rocket, Shot, Weapon};
use content::SpriteId;
use glam::{Vec2, Vec3, vec3};
use render::effects::EmitPoint;
use render::{
    Decal, FrameTime, LightSource, Lights, ModelInstance, RenderContext, pointing, upright,
};
use sim::angle;

/// A rocket's light, as a share of its flame's colour.
const ROCKET_LIGHT: f32 = 0.75;
const ROCKET_LIGHT_RANGE: f32 = 7.5;
/// The player's missiles burn yellow, and the tanks' red.
const OWN_FLAME: Vec3 = vec3(1.7, 1.15, 0.5);
const HOSTILE_FLAME: Vec3 = vec3(1.9, 0.6, 0.25);
const YELLOW_ORB: Vec3 = vec3(0.8, 0.62, 0.02);
const RED_ORB: Vec3 = vec3(0.75, 0.03, 0.02);
const FUSE_LIGHT: Vec3 = vec3(1.3, 0.9, 0.45);
const FUSE_LIGHT_RANGE: f32 = 3.5;
/// In metres: a tracer's width and length, and how far a charge's origin is from what it is stuck to.
const TRACER: Vec2 = Vec2::new(0.16, 3.0);
const CHARGE_DEPTH: f32 = 0.1;
const SHELL_MARK: Vec3 = vec3(2.0, 0.25, 0.1);
/// The player's missile is drawn on its true path after this many metres.
const JOINING_DISTANCE: f32 = 14.0;

/// The player's missile starts at the eye. This makes it seem to leave the launcher.
#[derive(Default)]
pub struct MuzzleOffset {
    start: Vec3,
    to_muzzle: Vec3,
}

impl MuzzleOffset {
    pub fn new(start: Vec3, direction: Vec3) -> Self {
        let right = angle::right_of(angle::heading(angle::yaw_of(direction)));
        let sideways = right * MUZZLE.x + right.cross(direction) * MUZZLE.y;
        Self { start, to_muzzle: sideways - direction * MUZZLE.z }
    }

    /// Where to draw a rocket.
    pub fn apply(&self, rocket: &Rocket, fraction: f32) -> Vec3 {
        let position = rocket.position_at(fraction);
        let share = (1.0 - position.distance(self.start) / JOINING_DISTANCE).max(0.0);
        if rocket.payload.owner == Player::ID {
            position + self.to_muzzle * share
        } else {
            position
        }
    }
}

fn flame_of(rocket: &Rocket) -> Vec3 {
    if rocket.payload.owner == Player::ID { OWN_FLAME } else { HOSTILE_FLAME }
}

/// Those that have a flame and a trail.
pub fn burning(game: &Campaign) -> impl Iterator<Item = &Rocket> {
    game.rockets().iter().filter(|it| it.payload.shot == Shot::Rocket)
}

pub fn collect_lights(game: &Campaign, time: FrameTime, lights: &mut Lights) {
    for rocket in burning(game) {
        let (position, color) = (rocket.position_at(time.fraction), flame_of(rocket));
        lights.add_adaptive(LightSource::point(position, color * ROCKET_LIGHT, ROCKET_LIGHT_RANGE));
    }
    for dynamite in game.dynamite() {
        let position = dynamite.body.position_at(time.fraction) + Vec3::Y * 0.8;
        let flicker = 0.85 + 0.15 * time.wave(9.0, 0.0);
        lights.add_adaptive(LightSource::point(position, FUSE_LIGHT * flicker, FUSE_LIGHT_RANGE));
    }
}

pub fn draw(game: &Campaign, models: &Models, offset: &MuzzleOffset, context: &mut RenderContext) {
    let time = context.time;
    game.rockets()
        .iter()
        .for_each(|it| draw_shot(it, offset.apply(it, time.fraction), models, context));
    for charge in game.charges() {
        let position =
            charge.previous.lerp(charge.position, time.fraction) + charge.normal * CHARGE_DEPTH;
        let lamp = RED_ORB
            * (1.5
                + 1.5
                    * libm::sinf(
                        12.0 * (CHARGE_SECONDS - charge.fuse) * (CHARGE_SECONDS - charge.fuse),
                    ));
        let instance = context
            .instance(models.weapon(Weapon::StickyCharge), pointing(position, -charge.normal));
        context.draw_model(&instance.with_lamp("ready", lamp));
        context.glow(SpriteId::Flare, position + charge.normal * 0.3, 1.0, lamp);
    }
    for mine in game.mines() {
        let position = mine.body.position_at(time.fraction);
        let orb = if mine.armed { RED_ORB } else { YELLOW_ORB };
        let instance = context.instance(&models.mine, upright(position, 0.0)).with_lamp("orb", orb);
        context.draw_model(&instance.with_tint(context.exposure(position, 1.5)).with_shadow(true));
        context.drop_shadow(position, 0.0, Vec2::splat(1.3));
        glow_orb(context, &instance, orb, 0.8 + 0.2 * time.wave(1.5, mine.id.0 as f32));
    }
    for dynamite in game.dynamite() {
        let position = dynamite.body.position_at(time.fraction);
        let instance = context.instance(&models.dynamite, upright(position, dynamite.yaw));
        context.draw_model(&instance.with_shadow(true));
        context.drop_shadow(position, dynamite.yaw, Vec2::splat(0.9));
        let size = 0.55 + 0.15 * time.wave(13.0, 0.0);
        context.glow(SpriteId::Flare, instance.position_of("fuse"), size, FUSE_LIGHT);
    }
}

fn draw_shot(rocket: &Rocket, position: Vec3, models: &Models, context: &mut RenderContext) {
    let (time, shot) = (context.time, rocket.payload.shot);
    let model = match shot {
        // The camera is inside it.
        Shot::Guided => return,
        Shot::Bullet | Shot::Piercing => {
            return context.streak(
                SpriteId::Glow,
                position + rocket.direction * TRACER.y / 2.0,
                rocket.direction,
                TRACER,
                flame_of(rocket) * 1.5,
            );
        }
        Shot::Rocket => &models.missile,
        Shot::Shell => &models.shell,
        Shot::Charge => models.weapon(Weapon::StickyCharge),
    };
    let instance = context.instance(model, pointing(position, rocket.direction));
    context.draw_model(&instance.with_tint(context.exposure(position, 1.8)));
    if shot != Shot::Charge {
        let size = 1.25 + 0.2 * time.wave(17.0, rocket.id.0 as f32);
        context.glow(SpriteId::Flare, instance.position_of("exhaust"), size, flame_of(rocket));
    }
    if shot == Shot::Shell {
        // One ring shows its reach, and the other closes as it falls.
        let (width, left) = (
            2.0 * rocket.payload.blast.radius,
            1.0 - rocket.age as f32 * sim::TICK / SHELL_SECONDS,
        );
        for width in [width, width * left.max(0.1)] {
            context.decal(&Decal::light(
                SpriteId::ShockRing,
                rocket.payload.landing,
                width,
                SHELL_MARK.extend(0.9),
            ));
        }
    }
}

/// Gives a mine's unlit orb a pale centre, which makes it look round, and a glow of its colour.
pub fn glow_orb(context: &mut RenderContext, mine: &ModelInstance, color: Vec3, strength: f32) {
    context.halo(SpriteId::Glow, mine.center_of("orb"), 0.75, (color + 0.45) * strength);
}

pub fn fuse(dynamite: &Dynamite, models: &Models) -> EmitPoint {
    let transform = upright(dynamite.body.position_at(1.0), dynamite.yaw);
    EmitPoint::upward(ModelInstance::new(models.dynamite.finest(), transform).position_of("fuse"))
}
