//! Breaks tanks and walls into debris.

use super::tanks::WHEELS;
use glam::{Mat4, Vec3, vec3};
use render::ModelInstance;
use render::effects::{
    Anchor, EffectSystem, EmitPoint, Emitter, Launch, PieceId, Shape, in_cube, styles,
};
use sim::Bounds;

/// How long a hull burns, and how long it lies there.
pub const BURNING_SECONDS: f32 = 14.0;
const WRECK_SECONDS: f32 = 20.0;
const CHARRED: Vec3 = vec3(0.75, 0.68, 0.64);
const PIECES_PER_BREACH: usize = 22;
const CHIPS_PER_HIT: usize = 4;

/// The hull hops and burns, and is returned. The wheels scatter, and every other part flies off
/// trailing smoke.
pub fn break_tank<Owner: Copy + PartialEq>(
    system: &mut EffectSystem<Owner>,
    tank: &ModelInstance,
    tank_velocity: Vec3,
) -> Option<PieceId> {
    let middle = tank.transform.transform_point3(tank.model.bounds.center());
    let mut hull = None;
    for (part, transform) in tank.parts() {
        let (shape, rng) = (Shape::of(part), &mut system.rng);
        let outward = (transform.transform_point3(part.bounds.center()) - middle).with_y(0.0);
        let fling = outward.normalize_or_zero() * 4.0 + in_cube(rng) * 2.5;
        let velocity = tank_velocity * 0.5 + fling + Vec3::Y * rng.between(7.0, 12.0);
        let seconds = WRECK_SECONDS * rng.between(0.6, 0.9);
        let launch = Launch { transform, velocity, spin: 6.0, tint: CHARRED * 1.5, seconds };
        if part.name == "hull" {
            let (velocity, seconds) = (tank_velocity * 0.4 + Vec3::Y * 4.5, WRECK_SECONDS);
            let launch = Launch { transform, velocity, spin: 0.8, tint: CHARRED, seconds };
            let piece = *hull.insert(system.debris.spawn(shape, launch));
            let anchor = Anchor::Debris { piece, rise: 0.8, scale: 1.0 };
            system.emit(anchor, &styles::FLAME, 16.0, BURNING_SECONDS);
            system.emit(anchor, &styles::BLACK_SMOKE, 5.0, BURNING_SECONDS + 3.0);
        } else if part.name == WHEELS {
            system.debris.spawn(shape, Launch { velocity: velocity * 0.5, ..launch });
        } else {
            let piece = system.debris.spawn(shape, launch);
            let anchor = Anchor::Debris { piece, rise: 0.0, scale: 0.45 };
            system.start(Emitter::attached(anchor, &styles::BLACK_SMOKE, 14.0).at_most(12));
            system.emit(anchor, &styles::FLAME, 24.0, 1.2);
        }
    }
    hull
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
