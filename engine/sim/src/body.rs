//! Things that fall, slide, bounce and come to rest: people, tanks, mines and debris.

use crate::hull::Hull;
use crate::{Cylinder, Hit, Id, TICK, World};
use glam::Vec3;

/// In m/s². Stronger than the real thing, which feels floaty on a screen.
pub const GRAVITY: f32 = 16.0;
/// In m/s. It bounds the work of one step.
const TOP_SPEED: f32 = 300.0;
/// In m/s. A slower landing does not bounce.
const SETTLING_SPEED: f32 = 1.5;
/// In metres: the highest stair that a driven body climbs. It is Quake's 18 units.
pub const STEP_HEIGHT: f32 = 0.57;
/// In metres: how far a body follows the floor down, besides what a slope explains.
const MIN_SNAP: f32 = 0.02;
/// How many surfaces one move may slide along.
const MAX_SLIDES: usize = 4;
/// A body on a level floor stands at a multiple of this, so that rounding does not add up.
const HEIGHT_GRID: f32 = 1.0 / 1024.0;

/// The physical properties of a kind of body.
#[derive(Clone, Copy, Debug)]
pub struct BodyParams {
    pub shape: Cylinder,
    /// The highest stair that it climbs, in metres.
    pub step: f32,
    /// The share of its speed that drag takes each second.
    pub drag: f32,
    /// How fast the ground slows it, in m/s².
    pub friction: f32,
    /// Restitution: the share of its speed into a surface that it rebounds with.
    pub bounce: f32,
}

impl BodyParams {
    /// With no drag, friction or bounce: for a body that sets its own velocity.
    pub const fn driven(radius: f32, height: f32) -> Self {
        Self {
            shape: Cylinder { radius, height },
            step: STEP_HEIGHT,
            drag: 0.0,
            friction: 0.0,
            bounce: 0.0,
        }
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
    /// How far a stair moved it up in the last step, or down. A camera smooths that out.
    pub stepped: f32,
}

impl Body {
    /// A body at rest.
    pub fn at(position: Vec3) -> Self {
        Self { grounded: true, ..Self::thrown(position, Vec3::ZERO) }
    }

    pub fn thrown(position: Vec3, velocity: Vec3) -> Self {
        Self { position, previous: position, velocity, ..Self::default() }
    }

    /// Whether it has lain still since before the last step.
    pub fn is_at_rest(&self) -> bool {
        self.grounded && self.velocity == Vec3::ZERO && self.previous == self.position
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

    /// Advances it, never through a wall or a floor. Returns the speed at which it struck
    /// anything, or zero.
    pub fn step(&mut self, world: &dyn World, params: &BodyParams, seconds: f32) -> f32 {
        let is_walking = self.grounded && self.velocity.y <= 0.0;
        self.apply_forces(params, seconds);
        let offset = (self.velocity * seconds).with_y(0.0);
        let impact = self.walk(world, params, offset).max(self.clear_ends(world, params));
        if is_walking && self.follow_floor(world, params, offset.length()) {
            return impact;
        }
        impact.max(self.fall(world, params, self.velocity.y * seconds))
    }

    /// Pushes it aside by a horizontal `offset`, as far as the walls allow.
    pub fn nudge(&mut self, world: &dyn World, params: &BodyParams, offset: Vec3) {
        self.walk(world, params, offset);
        self.clear_ends(world, params);
    }

    fn apply_forces(&mut self, params: &BodyParams, seconds: f32) {
        (self.previous, self.stepped) = (self.position, 0.0);
        if self.grounded {
            self.velocity =
                self.velocity.move_towards(Vec3::Y * self.velocity.y, params.friction * seconds);
        }
        self.velocity.y -= GRAVITY * seconds;
        self.velocity = (self.velocity / (1.0 + params.drag * seconds)).clamp_length_max(TOP_SPEED);
        self.grounded = false;
    }

    /// Moves by `offset` or until it touches something. If it did, gives what is left of `offset`.
    fn sweep(&mut self, world: &dyn World, shape: Cylinder, offset: Vec3) -> Option<(Hit, Vec3)> {
        let (direction, length) = offset.normalize_and_length();
        let hit = (length > 0.0).then(|| world.trace_body(shape, self.position, direction, length));
        let hit = hit.flatten();
        self.position = hit.map_or(self.position + offset, |hit| hit.point);
        hit.map(|hit| (hit, direction * (length - hit.distance.max(0.0))))
    }

    /// Moves horizontally, and up a stair if that gets it farther.
    fn walk(&mut self, world: &dyn World, params: &BodyParams, offset: Vec3) -> f32 {
        let (mut raised, start) = (*self, self.position);
        let Some(impact) = self.slide(world, params, offset) else { return 0.0 };
        if params.step == 0.0 {
            return impact;
        }
        raised.sweep(world, params.shape, Vec3::Y * params.step);
        let rise = raised.position.y - start.y;
        let raised_impact = raised.slide(world, params, offset).unwrap_or(0.0);
        let gain = (raised.position - self.position).dot(offset.normalize());
        if gain <= HEIGHT_GRID {
            return impact;
        }
        if raised.sweep(world, params.shape, Vec3::NEG_Y * rise).is_some_and(|it| !it.0.is_floor())
        {
            return impact;
        }
        raised.stepped += raised.position.y - self.position.y;
        *self = raised;
        raised_impact
    }

    /// Moves along walls and up slopes. If it met a wall, gives the speed at which it did.
    fn slide(&mut self, world: &dyn World, params: &BodyParams, wanted: Vec3) -> Option<f32> {
        let (mut offset, mut impact) = (wanted, None::<f32>);
        for _ in 0..MAX_SLIDES {
            let Some((hit, rest)) = self.sweep(world, params.shape, offset) else { break };
            let rest = rest.with_y(0.0);
            if hit.is_floor() {
                offset = rest.with_y(-rest.dot(hit.normal) / hit.normal.y);
                continue;
            }
            // A steep slope counts as upright, or it could be climbed.
            let wall = hit.normal.with_y(0.0).normalize_or(-rest.normalize_or_zero());
            impact = Some(self.rebound(wall, params.bounce).max(impact.unwrap_or(0.0)));
            offset = rest - wall * rest.dot(wall).min(0.0);
            if offset.dot(wanted) <= 0.0 {
                break;
            }
        }
        impact
    }

    /// Keeps the ends of a long body out of walls, which turning may have swung them into.
    fn clear_ends(&mut self, world: &dyn World, params: &BodyParams) -> f32 {
        let (axis, mut impact) = (self.half_axis, 0.0_f32);
        for end in [axis, -axis].into_iter().filter(|_| axis != Vec3::ZERO) {
            // A corner takes two pushes.
            for _ in 0..2 {
                let overlap = world.wall_overlap(self.position + end, params.shape.radius);
                let Some((normal, depth)) = overlap else { break };
                self.slide(world, params, normal * depth);
                impact = impact.max(self.rebound(normal, params.bounce));
            }
        }
        impact
    }

    /// Stays on a floor that drops by a slope or a stair over a move this long, if there is one.
    fn follow_floor(&mut self, world: &dyn World, params: &BodyParams, moved: f32) -> bool {
        let slope = moved + MIN_SNAP;
        let below =
            world.trace_body(params.shape, self.position, Vec3::NEG_Y, slope.max(params.step));
        let Some(floor) = below.filter(Hit::is_floor) else { return false };
        if floor.distance > slope {
            self.stepped -= floor.distance;
        }
        self.stand_on(floor);
        true
    }

    fn stand_on(&mut self, Hit { point, normal, .. }: Hit) {
        let level = libm::roundf(point.y / HEIGHT_GRID) * HEIGHT_GRID + 0.0;
        self.position = if normal == Vec3::Y { point.with_y(level) } else { point };
        (self.velocity.y, self.grounded) = (0.0, true);
    }

    /// Moves vertically: onto a floor, against a ceiling, or down a steep slope.
    fn fall(&mut self, world: &dyn World, params: &BodyParams, rise: f32) -> f32 {
        let (start, mut offset) = (self.position.y, Vec3::Y * rise);
        for _ in 0..MAX_SLIDES {
            let Some((hit, rest)) = self.sweep(world, params.shape, offset) else { return 0.0 };
            if hit.is_floor() && rise < 0.0 {
                let speed = -self.velocity.y;
                self.stand_on(hit);
                if speed <= SETTLING_SPEED {
                    return 0.0;
                }
                (self.velocity.y, self.grounded) = (speed * params.bounce, params.bounce == 0.0);
                return speed;
            }
            self.rebound(hit.normal, params.bounce);
            offset = rest - hit.normal * rest.dot(hit.normal).min(0.0);
        }
        // Wedged between steep slopes, it must be able to jump out.
        if rise < 0.0 && self.position.y > start + rise / 4.0 {
            (self.velocity.y, self.grounded) = (0.0, true);
        }
        0.0
    }

    /// Returns its speed into the surface.
    fn rebound(&mut self, normal: Vec3, bounce: f32) -> f32 {
        let closing = (-self.velocity.dot(normal)).max(0.0);
        self.velocity += normal * (closing * (1.0 + bounce));
        closing
    }
}
