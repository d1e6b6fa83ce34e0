//! Bolts and rockets in flight.

use crate::art::RaidArt;
use crate::rules::{Base, Shot};
use content::SpriteId;
use glam::{Vec2, Vec3, vec3};
use raster::Billboard;
use render::{LightSource, Lights, RenderContext, SceneParams, pointing, sphere_bounds};

pub const OWN_BOLT: Vec3 = vec3(0.2, 0.75, 1.5);
pub const HOSTILE_BOLT: Vec3 = vec3(1.6, 0.3, 0.12);
pub const ROCKET_FLAME: Vec3 = vec3(1.5, 0.85, 0.3);

/// In metres.
const SHOT_LIGHT_RANGE: f32 = 5.0;
const BOLT_WIDTH: f32 = 0.5;
/// A bolt is stretched along its path of this many seconds.
const BOLT_SECONDS: f32 = 0.07;
/// In metres. A shot starts inside what fired it, and shows from here on.
const BARREL: f32 = 1.2;
/// How many shots carry a light.
const MAX_LIGHTS: usize = 2;

fn color(shot: &Shot) -> Vec3 {
    match (shot.payload.is_rocket(), shot.payload.is_hostile()) {
        (true, _) => ROCKET_FLAME,
        (_, true) => HOSTILE_BOLT,
        _ => OWN_BOLT,
    }
}

pub fn collect_lights(base: &Base, scene: &SceneParams, lights: &mut Lights) {
    for shot in base.shots.iter().take(MAX_LIGHTS) {
        let position = shot.position_at(scene.time.fraction);
        lights.add_adaptive(LightSource::point(position, color(shot) * 0.9, SHOT_LIGHT_RANGE));
    }
}

pub fn draw(base: &Base, art: &RaidArt, context: &mut RenderContext) {
    base.shots.iter().for_each(|shot| draw_shot(art, context, shot));
}

fn draw_shot(art: &RaidArt, context: &mut RenderContext, shot: &Shot) {
    let (position, direction) = (shot.position_at(context.time.fraction), shot.direction);
    let flown = position.distance(shot.payload.origin) - BARREL;
    if shot.payload.is_rocket() {
        let instance = context.instance(&art.rocket, pointing(position, direction));
        context.draw_model(&instance.with_tint(Vec3::splat(1.3)));
        context.glow(SpriteId::Flare, position - direction * 0.5, 1.8, ROCKET_FLAME);
    } else if flown > 0.0 {
        let length = flown.min(shot.speed * BOLT_SECONDS);
        context.glow(SpriteId::Glow, position, 2.0 * BOLT_WIDTH, color(shot) + 0.2);
        // Sprites in the batch are cut short near the eye, and a bolt must keep its length.
        let mut streak = Billboard::new(
            position - direction * length / 2.0,
            Vec2::new(BOLT_WIDTH, length * 1.6),
        );
        (streak.axis, streak.uv) = (Some(direction), SpriteId::Glow.uv());
        streak.color = (color(shot) * 1.5 + 0.15).extend(1.0);
        if context.should_draw(sphere_bounds(streak.center, length + BOLT_WIDTH)) {
            context.view.billboard(context.sprites.material(true), streak);
        }
    }
}
