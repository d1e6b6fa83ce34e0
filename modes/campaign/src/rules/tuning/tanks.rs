//! The five kinds of tank, and the behaviour that they share.

use crate::rules::TankKind;
use glam::Vec3;
use sim::blast::Blast;

pub struct Specs {
    /// Width, height and length.
    pub size: Vec3,
    pub health: f32,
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
    pub gun: Gun,
    pub points: u32,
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
const SCOUT: Specs = Specs {
    size: Vec3::new(2.2, 2.0, 3.2),
    health: 140.0,
    front_damage_scale: 1.0,
    mass: 2.2,
    speed: 5.0,
    turn_rate: 2.6,
    turret_rate: 2.2,
    tactic: Tactic::Scoot,
    range: 15.0,
    gun: Gun {
        reload_seconds: 1.7,
        wind_up_seconds: 0.5,
        salvo: 1,
        fan: 1,
        rocket_speed: 19.0,
        blast: Blast { radius: 4.5, damage: 18.0, knockback: 8.0 },
        scatter: 0.03,
        lead: 0.3,
        aim_height: 0.7,
    },
    points: 100,
};

/// Rushes in and circles, firing bursts.
const RAIDER: Specs = Specs {
    size: Vec3::new(2.6, 2.2, 3.8),
    health: 185.0,
    front_damage_scale: 1.0,
    mass: 3.0,
    speed: 6.2,
    turn_rate: 2.8,
    turret_rate: 3.0,
    tactic: Tactic::Circle,
    range: 11.0,
    gun: Gun {
        reload_seconds: 2.0,
        wind_up_seconds: 0.45,
        salvo: 3,
        fan: 1,
        rocket_speed: 24.0,
        blast: Blast { radius: 3.0, damage: 9.0, knockback: 4.5 },
        scatter: 0.06,
        lead: 0.7,
        aim_height: 0.8,
    },
    points: 200,
};

/// Hangs back and takes long aim with a rocket too fast to outrun. Break its sight, or change
/// course.
const SNIPER: Specs = Specs {
    size: Vec3::new(2.4, 2.2, 4.0),
    health: 140.0,
    front_damage_scale: 1.0,
    mass: 2.6,
    speed: 4.2,
    turn_rate: 2.2,
    turret_rate: 1.8,
    tactic: Tactic::KeepAway,
    range: 34.0,
    gun: Gun {
        reload_seconds: 2.2,
        wind_up_seconds: 1.2,
        salvo: 1,
        fan: 1,
        rocket_speed: 46.0,
        blast: Blast { radius: 2.5, damage: 30.0, knockback: 12.0 },
        scatter: 0.004,
        lead: 1.0,
        aim_height: 1.1,
    },
    points: 300,
};

/// Grinds forward behind thick armour, and shells the ground. Get behind it, or mine its way.
const HEAVY: Specs = Specs {
    size: Vec3::new(3.0, 2.6, 4.4),
    health: 260.0,
    front_damage_scale: 0.6,
    mass: 7.0,
    speed: 3.2,
    turn_rate: 1.4,
    turret_rate: 1.2,
    tactic: Tactic::Stand,
    range: 8.0,
    gun: Gun {
        reload_seconds: 2.6,
        wind_up_seconds: 0.8,
        salvo: 1,
        fan: 2,
        rocket_speed: 17.0,
        blast: Blast { radius: 6.0, damage: 18.0, knockback: 9.0 },
        scatter: 0.02,
        lead: 0.6,
        aim_height: 0.0,
    },
    points: 500,
};

const COMMANDER: Specs = Specs {
    size: Vec3::new(3.6, 3.2, 5.4),
    health: 1500.0,
    front_damage_scale: 1.0,
    mass: 16.0,
    speed: 3.8,
    turn_rate: 1.6,
    turret_rate: 1.6,
    tactic: Tactic::Stand,
    range: 15.0,
    gun: Gun {
        reload_seconds: 2.4,
        wind_up_seconds: 0.9,
        salvo: 1,
        fan: 5,
        rocket_speed: 17.0,
        blast: Blast { radius: 3.5, damage: 14.0, knockback: 7.0 },
        scatter: 0.03,
        lead: 0.5,
        aim_height: 0.4,
    },
    points: 3000,
};

impl TankKind {
    pub(in crate::rules) const fn specs(self) -> &'static Specs {
        match self {
            Self::Scout => &SCOUT,
            Self::Raider => &RAIDER,
            Self::Sniper => &SNIPER,
            Self::Heavy => &HEAVY,
            Self::Commander => &COMMANDER,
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
pub const ESCORT: [TankKind; 2] = [TankKind::Raider; 2];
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
pub const COMMANDER_WRECK_BLAST: Blast = Blast { radius: 13.0, damage: 20.0, knockback: 20.0 };
pub const RAM_SECONDS: f32 = 1.5;
