//! Breaks tanks and walls into pieces.

use super::effects::{Effects, Owner};
use super::{styles, tanks};
use content::Model;
use glam::{Mat4, Vec3, vec3};
use level::maze::{BREACH_WIDTH, Cell, Side, WALL_HEIGHT};
use render::debris::{Launch, Shape};
use render::particles::{EmitPoint, Emitter, in_cube};
use sim::angle;

/// How long a hull burns, and how long it lies there.
const BURNING_SECONDS: f32 = 14.0;
const WRECK_SECONDS: f32 = 20.0;
const CHARRED: Vec3 = vec3(0.75, 0.68, 0.64);
const CHUNKS_PER_BREACH: usize = 22;
const CHIPS_PER_HIT: usize = 4;

/// How a tank last stood.
pub struct DestroyedTank<'a> {
    pub model: &'a Model,
    pub transform: Mat4,
    /// Of the turret, from the hull.
    pub traverse: f32,
    pub velocity: Vec3,
}

impl Effects {
    /// The hull hops and burns, and the wheels scatter. Every other part flies off, trailing smoke.
    pub(super) fn burst_tank(&mut self, carcass: &DestroyedTank) {
        let model = carcass.model;
        let joints = tanks::joints(model, carcass.traverse, Mat4::IDENTITY);
        let middle = carcass.transform.transform_point3(model.bounds.center());
        for (index, part) in model.solid_parts() {
            let shape = Shape::of(part);
            let transform = carcass.transform * model.pose(index, &joints);
            let outward = (transform.transform_point3(part.bounds.center()) - middle).with_y(0.0);
            let fling = outward.normalize_or_zero() * 4.0 + in_cube(&mut self.rng) * 2.5;
            let velocity = carcass.velocity * 0.5 + fling + Vec3::Y * self.rng.between(7.0, 12.0);
            let seconds = WRECK_SECONDS * self.rng.between(0.6, 0.9);
            let launch = Launch { transform, velocity, spin: 6.0, tint: CHARRED * 1.5, seconds };
            if part.name == "hull" {
                let velocity = carcass.velocity * 0.4 + Vec3::Y * 4.5;
                let launch =
                    Launch { velocity, spin: 0.8, tint: CHARRED, seconds: WRECK_SECONDS, ..launch };
                let piece = self.debris.throw(&shape, launch);
                self.set_alight(piece, BURNING_SECONDS);
            } else if part.name == tanks::WHEELS {
                self.debris.throw(&shape, Launch { velocity: velocity * 0.5, ..launch });
            } else {
                let piece = Owner::Scrap(self.debris.throw(&shape, launch));
                self.particles
                    .start(Emitter::attached(piece, &styles::BLACK_SMOKE, 14.0).at_most(12));
                self.particles.start(Emitter::attached(piece, &styles::FLAME, 24.0).lasting(1.2));
            }
        }
    }

    /// Throws the middle of a wall away from a blast at `from`.
    pub(super) fn burst_wall(&mut self, chunks: &[Shape], cell: Cell, side: Side, from: Vec3) {
        let (gap, along) = (cell.doorway(side), angle::right_of(side.outward()));
        for chunk in chunks.iter().cycle().take(CHUNKS_PER_BREACH) {
            let height = self.rng.between(0.3, WALL_HEIGHT - 0.3);
            let position = gap + (along * self.rng.spread(BREACH_WIDTH / 2.0 - 0.5)).with_y(height);
            let away = (position - from).normalize_or_zero() * self.rng.between(2.0, 9.0);
            let velocity = away + in_cube(&mut self.rng) * 4.0 + Vec3::Y * 2.0;
            let (transform, seconds) =
                (Mat4::from_translation(position), self.rng.between(7.0, 14.0));
            self.debris
                .throw(chunk, Launch { transform, velocity, spin: 7.0, tint: Vec3::ONE, seconds });
        }
        for direction in [side.outward(), -side.outward()] {
            self.particles.burst(
                &styles::DUST,
                6,
                EmitPoint::new(gap.with_y(1.6), direction).scaled(1.3),
            );
        }
    }

    /// Knocks a few small pieces off a wall or the ground.
    pub(super) fn chip(&mut self, chunks: &[Shape], position: Vec3, normal: Vec3) {
        for chunk in chunks.iter().take(CHIPS_PER_HIT) {
            let transform = Mat4::from_translation(position + normal * 0.4)
                * Mat4::from_scale(Vec3::splat(0.3));
            let velocity = normal * 4.5 + in_cube(&mut self.rng) * 4.0 + Vec3::Y * 3.0;
            let seconds = self.rng.between(3.0, 5.0);
            self.debris
                .throw(chunk, Launch { transform, velocity, spin: 12.0, tint: Vec3::ONE, seconds });
        }
    }
}
