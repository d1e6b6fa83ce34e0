//! Covers samples with rectangles, large ones first, and joins those that touch.

use super::Graph;
use super::samples::{Sample, Samples};
use crate::Solid;
use glam::Vec3;
use sim::nav::{Area, AreaId};
use sim::{Bounds, Cylinder};
use std::collections::BTreeMap;

/// In samples: the longest side of a rectangle, and the shortest in each pass.
const MAX_SIDE: usize = 16;
const MIN_SIDES: [usize; 5] = [12, 7, 4, 2, 1];
/// In metres, up or down from its first sample. With more, the bounds of a ramp would hold the floor beneath it.
const MAX_RISE: f32 = 0.8;
/// In metres: room that a vehicle likes to have, which the samples already lack.
const SLACK: f32 = 0.25;

pub fn add(samples: &Samples, size: Cylinder, solids: &[Solid], graph: &mut Graph) {
    let (all, mut owners) = (&samples.all, vec![None::<AreaId>; samples.all.len()]);
    let half_step = Vec3::new(0.5, 0.0, 0.5) * samples.spacing;
    for min_side in MIN_SIDES {
        for corner in 0..all.len() {
            let Some(rows) = grow(all, &owners, corner, min_side) else { continue };
            rows.iter().flatten().for_each(|&index| owners[index] = Some(graph.areas.len()));
            let members = rows.iter().flatten().map(|&index| all[index]);
            let bounds =
                Bounds::around(members.flat_map(|it| [it.ground, it.ground.with_y(it.rest)]));
            graph.areas.push(Area {
                centre: all[rows[rows.len() / 2][rows[0].len() / 2]].ground,
                bounds: bounds.grown(half_step),
                inset: -(size.radius + SLACK),
                portals: Default::default(),
            });
        }
    }

    let mut borders = BTreeMap::new();
    for (sample, owner) in all.iter().zip(&owners) {
        for (axis, next) in sample.next.into_iter().enumerate() {
            let Some((from, (to, next))) =
                owner.zip(next.and_then(|it| Some((owners[it]?, all[it]))))
            else {
                continue;
            };
            if from != to {
                let crossing = Bounds::point(sample.ground.midpoint(next.ground));
                let border = borders.entry((from, to, axis)).or_insert((crossing, None));
                *border = (border.0.union(crossing), next.barrier.or(sample.barrier));
            }
        }
    }
    for ((from, to, axis), (border, barrier)) in borders {
        let half_width = (border.size()[2 - 2 * axis] + samples.spacing) / 2.0;
        let opening = (border.center(), Vec3::AXES[2 * axis], half_width);
        graph.connect([from, to], opening, barrier.map(|it| (it, solids[it as usize].kind)));
    }
}

/// The rows of the largest free rectangle from a corner, unless a side is under `min_side`.
fn grow(
    all: &[Sample],
    owners: &[Option<AreaId>],
    corner: usize,
    min_side: usize,
) -> Option<Vec<Vec<usize>>> {
    let first = all[corner];
    let step = |from: usize, axis: usize| {
        all[from].next[axis].filter(|&next| {
            let is_level = (all[next].ground.y - first.ground.y).abs() <= MAX_RISE;
            owners[next].is_none() && all[next].barrier == first.barrier && is_level
        })
    };
    // A new row or column must be joined along its own length too.
    let beyond = |edge: &[usize], axis: usize| {
        let next: Vec<_> = edge.iter().map(|&it| step(it, axis)).collect::<Option<_>>()?;
        next.array_windows().all(|&[a, b]| all[a].next[1 - axis] == Some(b)).then_some(next)
    };
    let (mut rows, mut grows) = (owners[corner].is_none().then(|| vec![vec![corner]])?, [true; 2]);
    while grows != [false; 2] {
        if grows[0] {
            let edge = Vec::from_iter(rows.iter().map(|row| row[row.len() - 1]));
            let column = beyond(&edge, 0).filter(|_| rows[0].len() < MAX_SIDE);
            grows[0] = column.is_some();
            rows.iter_mut().zip(column.into_iter().flatten()).for_each(|(row, it)| row.push(it));
        }
        if grows[1] {
            let row = beyond(&rows[rows.len() - 1], 1).filter(|_| rows.len() < MAX_SIDE);
            grows[1] = row.is_some();
            rows.extend(row);
        }
        if (!grows[0] && rows[0].len() < min_side) || (!grows[1] && rows.len() < min_side) {
            return None;
        }
    }
    Some(rows)
}
