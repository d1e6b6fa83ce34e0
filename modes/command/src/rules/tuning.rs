//! Every number that decides how a war goes.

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
/// What a headquarters loses when it is rammed.
pub const RAMMED_SITE_DAMAGE: i32 = 40;

// Headquarters and depots. Distances are in metres.
pub const HEADQUARTERS_HEALTH: i32 = 24_000;
pub const HEADQUARTERS_HALF_SIZE: Vec3 = vec3(34.0, 24.0, 34.0);
pub const HEADQUARTERS_RELOAD_TICKS: u32 = SECOND / 2;
pub const HEADQUARTERS_TERRITORY: f32 = 300.0;
pub const DEPOT_HALF_SIZE: Vec3 = vec3(17.0, 20.0, 17.0);
pub const DEPOT_TERRITORY: f32 = 120.0;
/// For which one side's tanks must be alone in a depot's territory.
pub const CAPTURE_SECONDS: u8 = 4;

// Each second.
pub const INCOME: u32 = 14;
pub const DEPOT_INCOME: u32 = 5;
/// For a unit at peace in its headquarters' territory.
pub const REPAIR: i32 = 30;

pub const MAX_FUNDS: u32 = 9999;
pub const MAX_UNITS: u32 = 40;

/// How well a computer plays. None is given more funds than a person.
#[derive(Debug)]
pub struct Skill {
    pub name: &'static str,
    /// Between one build and the next.
    pub build_seconds: u32,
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
    Skill { name: "Easy", build_seconds: 12, wave: 12, patience_seconds: 180, depots: 1, counters: false, volleys: false },
    Skill { name: "Normal", build_seconds: 6, wave: 18, patience_seconds: 150, depots: 3, counters: true, volleys: false },
    Skill { name: "Hard", build_seconds: 0, wave: 24, patience_seconds: 100, depots: 9, counters: true, volleys: true },
];
