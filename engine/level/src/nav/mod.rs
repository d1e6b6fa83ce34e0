//! A level's navigation graph, with a part for each size of body.

mod rectangles;
mod samples;

use crate::cells::Cells;
use crate::{Bvh, Collision, Solid, SolidId, SolidKind};
use glam::Vec3;
use samples::Floors;
use serde::{Deserialize, Serialize};
use sim::nav::{Area, AreaId, Passage, Portal};
use sim::{Bounds, Cylinder};
use std::ops::Range;
use std::sync::Arc;

/// Half the sizes of the boxes in which the area of a point is sought, one after the other, and how
/// near one must be for the search to end there.
const SEARCHES: [(Vec3, f32); 2] =
    [(Vec3::new(0.0, 1.0, 0.0), 0.05), (Vec3::new(4.0, 16.0, 4.0), 16.0)];
/// In metres. A body may be this far above or below its area, on a stair or in a jump.
const HEIGHT_TOLERANCE: f32 = 0.9;

/// The areas for bodies up to a radius.
#[derive(Debug, Serialize, Deserialize)]
struct Part {
    radius: f32,
    areas: Range<AreaId>,
    tree: Bvh,
}

/// A solid that stands in the portal with this id, between these two areas.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Barrier {
    pub solid: SolidId,
    pub portal: usize,
    pub areas: [AreaId; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Navigation {
    areas: Vec<Area>,
    parts: Arc<[Part]>,
    barriers: Arc<[Barrier]>,
}

impl Navigation {
    /// Finds where bodies of each of `sizes`, smallest first, can go from any of the `visited` places.
    pub fn generate(
        collision: &Collision,
        cells: &Cells,
        solids: &[Solid],
        sizes: &[Cylinder],
        visited: &[Vec3],
    ) -> Self {
        let (floors, mut graph, mut parts) =
            (Floors::new(collision, cells), Graph::default(), Vec::new());
        for &size in sizes {
            let first = graph.areas.len();
            let mut samples = floors.samples(collision, solids, size);
            samples.retain_connected(visited);
            rectangles::add(&samples, size, solids, &mut graph);
            if graph.areas.len() == first {
                let centre = cells.bounds.center();
                graph.areas.push(Area {
                    centre,
                    bounds: Bounds::point(centre),
                    inset: 0.0,
                    portals: Default::default(),
                });
            }
            parts.push((size.radius, first..graph.areas.len()));
        }
        Self::new(graph, parts)
    }

    /// Each part is a radius and its areas.
    pub(crate) fn new(
        Graph { areas, barriers, .. }: Graph,
        parts: Vec<(f32, Range<AreaId>)>,
    ) -> Self {
        let part = |(radius, ids): (f32, Range<AreaId>)| {
            let tree = Bvh::new(ids.clone().map(|id| (id, areas[id].bounds)));
            Part { radius, areas: ids, tree }
        };
        Self { parts: parts.into_iter().map(part).collect(), areas, barriers: barriers.into() }
    }

    pub(crate) fn areas(&self) -> &[Area] {
        &self.areas
    }

    pub(crate) fn area_for(&self, point: Vec3, radius: f32) -> AreaId {
        let fitting = self.parts.iter().find(|part| part.radius >= radius);
        let part = fitting.unwrap_or(&self.parts[self.parts.len() - 1]);
        let cost = |id: AreaId| {
            let offset = point - self.areas[id].bounds.nearest(point);
            // A body is over its floor sooner than under it.
            let gap = (offset.y.abs() - HEIGHT_TOLERANCE).max(0.0)
                * if offset.y < 0.0 { 4.0 } else { 1.0 };
            // Of two that are within the tolerance, the one at its own height wins.
            offset.with_y(gap).length_squared() + 1e-3 * offset.y.abs()
        };
        for (half_size, enough) in SEARCHES {
            let mut best = (f32::MAX, 0);
            part.tree.overlapping(Bounds::point(point).grown(half_size), |id| {
                let found = (cost(id), id);
                best = if found < best { found } else { best };
            });
            if best.0 <= enough * enough {
                return best.1;
            }
        }
        sim::min_by_cost(part.areas.clone(), |&id| cost(id)).unwrap_or(part.areas.start)
    }

    /// Whether a person's floor overlaps `bounds`.
    pub(crate) fn has_floor_in(&self, bounds: Bounds) -> bool {
        let mut found = false;
        self.parts[0].tree.overlapping(bounds, |_| found = true);
        found
    }

    pub(crate) fn barrier(&self, portal: &Portal) -> Option<SolidId> {
        self.barriers.iter().find(|it| it.portal == portal.id).map(|it| it.solid)
    }

    pub(crate) fn set_passage(&mut self, solid: SolidId, passage: Passage) {
        for barrier in self.barriers.iter().filter(|it| it.solid == solid) {
            for area in barrier.areas {
                let portals = Arc::make_mut(&mut self.areas[area].portals).iter_mut();
                portals.filter(|it| it.id == barrier.portal).for_each(|it| it.passage = passage);
            }
        }
    }
}

/// A graph while it is being built.
#[derive(Default)]
pub(crate) struct Graph {
    pub areas: Vec<Area>,
    barriers: Vec<Barrier>,
    portals: usize,
}

impl Graph {
    /// Adds a portal in each direction. `outward` leads from the first area to the second.
    pub fn connect(
        &mut self,
        [from, to]: [AreaId; 2],
        (centre, outward, half_width): (Vec3, Vec3, f32),
        barrier: Option<(SolidId, SolidKind)>,
    ) {
        let passage = match barrier {
            None | Some((_, SolidKind::Automatic)) => Passage::Wide,
            Some((_, SolidKind::Breakable)) => Passage::Breakable,
            Some((_, SolidKind::Triggered)) => Passage::Shut,
        };
        let (id, length) = (self.portals, self.areas[from].centre.distance(self.areas[to].centre));
        let portal = Portal { id, from, to, centre, outward, half_width, length, passage };
        for portal in [portal, Portal { from: to, to: from, outward: -outward, ..portal }] {
            let portals = &mut self.areas[portal.from].portals;
            *portals = portals.iter().copied().chain([portal]).collect();
        }
        self.barriers.extend(barrier.map(|(solid, _)| Barrier {
            solid,
            portal: id,
            areas: [from, to],
        }));
        self.portals += 1;
    }
}
