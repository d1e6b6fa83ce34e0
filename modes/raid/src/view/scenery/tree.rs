//! A tree, about one unit high: a branch, with three smaller trees growing from its end.

use crate::view::theme::Theme;
use content::Bounds;
use glam::{Quat, Vec2, Vec3};
use raster::{Mesh, Vertex};
use render::mesh::{colored, tinted, triangles};
use sim::rng::Rng;
use std::f32::consts::{FRAC_PI_2, TAU};

/// No tree reaches out of this, however it is turned.
pub const BOUNDS: Bounds =
    Bounds { min: Vec3::new(-0.9, -0.05, -0.9), max: Vec3::new(0.9, 1.25, 0.9) };
const TRUNK: f32 = 0.33;
const RADIUS: f32 = 0.028;
const FORKS: u32 = 3;
/// A branch's share of its parent's length, the least and the most, and of its girth.
const SHORTENING: [f32; 2] = [0.62, 0.8];
const TAPER: f32 = 0.62;
/// How far a branch leans from its parent, in radians.
const SPREAD: [f32; 2] = [0.35, 0.75];
/// A spray of leaves is this many times as wide as its twig is long.
const SPRAY: f32 = 2.0;
/// Trees with more levels than this have twigs enough for one spray on each.
const SPARSE: u8 = 3;

#[derive(Clone, Copy)]
struct Branch {
    foot: Vec3,
    /// It grows along this rotation's Y.
    rotation: Quat,
    length: f32,
    radius: f32,
    /// Its index in the tree. It seeds the branch, so a deeper tree keeps the same branches.
    number: u32,
}

struct TreeBuilder<'a> {
    seed: u64,
    theme: &'a Theme,
    sprays: usize,
    wood: Vec<Vertex>,
    leaves: Vec<Vertex>,
}

/// Its wood and its leaves, with `depth` levels of branches.
pub fn build(seed: u64, depth: u8, theme: &Theme) -> [Mesh; 2] {
    grow(seed, depth, theme).map(|corners| triangles(&corners))
}

fn grow(seed: u64, depth: u8, theme: &Theme) -> [Vec<Vertex>; 2] {
    let sprays = if depth > SPARSE { 1 } else { 2 };
    let mut builder = TreeBuilder { seed, theme, sprays, wood: Vec::new(), leaves: Vec::new() };
    let (foot, rotation) = (Vec3::ZERO, Quat::IDENTITY);
    builder.grow(Branch { foot, rotation, length: TRUNK, radius: RADIUS, number: 0 }, depth);
    [builder.wood, builder.leaves]
}

impl TreeBuilder<'_> {
    fn grow(&mut self, branch: Branch, depth: u8) {
        let mut rng = Rng::new(self.seed, branch.number);
        let (tip, twist) =
            (branch.foot + branch.rotation * Vec3::Y * branch.length, rng.spread(TAU));
        self.limb(&branch, tip);
        if depth <= 1 {
            return self.foliage(&branch, tip, twist);
        }
        for fork in 0..FORKS {
            let around = Quat::from_rotation_y(twist + TAU * fork as f32 / FORKS as f32);
            let child = Branch {
                foot: tip,
                rotation: branch.rotation
                    * around
                    * Quat::from_rotation_x(rng.between(SPREAD[0], SPREAD[1])),
                length: branch.length * rng.between(SHORTENING[0], SHORTENING[1]),
                radius: branch.radius * TAPER,
                number: branch.number * FORKS + fork + 1,
            };
            self.grow(child, depth - 1);
        }
    }

    fn limb(&mut self, branch: &Branch, tip: Vec3) {
        let corner = |side: u8, end: usize| {
            let outward =
                branch.rotation * Quat::from_rotation_y(TAU * f32::from(side) / 3.0) * Vec3::X;
            let at = [branch.foot, tip][end] + outward * branch.radius * [1.0, TAPER][end];
            colored(at, (self.theme.bark * (1.0 + 0.5 * outward.x)).extend(1.0))
        };
        let faces =
            (0..3).flat_map(|n| [(n, 0), (n + 1, 0), (n + 1, 1), (n, 0), (n + 1, 1), (n, 1)]);
        self.wood.extend(faces.map(|(side, end)| corner(side, end)));
    }

    /// Leaves are lighter toward the top of the crown.
    fn foliage(&mut self, twig: &Branch, tip: Vec3, twist: f32) {
        let ([shaded, lit], size) = (self.theme.foliage, twig.length * SPRAY);
        for spray in 0..self.sprays {
            let facing = Quat::from_rotation_y(twist + FRAC_PI_2 * spray as f32);
            let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X];
            self.leaves.extend(corners.map(|uv| {
                let at = tip + facing * Vec3::new(uv.x - 0.5, 0.7 - uv.y, 0.0) * size;
                let light = ((at.y - 0.45) * 1.7 + 0.03 * twist).clamp(0.0, 1.0);
                tinted(at, uv, shaded.lerp(lit, light))
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::FRACTAL_DEPTHS;

    #[test]
    fn each_level_triples_the_twigs_keeps_the_branches_and_stays_in_its_room() {
        for (seed, depth) in (0..40).flat_map(|seed| FRACTAL_DEPTHS.map(move |depth| (seed, depth)))
        {
            let [wood, leaves] = grow(seed, depth, Theme::of(1));
            assert_eq!(wood.len() / 18, (3usize.pow(depth.into()) - 1) / 2);
            let [fewer, _] = grow(seed, depth.min(3) - 1, Theme::of(1));
            assert!(fewer.iter().all(|corner| wood.contains(corner)));
            for Vertex { position: at, .. } in wood.iter().chain(&leaves) {
                assert!(
                    at.with_y(0.0).length() < BOUNDS.max.x
                        && (BOUNDS.min.y..BOUNDS.max.y).contains(&at.y),
                    "{at}"
                );
            }
        }
    }
}
