//! Closes the cracks between faces: near corners become one, and T-junctions get a corner each side.

use crate::compiled::Face;
use glam::Vec3;
use level::Bvh;
use rayon::prelude::*;
use sim::Bounds;

/// In metres.
const TOLERANCE: f32 = 0.0015;

/// A face may be left with fewer than three corners.
pub fn weld(faces: &mut [&mut Face]) {
    let mut points = Vec::from_iter(faces.iter().flat_map(|face| face.corners.iter().copied()));
    points.par_sort_unstable_by_key(|point| (*point + 0.0).to_array().map(f32::to_bits));
    points.dedup();
    let tree = Bvh::new(points.iter().copied().map(Bounds::point).enumerate());
    let first_near = |point: Vec3| {
        let mut first = usize::MAX;
        tree.overlapping(Bounds::point(point).grown(Vec3::splat(TOLERANCE)), |index| {
            first = first.min(index)
        });
        first
    };
    let mut welded: Vec<usize> = points.par_iter().map(|&point| first_near(point)).collect();
    for index in 0..welded.len() {
        welded[index] = welded[welded[index]];
    }

    faces.par_iter_mut().for_each(|face| {
        let own = Vec::from_iter(face.corners.iter().map(|&corner| welded[first_near(corner)]));
        let mut corners = Vec::new();
        for (&from, &to) in
            own.iter().zip(own.iter().cycle().skip(1)).filter(|(from, to)| from != to)
        {
            let (start, mut between) = (points[from], Vec::new());
            let (direction, length) = (points[to] - start).normalize_and_length();
            tree.along((start, direction), (length, Vec3::splat(TOLERANCE)), |index, range| {
                let along = (points[index] - start).dot(direction);
                if welded[index] == index && !own.contains(&index) && along > 0.0 && along < length
                {
                    between.push((along, index));
                }
                range
            });
            between.sort_by(|a, b| a.0.total_cmp(&b.0));
            corners.push(from);
            corners.extend(between.into_iter().map(|(_, index)| index));
        }
        face.corners = corners.into_iter().map(|index| points[index]).collect();
    });
}
