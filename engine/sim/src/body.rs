//! Things that fall, slide, bounce and come to rest: people, tanks, mines and debris.

use crate::hull::Hull;
use crate::{Id, TICK, World};
use glam::Vec3;

/// In m/s². Stronger than the real thing, which feels floaty on a screen.
pub const GRAVITY: f32 = 16.0;
/// In m/s. It bounds the work of one step.
const TOP_SPEED: f32 = 300.0;
/// In m/s. A slower landing does not bounce.
const SETTLING_SPEED: f32 = 1.5;

/// The physical properties of a kind of body.
#[derive(Clone, Copy, Debug)]
pub struct BodyParams {
    /// In metres, up to 3.
    pub radius: f32,
    /// The share of its speed that drag takes each second.
    pub drag: f32,
    /// How fast the ground slows it, in m/s².
    pub friction: f32,
    /// Restitution: the share of its speed into a surface that it rebounds with.
    pub bounce: f32,
}

impl BodyParams {
    /// With no drag, friction or bounce: for a body that sets its own velocity.
    pub const fn driven(radius: f32) -> Self {
        Self { radius, drag: 0.0, friction: 0.0, bounce: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Of its lowest point.
    pub position: Vec3,
    /// Where it was before the last step.
    pub previous: Vec3,
    pub velocity: Vec3,
    /// From its middle to the centre of one round end; zero for a cylinder.
    pub half_axis: Vec3,
    /// Whether it rests on a floor.
    pub grounded: bool,
}

impl Body {
    /// A body at rest.
    pub fn at(position: Vec3) -> Self {
        Self::thrown(position, Vec3::ZERO)
    }

    pub fn thrown(position: Vec3, velocity: Vec3) -> Self {
        Self {
            position,
            previous: position,
            velocity,
            half_axis: Vec3::ZERO,
            grounded: position.y <= 0.0 && velocity.y <= 0.0,
        }
    }

    /// Where to draw it, a fraction `t` of the way through the last step.
    pub fn position_at(&self, t: f32) -> Vec3 {
        self.previous.lerp(self.position, t)
    }

    pub fn hull(&self, id: Id, radius: f32, height: f32) -> Hull {
        Hull { id, position: self.position, half_axis: self.half_axis, radius, height }
    }

    /// Changes its horizontal velocity toward `wanted` for one tick. `acceleration` is in m/s².
    pub fn accelerate_toward(&mut self, wanted: Vec3, acceleration: f32) {
        self.velocity =
            self.velocity.move_towards(wanted.with_y(self.velocity.y), acceleration * TICK);
    }

    /// Advances it, never out of the world or through a wall. Returns the speed at which it
    /// struck anything, or zero.
    pub fn step(&mut self, world: &dyn World, params: &BodyParams, seconds: f32) -> f32 {
        self.apply_forces(params, seconds);
        let moves = ((self.velocity * seconds).length() / world.longest_move()) as u32 + 1;
        let mut impact = 0.0_f32;
        for _ in 0..moves {
            let offset = self.velocity * (seconds / moves as f32);
            impact = impact.max(self.slide(world, params, offset.with_y(0.0)));
            impact = impact.max(self.fall(world, params, offset.y));
        }
        impact
    }

    /// Pushes it aside by `offset`, or a short part of that, as far as the walls allow.
    pub fn nudge(&mut self, world: &dyn World, params: &BodyParams, offset: Vec3) {
        self.slide(world, params, offset.clamp_length_max(world.longest_move()));
    }

    fn apply_forces(&mut self, params: &BodyParams, seconds: f32) {
        self.previous = self.position;
        if self.grounded {
            self.velocity =
                self.velocity.move_towards(Vec3::Y * self.velocity.y, params.friction * seconds);
        }
        self.velocity.y -= GRAVITY * seconds;
        self.velocity = (self.velocity / (1.0 + params.drag * seconds)).clamp_length_max(TOP_SPEED);
        self.grounded = false;
    }

    fn slide(&mut self, world: &dyn World, params: &BodyParams, offset: Vec3) -> f32 {
        self.position = world.confine(self.position + offset);
        let axis = self.half_axis;
        let ends = if axis == Vec3::ZERO { &[axis][..] } else { &[axis, -axis] };
        let mut impact = 0.0_f32;
        for &end in ends {
            // A corner takes two pushes.
            for _ in 0..2 {
                let Some((normal, depth)) = world.penetration(self.position + end, params.radius)
                else {
                    break;
                };
                self.position += normal * depth;
                let closing = (-self.velocity.dot(normal)).max(0.0);
                self.velocity += normal * (closing * (1.0 + params.bounce));
                impact = impact.max(closing);
            }
        }
        impact
    }

    fn fall(&mut self, world: &dyn World, params: &BodyParams, rise: f32) -> f32 {
        let floor = world.floor_below(self.position, params.radius);
        self.position.y += rise;
        if self.position.y > floor {
            return 0.0;
        }
        let speed = -self.velocity.y;
        self.position.y = floor;
        self.velocity.y = if speed > SETTLING_SPEED { speed * params.bounce } else { 0.0 };
        self.grounded = self.velocity.y == 0.0;
        if speed > SETTLING_SPEED { speed } else { 0.0 }
    }
}
