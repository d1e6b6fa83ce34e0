//! What describes an enemy, the five kinds of tank, and the behaviour that they share.

use super::{bosses, machines};
use crate::rules::{EnemyKind, Shot};
use glam::Vec3;
use sim::blast::Blast;

pub struct Specs {
    pub name: &'static str,
    /// Width, height and length.
    pub size: Vec3,
    pub health: f32,
    pub armour: Armour,
    pub movement: Movement,
    /// The share of a blast's damage that gets through from ahead.
    pub front_damage_scale: f32,
    /// As a multiple of the player's.
    pub mass: f32,
    /// In a chase, in m/s.
    pub speed: f32,
    /// Of the hull, in radians a second.
    pub turn_rate: f32,
    pub turret_rate: f32,
    pub tactic: Tactic,
    /// The distance from the player that it likes to fight at.
    pub range: f32,
    /// How far it sees while it stands guard.
    pub sight: f32,
    pub gun: Option<Gun>,
    /// It goes up with this, and may leave a wreck.
    pub death_blast: Blast,
    pub leaves_wreck: bool,
    pub points: u32,
}

/// The share of each kind of damage that gets through.
#[derive(Clone, Copy, PartialEq)]
pub struct Armour {
    pub blast: f32,
    pub bullet: f32,
    pub piercing: f32,
    /// Mines, dynamite and sticky charges.
    pub charge: f32,
}

pub const UNARMOURED: Armour = Armour { blast: 1.0, bullet: 1.0, piercing: 1.0, charge: 1.0 };
pub const PLATE: Armour = Armour { bullet: 0.06, piercing: 0.65, ..UNARMOURED };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    /// It finds its own way, flees when it is badly hurt, and has parts to break.
    Tank,
    /// It follows the player wherever a man can walk, and blows up on contact.
    Crawler,
    Flight,
    /// It keeps to its path, and nothing stops it.
    Path,
    Fixed,
}

/// What a chasing tank does once it is in range.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    Stand,
    Circle,
    /// Circles, but halts to fire.
    Scoot,
    /// Stands, but reverses from a player who closes in.
    KeepAway,
}

pub struct Gun {
    pub shot: Shot,
    pub reload_seconds: f32,
    /// The warning before a salvo.
    pub wind_up_seconds: f32,
    /// Shots in a salvo.
    pub salvo: u8,
    /// Rockets side by side in a shot.
    pub fan: u8,
    pub rocket_speed: f32,
    pub blast: Blast,
    /// How far a shot may stray to each side, in radians.
    pub scatter: f32,
    /// From 0, which aims where the player is, to 1, which aims where they will be.
    pub lead: f32,
    /// Above the player's feet. A low shot that misses still bursts beside them.
    pub aim_height: f32,
}

/// Light and quick. It halts to fire one slow rocket, which a step aside avoids.
pub(super) const SCOUT: Specs = Specs {
    name: "Scout",
    size: Vec3::new(2.2, 2.0, 3.2),
    health: 140.0,
    front_damage_scale: 1.0,
    mass: 2.2,
    speed: 5.0,
    turn_rate: 2.6,
    turret_rate: 2.2,
    tactic: Tactic::Scoot,
    range: 15.0,
    gun: Some(Gun {
        shot: Shot::Rocket,
        reload_seconds: 1.7,
        wind_up_seconds: 0.5,
        salvo: 1,
        fan: 1,
        rocket_speed: 19.0,
        blast: Blast { radius: 4.5, damage: 18.0, knockback: 8.0 },
        scatter: 0.03,
        lead: 0.3,
        aim_height: 0.7,
    }),
    points: 100,
    armour: PLATE,
    movement: Movement::Tank,
    sight: 42.0,
    death_blast: WRECK_BLAST,
    leaves_wreck: true,
};

/// Rushes in and circles, firing bursts.
const RAIDER: Specs = Specs {
    name: "Raider",
    size: Vec3::new(2.6, 2.2, 3.8),
    health: 185.0,
    mass: 3.0,
    speed: 6.2,
    turn_rate: 2.8,
    turret_rate: 3.0,
    tactic: Tactic::Circle,
    range: 11.0,
    gun: Some(Gun {
        shot: Shot::Rocket,
        reload_seconds: 2.0,
        wind_up_seconds: 0.45,
        salvo: 3,
        fan: 1,
        rocket_speed: 24.0,
        blast: Blast { radius: 3.0, damage: 9.0, knockback: 4.5 },
        scatter: 0.06,
        lead: 0.7,
        aim_height: 0.8,
    }),
    points: 200,
    ..SCOUT
};

/// Hangs back and takes long aim with a rocket too fast to outrun. Break its sight, or change
/// course.
const SNIPER: Specs = Specs {
    name: "Sniper",
    size: Vec3::new(2.4, 2.2, 4.0),
    health: 140.0,
    mass: 2.6,
    speed: 4.2,
    turn_rate: 2.2,
    turret_rate: 1.8,
    tactic: Tactic::KeepAway,
    range: 34.0,
    gun: Some(Gun {
        shot: Shot::Rocket,
        reload_seconds: 2.2,
        wind_up_seconds: 1.2,
        salvo: 1,
        fan: 1,
        rocket_speed: 46.0,
        blast: Blast { radius: 2.5, damage: 30.0, knockback: 12.0 },
        scatter: 0.004,
        lead: 1.0,
        aim_height: 1.1,
    }),
    points: 300,
    sight: 65.0,
    ..SCOUT
};

/// Grinds forward behind thick armour, and shells the ground. Get behind it, or mine its way.
const HEAVY: Specs = Specs {
    name: "Heavy",
    size: Vec3::new(3.0, 2.6, 4.4),
    health: 260.0,
    front_damage_scale: 0.6,
    mass: 7.0,
    speed: 3.2,
    turn_rate: 1.4,
    turret_rate: 1.2,
    tactic: Tactic::Stand,
    range: 8.0,
    gun: Some(Gun {
        shot: Shot::Rocket,
        reload_seconds: 2.6,
        wind_up_seconds: 0.8,
        salvo: 1,
        fan: 2,
        rocket_speed: 17.0,
        blast: Blast { radius: 6.0, damage: 18.0, knockback: 9.0 },
        scatter: 0.02,
        lead: 0.6,
        aim_height: 0.0,
    }),
    points: 500,
    ..SCOUT
};

const COMMANDER: Specs = Specs {
    name: "Commander",
    size: Vec3::new(3.6, 3.2, 5.4),
    health: 1500.0,
    mass: 16.0,
    speed: 3.8,
    turn_rate: 1.6,
    turret_rate: 1.6,
    tactic: Tactic::Stand,
    range: 15.0,
    gun: Some(Gun {
        shot: Shot::Rocket,
        reload_seconds: 2.4,
        wind_up_seconds: 0.9,
        salvo: 1,
        fan: 5,
        rocket_speed: 17.0,
        blast: Blast { radius: 3.5, damage: 14.0, knockback: 7.0 },
        scatter: 0.03,
        lead: 0.5,
        aim_height: 0.4,
    }),
    points: 3000,
    death_blast: Blast { radius: 13.0, damage: 20.0, knockback: 20.0 },
    ..SCOUT
};

impl EnemyKind {
    pub(in crate::rules) const fn specs(self) -> &'static Specs {
        match self {
            Self::Scout => &SCOUT,
            Self::Raider => &RAIDER,
            Self::Sniper => &SNIPER,
            Self::Heavy => &HEAVY,
            Self::Commander => &COMMANDER,
            Self::Crawler => &machines::CRAWLER,
            Self::Sentry => &machines::SENTRY,
            Self::Drone => &machines::DRONE,
            Self::Mortar => &machines::MORTAR,
            Self::Truck => &machines::TRUCK,
            Self::Generator => &machines::GENERATOR,
            Self::Mast => &machines::MAST,
            Self::Fuel => &machines::FUEL,
            Self::Landship => &bosses::LANDSHIP,
            Self::Sponson => &bosses::SPONSON,
            Self::Howitzer => &bosses::HOWITZER,
            Self::Central => &bosses::CENTRAL,
            Self::RingGun => &bosses::RING_GUN,
            Self::Cooler => &bosses::COOLER,
        }
    }
}

// All kinds
pub const TANK_MINES: u8 = 5;
/// The share of a blast's damage that gets through from behind.
pub const REAR_DAMAGE_SCALE: f32 = 1.5;
/// In m/s². The tracks' grip both drives a tank and brings a thrown one to rest.
pub const TRACK_GRIP: f32 = 11.0;
pub const SALVO_GAP_SECONDS: f32 = 0.18;
/// Radians between the rockets of a fan.
pub const FAN_ANGLE: f32 = 0.17;
pub const WRECK_BLAST: Blast = Blast { radius: 6.5, damage: 20.0, knockback: 12.0 };
/// How likely a wreck with no first-aid kit is to leave missiles.
pub const LOOT_CHANCE: f32 = 0.75;

// Parts, which break only in missions

/// How likely a missile that strikes a part is to break it. The rifle always does.
pub const BREAK_CHANCE: f32 = 0.35;
/// Below the first share of a tank's height is a track, and above the second its turret.
pub const PART_HEIGHTS: [f32; 2] = [0.4, 0.65];
/// A second, to a tank whose engine is alight.
pub const FIRE_DAMAGE: f32 = 9.0;

// Behaviours. A pace is a multiple of the kind's speed.
pub const PATROL_PACE: f32 = 0.55;
pub const SEARCH_PACE: f32 = 0.8;
/// How long a patrol goes on looking for the source of a noise.
pub const SEARCH_SECONDS: f32 = 25.0;
/// A tank that has not seen the player for this long goes back to patrolling.
pub const FORGET_SECONDS: f32 = 9.0;
/// With this share of its health or less, a tank evades.
pub const BADLY_HURT: f32 = 0.45;
pub const EVADE_PACE: f32 = 1.2;
pub const EVADE_MINE_SECONDS: f32 = 1.3;
/// An evading tank that is kept in sight from this near, for this long, is cornered too.
pub const FOLLOWED_DISTANCE: f32 = 16.0;
pub const FOLLOWED_SECONDS: f32 = 2.2;
pub const SUICIDE_PACE: f32 = 1.65;
pub const SUICIDE_MINE_SECONDS: f32 = 0.3;
/// Scales the time between shots.
pub const SUICIDE_RELOAD: f32 = 0.5;
pub const SUICIDE_BLAST: Blast = Blast { radius: 7.5, damage: 42.0, knockback: 17.0 };

// The commander
/// It and its escort are dropped from this height, at least this far from the player.
pub const DROP_HEIGHT: f32 = 30.0;
pub const DROP_DISTANCE: f32 = 18.0;
/// The quiet between the last tank's end and the commander's drop.
pub const DROP_DELAY_SECONDS: f32 = 3.0;
pub const ESCORT: [EnemyKind; 2] = [EnemyKind::Raider; 2];
/// The shares of its health at which its second and third phases begin.
pub const MINESTORM_HEALTH: f32 = 0.7;
pub const RAMPAGE_HEALTH: f32 = 0.35;
pub const CARPET_SECONDS: f32 = 4.5;
pub const CARPET_MINES: u8 = 8;
/// How far from its middle a carpet's mines land.
pub const CARPET_SPREAD: f32 = 4.0;
/// It throws no carpet while this many mines lie in the maze.
pub const CARPET_LIMIT: usize = 64;
pub const RAMPAGE_PACE: f32 = 1.45;
/// Of its landing, of each wall that it bursts, and of running into the player.
pub const SHOCK_BLAST: Blast = Blast { radius: 7.0, damage: 24.0, knockback: 18.0 };
pub const RAM_SECONDS: f32 = 1.5;
