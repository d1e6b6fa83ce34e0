//! What drawing needs to know of a world: how to cull and light it, and what effects collide with.

use crate::lights::Lights;
use crate::options::Culling;
use crate::shadows::ShadowStyle;
use crate::visibility::{Cameras, Frustum, Visibility, sphere_bounds};
use content::Quality;
use glam::Vec3;
use level::Level;
use level::light::{Probe, Probes};
use level::terrain::Terrain;
use raster::{LightSet, View};
use sim::{TICK, World};

/// The share of its speed into a wall with which a particle bounces back.
const PARTICLE_BOUNCE: f32 = 0.3;
/// In metres.
const PARTICLE_RADIUS: f32 = 0.1;
/// In metres: how far below a point the floor is sought.
const FLOOR_DEPTH: f32 = 100.0;
/// From how far above it: first for a point in the open, and then for one that is in the floor.
const FLOOR_RISES: [f32; 2] = [0.05, 0.8];
/// In terrain cells from the camera. Local lights have faded out at this distance.
const OUTDOOR_LIGHT_RANGE: f32 = 130.0;
/// In terrain cells.
const OUTDOOR_SHADOW_RADIUS: f32 = 32.0;
/// At low, medium and high quality.
const MAX_OUTDOOR_LIGHTS: [usize; 3] = [4, 12, 20];

pub trait Environment: World {
    /// How often particles are tested against it.
    const COLLISION_TICKS: u8;

    fn update_visibility(&self, visibility: &mut Visibility, cameras: Cameras, culling: Culling);
    /// Adds to `view` the lights that matter, and records what each reaches.
    fn assign_lights(&self, lights: &mut Lights, view: &mut View, frustum: &Frustum, _: Quality);
    /// The assigned lights that may reach something at `point`.
    fn lights_at(&self, lights: &Lights, point: Vec3) -> LightSet;
    /// The sum of those lights at `point`, from all directions.
    fn irradiance_at(&self, lights: &Lights, point: Vec3) -> Vec3;
    fn probe_at(&self, probes: &Probes, point: Vec3) -> Option<Probe>;

    fn shadow_style(&self, eye: Vec3) -> ShadowStyle;

    /// The height of whatever a shadow from `point` falls on.
    fn ground_height(&self, point: Vec3) -> f32;
    /// The longest a decal's quad may be and still follow the ground, unless the ground is flat.
    fn decal_step(&self) -> Option<f32>;

    /// Bounces a particle off any wall that it would reach before the next test.
    fn deflect_particle(&self, position: Vec3, velocity: &mut Vec3);
}

impl Environment for Level {
    const COLLISION_TICKS: u8 = 5;

    fn update_visibility(&self, visibility: &mut Visibility, cameras: Cameras, culling: Culling) {
        visibility.update(cameras, self, culling);
    }

    fn assign_lights(&self, lights: &mut Lights, view: &mut View, frustum: &Frustum, _: Quality) {
        lights.assign_to_cells(view, frustum, self);
    }

    fn lights_at(&self, lights: &Lights, point: Vec3) -> LightSet {
        lights.set_at(self, point)
    }

    fn irradiance_at(&self, lights: &Lights, point: Vec3) -> Vec3 {
        lights.sources_at(self, point).map(|source| source.irradiance(point)).sum()
    }

    fn probe_at(&self, probes: &Probes, point: Vec3) -> Option<Probe> {
        probes.at(self.cells(), point)
    }

    /// Walls are not on the shadow map, so shadows are kept too short to pass through one.
    fn shadow_style(&self, eye: Vec3) -> ShadowStyle {
        let eye_height = eye.y - self.ground_height(eye);
        ShadowStyle { radius: 24.0, eye_height, min_slope: 1.1, occlusion: 0.4 }
    }

    fn ground_height(&self, point: Vec3) -> f32 {
        let from = |rise: f32| self.trace_ray(point + Vec3::Y * rise, Vec3::NEG_Y, FLOOR_DEPTH);
        let hit = match from(FLOOR_RISES[0]) {
            Some(inside) if inside.distance <= 0.0 => {
                from(FLOOR_RISES[1]).filter(|it| it.distance > 0.0).or(Some(inside))
            }
            hit => hit,
        };
        hit.map_or(point.y - FLOOR_DEPTH, |hit| hit.point.y)
    }

    fn decal_step(&self) -> Option<f32> {
        None
    }

    fn deflect_particle(&self, position: Vec3, velocity: &mut Vec3) {
        let (direction, speed) = velocity.normalize_and_length();
        let reach = speed * f32::from(Self::COLLISION_TICKS) * TICK + PARTICLE_RADIUS;
        if let Some(hit) = self.trace_ray(position, direction, reach).filter(|hit| !hit.is_floor())
        {
            *velocity -= hit.normal * velocity.dot(hit.normal).min(0.0) * (1.0 + PARTICLE_BOUNCE);
        }
    }
}

impl Environment for Terrain {
    const COLLISION_TICKS: u8 = 1;

    fn update_visibility(&self, visibility: &mut Visibility, cameras: Cameras, culling: Culling) {
        *visibility = Visibility::frustum_only(cameras.0, culling);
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

    fn probe_at(&self, _: &Probes, _: Vec3) -> Option<Probe> {
        None
    }

    /// Its slope is that of the trees' baked shadows.
    fn shadow_style(&self, eye: Vec3) -> ShadowStyle {
        let radius = OUTDOOR_SHADOW_RADIUS * self.spacing();
        ShadowStyle { radius, eye_height: eye.y, min_slope: 0.4, occlusion: 0.15 }
    }

    fn ground_height(&self, point: Vec3) -> f32 {
        self.surface(point)
    }

    fn decal_step(&self) -> Option<f32> {
        Some(2.0 * self.spacing())
    }

    fn deflect_particle(&self, _: Vec3, _: &mut Vec3) {}
}
