//! Rockets fly straight until they meet something.

use super::blast::Blast;
use super::hull::Hull;
use super::maze::Maze;
use super::{Id, TICK};
use glam::Vec3;

/// In metres: a rocket that passes this near a hull strikes it.
const RADIUS: f32 = 0.2;
/// In metres. Hulls are looked for this often along the way, which is less than any is wide.
const STRIDE: f32 = 0.3;
/// In metres. A blast starts this far off a surface, so that the surface does not shield it.
const STAND_OFF: f32 = 0.15;
/// In metres above or beyond the maze, where a stray rocket is given up.
const STRAY: f32 = 60.0;

#[derive(Clone, Copy, Debug)]
pub struct Rocket {
    pub id: Id,
    /// Who fired it. It never strikes them.
    pub owner: Id,
    pub position: Vec3,
    /// Where it was a tick ago.
    pub previous: Vec3,
    /// A unit vector.
    pub direction: Vec3,
    /// In m/s.
    pub speed: f32,
    pub blast: Blast,
}

pub enum Flight {
    Flying,
    /// It goes off where it now is. `surface` is the normal of the masonry or ground that it met.
    Struck {
        surface: Option<Vec3>,
    },
    Strayed,
}

impl Rocket {
    /// Where to draw it, a fraction `t` of the way through the last tick.
    pub fn position_at(&self, t: f32) -> Vec3 {
        self.previous.lerp(self.position, t)
    }

    /// Flies on for one tick, testing the whole of the way.
    pub fn fly(&mut self, maze: &Maze, hulls: &[Hull]) -> Flight {
        self.previous = self.position;
        let hit = maze.ray(self.position, self.direction, self.speed * TICK);
        let way = hit.map_or(self.speed * TICK, |hit| hit.distance);
        let strides = (way / STRIDE) as u32 + 1;
        for stride in 1..=strides {
            let at = self.previous + self.direction * (way * stride as f32 / strides as f32);
            let touches = |hull: &Hull| {
                hull.is_near(at, RADIUS) && hull.id != self.owner && hull.distance_to(at) <= RADIUS
            };
            self.position = at;
            if hulls.iter().any(touches) && (hit.is_none() || stride < strides) {
                return Flight::Struck { surface: None };
            }
        }
        if let Some(hit) = hit {
            self.position = hit.point + hit.normal * STAND_OFF;
            return Flight::Struck { surface: Some(hit.normal) };
        }
        let inside = self.position.clamp(Vec3::ZERO, maze.extent());
        if inside.distance_squared(self.position) > STRAY * STRAY {
            Flight::Strayed
        } else {
            Flight::Flying
        }
    }
}
