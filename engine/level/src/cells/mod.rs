//! A level's open space as convex cells, joined by portals. They are the leaves of a binary space
//! partition (BSP).

mod partition;
mod portals;

use crate::polygon::Polygon;
use crate::{Collision, SolidId};
use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};
use sim::Bounds;
use std::collections::VecDeque;

/// In metres from the origin along each axis. Cells fill this much, so that they hold the sky too.
pub const WORLD_REACH: f32 = 2048.0;

/// An index into [`Cells::cells`].
pub type CellId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Child {
    Node(u32),
    Cell(CellId),
    /// Inside a wall, or outside a sealed level.
    Solid,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Node {
    /// See [`Plane::packed`](crate::polygon::Plane::packed).
    pub plane: Vec4,
    /// In front of the plane, and behind it.
    pub children: [Child; 2],
    /// The root is its own.
    pub parent: u32,
}

impl Node {
    /// Which of its children `point` is in.
    #[inline]
    pub fn side_of(&self, point: Vec3) -> usize {
        usize::from(self.plane.dot(point.extend(1.0)) < 0.0)
    }

    /// Whether a box reaches into each of its children.
    #[inline]
    pub fn sides_of(&self, Bounds { min, max }: Bounds) -> [bool; 2] {
        let normal = self.plane.truncate();
        let (middle, reach) =
            (normal.dot(min + max) + 2.0 * self.plane.w, normal.abs().dot(max - min));
        [middle + reach >= 0.0, middle - reach < 0.0]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell {
    pub bounds: Bounds,
    /// A point inside it.
    pub centre: Vec3,
    pub parent: u32,
    /// The ways out of it.
    pub portals: Vec<CellPortal>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CellPortal {
    pub to: CellId,
    /// The node in whose plane it lies, and the side of that which it leads from.
    pub node: u32,
    pub side: u8,
    pub corners: Box<[Vec3]>,
    pub bounds: Bounds,
    /// It is closed while all of these are in place, if there are any.
    pub covered_by: Box<[SolidId]>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Cells {
    /// The first is the root.
    pub nodes: Vec<Node>,
    pub cells: Vec<Cell>,
    /// Of the level. The six cells outside it are kept only if it is not sealed.
    pub bounds: Bounds,
}

impl Cells {
    /// Divides `bounds` by `faces`: those of the structural brushes, and any hints.
    ///
    /// # Errors
    ///
    /// Gives the limit, if they make more cells than that.
    pub fn new(faces: Vec<Polygon>, bounds: Bounds, collision: &Collision) -> Result<Self, usize> {
        let (mut cells, sections) = partition::partition(faces, bounds, collision)?;
        portals::connect(&mut cells, sections, collision);
        Ok(cells)
    }

    /// Drops the cells that cannot be seen from any of `places`.
    ///
    /// # Errors
    ///
    /// If the outside can be, it drops none, and gives a way there and the place that it starts from.
    pub fn seal(&mut self, places: &[Vec3]) -> Result<(), (usize, Vec<Vec3>)> {
        // For each cell: the one that it was reached from, the point at which, and the place.
        let mut reached = vec![None::<(Option<CellId>, Vec3, usize)>; self.cells.len()];
        let mut queue = VecDeque::new();
        for (place, &point) in places.iter().enumerate() {
            if let Some(cell) = self.cell_at(point).filter(|&it| reached[it as usize].is_none()) {
                reached[cell as usize] = Some((None, point, place));
                queue.push_back((cell, place));
            }
        }
        while let Some((id, place)) = queue.pop_front() {
            let cell = &self.cells[id as usize];
            if self.bounds.nearest(cell.centre) != cell.centre {
                let steps =
                    std::iter::successors(reached[id as usize], |it| reached[it.0? as usize]);
                return Err((place, steps.map(|(_, point, _)| point).collect()));
            }
            for portal in &cell.portals {
                if reached[portal.to as usize].is_none() {
                    let middle = portal.corners.iter().sum::<Vec3>() / portal.corners.len() as f32;
                    reached[portal.to as usize] = Some((Some(id), middle, place));
                    queue.push_back((portal.to, place));
                }
            }
        }
        if reached.iter().any(Option::is_some) {
            self.retain(&Vec::from_iter(reached.iter().map(Option::is_some)));
        }
        Ok(())
    }

    pub fn cell_at(&self, point: Vec3) -> Option<CellId> {
        let mut node = &self.nodes[0];
        loop {
            match node.children[node.side_of(point)] {
                Child::Node(next) => node = &self.nodes[next as usize],
                Child::Cell(cell) => return Some(cell),
                Child::Solid => return None,
            }
        }
    }

    /// Whether `test` is true of any cell that a box reaches into, below the nodes that `enters` accepts.
    #[inline]
    pub fn any_in(
        &self,
        bounds: Bounds,
        enters: impl Fn(u32) -> bool,
        mut test: impl FnMut(CellId) -> bool,
    ) -> bool {
        self.any_below(Child::Node(0), &bounds, &enters, &mut test)
    }

    /// Whether any of a polygon faces into a cell.
    pub fn is_exposed(&self, polygon: &Polygon) -> bool {
        let mut is_exposed = false;
        portals::distribute(self, Child::Node(0), polygon.clone(), &mut |_, _| is_exposed = true);
        is_exposed
    }

    /// Whether a portal leads away from `point`, as a straight line from there would go.
    #[inline]
    pub fn leads_from(&self, portal: &CellPortal, point: Vec3) -> bool {
        self.nodes[portal.node as usize].side_of(point) == usize::from(portal.side)
    }

    fn any_below(
        &self,
        mut child: Child,
        bounds: &Bounds,
        enters: &impl Fn(u32) -> bool,
        test: &mut impl FnMut(CellId) -> bool,
    ) -> bool {
        loop {
            let node = match child {
                Child::Node(node) if enters(node) => &self.nodes[node as usize],
                Child::Cell(cell) => return test(cell),
                Child::Node(_) | Child::Solid => return false,
            };
            child = match node.sides_of(*bounds) {
                [true, true] if self.any_below(node.children[0], bounds, enters, test) => {
                    return true;
                }
                [_, reaches_back] => node.children[usize::from(reaches_back)],
            };
        }
    }

    fn retain(&mut self, kept: &[bool]) {
        let mut count = 0;
        let ids = Vec::from_iter(kept.iter().map(|&is_kept| {
            count += u32::from(is_kept);
            is_kept.then(|| count - 1)
        }));
        for child in self.nodes.iter_mut().flat_map(|node| &mut node.children) {
            if let Child::Cell(cell) = *child {
                *child = ids[cell as usize].map_or(Child::Solid, Child::Cell);
            }
        }
        let mut kept = kept.iter();
        self.cells.retain(|_| kept.next() == Some(&true));
        for portal in self.cells.iter_mut().flat_map(|cell| &mut cell.portals) {
            portal.to = ids[portal.to as usize].expect("its neighbours were reached through it");
        }
    }
}
