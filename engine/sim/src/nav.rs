//! Pathfinding over a [`World`]'s navigation graph: convex areas, joined by portals.

use crate::{World, flat_direction};
use glam::Vec3;
use std::f32::consts::FRAC_1_SQRT_2;

const UNREACHED: u32 = u32::MAX;
/// In metres. A navigator aims this far past a portal, so that it does not stop in it.
const OVERSHOOT: f32 = 1.5;
/// In metres. It goes straight for a goal this near, if a trace at this height is clear.
const SHORT_CUT: f32 = 20.0;
const TRACE_HEIGHT: f32 = 2.0;

/// An index into [`World::areas`].
pub type AreaId = usize;

/// A convex piece of floor, which a body can cross in a straight line.
#[derive(Clone, Debug)]
pub struct Area {
    /// On the floor.
    pub centre: Vec3,
    /// The distance from the centre to the nearest wall that it can have.
    pub clearance: f32,
    pub portals: Vec<Portal>,
}

/// A way from one area into the next.
#[derive(Clone, Copy, Debug)]
pub struct Portal {
    /// A small number, which only the portal in the opposite direction shares.
    pub id: usize,
    pub from: AreaId,
    pub to: AreaId,
    /// On the floor.
    pub centre: Vec3,
    /// The horizontal unit vector that leads through it.
    pub outward: Vec3,
    /// The distance between the two areas' centres.
    pub length: f32,
    pub passage: Passage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Wide,
    /// One vehicle at a time fits through.
    Narrow,
    /// A wall that can be blown open.
    Closed,
}

impl Portal {
    pub fn is_open(&self) -> bool {
        self.passage != Passage::Closed
    }

    /// Whether it leads within 45° of a horizontal unit vector.
    pub fn faces(&self, direction: Vec3) -> bool {
        self.outward.dot(direction) > FRAC_1_SQRT_2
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
}

/// A breadth-first search from one area to all others. It reuses its buffers.
#[derive(Clone, Debug, Default)]
pub struct Routes {
    found: Vec<Route>,
    /// For each area, its index in `found`.
    indices: Vec<u32>,
}

impl Routes {
    /// Searches outward from `start`, through the portals that `usable` accepts.
    pub fn search(&mut self, world: &dyn World, start: Vec3, usable: impl Fn(&Portal) -> bool) {
        let (areas, area) = (world.areas(), world.area_at(start));
        self.indices.clear();
        self.indices.resize(areas.len(), UNREACHED);
        self.found.clear();
        self.found.reserve(areas.len());
        self.indices[area] = 0;
        let centre = areas[area].centre;
        self.found.push(Route { area, centre, steps: 0, length: 0.0, first: None });
        let mut next = 0;
        while let Some(&route) = self.found.get(next) {
            next += 1;
            for portal in &areas[route.area].portals {
                if self.indices[portal.to] == UNREACHED && usable(portal) {
                    self.indices[portal.to] = self.found.len() as u32;
                    self.found.push(Route {
                        area: portal.to,
                        centre: areas[portal.to].centre,
                        steps: route.steps.saturating_add(1),
                        length: route.length + portal.length,
                        first: route.first.or(Some(*portal)),
                    });
                }
            }
        }
    }

    /// Searches through every open portal.
    pub fn search_all(&mut self, world: &dyn World, start: Vec3) {
        self.search(world, start, Portal::is_open);
    }

    /// The route to every area reached, nearest first.
    pub fn iter(&self) -> std::slice::Iter<'_, Route> {
        self.found.iter()
    }

    pub fn to(&self, world: &dyn World, point: Vec3) -> Option<&Route> {
        self.found.get(self.indices[world.area_at(point)] as usize)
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
        let areas = [from, to].map(|point| world.area_at(point));
        let trace =
            || world.trace_box(from + Vec3::Y * TRACE_HEIGHT, straight, distance, radius * 0.7);
        if areas[0] == areas[1] || (distance < SHORT_CUT && trace().is_none()) {
            return if distance > 0.0 { straight } else { Vec3::ZERO };
        }
        if self.searched.replace(areas) != Some(areas) {
            routes.search_all(world, from);
            self.exit = routes.to(world, to).and_then(|route| route.first);
        }
        flat_direction(from, self.exit.map_or(to, |exit| exit.centre + exit.outward * OVERSHOOT))
    }
}
