//! What is left of a wall that has been blown through, and the pieces that fly from it.
//!
//! A broken wall's own space has its origin in the middle of the gap, with the wall along X.

use super::materials::{MaterialId, Meshes, PANEL};
use super::room::FACE;
use crate::effects::in_cube;
use crate::mesh::{MeshBuilder, shaded};
use glam::{Mat4, Vec2, Vec3};
use level::maze::{BREACH_WIDTH, CELL_SIZE, WALL_HEIGHT};
use sim::rng::Rng;
use std::f32::consts::PI;

/// A broken edge is halved this many times.
const SUBDIVISIONS: u32 = 4;
/// In metres, for the first midpoint.
const DISPLACEMENT: f32 = 0.45;
/// The share of the displacement that is left after each halving.
const ROUGHNESS: f32 = 0.75;
/// From the middle of the gap: where a stub begins inside its pillar, and the nearest and the
/// farthest that its edge may wander.
const ROOT: f32 = CELL_SIZE / 2.0 - FACE;
const EDGE_LIMITS: [f32; 2] = [BREACH_WIDTH / 2.0 - 0.15, ROOT - 0.3];
const STONES_PER_STUB: usize = 9;
/// The shade of the sooty edge.
const SOOT: f32 = 0.45;

/// Distances from the middle of the gap to a broken edge, at even steps from the ground up.
fn profile(rng: &mut Rng) -> Vec<f32> {
    let mut edge = vec![BREACH_WIDTH / 2.0, BREACH_WIDTH / 2.0 + rng.between(0.5, 1.0)];
    let mut reach = DISPLACEMENT;
    for _ in 0..SUBDIVISIONS {
        let halves =
            edge.array_windows().flat_map(|&[a, b]| [(a + b) / 2.0 + rng.spread(reach), b]);
        edge = edge[..1].iter().copied().chain(halves).collect();
        reach *= ROUGHNESS;
    }
    edge.iter().map(|distance| distance.clamp(EDGE_LIMITS[0], EDGE_LIMITS[1])).collect()
}

/// Two stubs, with stones heaped at their feet.
pub fn broken_wall(rng: &mut Rng) -> Meshes {
    let mut builder = MeshBuilder::default();
    for end in [1.0, -1.0] {
        stub(&mut builder, end, rng);
        for _ in 0..STONES_PER_STUB {
            let nearness = rng.between(0.0, 1.0);
            let place = Vec3::new(end * (0.5 + 2.1 * nearness), 0.03, rng.spread(1.4));
            let turn =
                Mat4::from_rotation_y(rng.spread(PI)) * Mat4::from_rotation_x(rng.spread(0.4));
            let half_size = Vec3::new(0.3, 0.13, 0.22) * (0.35 + nearness * rng.between(0.4, 1.0));
            stone(&mut builder, Mat4::from_translation(place) * turn, half_size, rng);
        }
    }
    builder.finish()
}

/// Extrudes a profile through the thickness of the wall. `end` is the sign of X on its side.
fn stub(builder: &mut MeshBuilder<MaterialId>, end: f32, rng: &mut Rng) {
    let profile = profile(rng);
    let step = WALL_HEIGHT / (profile.len() - 1) as f32;
    // Each row runs from the root along one face, across the break, and back to the root.
    let rows: Vec<[Vec3; 5]> = (profile.iter().zip(0..))
        .map(|(&edge, row)| {
            let [front, back] = [(); 2].map(|()| edge + rng.between(0.0, 0.2));
            [(ROOT, FACE), (front, FACE), (edge - 0.08, 0.0), (back, -FACE), (ROOT, -FACE)]
                .map(|(x, z)| Vec3::new(x * end, row as f32 * step, z * -end))
        })
        .collect();
    for [low, high] in rows.array_windows() {
        for i in 0..4 {
            let corners = [low[i], low[i + 1], high[i + 1], high[i]];
            if i == 1 || i == 2 {
                builder.projected(MaterialId::Rubble, corners, 0.9);
                continue;
            }
            let corners = corners.map(|at| {
                let uv = Vec2::new(at.x * at.z.signum() / PANEL, 1.0 - at.y / WALL_HEIGHT);
                let shade = if at.x.abs() == ROOT { 0.75 } else { SOOT };
                shaded(at, uv, shade * (0.6 + at.y / 3.0).min(1.1))
            });
            builder.polygon(MaterialId::Wall(0), corners);
        }
    }
    builder.projected(MaterialId::Cap, rows[rows.len() - 1], 0.7);
}

/// A piece of wall for debris, centred on the origin.
pub fn piece(half_size: Vec3, rng: &mut Rng) -> Meshes {
    let mut builder = MeshBuilder::default();
    stone(&mut builder, Mat4::IDENTITY, half_size, rng);
    builder.finish()
}

/// An irregular block, whose top and bottom were the faces of the wall.
fn stone(builder: &mut MeshBuilder<MaterialId>, transform: Mat4, half_size: Vec3, rng: &mut Rng) {
    const SIDES: [[usize; 4]; 4] = [[0, 4, 6, 2], [5, 1, 3, 7], [1, 0, 2, 3], [4, 5, 7, 6]];
    const FACES: [[usize; 4]; 2] = [[2, 6, 7, 3], [0, 1, 5, 4]];
    let corners: [Vec3; 8] = std::array::from_fn(|corner| {
        let signs =
            Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
        (signs * 0.75 + in_cube(rng) * Vec3::new(0.25, 0.1, 0.25)) * half_size
    });
    let patch = Vec2::new(rng.between(0.2, 0.8), rng.between(0.3, 0.6));
    for side in SIDES {
        let side = side.map(|i| transform.transform_point3(corners[i]));
        builder.projected(MaterialId::Rubble, side, 0.85);
    }
    for face in FACES {
        let vertex = |at: Vec3| {
            shaded(transform.transform_point3(at), patch + Vec2::new(at.x, at.z) / PANEL, 0.9)
        };
        builder.polygon(MaterialId::Wall(0), face.map(|i| vertex(corners[i])));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_edges_are_jagged_unlike_each_other_and_leave_the_way_clear() {
        let mut rng = Rng::new(1, 0);
        let profiles: Vec<_> = (0..20).map(|_| profile(&mut rng)).collect();
        for (index, edge) in profiles.iter().enumerate() {
            assert!(!profiles[..index].contains(edge));
            let turns = edge.array_windows().filter(|&&[a, b, c]| (b - a) * (c - b) < 0.0).count();
            assert!(turns >= 2, "{edge:?} is nearly straight");
            assert!(edge.iter().all(|&x| x > BREACH_WIDTH / 2.0 - 0.2 && x + 0.2 < ROOT));
        }
    }
}
