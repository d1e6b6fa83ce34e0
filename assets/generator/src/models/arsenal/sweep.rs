//! Smooth solids that bend and swell: fingers, sleeves and wooden stocks.

use crate::modelling::{Chart, Solid, Vertex};
use glam::{Vec2, Vec3, vec2};
use std::f32::consts::TAU;

/// An ellipse: its middle, its radius along the sweep's `across`, and its other radius.
pub type Section = ([f32; 3], f32, f32);

/// A skin over `sections`, with blunt ends. `across` must never lie along their path.
pub fn sweep(sections: &[Section], across: Vec3, sides: usize) -> Solid {
    let last = sections.len() - 1;
    let middle = |n: usize| Vec3::from(sections[n.min(last)].0);
    let heading = |n: usize| {
        let leg = |from, to| (middle(to) - middle(from)).normalize_or_zero();
        (leg(n.saturating_sub(1), n) + leg(n, n + 1)).normalize()
    };
    let ring = |n: usize| -> Vec<Vec3> {
        let right = across.reject_from(heading(n)).normalize();
        let (right, up) = (right * sections[n].1, heading(n).cross(right) * sections[n].2);
        let around = (0..sides).map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32));
        around.map(|way| middle(n) + right * way.x + up * way.y).collect()
    };
    let tip = |n: usize, outward: f32| {
        vec![middle(n) + heading(n) * outward * sections[n].1.min(sections[n].2); sides]
    };
    let mut rings = vec![tip(0, -0.5)];
    rings.extend((0..=last).map(ring));
    rings.push(tip(last, 0.5));
    let girth = sections.iter().map(|section| section.1 + section.2).fold(0.0, f32::max);
    Solid(vec![skin(&rings, girth * TAU / 2.0)])
}

/// Joins each ring to the next. The first and the last have shrunk to points.
fn skin(rings: &[Vec<Vec3>], circumference: f32) -> Chart {
    let (sides, last) = (rings[0].len(), rings.len() - 1);
    let (mut vertices, mut triangles, mut along) = (Vec::new(), Vec::new(), 0.0);
    for (n, ring) in rings.iter().enumerate() {
        let (before, after) = (&rings[n.saturating_sub(1)], &rings[(n + 1).min(last)]);
        along += ring.iter().zip(before).map(|(a, b)| a.distance(*b)).sum::<f32>() / sides as f32;
        // A tip has no way round, so it borrows its neighbour's.
        let wide = &rings[n.clamp(1, last - 1)];
        for side in 0..=sides {
            let (here, at) = (vertices.len(), side % sides);
            let round = wide[(side + 1) % sides] - wide[(side + sides - 1) % sides];
            vertices.push(Vertex {
                position: ring[at],
                normal: round.cross(after[at] - before[at]).normalize(),
                uv: vec2(circumference * side as f32 / sides as f32, along),
            });
            if n > 0 && side > 0 {
                let under = here - sides - 1;
                triangles.extend((n > 1).then_some([under - 1, under, here]));
                triangles.extend((n < last).then_some([under - 1, here, here - 1]));
            }
        }
    }
    Chart { vertices, triangles, edges: Vec::new() }
}
