//! Rockets in flight, and mines and dynamite that have been put down.

use super::effects::{Effects, Owner};
use super::{Moment, styles};
use crate::art::Models;
use crate::rules::Rocket;
use crate::rules::{Campaign, Dynamite, Player};
use content::{Model, SpriteId};
use glam::{Mat4, Vec2, Vec3, vec3};
use render::context::{ModelInstance, RenderContext, upright};
use render::lights::{LightSource, Lights};
use render::particles::EmitPoint;
use sim::angle;

/// The share of its flame's brightness that a rocket sheds.
const ROCKET_LIGHT: f32 = 0.75;
const ROCKET_LIGHT_RANGE: f32 = 7.5;
/// The player's missiles burn yellow, and the tanks' red.
const OWN_FLAME: Vec3 = vec3(1.7, 1.15, 0.5);
const HOSTILE_FLAME: Vec3 = vec3(1.9, 0.6, 0.25);
const PUFFS_PER_METRE: f32 = 1.9;
const YELLOW_ORB: Vec3 = vec3(0.8, 0.62, 0.02);
const RED_ORB: Vec3 = vec3(0.75, 0.03, 0.02);
const FUSE_LIGHT: Vec3 = vec3(1.3, 0.9, 0.45);
const FUSE_LIGHT_RANGE: f32 = 3.5;

fn flame_of(rocket: &Rocket) -> Vec3 {
    if rocket.payload.owner == Player::ID { OWN_FLAME } else { HOSTILE_FLAME }
}

fn bundle<'a>(model: &'a Model, dynamite: &Dynamite, fraction: f32) -> ModelInstance<'a> {
    ModelInstance::new(model, upright(dynamite.body.position_at(fraction), dynamite.yaw))
}

pub fn collect_lights(moment: &Moment, lights: &mut Lights) {
    for rocket in moment.game.rockets() {
        let position = rocket.position_at(moment.fraction);
        lights.add_adaptive(LightSource::point(
            position,
            flame_of(rocket) * ROCKET_LIGHT,
            ROCKET_LIGHT_RANGE,
        ));
    }
    for dynamite in moment.game.dynamite() {
        let position = dynamite.body.position_at(moment.fraction) + Vec3::Y * 0.8;
        let sputter = 0.85 + 0.15 * moment.wave(9.0, 0.0);
        lights.add_adaptive(LightSource::point(position, FUSE_LIGHT * sputter, FUSE_LIGHT_RANGE));
    }
}

pub fn draw(moment: &Moment, context: &mut RenderContext) {
    let (game, models) = (moment.game, moment.models);
    for rocket in game.rockets() {
        let position = moment.effects.seeming_place(rocket, moment.fraction);
        let transform = upright(position, angle::yaw_of(rocket.direction))
            * Mat4::from_rotation_x(angle::pitch_of(rocket.direction));
        let mut instance = ModelInstance::new(context.detail(&models.missile, position), transform);
        instance.tint = context.highlight(position, 1.8);
        context.draw_model(&instance);
        let size = 1.25 + 0.2 * moment.wave(17.0, rocket.id.0 as f32);
        context.glow(SpriteId::Flare, instance.position_of("exhaust"), size, flame_of(rocket));
    }
    for mine in game.mines() {
        let position = mine.body.position_at(moment.fraction);
        let orb = if mine.armed { RED_ORB } else { YELLOW_ORB };
        let mut instance =
            ModelInstance::new(context.detail(&models.mine, position), upright(position, 0.0));
        (instance.tint, instance.lamp) = (context.highlight(position, 1.5), Some(("orb", orb)));
        context.draw_model(&instance);
        context.shadow(position, 0.0, Vec2::splat(1.3));
        glow_orb(context, &instance, orb, 0.8 + 0.2 * moment.wave(1.5, mine.id.0 as f32));
    }
    for dynamite in game.dynamite() {
        let position = dynamite.body.position_at(moment.fraction);
        let instance =
            bundle(context.detail(&models.dynamite, position), dynamite, moment.fraction);
        context.draw_model(&instance);
        context.shadow(position, dynamite.yaw, Vec2::splat(0.9));
        let size = 0.55 + 0.15 * moment.wave(13.0, 0.0);
        context.glow(SpriteId::Flare, instance.position_of("fuse"), size, FUSE_LIGHT);
    }
}

/// Gives a mine's orb a pale heart, which makes it look round, and a glow of its colour.
pub fn glow_orb(context: &mut RenderContext, mine: &ModelInstance, color: Vec3, strength: f32) {
    context.halo(SpriteId::Glow, mine.center_of("orb"), 0.75, (color + 0.45) * strength);
}

/// Keeps each rocket's trail and each fuse's sparks going.
pub fn sustain_emitters(game: &Campaign, effects: &mut Effects) {
    for rocket in game.rockets() {
        let rate = rocket.speed * PUFFS_PER_METRE;
        effects.particles.sustain(Owner::Rocket(rocket.id), &styles::TRAIL, rate);
        effects.particles.sustain(Owner::Rocket(rocket.id), &styles::JET, 1.5 * rate);
    }
    for dynamite in game.dynamite() {
        effects.particles.sustain(Owner::Fuse(dynamite.id), &styles::FUSE_SPARK, 70.0);
        effects.particles.sustain(Owner::Fuse(dynamite.id), &styles::WISP, 8.0);
    }
}

pub fn fuse(dynamite: &Dynamite, models: &Models) -> EmitPoint {
    EmitPoint::upward(bundle(models.dynamite.finest(), dynamite, 1.0).position_of("fuse"))
}
