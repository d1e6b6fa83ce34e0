//! Power-ups, which float, turn and bob over a pool of coloured light.

use super::ordnance;
use crate::art::Models;
use crate::rules::{Campaign, ItemKind};
use content::SpriteId;
use glam::{Mat4, Vec3, vec3};
use render::{Decal, RenderContext, sphere_bounds, upright};

/// In metres above the ground.
const HOVER: f32 = 0.4;
const BOB: f32 = 0.1;
const BOB_HERTZ: f32 = 0.45;
/// In radians a second.
const TURN: f32 = 1.7;
/// They are brightened up to this, so that they show from the far end of a corridor.
const MAX_EXPOSURE: f32 = 1.9;
/// A weapon is shown larger than it is, so that it is not missed.
const WEAPON_SCALE: f32 = 1.6;
const BLUE_ORB: Vec3 = vec3(0.04, 0.22, 0.9);

fn color_of(kind: ItemKind) -> Vec3 {
    match kind {
        ItemKind::FirstAid(_) => vec3(0.3, 1.0, 0.4),
        ItemKind::Ammo(_) | ItemKind::Dynamite => vec3(1.0, 0.65, 0.2),
        ItemKind::Weapon(_) => vec3(1.6, 1.5, 1.2),
        ItemKind::Mine => vec3(0.2, 0.45, 1.0),
        ItemKind::Periscope | ItemKind::Map | ItemKind::Radar | ItemKind::Jetpack => {
            vec3(0.3, 0.9, 1.0)
        }
    }
}

pub fn draw(game: &Campaign, models: &Models, context: &mut RenderContext) {
    let time = context.time;
    for item in game.items() {
        if !context.should_draw(sphere_bounds(item.position, 3.0)) {
            continue;
        }
        let phase = item.id.0 as f32;
        let position = item.position + Vec3::Y * (HOVER + BOB * time.wave(BOB_HERTZ, phase));
        let mut transform = upright(position, time.seconds * TURN + phase);
        if let ItemKind::Weapon(_) = item.kind {
            transform *= Mat4::from_translation(Vec3::Y * HOVER)
                * Mat4::from_scale(Vec3::splat(WEAPON_SCALE));
        }
        let instance = context.instance(models.item(item.kind), transform);
        let tint = context.exposure(position, MAX_EXPOSURE);
        let instance = instance.with_tint(tint).with_lamp("orb", BLUE_ORB);
        context.draw_model(&instance);
        if item.kind == ItemKind::Mine {
            ordnance::glow_orb(context, &instance, BLUE_ORB, 0.9);
        }
        let color = color_of(item.kind).extend(0.5 + 0.12 * time.wave(BOB_HERTZ, phase));
        context.decal(&Decal::light(SpriteId::ShockRing, item.position, 1.7, color));
    }
}
