//! Finds what is under a point of the screen.

use crate::rules::{Target, War};
use glam::{Vec2, Vec3};
use level::terrain::Terrain;
use render::camera::{Pose, Viewpoint};
use sim::{World, angle};

/// In metres. A ray that meets nothing nearer is taken to point at the ground this far along it.
const FOCUS_RANGE: f32 = 700.0;
const PICK_RANGE: f32 = 5000.0;
/// However small a thing looks, a click within this angle of it takes it, in radians.
const PICK_ANGLE: f32 = 0.028;
/// About how far above a thing its badge floats, in radians. A click on that takes it too.
const BADGE_ANGLE: f32 = 0.02;

/// The ground in the middle of a camera's view, or else some way ahead of it.
pub fn focus(pose: Pose, terrain: &Terrain) -> Vec3 {
    ground_along(terrain, pose.position, angle::direction(pose.yaw, pose.pitch), FOCUS_RANGE)
}

pub fn pick_ground(viewpoint: &Viewpoint, terrain: &Terrain, screen: Vec2) -> Vec3 {
    ground_along(terrain, viewpoint.pose().position, viewpoint.ray(screen), PICK_RANGE)
}

/// The unit or building that the ray passes nearest to, of those that no hill hides.
pub fn pick_target(viewpoint: &Viewpoint, war: &War, screen: Vec2) -> Option<Target> {
    let (eye, ray) = (viewpoint.pose().position, viewpoint.ray(screen));
    let units = war.units().map(|unit| {
        (Target::Unit(unit.id), unit.position(), unit.kind.specs().half_size.max_element())
    });
    let sites = (0..).zip(war.sites()).filter(|(_, site)| site.health > 0);
    let sites = sites.map(|(index, site)| (Target::Site(index), site.middle(), site.radius()));
    let miss = |point: Vec3| (point - eye).cross(ray).length();
    let misses = units.chain(sites).filter_map(|(target, middle, radius)| {
        let along = (middle - eye).dot(ray);
        let badge = middle + Vec3::Y * (radius + BADGE_ANGLE * along);
        let miss = miss(middle).min(miss(badge));
        let is_hit = along > 0.0 && miss < radius.max(PICK_ANGLE * along);
        (is_hit && war.terrain().sees(eye, middle + Vec3::Y * (radius / 2.0)))
            .then_some((target, miss))
    });
    misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
}

fn ground_along(terrain: &Terrain, from: Vec3, direction: Vec3, reach: f32) -> Vec3 {
    let end = from + direction * reach;
    let hit = terrain.trace_ray(from, direction, reach);
    hit.map_or(end.with_y(terrain.surface(end)), |hit| hit.point)
}
