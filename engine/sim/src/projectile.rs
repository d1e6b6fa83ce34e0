//! Everything that is fired: rockets, bolts, shells and missiles.

use crate::hull::Hull;
use crate::{Id, TICK, World, min_by_cost};
use glam::Vec3;

/// In metres: a projectile that passes this near a hull strikes it.
const RADIUS: f32 = 0.2;
/// In metres. Hulls are tested this often along the way, which is less than any is wide.
const TEST_SPACING: f32 = 0.3;
/// In metres. A blast starts this far off a surface, so that the surface does not shield it.
const STAND_OFF: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
pub struct Projectile<T> {
    pub id: Id,
    pub position: Vec3,
    /// Where it was a tick ago.
    pub previous: Vec3,
    /// A unit vector. A guided projectile is steered by changing it between ticks.
    pub direction: Vec3,
    /// In m/s.
    pub speed: f32,
    /// In ticks.
    pub age: u32,
    /// What its mode adds, such as who fired it and the damage that it does.
    pub payload: T,
}

/// How one tick of flight ended. After a hit, the projectile is at the point of impact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flight<Target> {
    Flying,
    HitTarget(Target),
    HitWorld { normal: Vec3 },
    OutOfBounds,
}

impl<Target> Flight<Target> {
    /// The normal of the wall or ground that was hit, if any was.
    pub fn surface(&self) -> Option<Vec3> {
        if let Self::HitWorld { normal } = *self { Some(normal) } else { None }
    }
}

impl<T> Projectile<T> {
    pub fn new(id: Id, position: Vec3, direction: Vec3, speed: f32, payload: T) -> Self {
        Self { id, position, previous: position, direction, speed, age: 0, payload }
    }

    /// Where to draw it, a fraction `t` of the way through the last tick.
    pub fn position_at(&self, t: f32) -> Vec3 {
        self.previous.lerp(self.position, t)
    }

    /// Moves on by one tick, through anything.
    pub fn advance(&mut self) {
        self.previous = self.position;
        self.position += self.direction * (self.speed * TICK);
        self.age += 1;
    }

    /// Moves on by one tick, or until it hits something. `first_target` is given the start, the
    /// direction and the length of the free path, and returns a target with its distance along
    /// that.
    pub fn fly<Target>(
        &mut self,
        world: &dyn World,
        first_target: impl FnOnce(Vec3, Vec3, f32) -> Option<(Target, f32)>,
    ) -> Flight<Target> {
        let Self { position: start, direction, speed, .. } = *self;
        self.advance();
        let wall = world.trace_ray(start, direction, speed * TICK);
        let range = wall.map_or(speed * TICK, |hit| hit.distance);
        match (first_target(start, direction, range), wall) {
            (Some((target, along)), _) if along < range || along == range && wall.is_none() => {
                self.position = start + direction * along;
                Flight::HitTarget(target)
            }
            (_, Some(hit)) => {
                self.position = hit.point;
                Flight::HitWorld { normal: hit.normal }
            }
            _ if world.is_out_of_bounds(self.position) => Flight::OutOfBounds,
            _ => Flight::Flying,
        }
    }

    /// As [`fly`](Self::fly), where the targets are all `hulls` but its `owner`'s.
    pub fn fly_among(&mut self, world: &dyn World, hulls: &[Hull], owner: Id) -> Flight<Id> {
        let flight = self.fly(world, |start, direction, range| {
            let tests = (range / TEST_SPACING) as u32 + 1;
            (1..=tests).find_map(|test| {
                let along = if test < tests { range * test as f32 / tests as f32 } else { range };
                let at = start + direction * along;
                let touched =
                    hulls.iter().filter(|hull| hull.id != owner && hull.is_within(at, RADIUS));
                min_by_cost(touched, |hull| hull.distance_to(at)).map(|hull| (hull.id, along))
            })
        });
        self.position += flight.surface().unwrap_or_default() * STAND_OFF;
        flight
    }
}

/// Where to aim from `muzzle`, for a shot of this `speed` to meet a target that keeps its course.
pub fn lead(muzzle: Vec3, target: Vec3, velocity: Vec3, speed: f32) -> Vec3 {
    target + velocity.with_y(0.0) * (muzzle.distance(target) / speed)
}

/// The distances along a ray at which its line enters and leaves a sphere. Either may be negative.
pub fn ray_sphere(origin: Vec3, direction: Vec3, centre: Vec3, radius: f32) -> Option<[f32; 2]> {
    let nearest = (centre - origin).dot(direction);
    let miss_squared = centre.distance_squared(origin + direction * nearest);
    let half_chord_squared = radius * radius - miss_squared;
    let half_chord = (half_chord_squared >= 0.0).then(|| half_chord_squared.sqrt())?;
    Some([nearest - half_chord, nearest + half_chord])
}
