//! What a stage needs to know of where it stands: a maze, or open country.

use super::lights::Lights;
use super::visibility::sphere_bounds;
use glam::Vec3;
use level::maze::{Maze, WALL_HEIGHT};
use level::terrain::Terrain;
use raster::LightSet;
use sim::TICK;
use sim::body::{Body, BodyParams};

pub trait Environment {
    /// The height of the ground at `point`.
    fn ground(&self, point: Vec3) -> f32;
    /// The height of whatever a shadow from `point` falls on.
    fn floor(&self, point: Vec3) -> f32 {
        self.ground(point)
    }
    /// Over how many metres the ground bends, unless it is flat.
    fn grain(&self) -> Option<f32>;
    /// The lights that may reach something at `point`.
    fn lights_at(&self, lights: &Lights, point: Vec3) -> LightSet;
    /// The light that something small catches there from all sides.
    fn irradiance_at(&self, lights: &Lights, point: Vec3) -> Vec3;
    /// Moves a body by one tick, and returns the speed at which it struck anything.
    fn carry(&self, body: &mut Body, build: &BodyParams) -> f32;
}

impl Environment for Maze {
    fn ground(&self, _: Vec3) -> f32 {
        0.0
    }

    fn floor(&self, point: Vec3) -> f32 {
        let over_wall = point.y >= WALL_HEIGHT && self.overlap(point, 0.05).is_some();
        if over_wall { WALL_HEIGHT } else { 0.0 }
    }

    fn grain(&self) -> Option<f32> {
        None
    }

    fn lights_at(&self, lights: &Lights, point: Vec3) -> LightSet {
        lights.at(self, point)
    }

    fn irradiance_at(&self, lights: &Lights, point: Vec3) -> Vec3 {
        lights.irradiance_at(self, point)
    }

    fn carry(&self, body: &mut Body, build: &BodyParams) -> f32 {
        body.step(self, build, TICK)
    }
}

impl Environment for Terrain {
    fn ground(&self, point: Vec3) -> f32 {
        self.surface(point)
    }

    fn grain(&self) -> Option<f32> {
        Some(2.0 * self.spacing())
    }

    fn lights_at(&self, lights: &Lights, point: Vec3) -> LightSet {
        lights.reaching(sphere_bounds(point, self.spacing()))
    }

    fn irradiance_at(&self, lights: &Lights, point: Vec3) -> Vec3 {
        lights.glow_in_the_open(point)
    }

    fn carry(&self, body: &mut Body, build: &BodyParams) -> f32 {
        body.step(self, build, TICK)
    }
}
