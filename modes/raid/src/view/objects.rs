//! Shots, fuel cells, supplies, and the fans of light that show where enemies look.

use super::machines::mood_color;
use super::{Moment, Pass};
use crate::rules::{Shot, SupplyKind};
use content::{Bounds, Quality, SpriteId};
use glam::{Mat4, Vec2, Vec3, vec3};
use raster::{Billboard, Blend, Material, Vertex};
use render::context::{Decal, ModelInstance, RenderContext, upright};
use render::lights::{LightSource, Lights};
use render::visibility::sphere_bounds;
use sim::angle;

pub const OWN_BOLT: Vec3 = vec3(0.2, 0.75, 1.5);
pub const HOSTILE_BOLT: Vec3 = vec3(1.6, 0.3, 0.12);
const ROCKET_FLAME: Vec3 = vec3(1.5, 0.85, 0.3);
const FUEL: Vec3 = vec3(0.3, 0.7, 0.1);
/// In metres.
const SHOT_LIGHT_RANGE: f32 = 5.0;
const BOLT_WIDTH: f32 = 0.5;
/// A bolt is drawn out over the path of this many seconds.
const BOLT_SECONDS: f32 = 0.07;
/// In metres. A shot starts inside what fired it, and shows from here on.
const BARREL: f32 = 1.2;
/// How many shots carry a light, at low quality and otherwise.
const MOST_LIT: [usize; 2] = [2, 3];
/// In metres. Sight reaches farther, but its fan has faded by here.
const CONE_REACH: f32 = 9.0;
const CONE_STRENGTH: f32 = 0.3;

fn color(shot: &Shot) -> Vec3 {
    match (shot.payload.is_rocket(), shot.payload.is_hostile()) {
        (true, _) => ROCKET_FLAME,
        (_, true) => HOSTILE_BOLT,
        _ => OWN_BOLT,
    }
}

pub fn collect_lights(moment: &Moment, lights: &mut Lights) {
    let most = MOST_LIT[usize::from(moment.options.quality != Quality::Low)];
    for shot in moment.base.shots.iter().take(most) {
        let position = shot.position_at(moment.params.fraction);
        lights.add_adaptive(LightSource::point(position, color(shot) * 0.9, SHOT_LIGHT_RANGE));
    }
}

pub fn draw(moment: &Moment, context: &mut RenderContext, pass: Pass) {
    for shot in &moment.base.shots {
        draw_shot(moment, context, shot);
    }
    for cell in &moment.base.fuel_cells {
        if !pass.shows(cell.position, context) {
            continue;
        }
        let model = context.detail(&moment.art.fuel_cell, cell.position);
        let tint = context.highlight(cell.position + Vec3::Y, 1.3);
        context.draw_model(&ModelInstance {
            tint,
            ..ModelInstance::new(model, upright(cell.position, 0.0))
        });
        let pulse = 0.8 + 0.2 * moment.wave(0.7, cell.position.x);
        context.halo(SpriteId::Glow, cell.position + Vec3::Y * 0.8, 2.2, FUEL * pulse);
    }
    for supply in &moment.base.supplies {
        if !pass.shows(supply.position, context) {
            continue;
        }
        let model = context.detail(moment.art.supply(supply.kind), supply.position);
        let place = supply.position + Vec3::Y * (0.45 + 0.12 * moment.wave(0.5, supply.position.z));
        let transform = upright(place, moment.seconds * 1.6) * Mat4::from_scale(Vec3::splat(1.25));
        context.draw_model(&ModelInstance {
            tint: context.highlight(place, 2.2),
            ..ModelInstance::new(model, transform)
        });
        let color =
            if supply.kind == SupplyKind::Repair { vec3(0.3, 1.0, 0.4) } else { ROCKET_FLAME };
        context.decal(&Decal::light(SpriteId::ShockRing, supply.position, 2.6, color.extend(0.7)));
    }
}

fn draw_shot(moment: &Moment, context: &mut RenderContext, shot: &Shot) {
    let (position, way) = (shot.position_at(context.fraction), shot.direction);
    let flown = position.distance(shot.payload.origin) - BARREL;
    if shot.payload.is_rocket() {
        let attitude =
            upright(position, angle::yaw_of(way)) * Mat4::from_rotation_x(angle::pitch_of(way));
        let model = context.detail(&moment.art.rocket, position);
        context.draw_model(&ModelInstance {
            tint: Vec3::splat(1.3),
            ..ModelInstance::new(model, attitude)
        });
        context.glow(SpriteId::Flare, position - way * 0.5, 1.8, ROCKET_FLAME);
    } else if flown > 0.0 {
        let length = flown.min(shot.speed * BOLT_SECONDS);
        context.glow(SpriteId::Glow, position, 2.0 * BOLT_WIDTH, color(shot) + 0.2);
        // Sprites in the batch are cut short near the eye, and a bolt must keep its length.
        let mut streak =
            Billboard::new(position - way * length / 2.0, Vec2::new(BOLT_WIDTH, length * 1.6));
        (streak.axis, streak.uv) = (Some(way), SpriteId::Glow.uv());
        streak.color = (color(shot) * 1.5 + 0.15).extend(1.0);
        if context.visibility.should_draw(sphere_bounds(streak.center, length + BOLT_WIDTH)) {
            context.view.billboard(context.sprites.material(true), streak);
        }
    }
}

pub fn draw_cones(moment: &Moment, context: &mut RenderContext) {
    let mut light = Material::default().with_blend(Blend::Add);
    light.decal = true;
    for enemy in moment.base.enemies.iter().filter(|enemy| !enemy.has_spotted()) {
        let foot = enemy.body.position_at(context.fraction).with_y(0.0);
        let reach = vec3(CONE_REACH, 0.0, CONE_REACH);
        if !context.visibility.should_draw(Bounds { min: foot - reach, max: foot + reach }) {
            continue;
        }
        let yaw = angle::lerp(enemy.previous_yaw, enemy.yaw, context.fraction);
        let vertex = |at: Vec3| {
            let strength = CONE_STRENGTH * (1.0 - at.distance(foot) / CONE_REACH).max(0.0);
            Vertex::new(at, Vec2::ZERO).with_color(mood_color(enemy.ai_state()).extend(strength))
        };
        for &[right, left] in
            enemy.vision_cone::<9>(&moment.base.maze, foot, yaw, CONE_REACH).array_windows()
        {
            context.view.triangle(&light, [foot, right, left].map(vertex));
        }
    }
}
