//! Pathfinding over a [`World`]'s navigation graph: rectangles of floor, joined by portals.

use crate::{Bounds, World, angle, flat_direction};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

const UNREACHED: u32 = u32::MAX;
/// In metres. A navigator aims this far past a portal, so that it does not stop in it.
const OVERSHOOT: f32 = 1.5;
/// In metres. It goes straight for a goal this near, if a trace at this height is clear.
const SHORT_CUT: f32 = 20.0;
const TRACE_HEIGHT: f32 = 2.0;
/// In metres. A waypoint is no farther away than the first, and lies this far past a portal and
/// from its ends. The way to it keeps this far from corners.
const STRAIGHT_RUN: f32 = 16.0;
const PAST_PORTAL: f32 = 0.2;
const PORTAL_MARGIN: f32 = 1.0;
const CORNER_CLEARANCE: f32 = 0.3;

/// An index into [`World::areas`].
pub type AreaId = usize;

/// A piece of floor that a body can cross in a straight line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Area {
    /// On the floor, near the middle.
    pub centre: Vec3,
    pub bounds: Bounds,
    /// How far inside the bounds a wall may stand. It is negative if they keep clear of walls.
    pub inset: f32,
    /// Copies of a level share them until a door changes one.
    pub portals: Arc<[Portal]>,
}

/// A way from one area into the next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Portal {
    /// A small number, which only the portal in the opposite direction shares.
    pub id: usize,
    pub from: AreaId,
    pub to: AreaId,
    /// On the floor.
    pub centre: Vec3,
    /// The horizontal unit vector that leads through it.
    pub outward: Vec3,
    pub half_width: f32,
    /// The distance between the two areas' centres.
    pub length: f32,
    pub passage: Passage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Passage {
    Wide,
    /// One vehicle at a time fits through.
    Narrow,
    /// A wall that can be blown open.
    Breakable,
    /// A door that does not open to whoever comes near.
    Shut,
}

impl Portal {
    pub fn is_open(&self) -> bool {
        matches!(self.passage, Passage::Wide | Passage::Narrow)
    }

    /// Its point that is nearest to `point`, but for a margin at each end.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        let (along, reach) =
            (angle::right_of(self.outward), (self.half_width - PORTAL_MARGIN).max(0.0));
        self.centre + along * along.dot(point - self.centre).clamp(-reach, reach)
    }

    /// Whether it leads within 45° of a horizontal unit vector.
    pub fn faces(&self, direction: Vec3) -> bool {
        self.outward.dot(direction) > FRAC_1_SQRT_2
    }
}

/// Whether a body of this `radius` has floor and open portals for `distance` along a horizontal
/// unit vector.
pub fn leads_straight(
    world: &dyn World,
    radius: f32,
    start: Vec3,
    direction: Vec3,
    distance: f32,
) -> bool {
    walk_straight(world, world.area_for(start, radius), start, direction, distance).is_some()
}

/// The area in which such a walk ends, unless it is stopped.
fn walk_straight(
    world: &dyn World,
    mut id: AreaId,
    start: Vec3,
    direction: Vec3,
    distance: f32,
) -> Option<AreaId> {
    let mut area = &world.areas()[id];
    let start = start.clamp(area.bounds.min, area.bounds.max);
    loop {
        let far = Vec3::select(direction.cmpgt(Vec3::ZERO), area.bounds.max, area.bounds.min);
        let reach = |axis: usize| match direction[axis] {
            0.0 => f32::MAX,
            rate => (far[axis] - start[axis]) / rate,
        };
        let axis = if reach(0) < reach(2) { 0 } else { 2 };
        if reach(axis) >= distance {
            return Some(id);
        }
        let across = (start + direction * reach(axis))[2 - axis];
        let exit = area.portals.iter().find(|portal| {
            portal.outward[axis] * direction[axis] > 0.0
                && (across - portal.centre[2 - axis]).abs() <= portal.half_width
                && portal.is_open()
        });
        id = exit?.to;
        area = &world.areas()[id];
    }
}

/// A path to `area` through the fewest portals.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub area: AreaId,
    /// Of that area.
    pub centre: Vec3,
    /// Portals on the way.
    pub steps: u16,
    /// In metres, from centre to centre.
    pub length: f32,
    /// The portal to leave by, unless already there.
    pub first: Option<Portal>,
    /// The area before the last, and which of its portals leads on.
    last: (AreaId, usize),
}

/// A breadth-first search from one area to all others. It reuses its buffers.
#[derive(Clone, Debug, Default)]
pub struct Routes {
    found: Vec<Route>,
    /// For each area, its index in `found`.
    indices: Vec<u32>,
    /// Of the body that they are for.
    radius: f32,
}

impl Routes {
    /// Searches outward from `start`, for a body of this `radius`, through the portals that
    /// `usable` accepts.
    pub fn search(
        &mut self,
        world: &dyn World,
        (start, radius): (Vec3, f32),
        usable: impl Fn(&Portal) -> bool,
    ) {
        let (areas, area) = (world.areas(), world.area_for(start, radius));
        self.radius = radius;
        self.indices.clear();
        self.indices.resize(areas.len(), UNREACHED);
        self.found.clear();
        self.found.reserve(areas.len());
        self.indices[area] = 0;
        let centre = areas[area].centre;
        self.found.push(Route {
            area,
            centre,
            steps: 0,
            length: 0.0,
            first: None,
            last: (area, 0),
        });
        let mut next = 0;
        while let Some(&route) = self.found.get(next) {
            next += 1;
            for (index, portal) in areas[route.area].portals.iter().enumerate() {
                if self.indices[portal.to] == UNREACHED && usable(portal) {
                    self.indices[portal.to] = self.found.len() as u32;
                    self.found.push(Route {
                        area: portal.to,
                        centre: areas[portal.to].centre,
                        steps: route.steps.saturating_add(1),
                        length: route.length + portal.length,
                        first: route.first.or(Some(*portal)),
                        last: (route.area, index),
                    });
                }
            }
        }
    }

    /// Searches for a person, through every open portal.
    pub fn search_all(&mut self, world: &dyn World, start: Vec3) {
        self.search(world, (start, 0.0), Portal::is_open);
    }

    /// The route to every area reached, nearest first.
    pub fn iter(&self) -> std::slice::Iter<'_, Route> {
        self.found.iter()
    }

    /// The portals on a route, from its end back to its start.
    pub fn portals_back<'a>(
        &'a self,
        world: &'a dyn World,
        route: &Route,
    ) -> impl Iterator<Item = &'a Portal> {
        let before =
            |&(area, _): &(AreaId, usize)| Some(self.found[self.indices[area] as usize].last);
        let steps = std::iter::successors(Some(route.last), before).take(route.steps.into());
        steps.map(|(area, index)| &world.areas()[area].portals[index])
    }

    /// The farthest point on the way to `goal` to which a small body can walk straight from `feet`,
    /// which are in the area that was searched from.
    pub fn waypoint(&self, world: &dyn World, feet: Vec3, goal: Vec3) -> Option<Vec3> {
        let (route, here) = (self.to(world, goal)?, self.found[0].area);
        let is_in_reach = |point: Vec3, area: AreaId| {
            let (direction, distance) = (point - feet).with_y(0.0).normalize_and_length();
            let flank = angle::right_of(direction) * CORNER_CLEARANCE;
            distance < STRAIGHT_RUN
                && [flank, -flank]
                    .iter()
                    .all(|&it| walk_straight(world, here, feet + it, direction, distance).is_some())
                && walk_straight(world, here, feet, direction, distance) == Some(area)
        };
        if route.steps == 0 || is_in_reach(goal, route.area) {
            return Some(goal);
        }
        let beyond = |portal: &Portal| portal.nearest(feet) + portal.outward * PAST_PORTAL;
        let mut portals = self.portals_back(world, route);
        let farthest = portals.find(|it| it.from == here || is_in_reach(beyond(it), it.to));
        farthest.map(beyond)
    }

    pub fn to(&self, world: &dyn World, point: Vec3) -> Option<&Route> {
        self.found.get(self.indices[world.area_for(point, self.radius)] as usize)
    }
}

/// Steers a body to a goal, and searches again only when either has moved to another area.
#[derive(Clone, Debug, Default)]
pub struct Navigator {
    /// The areas of the body and of the goal at the last search.
    searched: Option<[AreaId; 2]>,
    exit: Option<Portal>,
}

impl Navigator {
    /// The horizontal unit vector along which a body of this `radius` should go.
    pub fn course(
        &mut self,
        world: &dyn World,
        routes: &mut Routes,
        [from, to]: [Vec3; 2],
        radius: f32,
    ) -> Vec3 {
        let (straight, distance) = (to - from).with_y(0.0).normalize_and_length();
        let areas = [from, to].map(|point| world.area_for(point, radius));
        let trace =
            || world.trace_box(from + Vec3::Y * TRACE_HEIGHT, straight, distance, radius * 0.7);
        // The trace passes over railings and the edges of ramps.
        let flank = angle::right_of(straight) * radius;
        let has_floor = || {
            let end = |aside| walk_straight(world, areas[0], from + aside, straight, distance);
            end(Vec3::ZERO) == Some(areas[1]) && end(flank).is_some() && end(-flank).is_some()
        };
        if areas[0] == areas[1] || (distance < SHORT_CUT && has_floor() && trace().is_none()) {
            return if distance > 0.0 { straight } else { Vec3::ZERO };
        }
        if self.searched.replace(areas) != Some(areas) {
            routes.search(world, (from, radius), Portal::is_open);
            self.exit = routes.to(world, to).and_then(|route| route.first);
        }
        flat_direction(from, self.exit.map_or(to, |exit| exit.centre + exit.outward * OVERSHOOT))
    }
}
