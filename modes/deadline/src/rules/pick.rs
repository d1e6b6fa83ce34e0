//! Finds the nearest thing along a line of sight.

use super::{Deadline, Piece};
use glam::Vec3;
use level::maze::WALL_HEIGHT;
use sim::{World, angle, min_by_cost, projectile};

/// In metres: farther than any floor is long.
const MAX_RANGE: f32 = 200.0;
/// The spheres that fill a figure, each a height and a radius in metres. They lie inside its model,
/// so that a figure never stops a click on a cube that shows beside it.
const STUDENT: [(f32, f32); 3] = [(0.92, 0.17), (1.17, 0.2), (1.52, 0.17)];
const VILLAIN: [(f32, f32); 5] =
    [(0.5, 0.42), (0.95, 0.36), (1.35, 0.3), (1.68, 0.28), (2.1, 0.17)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

/// Pieces and villains are given by their place in the game's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Piece(usize),
    Villain(usize),
    Student,
    /// A wall, the floor or the ceiling.
    Building,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub target: Target,
    pub point: Vec3,
}

impl Ray {
    pub fn between(origin: Vec3, point: Vec3) -> Self {
        Self { origin, direction: (point - origin).normalize_or(Vec3::NEG_Z) }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.origin.abs().cmplt(Vec3::splat(MAX_RANGE)).all() && self.direction.is_normalized()
    }

    /// How far along it a sphere begins. From inside, a sphere is not there.
    fn sphere(&self, centre: Vec3, radius: f32) -> Option<f32> {
        let [enter, _] = projectile::ray_sphere(self.origin, self.direction, centre, radius)?;
        (enter > 0.0).then_some(enter)
    }

    fn figure(&self, feet: Vec3, size: f32, spheres: &[(f32, f32)]) -> Option<f32> {
        let hit =
            |&(height, radius): &(f32, f32)| self.sphere(feet.with_y(height * size), radius * size);
        spheres.iter().filter_map(hit).reduce(f32::min)
    }

    fn cube(&self, piece: &Piece, seconds: f32) -> Option<f32> {
        // Nearly every cube is missed by a wide margin, and that is cheap to see.
        let offset = piece.spot.with_y(super::tuning::CUBE_HEIGHT) - self.origin;
        if offset.cross(self.direction).length_squared() > 1.5 * piece.side() * piece.side() {
            return None;
        }
        let ahead = angle::heading(piece.yaw(seconds));
        let local = |v: Vec3| Vec3::new(v.dot(angle::right_of(ahead)), v.y, v.dot(ahead));
        let origin = local(self.origin - piece.centre(seconds));
        let inverse = local(self.direction).map(|d| if d.abs() > 1e-9 { d.recip() } else { 1e9 });
        let [low, high] = [-0.5, 0.5].map(|half| (half * piece.side() - origin) * inverse);
        let (enter, leave) = (low.min(high).max_element(), low.max(high).min_element());
        (0.0 < enter && enter <= leave).then_some(enter)
    }
}

impl Deadline {
    pub fn pick(&self, ray: Ray) -> Pick {
        let ceiling = (WALL_HEIGHT - ray.origin.y) / ray.direction.y;
        let range = if ray.direction.y > 0.0 { ceiling.clamp(0.0, MAX_RANGE) } else { MAX_RANGE };
        let wall = self.world().trace_ray(ray.origin, ray.direction, range);
        let wall = (Target::Building, wall.map_or(range, |hit| hit.distance));

        let pieces = self.pieces.iter().enumerate().filter(|(_, piece)| !piece.taken);
        let pieces = pieces.map(|(n, it)| (Target::Piece(n), ray.cube(it, self.seconds())));
        let villains = self.villains.iter().enumerate();
        let villains = villains
            .map(|(n, it)| (Target::Villain(n), ray.figure(it.body.position, 1.0, &VILLAIN)));
        let student = &self.student;
        let first_person = ray.origin.distance(student.eye()) < 2.5 * student.radius();
        let own =
            ray.figure(student.body.position, student.size, &STUDENT).filter(|_| !first_person);

        let things = pieces.chain(villains).chain([(Target::Student, own)]);
        let hits = things.filter_map(|(target, distance)| Some((target, distance?)));
        let (target, distance) = min_by_cost(hits.chain([wall]), |hit| hit.1).unwrap_or(wall);
        Pick { target, point: ray.origin + ray.direction * distance }
    }
}
