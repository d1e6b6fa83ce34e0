//! Where a match is fought: terrain, and on a named map the structures that stand on it.

mod blueprint;
mod roads;

pub use blueprint::{Paint, Structure};
pub use roads::{Roads, RouteSearch};

use super::PickupKind;
use super::tuning::{RADIUS, STEP_HEIGHT, TERRAIN, TREES};
use blueprint::Blueprint;
use glam::{Vec3, Vec3Swizzles};
use level::terrain::{Clearing, Landform, SUNWARD, Terrain, TerrainParams, WATER_LEVEL};
use level::{Brush, Collision, Contents};
use sim::nav::{Area, AreaId};
use sim::{Cylinder, Hit, World, angle};

/// In the valley, each base is this share of the way to the fence.
const BASE_SHARE: f32 = 0.66;
/// In metres: farther than any roof is above the ground.
const FLOOR_DEPTH: f32 = 100.0;
/// In metres. A mere ray would slip through the seam between two decks.
const PROBE_SIZE: f32 = 0.001;

pub struct Map {
    pub name: &'static str,
    /// The kind of fight that it is for.
    pub note: &'static str,
    /// With none, the match's seed makes it.
    source: Option<&'static str>,
}

pub const MAPS: [Map; 5] = [
    Map { name: "Valley", note: "Open country, new for every match", source: None },
    Map {
        name: "Market",
        note: "Close fights in narrow streets",
        source: Some(include_str!("../../../maps/market.map")),
    },
    Map {
        name: "Viaduct",
        note: "Long shots over a gorge",
        source: Some(include_str!("../../../maps/viaduct.map")),
    },
    Map {
        name: "Sidings",
        note: "Fast lanes between trains",
        source: Some(include_str!("../../../maps/sidings.map")),
    },
    Map {
        name: "Citadel",
        note: "Hold the fort in the lake",
        source: Some(include_str!("../../../maps/citadel.map")),
    },
];

pub struct Field {
    pub terrain: Terrain,
    /// What the terrain grew from, and the trees do.
    pub seed: u64,
    pub trees: usize,
    /// Of the fence, in metres.
    pub radius: f32,
    /// For each side, on the ground.
    pub bases: [Vec3; 2],
    /// Those that its map places.
    pub pickups: Vec<(PickupKind, Vec3)>,
    pub structures: Vec<Structure>,
    /// Open country needs none.
    pub roads: Option<Roads>,
    collision: Collision,
}

impl Field {
    pub fn new(map: &Map, seed: u64) -> Self {
        match map.source {
            Some(text) => Self::built(Blueprint::read(text)),
            None => Self::open(Terrain::new(seed, &TERRAIN), seed),
        }
    }

    /// With nothing built on it. Neither base looks into the sun.
    pub(super) fn open(terrain: Terrain, seed: u64) -> Self {
        let bases = [-BASE_SHARE, BASE_SHARE].map(|share| {
            let place = angle::right_of(SUNWARD) * (share * RADIUS);
            place.with_y(terrain.surface(place))
        });
        Self {
            terrain,
            seed,
            trees: TREES,
            radius: RADIUS,
            bases,
            pickups: Vec::new(),
            structures: Vec::new(),
            roads: None,
            collision: Collision::new(Vec::new(), |_| Vec3::ZERO),
        }
    }

    fn built(blueprint: Blueprint) -> Self {
        let [seed, radius, hills, mountains, water, trees] =
            ["seed", "radius", "hills", "mountains", "water", "trees"]
                .map(|it| blueprint.number(it));
        let Blueprint { structures, earthworks, bases, pickups, .. } = blueprint;
        let landform = Landform::Basin { radius };
        let wild = Terrain::new(
            seed as u64,
            &TerrainParams { hills, mountains, water, landform, ..TERRAIN },
        );
        let clearings = structures.iter().map(|it| it.shape.bounds()).map(|bounds| Clearing {
            centre: bounds.center().xz(),
            radius: bounds.size().xz().length() / 2.0,
        });
        let terrain = wild.reshaped(clearings.collect(), |ground| {
            earthworks.iter().fold(ground, |ground, work| work.apply(ground)).y
        });
        let brushes =
            structures.iter().filter(|it| it.is_solid).map(|Structure { shape, .. }| {
                Brush::new(shape, &vec![0; shape.faces.len()], Contents::SOLID)
            });
        let mut field = Self {
            collision: Collision::new(brushes.collect(), |_| Vec3::ZERO),
            trees: trees as usize,
            radius,
            structures,
            ..Self::open(terrain, seed as u64)
        };
        let settled = |place: Vec3| place.with_y(field.surface(place));
        let pickups = pickups.into_iter().map(|(kind, place)| (kind, settled(place))).collect();
        (field.bases, field.pickups) = (bases.map(settled), pickups);
        field.roads = Some(Roads::survey(&field));
        field
    }

    /// The height of what a tank at `point` would hover over: ground, water, a deck or a roof.
    pub fn surface(&self, point: Vec3) -> f32 {
        self.deck(point).map_or_else(|| self.terrain.surface(point), |deck| deck.point.y)
    }

    pub fn altitude(&self, point: Vec3) -> f32 {
        point.y - self.surface(point)
    }

    /// Which way the [surface](Self::surface) faces.
    pub fn normal(&self, point: Vec3) -> Vec3 {
        self.deck(point).map_or_else(|| self.terrain.normal(point), |deck| deck.normal)
    }

    /// Whether the [surface](Self::surface) is water.
    pub fn is_water(&self, point: Vec3) -> bool {
        self.terrain.is_water(point) && self.surface(point) <= WATER_LEVEL
    }

    /// The top of the structure under `point`, or a step above it, unless the ground covers that.
    pub fn deck(&self, point: Vec3) -> Option<Hit> {
        let above = point + Vec3::Y * STEP_HEIGHT;
        let hit = self.trace_structures(above, Vec3::NEG_Y, FLOOR_DEPTH, PROBE_SIZE);
        hit.filter(|hit| hit.distance > 0.0 && hit.point.y > self.terrain.surface(point))
    }

    /// As [`World::trace_box`], through the terrain.
    pub fn trace_structures(
        &self,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        half_size: f32,
    ) -> Option<Hit> {
        let ray = (origin, direction);
        self.collision.trace_box(&[], ray, (range, half_size), Contents::SHOTS).map(|it| it.hit)
    }

    /// Whether a structure stands between two points, more than `margin` metres short of the second.
    pub fn is_screened(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        distance > margin
            && self.trace_structures(from, direction, distance - margin, 0.0).is_some()
    }
}

impl World for Field {
    fn trace_box(&self, origin: Vec3, direction: Vec3, range: f32, half_size: f32) -> Option<Hit> {
        let built = self.trace_structures(origin, direction, range, half_size);
        let range = built.map_or(range, |hit| hit.distance);
        self.terrain.trace_box(origin, direction, range, half_size).or(built)
    }

    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        !self.is_screened(from, to, 0.0) && self.terrain.sees(from, to)
    }

    fn trace_body(&self, shape: Cylinder, feet: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let built = self.collision.trace_body(&[], shape, (feet, direction, range), |_| true);
        let hits = built.into_iter().chain(self.terrain.trace_body(shape, feet, direction, range));
        sim::min_by_cost(hits, |hit| hit.distance)
    }

    fn wall_overlap(&self, feet: Vec3, radius: f32) -> Option<(Vec3, f32)> {
        self.collision.wall_overlap(&[], feet, radius)
    }

    fn is_out_of_bounds(&self, point: Vec3) -> bool {
        self.terrain.is_out_of_bounds(point)
    }

    /// Bots find their way by its [`Roads`].
    fn areas(&self) -> &[Area] {
        self.terrain.areas()
    }

    fn area_for(&self, point: Vec3, radius: f32) -> AreaId {
        self.terrain.area_for(point, radius)
    }
}
