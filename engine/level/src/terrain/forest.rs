//! Trees, and forest fires.

use super::{FractalNoise, Terrain, WATER_LEVEL, smoothstep};
use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use sim::multiplayer::{Fields, Key, MAX_FIELDS};
use sim::rng::Rng;
use sim::{TICKS_PER_SECOND, flat_distance};
use std::ops::Range;

/// Trees are kept in square patches, this many along each side of the terrain.
pub const PATCHES: usize = 32;
const RNG_STREAM: u32 = 0x7f04;
/// Fires that a replica hears of this soon after it joined are old, and have gone out.
const CATCH_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;
const BURNING_TICKS: u32 = 11 * TICKS_PER_SECOND;
/// A burning tree may light its neighbours when it has burnt this long.
const SPREADING_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// The chance that it lights each one. Under one on average, so that a fire dies out.
const SPREADING_CHANCE: f32 = 0.3;
/// As shares of a tree's height: how far its fire reaches, how far it stands from the next tree,
/// and how high above the water.
const FIRE_REACH: f32 = 0.85;
const TREE_SPACING: f32 = 0.42;
const MIN_ALTITUDE: f32 = 0.12;
/// On a basin's floor, woods are smaller, and their trees this much farther apart.
const BASIN_SPACING: f32 = 0.4;
/// The least upward part of the ground's normal at a tree.
const MIN_NORMAL_Y: f32 = 0.8;
/// As a share of the summit's height.
const TREE_LINE: f32 = 0.55;
/// Places tried for each tree asked for.
const TRIES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Species {
    Spruce,
    Pine,
    Oak,
    Birch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree {
    /// Of its foot.
    pub position: Vec3,
    pub height: f32,
    pub kind: Species,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeState {
    Alive,
    /// From 0 as it catches to 1 as it goes out.
    Burning(f32),
    Dead,
}

#[derive(Clone, Debug)]
pub struct Forest {
    /// Patch by patch.
    trees: Vec<Tree>,
    /// Where each patch begins in `trees`, and where the last ends.
    starts: Vec<usize>,
    half_side: f32,
    /// A bit for each tree that has caught fire.
    burnt: Vec<u32>,
    /// For each tree, the ticks for which it will go on burning.
    fuel: Vec<u32>,
    burning: Vec<usize>,
    rng: Rng,
    /// For how many ticks it has been a replica.
    replica_ticks: u32,
}

impl Forest {
    /// Up to `count` trees, about `height` metres high.
    pub fn new(seed: u64, terrain: &Terrain, count: usize, height: f32) -> Self {
        let mut rng = Rng::new(seed, RNG_STREAM);
        let patches = plant(&mut rng, terrain, count, height);
        let mut starts = vec![0];
        patches.iter().for_each(|patch| starts.push(starts[starts.len() - 1] + patch.len()));
        let trees = patches.concat();
        Self {
            starts,
            half_side: terrain.half_side(),
            burnt: vec![0; trees.len().div_ceil(32)],
            fuel: vec![0; trees.len()],
            burning: Vec::with_capacity(trees.len()),
            trees,
            rng,
            replica_ticks: 0,
        }
    }

    pub fn trees(&self) -> &[Tree] {
        &self.trees
    }

    /// The indices of the trees in one patch.
    pub fn patch(&self, x: usize, z: usize) -> Range<usize> {
        self.starts[z * PATCHES + x]..self.starts[z * PATCHES + x + 1]
    }

    pub fn state(&self, tree: usize) -> TreeState {
        match self.fuel[tree] {
            _ if self.burnt[tree / 32] & 1 << (tree % 32) == 0 => TreeState::Alive,
            0 => TreeState::Dead,
            fuel => TreeState::Burning(1.0 - fuel as f32 / BURNING_TICKS as f32),
        }
    }

    /// The indices of the trees that are burning, the oldest fire first.
    pub fn burning(&self) -> &[usize] {
        &self.burning
    }

    /// A bit for each tree that is burning or dead.
    pub fn burnt(&self) -> &[u32] {
        &self.burnt
    }

    /// Gives `put` the burnt trees as records, with keys from `first`.
    pub fn write_snapshot(
        &self,
        first: Key,
        importance: f32,
        put: &mut impl FnMut(Key, f32, &[i32]),
    ) {
        for (key, words) in (first..).zip(self.burnt.chunks(MAX_FIELDS)) {
            if words.iter().any(|&word| word != 0) {
                put(key, importance, bytemuck::cast_slice(words));
            }
        }
    }

    /// Applies the `nth` record of another forest's [snapshot](Self::write_snapshot).
    pub fn apply_snapshot(&mut self, nth: Key, fields: &Fields) {
        for (word, &bits) in (usize::from(nth) * MAX_FIELDS..).zip(fields) {
            self.apply_word(word, bits as u32, self.replica_ticks > CATCH_UP_TICKS);
        }
    }

    /// Catches up with one word of another forest's [`burnt`](Self::burnt). The trees that it adds
    /// burn if that happened `just_now`, and are already dead otherwise.
    pub(super) fn apply_word(&mut self, word: usize, bits: u32, just_now: bool) {
        let Some(&known) = self.burnt.get(word) else { return };
        for bit in (0..32).filter(|bit| bits & !known & 1 << bit != 0) {
            match word * 32 + bit {
                tree if tree >= self.trees.len() => {}
                tree if just_now => self.ignite(tree),
                _ => self.burnt[word] |= 1 << bit,
            }
        }
    }

    /// Sets fire to every tree within `radius` of `point`.
    pub fn ignite_near(&mut self, point: Vec3, radius: f32) {
        self.try_ignite_near(point, radius, 1.0);
    }

    /// Advances by one tick: fires spread, and burn down.
    pub fn tick(&mut self) {
        for index in 0..self.burning.len() {
            let tree = self.burning[index];
            if self.fuel[tree] == BURNING_TICKS - SPREADING_TICKS {
                let Tree { position, height, .. } = self.trees[tree];
                self.try_ignite_near(position, height * FIRE_REACH, SPREADING_CHANCE);
            }
        }
        self.burn_down();
    }

    /// As [`tick`](Self::tick), for a replica: no fire spreads.
    pub fn tick_replica(&mut self) {
        self.replica_ticks = self.replica_ticks.saturating_add(1);
        self.burn_down();
    }

    fn burn_down(&mut self) {
        self.burning.retain(|&tree| {
            self.fuel[tree] -= 1;
            self.fuel[tree] > 0
        });
    }

    fn try_ignite_near(&mut self, point: Vec3, radius: f32, chance: f32) {
        for patch in patches_near(self.half_side, point, radius) {
            for index in self.starts[patch]..self.starts[patch + 1] {
                let Tree { position, height, .. } = self.trees[index];
                let nearest = point.clamp(position, position + Vec3::Y * height);
                if nearest.distance(point) <= radius
                    && self.state(index) == TreeState::Alive
                    && self.rng.chance(chance)
                {
                    self.ignite(index);
                }
            }
        }
    }

    fn ignite(&mut self, tree: usize) {
        self.burnt[tree / 32] |= 1 << (tree % 32);
        self.fuel[tree] = BURNING_TICKS;
        self.burning.push(tree);
    }
}

/// Those that reach within `radius` of `point` along both axes.
fn patches_near(half_side: f32, point: Vec3, radius: f32) -> impl Iterator<Item = usize> {
    let [first, last] = [-radius, radius].map(|offset| {
        let place = (point.xz() + offset + half_side) / (2.0 * half_side) * PATCHES as f32;
        place.to_array().map(|along| (along as usize).min(PATCHES - 1))
    });
    (first[1]..=last[1]).flat_map(move |z| (first[0]..=last[0]).map(move |x| z * PATCHES + x))
}

/// The trees of each patch.
fn plant(rng: &mut Rng, terrain: &Terrain, count: usize, usual_height: f32) -> Vec<Vec<Tree>> {
    let fertility = FractalNoise::new(rng, 16, 64, 0.5);
    let half_side = terrain.half_side();
    let mut patches = vec![Vec::<Tree>::new(); PATCHES * PATCHES];
    let mut planted = 0;
    for _ in 0..count * TRIES {
        let place = Vec2::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0));
        let level = (place * 2.0 - 1.0) * half_side;
        let position = Vec3::new(level.x, 0.0, level.y);
        let position = position.with_y(terrain.height(position));
        let upland = position.y / (terrain.summit() * TREE_LINE);
        let open = smoothstep(0.0, -4.0 * usual_height, level.length() - terrain.floor_radius);
        let room = usual_height * (TREE_SPACING + open * BASIN_SPACING);
        let crowds = |tree: &Tree| flat_distance(tree.position, position) < room;
        let can_grow = rng
            .chance(0.008 + smoothstep(0.45, 1.0, fertility.sample(place) - 0.35 * open))
            && position.y > WATER_LEVEL + usual_height * MIN_ALTITUDE
            && upland < 1.0
            && terrain.normal(position).y > MIN_NORMAL_Y
            && terrain.clearings().iter().all(|it| it.centre.distance(level) > it.radius + room)
            && !patches_near(half_side, position, room).any(|it| patches[it].iter().any(crowds));
        if can_grow && planted < count {
            let broadleaved = fertility.sample(place.yx()) + rng.spread(0.9) > upland * 5.0 - 0.2;
            let kinds = [[Species::Spruce, Species::Pine], [Species::Oak, Species::Birch]];
            let kind = kinds[usize::from(broadleaved)][usize::from(rng.chance(0.35))];
            let tree = Tree { position, height: usual_height * rng.between(0.7, 1.3), kind };
            patches_near(half_side, position, 0.0).for_each(|patch| patches[patch].push(tree));
            planted += 1;
        }
    }
    patches
}
