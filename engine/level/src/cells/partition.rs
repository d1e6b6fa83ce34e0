//! Builds the BSP tree.

use super::{Cell, Cells, Child, Node, WORLD_REACH};
use crate::polygon::{Facing, Plane, Polygon, Polyhedron};
use crate::{Collision, Contents};
use glam::Vec3;
use sim::Bounds;

/// Far more than a level whose small brushes are marked as detail has.
const MAX_NODES: usize = 400_000;
/// It bounds recursion. A cell at this depth stays as it is, which only weakens culling.
const MAX_DEPTH: usize = 400;
/// The largest faces are tried as a node's plane, and as many of the others.
const CANDIDATES: usize = 10;

/// Also gives each node's section: the part of its plane that is within its volume.
pub fn partition(
    mut faces: Vec<Polygon>,
    bounds: Bounds,
    collision: &Collision,
) -> Result<(Cells, Vec<Polygon>), usize> {
    faces.sort_by_cached_key(|face| !face.area().to_bits());
    let cells = Cells { nodes: Vec::new(), cells: Vec::new(), bounds };
    let mut builder = Builder { cells, sections: Vec::new(), collision };
    let world = Polyhedron::of_box(Bounds::point(Vec3::ZERO).grown(Vec3::splat(WORLD_REACH)));
    builder.divide(world, faces, (0, 0), &Plane::of_box(bounds));
    let is_whole = builder.cells.nodes.len() < MAX_NODES;
    is_whole.then_some((builder.cells, builder.sections)).ok_or(MAX_NODES)
}

struct Builder<'a> {
    cells: Cells,
    sections: Vec<Polygon>,
    collision: &'a Collision,
}

impl Builder<'_> {
    /// The planes of `outer` come first, each behind the one before.
    fn divide(
        &mut self,
        volume: Polyhedron,
        mut faces: Vec<Polygon>,
        (parent, depth): (u32, usize),
        outer: &[Plane],
    ) -> Child {
        let section = loop {
            if depth == MAX_DEPTH || self.cells.nodes.len() >= MAX_NODES {
                return self.add_cell(&volume, parent);
            }
            let Some(plane) = outer.first().copied().or_else(|| choose_plane(&faces)) else {
                return if self.is_solid(&volume) {
                    Child::Solid
                } else {
                    self.add_cell(&volume, parent)
                };
            };
            // A face always leaves with its own plane, however rounding has bent it.
            faces.retain(|face| face.plane != plane && face.facing(&plane) != Facing::On);
            if let Some(section) = volume.section(plane) {
                break section;
            }
            assert!(outer.is_empty(), "a level lies within the world");
        };
        let (mut ahead, mut behind) = (Vec::new(), Vec::new());
        for face in faces {
            let [front, back] = face.split(&section.plane);
            ahead.extend(front);
            behind.extend(back);
        }
        let (index, [front, back]) = (self.cells.nodes.len(), volume.split(&section));
        let plane = section.plane.packed();
        self.cells.nodes.push(Node { plane, children: [Child::Solid; 2], parent });
        self.sections.push(section);
        let place = (index as u32, depth + 1);
        self.cells.nodes[index].children = [
            self.divide(front, ahead, place, &[]),
            self.divide(back, behind, place, outer.get(1..).unwrap_or_default()),
        ];
        Child::Node(index as u32)
    }

    /// No face crosses a leaf, so one point would tell. More keep a sliver from walling a way off.
    fn is_solid(&self, volume: &Polyhedron) -> bool {
        let centre = volume.centre();
        let inner = volume.faces.iter().map(|face| face.centre().lerp(centre, 0.3));
        [centre].into_iter().chain(inner).all(|point| {
            !self.collision.contents(&[], point.as_vec3(), 1e-3, Contents::STRUCTURAL).is_empty()
        })
    }

    fn add_cell(&mut self, volume: &Polyhedron, parent: u32) -> Child {
        let (bounds, centre) = (volume.bounds(), volume.centre().as_vec3());
        self.cells.cells.push(Cell { bounds, centre, parent, portals: Vec::new() });
        Child::Cell(self.cells.cells.len() as u32 - 1)
    }
}

/// Walls that are large, axial and cut few faces give cells like rooms. Balance keeps the tree shallow.
fn choose_plane(faces: &[Polygon]) -> Option<Plane> {
    let areas = Vec::from_iter(faces.iter().map(Polygon::area));
    let (count, total) = (faces.len() as f64, areas.iter().sum::<f64>().max(1e-9));
    let spread = faces.iter().skip(CANDIDATES).step_by(faces.len() / CANDIDATES + 1);
    let candidates = faces.iter().take(CANDIDATES).chain(spread).map(|face| face.plane);
    sim::min_by_cost(candidates, |plane| {
        let (mut cost, mut imbalance) =
            (if plane.is_axial() { 0.0 } else { 2.0 + count / 4.0 }, 0.0_f64);
        for (face, area) in faces.iter().zip(&areas) {
            match face.facing(plane) {
                Facing::Front => imbalance += 1.0,
                Facing::Back => imbalance -= 1.0,
                Facing::Both => cost += 2.0,
                Facing::On => cost -= 2.0 * count * area / total,
            }
        }
        (cost + imbalance.abs() / 3.0) as f32
    })
}
