//! The arena's numbers. Metres, seconds and radians, unless a name says ticks.

use level::terrain::{Landform, TerrainParams};
use sim::TICKS_PER_SECOND as SECOND;

/// In the valley, the fence stands this far from the middle.
pub const RADIUS: f32 = 190.0;
pub const TERRAIN: TerrainParams = TerrainParams {
    spacing: 2.0,
    hills: 11.0,
    mountains: 160.0,
    water: 0.26,
    landform: Landform::Basin { radius: RADIUS },
    clearings: &[],
};
pub const TREES: usize = 4000;
pub const TREE_HEIGHT: f32 = 11.0;

/// The tanks are held this long at the start. Online, a slow machine is still loading for some of it.
pub const COUNTDOWN_TICKS: u32 = 4 * SECOND;

pub const GRAVITY: f32 = 20.0;
/// Of a tank's underside at rest, and at the very least.
pub const HOVER_HEIGHT: f32 = 0.9;
pub const LEAST_HEIGHT: f32 = 0.15;
/// The air cushion reaches this high. It carries a tank's weight at [`HOVER_HEIGHT`].
pub const CUSHION_REACH: f32 = 1.6;
/// The share of a tank's speed toward the ground that the cushion takes each second.
pub const CUSHION_DAMPING: f32 = 7.0;
/// The share of gravity that pulls a tank down a slope.
pub const SLOPE_PULL: f32 = 0.7;
/// It rises onto what is up to this far above its underside. Anything higher is a wall.
pub const STEP_HEIGHT: f32 = 0.75;
/// Walls keep this far from the middle of any tank, and ceilings this far from its underside.
pub const WALL_RADIUS: f32 = 2.5;
pub const HEADROOM: f32 = 2.2;
/// Shares of full thrust.
pub const SIDE_THRUST: f32 = 0.85;
pub const BOOST_THRUST: f32 = 1.0;
/// How long a full charge boosts, and how long an empty one takes to fill.
pub const BOOST_SECONDS: f32 = 2.2;
pub const RECHARGE_SECONDS: f32 = 4.5;
/// In m/s² for each metre by which a tank is inside another, or past the fence.
pub const BUMPER_STIFFNESS: f32 = 45.0;
/// The share of its speed into another tank or the fence that it loses each second.
pub const BUMPER_DAMPING: f32 = 7.0;

/// Guns lock on the tank nearest the sights, within this angle and range.
pub const LOCK_ANGLE: f32 = 0.13;
pub const LOCK_RANGE: f32 = 170.0;
/// With no lock, they aim just over the ground this far ahead.
pub const IDLE_RANGE: f32 = 70.0;
/// Above a tank's underside.
pub const GUN_HEIGHT: f32 = 1.55;
pub const MIDDLE_HEIGHT: f32 = 0.9;

pub const ROCKET: Gun = Gun {
    reload_ticks: 55,
    speed: 68.0,
    flight_ticks: 3 * SECOND,
    damage: 42,
    blast_radius: 9.0,
    steering: 1.25,
};
/// A tank makes itself a new rocket this often.
pub const RESTOCK_TICKS: u32 = 6 * SECOND;

pub const RESPAWN_TICKS: u32 = 3 * SECOND;
/// With flags it takes longer, so that an attack can clear a base.
pub const FLAG_RESPAWN_TICKS: u32 = 6 * SECOND;
/// A new tank cannot be hurt for this long, unless it fires.
pub const SHIELD_TICKS: u32 = 4 * SECOND;
/// A new tank appears, if it can, about this far from the nearest enemy. Less, on a smaller map.
pub const SPAWN_DISTANCE: f32 = 100.0;
pub const WRECK_FIRE_RADIUS: f32 = 12.0;

pub const FLAG_RADIUS: f32 = 6.0;
/// A dropped flag goes home after this long.
pub const FLAG_RETURN_TICKS: u32 = 20 * SECOND;
/// Beside one for a kill. They rank a team's players, and do not decide the match.
pub const CAPTURE_POINTS: i32 = 5;
pub const RETURN_POINTS: i32 = 1;

/// A tank takes what lies up to this far below it, which is less than any bridge is high.
pub const REACH_HEIGHT: f32 = 5.5;
pub const PICKUP_RADIUS: f32 = 5.5;
pub const PICKUP_RETURN_TICKS: u32 = 18 * SECOND;
pub const REPAIR: u8 = 80;
pub const OVERDRIVE_TICKS: u32 = 12 * SECOND;
pub const OVERDRIVE_FACTOR: u8 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Gun {
    pub reload_ticks: u32,
    pub speed: f32,
    pub flight_ticks: u32,
    /// To the tank that it strikes. To others it falls evenly to nothing at `blast_radius`.
    pub damage: u8,
    pub blast_radius: f32,
    /// How fast its shot turns toward the tank that was locked, in radians a second.
    pub steering: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Handling {
    /// In m/s².
    pub thrust: f32,
    /// The share of its speed that the air takes each second.
    pub drag: f32,
    /// The fastest that the hull follows the sights, in radians a second.
    pub turning: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Specs {
    pub name: &'static str,
    pub armour: u8,
    pub radius: f32,
    pub handling: Handling,
    pub cannon: Gun,
    pub rockets: u8,
}

const BOLT: Gun = Gun {
    reload_ticks: 0,
    speed: 150.0,
    flight_ticks: 80,
    damage: 0,
    blast_radius: 0.0,
    steering: 0.0,
};

pub const HORNET: Specs = Specs {
    name: "Hornet",
    armour: 110,
    radius: 2.3,
    handling: Handling { thrust: 38.0, drag: 1.2, turning: 5.0 },
    cannon: Gun { reload_ticks: 8, damage: 5, speed: 175.0, ..BOLT },
    rockets: 2,
};

pub const LYNX: Specs = Specs {
    name: "Lynx",
    armour: 150,
    radius: 2.7,
    handling: Handling { thrust: 27.0, drag: 1.05, turning: 3.4 },
    cannon: Gun { reload_ticks: 16, damage: 11, ..BOLT },
    rockets: 4,
};

pub const BISON: Specs = Specs {
    name: "Bison",
    armour: 210,
    radius: 3.2,
    handling: Handling { thrust: 17.0, drag: 0.8, turning: 2.1 },
    cannon: Gun { reload_ticks: 46, damage: 32, speed: 135.0, blast_radius: 5.0, ..BOLT },
    rockets: 3,
};

#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub name: &'static str,
    /// How far its sights stray from its target.
    pub aim_error: f32,
    /// How fast they turn, in radians a second.
    pub turning: f32,
    /// The share of the time for which it holds the trigger.
    pub trigger: f32,
    /// The chance, each second that it could, that it fires a rocket.
    pub rockets: f32,
    /// What a kill is worth in the records. A death costs a quarter of it.
    pub points: u32,
}

pub const SKILLS: [Skill; 3] = [
    Skill { name: "Easy", aim_error: 0.5, turning: 1.3, trigger: 0.35, rockets: 0.08, points: 100 },
    Skill {
        name: "Normal",
        aim_error: 0.34,
        turning: 2.0,
        trigger: 0.55,
        rockets: 0.22,
        points: 150,
    },
    Skill { name: "Hard", aim_error: 0.14, turning: 3.6, trigger: 1.0, rockets: 1.0, points: 200 },
];
