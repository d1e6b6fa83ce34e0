//! The scenes on every back end and number of threads, and how their speed grows with threads.

use super::harness::Harness;
use super::plan::Plan;
use super::progress::Progress;
use super::report::{Report, SweepRow};
use crate::app::timing::{geometric_mean, timed_renderer};
use anyhow::Result;
use raster::Backend;

/// Of each scene. A sweep takes in the slowest back end, and would be long with them all.
const FRAMES: u32 = 30;

/// One row of a sweep, summed up over some of its scenes.
pub struct Scaling<'a> {
    pub simd: &'a str,
    pub threads: usize,
    /// The geometric mean of the scenes' frames a second.
    pub rate: f64,
    /// Over one thread of the same back end.
    pub speedup: Option<f64>,
}

impl Scaling<'_> {
    /// From 0 to about 1.
    pub fn efficiency(&self) -> Option<f64> {
        self.speedup.map(|speedup| speedup / self.threads as f64)
    }
}

/// Every back end, with 1, 2, 4 and so on threads, and with all of them.
pub fn measure(plan: &Plan, progress: &mut Progress) -> Result<Vec<SweepRow>> {
    let doubled =
        |&threads: &usize| (threads < plan.threads).then(|| (2 * threads).min(plan.threads));
    let (mut harness, names, mut rows) = (Harness::new(plan)?, plan.scenes(), Vec::new());
    for backend in Backend::available() {
        for threads in std::iter::successors(Some(1), doubled) {
            harness.renderer = timed_renderer(backend, threads)?;
            let time = |(index, name): (usize, &&str)| {
                progress.begin(format!("{backend} x{threads}: {name}"), index, names.len());
                harness.time(name, plan.bench.frames.or(Some(FRAMES)), progress)
            };
            let scenes = names.iter().enumerate().map(time).collect::<Result<_>>()?;
            let simd = backend.name().into();
            rows.push(SweepRow { simd, threads, speedup: None, efficiency: None, scenes });
        }
    }
    let sums =
        Vec::from_iter(scaling(&rows, &names).iter().map(|it| (it.speedup, it.efficiency())));
    rows.iter_mut().zip(sums).for_each(|(row, sums)| (row.speedup, row.efficiency) = sums);
    Ok(rows)
}

/// Over the scenes that are named, or over all in a row that has none of those.
pub fn scaling<'a>(rows: &'a [SweepRow], names: &[&str]) -> Vec<Scaling<'a>> {
    let rate = |row: &SweepRow| {
        let has_named = row.scenes.iter().any(|scene| names.contains(&scene.name.as_str()));
        let counted =
            row.scenes.iter().filter(|it| !has_named || names.contains(&it.name.as_str()));
        geometric_mean(counted.map(|scene| 1000.0 / scene.median_ms))
    };
    let sum_up = |row: &'a SweepRow| {
        let alone = rows.iter().find(|other| other.simd == row.simd && other.threads == 1);
        let speedup = alone.map(|alone| rate(row) / rate(alone));
        Scaling { simd: &row.simd, threads: row.threads, rate: rate(row), speedup }
    };
    rows.iter().map(sum_up).collect()
}

/// Those that every run with a sweep has swept.
pub fn shared_scenes<'a>(runs: &[&'a Report]) -> Vec<&'a str> {
    let mut sweeps = runs.iter().filter_map(|run| Some(&run.sweep.first()?.scenes));
    let first = sweeps.next().into_iter().flatten().map(|scene| scene.name.as_str());
    first
        .filter(|name| sweeps.clone().all(|other| other.iter().any(|it| it.name == *name)))
        .collect()
}
