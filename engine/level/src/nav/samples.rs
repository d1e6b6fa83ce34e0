//! Samples a level on a grid, for the places where a body can stand.

use crate::cells::Cells;
use crate::{Collision, Contents, Solid, SolidId, SolidState};
use glam::{IVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use sim::body::STEP_HEIGHT;
use sim::{Bounds, Cylinder, Hit};
use std::collections::BTreeSet;

/// In metres. It doubles until a level has no more columns than this.
const MIN_SPACING: f32 = 0.5;
const MAX_VISITS: f32 = 3e6;
/// In metres. A body that does not fit on the ground is tried this much higher, and so on.
const LIFT: f32 = 0.2;
/// The steepest slope, as a tangent, that a body's width is allowed for.
const SLOPE: f32 = 0.6;
/// A body needs floor this share of its radius to each side, or it could drive on a handrail.
const TRACK: f32 = 0.6;
/// In metres. A floor counts as visited if it passes through the cube of this side round a place, or one beside that.
const VISITED_SIDE: f32 = 2.0;

/// The tops of brushes that could be stood on, in each column of a grid.
pub struct Floors {
    spacing: f32,
    /// Each row has its columns' numbers and their floors, in order.
    rows: Vec<Vec<(u32, Vec3)>>,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub ground: Vec3,
    /// The height of a body's feet. On a slope or a stair, its edge holds it above the ground.
    pub rest: f32,
    /// The solid that would be in its way.
    pub barrier: Option<SolidId>,
    /// The samples that it can step to along +X and +Z.
    pub next: [Option<usize>; 2],
}

pub struct Samples {
    pub spacing: f32,
    pub all: Vec<Sample>,
}

impl Floors {
    pub fn new(collision: &Collision, cells: &Cells) -> Self {
        let (bounds, mut spacing) = (cells.bounds, MIN_SPACING);
        // Each column is visited, and so is each brush in it.
        let mut area = bounds.size().xz().element_product();
        collision.brushes_in(bounds, Contents::BODIES, |brush| {
            area += brush.bounds.size().xz().element_product()
        });
        while area / (spacing * spacing) > MAX_VISITS {
            spacing *= 2.0;
        }
        let [first, last] = [bounds.min, bounds.max].map(|it| (it.xz() / spacing).as_ivec2());
        let row = |z: i32| {
            let mut floors = Vec::new();
            for x in first.x..=last.x {
                let foot = Vec3::new(x as f32 * spacing, bounds.min.y, z as f32 * spacing);
                let (column, mut tops) =
                    (Bounds { min: foot, max: foot.with_y(bounds.max.y) }, Vec::new());
                collision.brushes_in(column, Contents::BODIES, |brush| {
                    let top = brush
                        .top_at(foot)
                        .filter(|it| brush.solid.is_none() && sim::is_floor(it.1));
                    tops.extend(top.map(|(height, _)| libm::roundf(height * 256.0) / 256.0));
                });
                tops.sort_by(|a, b| b.total_cmp(a));
                tops.dedup_by(|lower, higher| *higher - *lower < STEP_HEIGHT);
                let is_open = |ground: &Vec3| {
                    let (above, bars) = (
                        *ground + Vec3::Y * 0.1,
                        Contents::BODIES | Contents::SLIME | Contents::LAVA,
                    );
                    cells.cell_at(above).is_some()
                        && collision.contents(&[], above, 0.0, bars).is_empty()
                };
                let grounds = tops.into_iter().map(|height| foot.with_y(height)).filter(is_open);
                floors.extend(grounds.map(|ground| ((x - first.x) as u32, ground)));
            }
            floors
        };
        Self { spacing, rows: (first.y..=last.y).into_par_iter().map(row).collect() }
    }

    pub fn samples(&self, collision: &Collision, solids: &[Solid], size: Cylinder) -> Samples {
        let states = vec![SolidState::default(); solids.len()];
        let sample = |&(column, ground): &(u32, Vec3)| {
            let rest = resting_height(collision, size, ground)?;
            let (over_stair, barrier) =
                (ground.with_y(rest + STEP_HEIGHT), std::cell::Cell::new(None));
            let upper = Cylinder { height: size.height - STEP_HEIGHT, ..size };
            collision.brushes_in(upper.bounds(over_stair), Contents::BODIES, |brush| {
                let probe = (over_stair, Vec3::Y, 0.0);
                let blocks =
                    || collision.trace_body(&states, upper, probe, |it| it.solid == brush.solid);
                if brush.solid.is_some() && blocks().is_some() {
                    barrier.set(brush.solid);
                }
            });
            Some((column, Sample { ground, rest, barrier: barrier.get(), next: [None; 2] }))
        };
        let rows: Vec<Vec<_>> =
            self.rows.par_iter().map(|row| row.iter().filter_map(sample).collect()).collect();

        let mut all = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let (start, below) = (all.len(), rows.get(index + 1).map_or(&[][..], Vec::as_slice));
            for &(column, sample) in row {
                let east = self.neighbour(row, column + 1, &sample).map(|it| start + it);
                let south = self.neighbour(below, column, &sample).map(|it| start + row.len() + it);
                all.push(Sample { next: [east, south], ..sample });
            }
        }
        Samples { spacing: self.spacing, all }
    }

    /// The place in `row` of the sample in `column` that a body can step to from another.
    fn neighbour(&self, row: &[(u32, Sample)], column: u32, from: &Sample) -> Option<usize> {
        let first = row.partition_point(|&(other, _)| other < column);
        let in_column = (first..row.len()).take_while(|&it| row[it].0 == column);
        let rise = |&it: &usize| (row[it].1.rest - from.rest).abs();
        sim::min_by_cost(in_column, rise)
            .filter(|it| rise(it) <= STEP_HEIGHT * self.spacing / MIN_SPACING)
    }
}

impl Samples {
    /// Drops the floors, such as roofs and scenery, that lead to none of the `visited` places; unless that is all of them.
    pub fn retain_connected(&mut self, visited: &[Vec3]) {
        let cube = |point: Vec3| (point / VISITED_SIDE).floor().as_ivec3();
        let around = |&point: &Vec3| {
            (0..27).map(move |it| {
                (cube(point) + IVec3::new(it % 3, it / 3 % 3, it / 9) - 1).to_array()
            })
        };
        let near = BTreeSet::from_iter(visited.iter().flat_map(around));
        let mut before = vec![[None; 2]; self.all.len()];
        for (index, sample) in self.all.iter().enumerate() {
            for (axis, next) in sample.next.into_iter().enumerate() {
                next.into_iter().for_each(|next| before[next][axis] = Some(index));
            }
        }
        let mut open = Vec::from_iter(
            (0..self.all.len()).filter(|&it| near.contains(&cube(self.all[it].ground).to_array())),
        );
        let mut is_kept = vec![open.is_empty(); self.all.len()];
        while let Some(index) = open.pop() {
            if !std::mem::replace(&mut is_kept[index], true) {
                open.extend(self.all[index].next.into_iter().chain(before[index]).flatten());
            }
        }
        let mut count = 0;
        let renumbered = Vec::from_iter(is_kept.iter().map(|&it| {
            it.then(|| {
                count += 1;
                count - 1
            })
        }));
        let kept = self.all.iter().zip(is_kept).filter(|it| it.1);
        self.all =
            kept.map(|(it, _)| Sample { next: it.next.map(|it| renumbered[it?]), ..*it }).collect();
    }
}

/// Where the feet of a body come to rest over a point of the ground, if it fits and is borne there.
fn resting_height(collision: &Collision, size: Cylinder, ground: Vec3) -> Option<f32> {
    let highest = STEP_HEIGHT + SLOPE * size.radius;
    let drop =
        |shape, from, range| collision.trace_body(&[], shape, (from, Vec3::NEG_Y, range), |_| true);
    let lifts = (0..=(highest / LIFT) as u8).map(|count| f32::from(count) * LIFT);
    let mut landings = lifts.filter_map(|lift| drop(size, ground + Vec3::Y * lift, lift + LIFT));
    let feet = landings.find(|hit| hit.distance >= 0.0).filter(Hit::is_floor)?.point;
    let (track, probe) = (TRACK * size.radius, Cylinder { radius: 0.05, height: 0.05 });
    let is_borne =
        |side: &Vec3| drop(probe, feet + *side * track, highest + SLOPE * track).is_some();
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].iter().all(is_borne).then_some(feet.y)
}
