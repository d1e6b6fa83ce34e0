//! Draws wrecks, and breaks enemies and walls into debris.

use super::enemies::{WHEELS, stance};
use crate::art::Models;
use crate::rules::{Campaign, Wreck};
use content::Part;
use glam::{Mat4, Vec3, Vec3Swizzles, vec3};
use render::effects::{Anchor, EffectSystem, EmitPoint, Emitter, Launch, Shape, in_cube, styles};
use render::{FrameTime, LightSource, Lights, ModelInstance, RenderContext, sphere_bounds};
use sim::Bounds;

pub const BURNING_SECONDS: f32 = 12.0;
const DEBRIS_SECONDS: [f32; 2] = [8.0, 14.0];
const CHARRED: Vec3 = vec3(0.62, 0.55, 0.52);
const FIRE_LIGHT: Vec3 = vec3(1.5, 0.65, 0.2);
const FIRE_LIGHT_RANGE: f32 = 9.5;
/// A wreck has sunk on its broken running gear by this many metres, and leans by this many radians.
const SAG: f32 = 0.12;
const LEAN: f32 = 0.05;
const PIECES_PER_BREACH: usize = 22;
const CHIPS_PER_HIT: usize = 4;

pub fn draw(game: &Campaign, models: &Models, context: &mut RenderContext) {
    for wreck in game.wrecks() {
        let (position, size) = (wreck.body.position_at(context.time.fraction), wreck.kind.size());
        context.drop_shadow(position, wreck.yaw, size.xz() * 1.6);
        if context.visibility.may_see(sphere_bounds(position, 2.0 * size.z)) {
            let lean = Mat4::from_rotation_z(LEAN * libm::sinf(wreck.id.0 as f32));
            let transform = Mat4::from_translation(Vec3::NEG_Y * SAG)
                * stance(size, position, wreck.yaw, context.world)
                * lean;
            let instance = context.instance(models.enemy(wreck.kind), transform).without("turret");
            context.draw_model(
                &instance.with_tint(CHARRED).with_lamp("beacon", Vec3::ZERO).with_shadow(true),
            );
        }
    }
}

pub fn collect_lights(game: &Campaign, time: FrameTime, lights: &mut Lights) {
    for wreck in game.wrecks().iter().filter(|it| it.seconds < BURNING_SECONDS) {
        let flicker = 0.85 + 0.1 * time.wave(5.3, wreck.id.0 as f32) + 0.05 * time.wave(12.0, 0.0);
        let color = FIRE_LIGHT * flicker * (BURNING_SECONDS - wreck.seconds).min(1.0);
        lights.add_adaptive(LightSource::point(
            wreck.body.position + Vec3::Y * (wreck.kind.size().y + 0.5),
            color,
            FIRE_LIGHT_RANGE,
        ));
    }
}

/// Where a wreck burns.
pub fn hatch(wreck: &Wreck) -> EmitPoint {
    EmitPoint::upward(wreck.body.position + Vec3::Y * wreck.kind.size().y * 0.65)
}

/// Throws the parts of `enemy` that `flies` accepts. Wheels scatter, and the others trail smoke.
pub fn scatter<Owner: Copy + PartialEq>(
    system: &mut EffectSystem<Owner>,
    enemy: &ModelInstance,
    enemy_velocity: Vec3,
    flies: impl Fn(&Part) -> bool,
) {
    let middle = enemy.transform.transform_point3(enemy.model.bounds.center());
    for (part, transform) in enemy.parts().filter(|it| flies(it.0)) {
        let (shape, rng) = (Shape::of(part), &mut system.rng);
        let outward = (transform.transform_point3(part.bounds.center()) - middle).with_y(0.0);
        let fling = outward.normalize_or_zero() * 4.0 + in_cube(rng) * 2.5;
        let (vigour, seconds) = if part.name == "hull" {
            (0.4, 2.5)
        } else {
            (
                if part.name == WHEELS { 0.5 } else { 1.0 },
                rng.between(DEBRIS_SECONDS[0], DEBRIS_SECONDS[1]),
            )
        };
        let velocity = enemy_velocity * 0.5 + (fling + Vec3::Y * rng.between(7.0, 12.0)) * vigour;
        let piece = system.debris.spawn(
            shape,
            Launch {
                transform,
                velocity,
                spin: 6.0 * vigour * vigour,
                tint: CHARRED * 1.5,
                seconds,
            },
        );
        if part.name != WHEELS {
            let anchor = Anchor::Debris { piece, rise: 0.0, scale: 0.45 };
            system.start(Emitter::attached(anchor, &styles::BLACK_SMOKE, 14.0).at_most(12));
            system.emit(anchor, &styles::FLAME, 24.0, 1.2);
        }
    }
}

/// Throws what filled a `gap` away from an explosion at `from`.
pub fn break_wall<Owner: Copy + PartialEq>(
    system: &mut EffectSystem<Owner>,
    rubble: &[Shape],
    gap: Bounds,
    from: Vec3,
) {
    let (middle, rng) = (gap.center(), &mut system.rng);
    for piece in rubble.iter().cycle().take(PIECES_PER_BREACH) {
        let position = middle + in_cube(rng) * (gap.size() / 2.0 - 0.4).max(Vec3::ZERO);
        let away = (position - from).normalize_or_zero() * rng.between(2.0, 9.0);
        let velocity = away + in_cube(rng) * 4.0 + Vec3::Y * 2.0;
        let (transform, seconds) = (Mat4::from_translation(position), rng.between(7.0, 14.0));
        let launch = Launch { transform, velocity, spin: 7.0, tint: Vec3::ONE, seconds };
        system.debris.spawn(piece.clone(), launch);
    }
    let across = Vec3::AXES[gap.size().min_position()];
    for direction in [across, -across] {
        system.burst(&styles::DUST, 6, EmitPoint::new(middle, direction).scaled(1.3));
    }
}

/// Knocks a few small pieces off a wall or the ground.
pub fn chip_surface<Owner>(
    system: &mut EffectSystem<Owner>,
    rubble: &[Shape],
    at: Vec3,
    normal: Vec3,
) {
    let transform = Mat4::from_translation(at + normal * 0.4) * Mat4::from_scale(Vec3::splat(0.3));
    for piece in rubble.iter().take(CHIPS_PER_HIT) {
        let velocity = normal * 4.5 + in_cube(&mut system.rng) * 4.0 + Vec3::Y * 3.0;
        let seconds = system.rng.between(3.0, 5.0);
        let launch = Launch { transform, velocity, spin: 12.0, tint: Vec3::ONE, seconds };
        system.debris.spawn(piece.clone(), launch);
    }
}
