//! Things that fall, slide, bounce and come to rest: people, tanks, mines and debris.

use super::maze::{Maze, WALL_HEIGHT};
use super::terrain::Terrain;
use glam::Vec3;

/// In m/s². Stronger than the real thing, which feels floaty on a screen.
pub const GRAVITY: f32 = 16.0;
/// In m/s. It bounds the work of one step.
const TOP_SPEED: f32 = 300.0;
/// In metres. Less than half a wall, so a body is always pushed out on the side that it came from.
const LONGEST_MOVE: f32 = 0.4;
/// In m/s. A slower landing does not bounce.
const SETTLING_SPEED: f32 = 1.5;

/// What a kind of body is like.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    /// In metres, up to 3.
    pub radius: f32,
    /// The share of its speed that the air takes each second.
    pub drag: f32,
    /// How fast the ground slows it, in m/s².
    pub friction: f32,
    /// The share of its speed into a surface that it leaves with.
    pub bounce: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Of its lowest point.
    pub position: Vec3,
    /// Where it was before the last step.
    pub previous: Vec3,
    pub velocity: Vec3,
    /// Whether it rests on the ground or on top of a wall.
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
            grounded: position.y <= 0.0 && velocity.y <= 0.0,
        }
    }

    /// Where to draw it, a fraction `t` of the way through the last step.
    pub fn position_at(&self, t: f32) -> Vec3 {
        self.previous.lerp(self.position, t)
    }

    /// Advances a round body, which never leaves the maze or passes through a wall.
    /// Returns the speed at which it struck anything, or zero.
    pub fn step(&mut self, maze: &Maze, build: &Build, seconds: f32) -> f32 {
        self.step_long(maze, build, Vec3::ZERO, seconds)
    }

    /// As [`Body::step`], for a body whose round ends are centred `reach` before and behind it.
    pub fn step_long(&mut self, maze: &Maze, build: &Build, reach: Vec3, seconds: f32) -> f32 {
        self.accelerate(build, seconds);
        let moves = moves_for(self.velocity * seconds);
        let mut impact = 0.0_f32;
        for _ in 0..moves {
            let offset = self.velocity * (seconds / moves as f32);
            impact = impact.max(self.slide(maze, build, reach, offset.with_y(0.0)));
            impact = impact.max(self.fall(maze, build, offset.y));
        }
        impact
    }

    /// As [`Body::step`], in open country. It sinks in water.
    pub fn step_over(&mut self, terrain: &Terrain, build: &Build, seconds: f32) -> f32 {
        self.accelerate(build, seconds);
        self.position += self.velocity * seconds;
        let floor = terrain.height(self.position);
        if self.position.y > floor { 0.0 } else { self.land(build, floor) }
    }

    fn accelerate(&mut self, build: &Build, seconds: f32) {
        self.previous = self.position;
        if self.grounded {
            self.velocity =
                self.velocity.move_towards(Vec3::Y * self.velocity.y, build.friction * seconds);
        }
        self.velocity.y -= GRAVITY * seconds;
        self.velocity = (self.velocity / (1.0 + build.drag * seconds)).clamp_length_max(TOP_SPEED);
        self.grounded = false;
    }

    /// Pushes it aside by `offset`, or a short part of that, as far as the walls allow.
    pub fn nudge(&mut self, maze: &Maze, build: &Build, reach: Vec3, offset: Vec3) {
        self.slide(maze, build, reach, offset.clamp_length_max(LONGEST_MOVE));
    }

    fn slide(&mut self, maze: &Maze, build: &Build, reach: Vec3, offset: Vec3) -> f32 {
        let free = self.position + offset;
        self.position = free.clamp(Vec3::ZERO, maze.extent().with_y(f32::MAX));
        if self.position.y >= WALL_HEIGHT {
            return 0.0;
        }
        let ends = if reach == Vec3::ZERO { &[reach][..] } else { &[reach, -reach] };
        let mut impact = 0.0_f32;
        for &end in ends {
            // A corner takes two pushes.
            for _ in 0..2 {
                let Some((normal, depth)) = maze.overlap(self.position + end, build.radius) else {
                    break;
                };
                self.position += normal * depth;
                let closing = (-self.velocity.dot(normal)).max(0.0);
                self.velocity += normal * (closing * (1.0 + build.bounce));
                impact = impact.max(closing);
            }
        }
        impact
    }

    fn fall(&mut self, maze: &Maze, build: &Build, rise: f32) -> f32 {
        let on_wall =
            self.position.y >= WALL_HEIGHT && maze.overlap(self.position, build.radius).is_some();
        let floor = if on_wall { WALL_HEIGHT } else { 0.0 };
        self.position.y += rise;
        if self.position.y > floor || rise >= 0.0 { 0.0 } else { self.land(build, floor) }
    }

    fn land(&mut self, build: &Build, floor: f32) -> f32 {
        let speed = -self.velocity.y;
        self.position.y = floor;
        self.velocity.y = if speed > SETTLING_SPEED { speed * build.bounce } else { 0.0 };
        self.grounded = self.velocity.y == 0.0;
        if speed > SETTLING_SPEED { speed } else { 0.0 }
    }
}

fn moves_for(offset: Vec3) -> u32 {
    (offset.length() / LONGEST_MOVE) as u32 + 1
}
