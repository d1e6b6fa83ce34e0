//! Debris: pieces of models and walls that tumble, bounce, settle and then sink out of sight.

use super::particles::in_cube;
use crate::context::RenderContext;
use crate::environment::Environment;
use crate::instance::draw_surfaces;
use crate::visibility::sphere_bounds;
use content::{Bounds, Part, Surface};
use glam::{Mat3, Mat4, Quat, Vec3};
use sim::body::{Body, BodyParams};
use sim::rng::Rng;
use sim::{Cylinder, TICK, World};
use std::sync::Arc;

/// Past this many, the piece with the least time left is removed.
const MAX_PIECES: usize = 96;
const SINKING_SECONDS: f32 = 1.5;
/// The share of its spin that a piece keeps in a bounce.
const SPIN_KEPT: f32 = 0.55;
/// The share of the way to lying flat that a piece on the ground turns each tick.
const SETTLING_RATE: f32 = 0.15;

/// A piece's meshes and materials.
#[derive(Clone, Debug)]
pub struct Shape {
    pub surfaces: Arc<[Surface]>,
    pub bounds: Bounds,
}

impl Shape {
    pub fn of(part: &Part) -> Self {
        Self { surfaces: part.surfaces.clone(), bounds: part.bounds }
    }
}

/// A piece's initial state.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    /// From the shape's space to the world's. It may scale, alike along all axes.
    pub transform: Mat4,
    pub velocity: Vec3,
    /// The maximum about each axis, in radians a second.
    pub spin: f32,
    pub tint: Vec3,
    pub seconds: f32,
}

/// Names a piece for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceId(u32);

#[derive(Debug)]
struct Piece {
    id: PieceId,
    shape: Shape,
    scale: f32,
    tint: Vec3,
    body: Body,
    rotation: Quat,
    previous_rotation: Quat,
    /// About each axis, in radians a second.
    spin: Vec3,
    seconds_left: f32,
}

#[derive(Debug)]
pub struct Debris {
    pieces: Vec<Piece>,
    spawned: u32,
    rng: Rng,
}

impl Debris {
    pub fn new(seed: u64) -> Self {
        Self { pieces: Vec::with_capacity(MAX_PIECES), spawned: 0, rng: Rng::new(seed, 1) }
    }

    pub fn spawn(&mut self, shape: Shape, launch: Launch) -> PieceId {
        if self.pieces.len() == MAX_PIECES {
            let ending = (0..MAX_PIECES).min_by_key(|&i| self.pieces[i].seconds_left.to_bits());
            self.pieces.remove(ending.unwrap_or_default());
        }
        self.spawned += 1;
        let (scale, rotation, _) = launch.transform.to_scale_rotation_translation();
        let middle = launch.transform.transform_point3(shape.bounds.center());
        let mut piece = Piece {
            id: PieceId(self.spawned),
            shape,
            scale: scale.x,
            tint: launch.tint,
            body: Body::default(),
            rotation,
            previous_rotation: rotation,
            spin: in_cube(&mut self.rng) * launch.spin,
            seconds_left: launch.seconds,
        };
        let lowest = middle.y - piece.half_height(rotation);
        piece.body = Body::thrown(middle.with_y(lowest), launch.velocity);
        self.pieces.push(piece);
        PieceId(self.spawned)
    }

    /// The middle of a piece, unless it is gone.
    pub fn position(&self, id: PieceId) -> Option<Vec3> {
        self.pieces.iter().find(|piece| piece.id == id).map(|piece| piece.pose(1.0).0)
    }

    /// Each piece's surfaces.
    pub fn surfaces(&self) -> impl Iterator<Item = &Arc<[Surface]>> {
        self.pieces.iter().map(|piece| &piece.shape.surfaces)
    }

    pub fn tick(&mut self, world: &impl World) {
        self.pieces.retain_mut(|piece| {
            piece.advance(world);
            piece.seconds_left > 0.0
        });
    }

    pub fn draw(&self, context: &mut RenderContext<impl Environment>) {
        for piece @ &Piece { ref shape, scale, tint, .. } in &self.pieces {
            let (middle, rotation) = piece.pose(context.time.fraction);
            let bounds = sphere_bounds(middle, shape.bounds.radius() * scale);
            // One that sinks behind a wall must not show through a polished floor before it.
            let is_hidden =
                piece.seconds_left < SINKING_SECONDS && !context.visibility.may_see(bounds);
            if !is_hidden && context.should_draw(bounds) {
                let transform =
                    Mat4::from_scale_rotation_translation(Vec3::splat(scale), rotation, middle)
                        * Mat4::from_translation(-shape.bounds.center());
                let (light, bump) = (context.light_at(middle), context.options.bump);
                draw_surfaces(context.view, &shape.surfaces, transform, tint, light, bump);
            }
        }
    }
}

impl Piece {
    fn half_size(&self) -> Vec3 {
        (self.shape.bounds.max - self.shape.bounds.min) * (self.scale / 2.0)
    }

    fn half_height(&self, rotation: Quat) -> f32 {
        Mat3::from_quat(rotation).row(1).abs().dot(self.half_size())
    }

    /// Its middle and its rotation, a `fraction` of the way through the last tick.
    fn pose(&self, fraction: f32) -> (Vec3, Quat) {
        let rotation = self.previous_rotation.lerp(self.rotation, fraction);
        let seconds_left = self.seconds_left + (1.0 - fraction) * TICK;
        let sunk = (1.0 - seconds_left / SINKING_SECONDS).max(0.0);
        let height = self.half_height(rotation) * (1.0 - 2.0 * sunk);
        (self.body.position_at(fraction) + Vec3::Y * height, rotation)
    }

    fn advance(&mut self, world: &impl World) {
        self.seconds_left -= TICK;
        self.previous_rotation = self.rotation;
        let half_size = self.half_size();
        let radius = (half_size.element_sum() / 3.0).clamp(0.1, 1.5);
        let shape = Cylinder { radius, height: radius };
        let params = BodyParams { shape, step: 0.0, drag: 0.25, friction: 14.0, bounce: 0.38 };
        if !self.body.is_at_rest() && self.body.step(world, &params, TICK) > 0.0 {
            self.spin *= SPIN_KEPT;
        }
        self.rotation = if self.body.grounded {
            let thinnest = self.rotation * Vec3::AXES[half_size.min_position()];
            let flat = Quat::from_rotation_arc(thinnest, Vec3::Y * thinnest.y.signum());
            Quat::IDENTITY.lerp(flat, SETTLING_RATE) * self.rotation
        } else {
            Quat::from_scaled_axis(self.spin * TICK) * self.rotation
        }
        .normalize();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use level::maze::Maze;

    #[test]
    fn a_thrown_plate_bounces_comes_to_lie_flat_within_the_walls_and_goes() {
        let (maze, mut debris) = (Maze::open(1, 1).level(), Debris::new(1));
        let half = Vec3::new(0.05, 0.4, 0.5);
        let plate = Shape { surfaces: Arc::new([]), bounds: Bounds { min: -half, max: half } };
        let transform = Mat4::from_translation(Vec3::new(4.0, 2.0, 4.0));
        let launch = Launch {
            transform,
            velocity: Vec3::X * 30.0,
            spin: 8.0,
            tint: Vec3::ONE,
            seconds: 6.0,
        };
        let piece = debris.spawn(plate, launch);
        let mut bounced = false;
        for _ in 0..240 {
            debris.tick(&maze);
            bounced |= debris.pieces[0].body.velocity.y > 0.0;
        }
        let rest = debris.position(piece).unwrap();
        assert!(
            bounced && (0.4..7.6).contains(&rest.x) && (rest.y - half.x).abs() < 0.01,
            "{rest}"
        );
        (0..125).for_each(|_| debris.tick(&maze));
        assert_eq!(debris.position(piece), None);
    }
}
