//! What drawing needs to know of a world: how to cull and light it, and what effects collide with.

use crate::lights::Lights;
use crate::options::Culling;
use crate::shadows::ShadowStyle;
use crate::visibility::{Frustum, Visibility, sphere_bounds};
use content::Quality;
use glam::Vec3;
use level::maze::{Maze, WALL_HEIGHT};
use level::terrain::Terrain;
use raster::{Camera, LightSet, View};
use sim::World;

/// The share of its speed into a wall with which a particle bounces back.
const PARTICLE_BOUNCE: f32 = 0.3;
/// In metres.
const PARTICLE_RADIUS: f32 = 0.1;
/// In terrain cells from the camera. Local lights have faded out at this distance.
const OUTDOOR_LIGHT_RANGE: f32 = 130.0;
/// In terrain cells.
const OUTDOOR_SHADOW_RADIUS: f32 = 32.0;
/// At low, medium and high quality.
const MAX_OUTDOOR_LIGHTS: [usize; 3] = [4, 12, 20];

pub trait Environment: World {
    fn update_visibility(&self, visibility: &mut Visibility, camera: &Camera, culling: Culling);
    /// Adds to `view` the lights that matter, and records what each reaches.
    fn assign_lights(&self, lights: &mut Lights, view: &mut View, frustum: &Frustum, _: Quality);
    /// The assigned lights that may reach something at `point`.
    fn lights_at(&self, lights: &Lights, point: Vec3) -> LightSet;
    /// The sum of those lights at `point`, from all directions.
    fn irradiance_at(&self, lights: &Lights, point: Vec3) -> Vec3;

    fn shadow_style(&self) -> ShadowStyle;

    fn ground_height(&self, point: Vec3) -> f32;
    /// The height of whatever a shadow from `point` falls on.
    fn floor_height(&self, point: Vec3) -> f32 {
        self.ground_height(point)
    }
    /// The longest a decal's quad may be and still follow the ground, unless the ground is flat.
    fn decal_step(&self) -> Option<f32>;

    /// Bounces a particle off what it has hit. Returns false if the particle should end.
    fn collide_particle(&self, position: Vec3, velocity: &mut Vec3, falls: bool) -> bool;
}

impl Environment for Maze {
    fn update_visibility(&self, visibility: &mut Visibility, camera: &Camera, culling: Culling) {
        visibility.update(camera, self, culling);
    }

    fn assign_lights(&self, lights: &mut Lights, view: &mut View, frustum: &Frustum, _: Quality) {
        lights.assign_to_rooms(view, frustum, self);
    }

    fn lights_at(&self, lights: &Lights, point: Vec3) -> LightSet {
        lights.room_set(self, point)
    }

    fn irradiance_at(&self, lights: &Lights, point: Vec3) -> Vec3 {
        lights.room_sources(self, point).map(|source| source.irradiance(point)).sum()
    }

    /// Walls cast none, so shadows are kept too short to pass through one.
    fn shadow_style(&self) -> ShadowStyle {
        ShadowStyle { radius: 24.0, min_slope: 1.1, occlusion: 0.4 }
    }

    fn ground_height(&self, _: Vec3) -> f32 {
        0.0
    }

    fn floor_height(&self, point: Vec3) -> f32 {
        let over_wall = point.y >= WALL_HEIGHT && self.overlap(point, 0.05).is_some();
        if over_wall { WALL_HEIGHT } else { 0.0 }
    }

    fn decal_step(&self) -> Option<f32> {
        None
    }

    fn collide_particle(&self, position: Vec3, velocity: &mut Vec3, _: bool) -> bool {
        if position.y < WALL_HEIGHT
            && let Some((normal, _)) = self.overlap(position, PARTICLE_RADIUS)
        {
            *velocity -= normal * velocity.dot(normal).min(0.0) * (1.0 + PARTICLE_BOUNCE);
        }
        true
    }
}

impl Environment for Terrain {
    fn update_visibility(&self, visibility: &mut Visibility, camera: &Camera, culling: Culling) {
        *visibility = Visibility::frustum_only(camera, culling);
    }

    fn assign_lights(&self, lights: &mut Lights, view: &mut View, frustum: &Frustum, q: Quality) {
        let range = OUTDOOR_LIGHT_RANGE * self.spacing();
        lights.assign_nearest(view, frustum, range, q.pick(MAX_OUTDOOR_LIGHTS));
    }

    fn lights_at(&self, lights: &Lights, point: Vec3) -> LightSet {
        lights.reaching(sphere_bounds(point, self.spacing()))
    }

    fn irradiance_at(&self, lights: &Lights, point: Vec3) -> Vec3 {
        lights.assigned().iter().map(|source| source.irradiance(point)).sum()
    }

    /// Its slope is that of the trees' baked shadows.
    fn shadow_style(&self) -> ShadowStyle {
        let radius = OUTDOOR_SHADOW_RADIUS * self.spacing();
        ShadowStyle { radius, min_slope: 0.4, occlusion: 0.15 }
    }

    fn ground_height(&self, point: Vec3) -> f32 {
        self.surface(point)
    }

    fn decal_step(&self) -> Option<f32> {
        Some(2.0 * self.spacing())
    }

    fn collide_particle(&self, position: Vec3, _: &mut Vec3, falls: bool) -> bool {
        !falls || position.y >= self.surface(position)
    }
}
