//! Finds the portals between cells, and what closes them.

use super::{CellId, CellPortal, Cells, Child};
use crate::polygon::{Plane, Polygon};
use crate::{Brush, Collision, Contents, SolidId};
use glam::Vec3;
use rayon::prelude::*;
use sim::Bounds;

/// In metres. A door must reach this far to each side of a portal to close it, so that the frame
/// behind a crack at its edge is still drawn.
const MIN_DOOR_DEPTH: f64 = 0.01;
/// A portal that brushes cut into more pieces than this is left open.
const MAX_PIECES: usize = 64;

/// `sections` are those of the nodes.
pub fn connect(cells: &mut Cells, sections: Vec<Polygon>, collision: &Collision) {
    let tree = &*cells;
    let of_node = |(node, section): (usize, Polygon)| {
        let ([front, back], mut found) = (tree.nodes[node].children, Vec::new());
        distribute(tree, front, section, &mut |ahead, piece| {
            distribute(tree, back, piece.flipped(), &mut |behind, piece| {
                let Some((opening, covered_by)) = uncovered(piece, collision) else { return };
                let corners: Box<[Vec3]> = opening.corners.iter().map(|it| it.as_vec3()).collect();
                let (node, bounds) = (node as u32, opening.bounds());
                let portal = CellPortal { to: behind, node, side: 0, corners, bounds, covered_by };
                found.push((behind, CellPortal { to: ahead, side: 1, ..portal.clone() }));
                found.push((ahead, portal));
            });
        });
        found
    };
    let portals: Vec<_> = sections.into_par_iter().enumerate().flat_map_iter(of_node).collect();
    for (from, portal) in portals {
        cells.cells[from as usize].portals.push(portal);
    }
}

/// Cuts a polygon into the pieces that lie in each cell below `child`.
pub fn distribute(
    cells: &Cells,
    child: Child,
    polygon: Polygon,
    found: &mut dyn FnMut(CellId, Polygon),
) {
    match child {
        Child::Solid => {}
        Child::Cell(cell) => found(cell, polygon),
        Child::Node(node) => {
            let node = &cells.nodes[node as usize];
            let pieces = polygon.split(&Plane::unpacked(node.plane));
            for (&child, piece) in node.children.iter().zip(pieces) {
                piece.into_iter().for_each(|piece| distribute(cells, child, piece, found));
            }
        }
    }
}

/// What fixed brushes leave of a portal, if anything, and the solids that together cover that.
fn uncovered(portal: Polygon, collision: &Collision) -> Option<(Polygon, Box<[SolidId]>)> {
    let (mut fixed, mut moving) = (Vec::new(), Vec::new());
    collision.brushes_in(portal.bounds(), Contents::OPAQUE, |brush| match brush.solid {
        // Structural ones have shaped the cells already.
        None if brush.contents.contains(Contents::STRUCTURAL) => {}
        None => fixed.push(brush),
        Some(_) => moving.extend(straddles(brush.bounds, portal.plane).then_some(brush)),
    });
    let mut pieces = outside(vec![portal.clone()], &fixed);
    let is_covered = !moving.is_empty() && outside(pieces.clone(), &moving).is_empty();
    let mut solids = Vec::from_iter(moving.iter().filter_map(|it| it.solid).filter(|_| is_covered));
    solids.sort_unstable();
    solids.dedup();
    let last = pieces.pop()?;
    Some((if pieces.is_empty() { last } else { portal }, solids.into()))
}

fn straddles(bounds: Bounds, plane: Plane) -> bool {
    let distances = bounds.corners().map(|corner| plane.distance(corner.as_dvec3()));
    distances.iter().any(|&it| it > MIN_DOOR_DEPTH)
        && distances.iter().any(|&it| it < -MIN_DOOR_DEPTH)
}

fn outside(mut pieces: Vec<Polygon>, brushes: &[&Brush]) -> Vec<Polygon> {
    for brush in brushes {
        if pieces.len() > MAX_PIECES {
            break;
        }
        let planes = Vec::from_iter(brush.planes());
        std::mem::take(&mut pieces).into_iter().for_each(|it| it.subtract(&planes, &mut pieces));
    }
    pieces
}
