//! The fractal trees and mountains round a base.

mod mountain;
mod tree;

use super::RaidOptions;
use super::theme::Theme;
use crate::art::RaidArt;
use crate::rules::Base;
use content::{Bounds, Quality, SpriteId};
use glam::{Mat4, Vec3};
use level::maze::Side;
use mountain::Mountain;
use raster::{Blend, Material, Mesh};
use render::maze::{Landmark, MazeGeometry, PILLAR_TOP};
use render::{RenderContext, upright};
use sim::angle;
use sim::rng::Rng;
use std::f32::consts::{PI, TAU};

const MOUNTAINS: u32 = 13;
/// In metres, the least and the most: from the base's middle to a peak, and a peak's height.
const MOUNTAIN_DISTANCE: [f32; 2] = [270.0, 340.0];
const MOUNTAIN_HEIGHT: [f32; 2] = [62.0, 108.0];
const SPECIES: usize = 3;
/// In metres: between trees outside the wall, from it to them, and their height.
const SPACING: f32 = 18.0;
const SETBACK: [f32; 2] = [4.0, 10.0];
const TREE_HEIGHT: [f32; 2] = [10.0, 15.0];
/// Of a tree on a pillar.
const PILLAR_TREE_HEIGHT: f32 = 4.2;
const PILLAR_TREE_CHANCE: f32 = 0.06;
/// Past each of these distances, in multiples of its height, a tree has one level of branches
/// fewer.
const LOD_DISTANCES: [f32; 2] = [2.2, 3.6];
/// The width of the glow on a tower, in metres.
const BEACON: f32 = 10.0;
/// Low quality leaves out this many levels, and takes trees to be this many times as far away.
const LOW_DEPTH_CUT: u8 = 2;
const LOW_LOD_BIAS: f32 = 1.6;

struct Tree {
    transform: Mat4,
    bounds: Bounds,
    height: f32,
    species: usize,
}

pub struct Scenery {
    theme: &'static Theme,
    seed: u64,
    mountains: Vec<Mountain>,
    trees: Vec<Tree>,
    /// The lights on top of the towers.
    beacons: Vec<Vec3>,
    /// Rock, bark and leaves.
    materials: [Material; 3],
    /// The depth of recursion that the meshes were built with.
    depth: u8,
    /// For each mountain.
    mountain_meshes: Vec<(Bounds, Mesh)>,
    /// For each species and distance, wood and leaves.
    tree_meshes: Vec<[[Mesh; 2]; 3]>,
}

impl Scenery {
    pub fn new(base: &Base, theme: &'static Theme, art: &RaidArt, level: &MazeGeometry) -> Self {
        let mut rng = Rng::new(base.seed, 4);
        let mountain = |number: u32| {
            let bearing = (number as f32 + rng.spread(0.25)) * TAU / MOUNTAINS as f32;
            let foot = base.maze.extent() / 2.0
                + angle::heading(bearing) * rng.between(MOUNTAIN_DISTANCE[0], MOUNTAIN_DISTANCE[1]);
            Mountain {
                foot,
                viewer: base.maze.extent() / 2.0,
                height: rng.between(MOUNTAIN_HEIGHT[0], MOUNTAIN_HEIGHT[1]),
                seed: rng.seed(),
            }
        };
        let mountains = (0..MOUNTAINS).map(mountain).collect();
        let mut rock = Material::textured(&art.rock);
        let mut leaves = Material::textured(&art.leaves).with_blend(Blend::Mask(0.4));
        (rock.fog, leaves.two_sided) = (false, true);
        let towers = level.fixtures.tops().filter(|(it, _)| matches!(it, Landmark::Tower(_)));
        Self {
            theme,
            seed: base.seed,
            mountains,
            trees: plant(base, level, &mut rng),
            beacons: towers.map(|(_, top)| top).collect(),
            materials: [rock, Material::default(), leaves],
            depth: 0,
            mountain_meshes: Vec::new(),
            tree_meshes: Vec::new(),
        }
    }

    /// Builds everything again if the depth of recursion has changed.
    pub fn set_depth(&mut self, depth: u8, quality: Quality) {
        let depth =
            depth.saturating_sub(if quality == Quality::Low { LOW_DEPTH_CUT } else { 0 }).max(1);
        if std::mem::replace(&mut self.depth, depth) == depth {
            return;
        }
        let fewer = |levels: u8| depth.saturating_sub(levels).max(1);
        let mountain_meshes = |mountain: &Mountain| mountain.build(depth, self.theme);
        self.mountain_meshes = self.mountains.iter().map(mountain_meshes).collect();
        let tree_meshes = |species: u64| {
            [0, 1, 2].map(|lod| tree::build(self.seed ^ species, fewer(lod), self.theme))
        };
        self.tree_meshes = (0..SPECIES as u64).map(tree_meshes).collect();
    }

    pub fn draw(&self, options: &RaidOptions, context: &mut RenderContext) {
        for beacon in &self.beacons {
            let in_front = beacon.move_towards(context.camera_position, BEACON / 4.0);
            context.halo(SpriteId::Flare, in_front, BEACON, self.theme.neon + 0.4);
        }
        for (bounds, mesh) in self.mountain_meshes.iter().filter(|_| options.mountains) {
            if context.should_draw(*bounds) {
                context.view.mesh(mesh, &self.materials[0], Mat4::IDENTITY);
            }
        }
        let trees = if options.trees { &self.trees[..] } else { &[] };
        for tree in trees.iter().filter(|tree| context.visibility.should_draw(tree.bounds)) {
            let heights = context.distance_to(tree.bounds.center()) / tree.height
                * if context.is_low_quality() { LOW_LOD_BIAS } else { 1.0 };
            let lod = LOD_DISTANCES.iter().filter(|&&limit| heights > limit).count();
            for (mesh, material) in
                self.tree_meshes[tree.species][lod].iter().zip(&self.materials[1..])
            {
                context.view.mesh(mesh, material, tree.transform);
            }
        }
    }
}

/// A belt of trees outside the wall, and small ones on some of the pillars that are bare.
fn plant(base: &Base, level: &MazeGeometry, rng: &mut Rng) -> Vec<Tree> {
    let (maze, half) = (&base.maze, base.maze.extent() / 2.0);
    let mut places = Vec::new();
    for outward in Side::ALL.map(Side::outward) {
        let count = (2.0 * half.x / SPACING) as i32;
        for place in 0..=count {
            let along = 2.0 * (place as f32 + rng.spread(0.3)) / count as f32 - 1.0;
            let on_wall = half + half * (outward + angle::right_of(outward) * along);
            let foot = on_wall + outward * rng.between(SETBACK[0], SETBACK[1]);
            places.push((foot, rng.between(TREE_HEIGHT[0], TREE_HEIGHT[1])));
        }
    }
    for corner in maze.cells().filter(|corner| maze.has_pillar(corner.x, corner.z)) {
        let top = corner.corner().with_y(PILLAR_TOP);
        let bare = level.fixtures.tops().all(|(_, other)| (other - top).with_y(0.0).length() > 2.0);
        if bare && !maze.is_roofed_corner(corner) && rng.chance(PILLAR_TREE_CHANCE) {
            places.push((top, PILLAR_TREE_HEIGHT));
        }
    }
    let tree = |(foot, height): (Vec3, f32)| Tree {
        transform: upright(foot, rng.spread(PI)) * Mat4::from_scale(Vec3::splat(height)),
        bounds: Bounds {
            min: foot + tree::BOUNDS.min * height,
            max: foot + tree::BOUNDS.max * height,
        },
        height,
        species: rng.int(0, SPECIES as i32 - 1) as usize,
    };
    places.into_iter().map(tree).collect()
}
