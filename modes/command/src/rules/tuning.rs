//! Every number that decides how a war goes.

use super::Kind;
use glam::{Vec3, vec3};
use sim::TICKS_PER_SECOND;

const SECOND: u32 = TICKS_PER_SECOND;

/// What one kind of unit is like. Lengths are in metres.
#[derive(Debug)]
pub struct Specs {
    pub name: &'static str,
    pub cost: u32,
    pub health: i32,
    /// Of its box.
    pub half_size: Vec3,
    /// In tonnes.
    pub mass: f32,
    /// The greatest, in m/s, in m/s² and in radians a second.
    pub speed: f32,
    pub thrust: f32,
    pub turn_rate: f32,
    /// The share of its thrust that can lift it.
    pub climb: f32,
    /// Above the sea, when it is built. A tank has none.
    pub entry_height: Option<f32>,
    /// Above the ground, for the lowest of the layers in which its kind flies.
    pub cruising_height: f32,
    /// Of its gun, and of one round from it.
    pub range: f32,
    pub damage: i32,
}

pub const TANK: Specs = Specs {
    name: "Tank",
    cost: 100,
    health: 1500,
    half_size: vec3(6.0, 4.5, 9.0),
    mass: 60.0,
    speed: 28.0,
    thrust: 36.0,
    turn_rate: 1.7,
    climb: 0.0,
    entry_height: None,
    cruising_height: 0.0,
    range: 250.0,
    damage: 17,
};
pub const HELICOPTER: Specs = Specs {
    name: "Helicopter",
    cost: 110,
    health: 1300,
    half_size: vec3(5.0, 3.5, 11.0),
    mass: 12.0,
    speed: 44.0,
    thrust: 48.0,
    turn_rate: 1.7,
    climb: 1.2,
    entry_height: Some(500.0),
    cruising_height: 42.0,
    range: 230.0,
    damage: 22,
};
pub const PLANE: Specs = Specs {
    name: "Plane",
    cost: 120,
    health: 1100,
    half_size: vec3(11.0, 2.5, 10.0),
    mass: 16.0,
    speed: 70.0,
    thrust: 90.0,
    turn_rate: 0.0,
    climb: 0.6,
    entry_height: Some(400.0),
    cruising_height: 88.0,
    range: 270.0,
    damage: 44,
};

// Guns.
pub const GUN_TICKS: u32 = SECOND / 3;
/// A round does this many times its damage to the kind that its gun beats, and as many times less
/// to the kind that beats it.
pub const ADVANTAGE: i32 = 3;
/// A plane's guns, and the sights of a unit that a player steers, cover the directions whose
/// cosine with straight ahead is over this.
pub const FORWARD_ARC: f32 = 0.7;

// Missiles.
pub const MISSILE_DAMAGE: i32 = 200;
/// In metres, m/s and radians a second.
pub const MISSILE_RANGE: f32 = 360.0;
pub const MISSILE_SPEED: f32 = 165.0;
pub const MISSILE_TURN_RATE: f32 = 7.0;
pub const MISSILE_TICKS: u32 = 3 * SECOND;
/// In metres: it goes off this near to a box, and lights the trees this near.
pub const MISSILE_FUSE: f32 = 3.0;
pub const FIRE_RADIUS: f32 = 12.0;
pub const RELOAD_TICKS: u32 = 5 * SECOND;
pub const STEERED_RELOAD_TICKS: u32 = 2 * SECOND;
/// A unit that is not steered keeps a loaded missile this long before it launches.
pub const AUTO_LAUNCH_TICKS: u32 = 4 * SECOND;

// The AI. Distances are in metres.
pub const SIGHT: f32 = 340.0;
/// A guard goes after enemies that are this near its post.
pub const LEASH: f32 = 400.0;
/// It closes in to this share of its gun's range.
pub const STAND_OFF: f32 = 0.75;
pub const LAYERS: usize = 4;
pub const LAYER_HEIGHT: f32 = 10.0;
pub const CEILING: f32 = 650.0;
/// The nth of a group stands this far from its middle, times the root of n.
pub const FORMATION_SPACING: f32 = 21.0;
/// The share of its speed that a tank keeps in water.
pub const WADING: f32 = 0.6;

// Collisions.
pub const BOUNCE: f32 = 0.3;
/// The share of its full health that an aircraft loses by touching anything, and for how long it
/// then tumbles.
pub const MID_AIR_LOSS: f32 = 0.9;
pub const TUMBLING_TICKS: u8 = 45;
/// A tank is hurt by what it meets faster than this, in m/s, and by this much for each m/s more.
pub const HARMLESS_SPEED: f32 = 14.0;
pub const RAMMING_DAMAGE: f32 = 18.0;
/// What a building loses when it is rammed.
pub const RAMMED_SITE_DAMAGE: i32 = 40;

/// What one kind of building is like. Lengths are in metres.
#[derive(Debug)]
pub struct SiteSpecs {
    pub name: &'static str,
    /// With none, it cannot be harmed.
    pub health: i32,
    pub half_size: Vec3,
    /// The radius within which its owner may build.
    pub territory: f32,
    /// Each second.
    pub income: u32,
    /// Between its missiles, if it has any.
    pub reload_ticks: Option<u32>,
    /// How many a side may put up, and what each costs.
    pub limit: usize,
    pub cost: u32,
}

pub const HEADQUARTERS: SiteSpecs = SiteSpecs {
    name: "Headquarters",
    health: 100_000,
    half_size: vec3(34.0, 24.0, 34.0),
    territory: 300.0,
    income: 14,
    reload_ticks: Some(SECOND / 2),
    limit: 0,
    cost: 0,
};
pub const DEPOT: SiteSpecs = SiteSpecs {
    name: "Depot",
    health: 0,
    half_size: vec3(17.0, 20.0, 17.0),
    territory: 120.0,
    income: 4,
    reload_ticks: None,
    limit: 0,
    cost: 0,
};
pub const TURRET: SiteSpecs = SiteSpecs {
    name: "Turret",
    health: 5000,
    half_size: vec3(13.0, 12.0, 13.0),
    territory: 0.0,
    income: 0,
    reload_ticks: Some(3 * SECOND / 2),
    limit: 6,
    cost: 250,
};
pub const REPAIR_PAD: SiteSpecs = SiteSpecs {
    name: "Repair pad",
    health: 4000,
    half_size: vec3(20.0, 12.0, 20.0),
    territory: 0.0,
    income: 0,
    reload_ticks: None,
    limit: 2,
    cost: 200,
};

/// For which one alliance's tanks must be alone in a depot's territory.
pub const CAPTURE_SECONDS: u8 = 4;
/// Before a turret or a repair pad works.
pub const CONSTRUCTION_SECONDS: u8 = 10;

// Health regained each second.
/// By a unit at peace in its headquarters' territory.
pub const REPAIR: i32 = 10;
/// By a friendly unit or structure within `PAD_RANGE` metres of a repair pad, even under fire.
pub const PAD_REPAIR: i32 = 50;
pub const PAD_RANGE: f32 = 170.0;

// Upgrades.
/// For each level.
pub const UPGRADE_COSTS: [u32; 3] = [300, 500, 700];
pub const RESEARCH_SECONDS: u8 = 30;
/// In percent for each level: what guns do more, what units and buildings bear more, and what is
/// earned more.
pub const UPGRADE_PERCENTS: [u32; 3] = [25, 15, 20];

pub const MAX_FUNDS: u32 = 9999;
pub const MAX_UNITS: u32 = 40;

/// How well a computer plays. None is given more funds than a person.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub name: &'static str,
    /// What it builds, and the time between one unit and the next: before its patience ends, and after.
    pub kinds: &'static [Kind],
    pub build_seconds: [u32; 2],
    /// Between one building or upgrade and the next.
    pub invest_seconds: u32,
    /// It marches on a headquarters with this many units, and no sooner than this.
    pub wave: u32,
    pub patience_seconds: u32,
    /// It takes no more depots than this.
    pub depots: usize,
    /// Whether it builds what beats its enemy's units, and whether it presses Attack.
    pub counters: bool,
    pub volleys: bool,
}

#[rustfmt::skip]
pub const SKILLS: [Skill; 3] = [
    Skill { name: "Easy", kinds: &Kind::ALL, build_seconds: [10, 3], invest_seconds: 120, wave: 36, patience_seconds: 360, depots: 3, counters: false, volleys: false },
    Skill { name: "Normal", kinds: &Kind::ALL, build_seconds: [5; 2], invest_seconds: 50, wave: 30, patience_seconds: 360, depots: 3, counters: true, volleys: false },
    Skill { name: "Hard", kinds: &Kind::ALL, build_seconds: [0; 2], invest_seconds: 40, wave: 34, patience_seconds: 330, depots: 9, counters: true, volleys: true },
];
