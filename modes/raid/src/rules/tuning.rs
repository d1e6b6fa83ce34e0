//! Raid's numbers, in metres, seconds and radians.

use super::{DeviceKind, EnemyKind};
use sim::Difficulty;
use sim::blast::Blast;
use std::ops::RangeInclusive;

pub const BASES: u8 = 3;

pub const WALKER_RADIUS: f32 = 0.9;
pub const WALKER_HEIGHT: f32 = 2.2;
pub const GUN_HEIGHT: f32 = 1.65;
/// From the walker's middle to each cannon.
pub const GUN_SPACING: f32 = 0.72;
pub const MAX_PITCH: f32 = 0.3;
pub const WALK_SPEED: f32 = 7.0;
/// In m/s².
pub const ACCELERATION: f32 = 34.0;
/// In radians a second.
pub const LEG_TURN_RATE: f32 = 9.0;
/// From one footfall to the next.
pub const STEP: f32 = 1.8;
pub const DASH_SPEED: f32 = 21.0;
pub const DASH_RECHARGE_SECONDS: f32 = 1.6;

pub const MAX_ARMOUR: f32 = 100.0;
pub const MAX_SHIELD: f32 = 40.0;
pub const UPGRADED_SHIELD: f32 = 70.0;
/// The shield comes back at this rate, once nothing has hit it for the pause.
pub const SHIELD_PER_SECOND: f32 = 14.0;
pub const SHIELD_PAUSE_SECONDS: f32 = 3.5;
/// Nothing harms a walker that has just landed.
pub const GRACE_SECONDS: f32 = 3.0;
/// For this long, wanderers keep away from where it landed.
pub const KEEP_AWAY_SECONDS: f32 = 15.0;

pub const CANNON_SECONDS: f32 = 0.13;
pub const BOLT_SPEED: f32 = 55.0;
pub const BOLT_DAMAGE: f32 = 9.0;
/// The cannons lock up at a heat of 1, until they are cold.
pub const HEAT_PER_BOLT: f32 = 0.085;
pub const COOLED_HEAT_PER_BOLT: f32 = 0.06;
pub const COOLING_PER_SECOND: f32 = 0.36;
pub const VENTING_PER_SECOND: f32 = 0.6;
pub const FIRST_ROCKETS: u8 = 4;
pub const MAX_ROCKETS: u8 = 8;
pub const ROCKET_SECONDS: f32 = 0.7;
pub const ROCKET_SPEED: f32 = 26.0;
pub const ROCKET_BLAST: Blast = Blast { radius: 4.5, damage: 80.0, knockback: 7.0 };
/// The guns lock on to what is this near to their line, sideways and up or down.
pub const LOCK_ANGLES: [f32; 2] = [0.05, 0.6];
pub const LOCK_RANGE: f32 = 42.0;
/// The first hit on an enemy that suspects nothing does this many times its damage.
pub const AMBUSH_DAMAGE: f32 = 4.0;
/// It counts as such for this long after a noise, or it would hear each shot before that arrived.
pub const SURPRISE_SECONDS: f32 = 1.0;
/// Such an enemy is worth this many times its points.
pub const AMBUSH_POINTS: u32 = 2;

/// Firing at an enemy this near, that has not spotted the walker, destroys it without a sound.
pub const TAKEDOWN_REACH: f32 = 4.5;
/// The cannons stay silent for this long afterwards, though the trigger is held.
pub const TAKEDOWN_SECONDS: f32 = 0.7;
/// Each enemy that never spotted the walker is worth this many times its points, once the base is
/// taken. Each alarm halves the sum.
pub const STEALTH_POINTS: u32 = 4;

/// How far each noise is heard in the open.
pub const DASH_NOISE: f32 = 14.0;
pub const WRECK_NOISE: f32 = 16.0;
pub const CANNON_NOISE: f32 = 26.0;
pub const BLAST_NOISE: f32 = 34.0;
/// The shares of that which a wall leaves, and which mufflers leave of the walker's own.
pub const THROUGH_WALLS: f32 = 0.55;
pub const MUFFLED: f32 = 0.5;

/// How far the walker sees, and the cosine of how far to each side.
pub const WALKER_SIGHT: f32 = 48.0;
pub const WALKER_VIEW_COSINE: f32 = 0.6;
/// How far it hears an enemy that does not fire: without sensors, and with them.
pub const WALKER_HEARING: [f32; 2] = [14.0, 28.0];
/// The minimap keeps the last place of an enemy for this long.
pub const CONTACT_SECONDS: f32 = 6.0;

pub const DEVICE_HEIGHT: f32 = 2.6;
/// From the walker's middle to a device that it disables.
pub const TAMPERING_REACH: f32 = 2.0;
/// In m/s.
pub const GATE_SPEED: f32 = 2.0;
/// The share of its range that an enemy sees once the lights have failed.
pub const DARK_SIGHT: f32 = 0.55;
pub const PAD_RADIUS: f32 = 2.6;
pub const LIFT_SECONDS: f32 = 1.5;

/// An enemy runs for an alarm that is no more doorways away than this, and takes this long over it.
pub const ALARM_STEPS: u16 = 5;
pub const ALARM_RAISING_SECONDS: f32 = 1.2;
pub const ALARM_SECONDS: f32 = 15.0;
/// How far it is heard, through any wall.
pub const ALARM_REACH: f32 = 32.0;
pub const RESERVES_PER_ALARM: usize = 2;
/// Doorways between the walker and a reserve that lands.
pub const RESERVE_STEPS: RangeInclusive<u16> = 3..=6;
/// The last few of a garrison that has been destroyed come looking for the walker.
pub const LAST_STAND: usize = 2;

pub const FUEL_RADIUS: f32 = 0.55;
pub const FUEL_HEIGHT: f32 = 1.6;
pub const FUEL_HEALTH: f32 = 15.0;
/// From its rupture to its blast, which makes a chain of them a ripple.
pub const FUEL_FUSE_SECONDS: f32 = 0.14;
pub const FUEL_BLAST: Blast = Blast { radius: 6.5, damage: 200.0, knockback: 9.0 };
/// The walker takes this share of the damage of its own rockets and of fuel cells.
pub const SELF_DAMAGE_SCALE: f32 = 0.25;

pub const PICK_UP_RADIUS: f32 = 1.8;
pub const REPAIR: f32 = 35.0;
pub const ROCKETS_PER_RACK: u8 = 3;
pub const DROP_CHANCE: f32 = 0.4;

/// An enemy walks at this share of its speed until it is alerted.
pub const CALM_PACE: f32 = 0.55;
/// A calm one spots a walker that has been in sight for this long: at arm's length, and at the end
/// of its range. One that is searching is this many times as quick.
pub const NOTICE_SECONDS: [f32; 2] = [0.7, 1.8];
pub const SEARCHING_KEENNESS: f32 = 1.5;
/// After this share of that time it comes to look.
pub const GLIMPSE: f32 = 0.45;
/// Its suspicion fades in this long.
pub const FORGETTING_SECONDS: f32 = 3.0;
/// How fast a guard looks round, in radians a second.
pub const GUARD_TURN_RATE: f32 = 0.45;
/// It hunts on for this long after its last sight of the walker.
pub const SIGHT_MEMORY_SECONDS: f32 = 1.2;
/// It looks about for this long where it expected the walker, and searches no longer than the
/// second.
pub const SEARCH_SECONDS: [f32; 2] = [2.5, 14.0];
/// It closes in to this share of its gun's range.
pub const STAND_OFF: f32 = 0.6;
/// It fires only when it faces the walker as nearly as this.
pub const FIRING_ANGLE: f32 = 0.2;
pub const BURST_GAP_SECONDS: f32 = 0.16;
pub const ENEMY_ROCKET_SPEED: f32 = 15.0;
pub const ENEMY_ROCKET_BLAST: Blast = Blast { radius: 3.6, damage: 24.0, knockback: 8.0 };

pub const POINTS_PER_SECOND: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Specs {
    pub health: f32,
    pub radius: f32,
    pub height: f32,
    pub speed: f32,
    /// From one footfall to the next.
    pub step: f32,
    /// In radians a second.
    pub turn_rate: f32,
    pub sight_range: f32,
    /// From one edge of its sight to the other.
    pub field_of_view: f32,
    pub gun_range: f32,
    pub gun_height: f32,
    /// Bolts in a burst, the damage of each, and the pause after the last.
    pub burst: u8,
    pub damage: f32,
    pub reload_seconds: f32,
    pub points: u32,
}

const PATROLLER: Specs = Specs {
    health: 110.0,
    radius: 0.8,
    height: 2.7,
    speed: 4.4,
    step: 1.15,
    turn_rate: 2.6,
    sight_range: 26.0,
    field_of_view: 80f32.to_radians(),
    gun_range: 20.0,
    gun_height: 1.8,
    burst: 3,
    damage: 8.0,
    reload_seconds: 1.3,
    points: 150,
};

const WANDERER: Specs = Specs {
    health: 60.0,
    radius: 0.85,
    height: 2.4,
    speed: 5.6,
    step: f32::INFINITY,
    turn_rate: 3.4,
    sight_range: 17.0,
    field_of_view: 140f32.to_radians(),
    gun_range: 13.0,
    gun_height: 1.5,
    burst: 1,
    damage: 9.0,
    reload_seconds: 0.7,
    points: 100,
};

const SEEKER: Specs = Specs {
    health: 190.0,
    radius: 1.15,
    height: 1.9,
    speed: 3.4,
    step: 0.8,
    turn_rate: 2.2,
    sight_range: 32.0,
    field_of_view: 60f32.to_radians(),
    gun_range: 16.0,
    gun_height: 1.55,
    burst: 4,
    damage: 8.0,
    reload_seconds: 1.6,
    points: 250,
};

const OVERSEER: Specs = Specs {
    health: 1800.0,
    radius: 1.9,
    height: 3.3,
    speed: 2.6,
    step: 1.35,
    turn_rate: 1.4,
    sight_range: 40.0,
    gun_range: 26.0,
    gun_height: 2.6,
    burst: 7,
    reload_seconds: 1.8,
    points: 2000,
    ..SEEKER
};

impl EnemyKind {
    pub const fn specs(self) -> &'static Specs {
        match self {
            Self::Patroller => &PATROLLER,
            Self::Wanderer => &WANDERER,
            Self::Seeker => &SEEKER,
            Self::Overseer => &OVERSEER,
        }
    }
}

pub struct DeviceSpecs {
    pub health: f32,
    pub radius: f32,
    /// How long the walker must stay beside it to disable it.
    pub tampering_seconds: f32,
    pub points: u32,
}

impl DeviceKind {
    pub const fn specs(self) -> &'static DeviceSpecs {
        match self {
            Self::Alarm => {
                &DeviceSpecs { health: 25.0, radius: 0.5, tampering_seconds: 0.8, points: 50 }
            }
            _ => &DeviceSpecs { health: 150.0, radius: 1.0, tampering_seconds: 2.0, points: 300 },
        }
    }
}

pub struct BasePlan {
    /// Cells along each side.
    pub side: u16,
    pub halls: usize,
    pub patrollers: usize,
    pub wanderers: usize,
    pub seekers: usize,
    /// Seekers that alarms can call.
    pub reserves: usize,
    /// Whether an overseer lands once the rest have fallen.
    pub overseer: bool,
    pub par_seconds: f32,
}

const PLANS: [BasePlan; BASES as usize] = [
    BasePlan {
        side: 8,
        halls: 1,
        patrollers: 6,
        wanderers: 5,
        seekers: 1,
        reserves: 2,
        overseer: false,
        par_seconds: 210.0,
    },
    BasePlan {
        side: 10,
        halls: 2,
        patrollers: 9,
        wanderers: 8,
        seekers: 2,
        reserves: 3,
        overseer: false,
        par_seconds: 330.0,
    },
    BasePlan {
        side: 11,
        halls: 2,
        patrollers: 12,
        wanderers: 10,
        seekers: 3,
        reserves: 4,
        overseer: true,
        par_seconds: 480.0,
    },
];

/// Bases count from 1.
pub fn base_plan(level: u8) -> &'static BasePlan {
    &PLANS[usize::from(level.clamp(1, BASES) - 1)]
}

pub struct DifficultyParams {
    pub lives: u8,
    /// A factor on the damage that enemies do.
    pub damage: f32,
    /// A factor on the time that an enemy takes to spot the walker.
    pub notice: f32,
    /// From an enemy's first sight of the walker to its first shot.
    pub reaction_seconds: f32,
    pub bolt_speed: f32,
    /// How far an enemy's shot may stray.
    pub spread: f32,
    /// The share of the walker's motion that an enemy allows for.
    pub lead: f32,
    /// A percentage of the points for each kill.
    pub points: u32,
}

pub fn difficulty_params(difficulty: Difficulty) -> &'static DifficultyParams {
    match difficulty {
        Difficulty::Easy => &DifficultyParams {
            lives: 4,
            damage: 0.65,
            notice: 1.3,
            bolt_speed: 19.0,
            reaction_seconds: 0.8,
            spread: 0.07,
            lead: 0.0,
            points: 100,
        },
        Difficulty::Normal => &DifficultyParams {
            lives: 3,
            damage: 1.08,
            notice: 1.0,
            bolt_speed: 23.0,
            reaction_seconds: 0.5,
            spread: 0.05,
            lead: 0.5,
            points: 150,
        },
        Difficulty::Hard => &DifficultyParams {
            lives: 2,
            damage: 1.2,
            notice: 0.8,
            bolt_speed: 26.0,
            reaction_seconds: 0.35,
            spread: 0.045,
            lead: 0.7,
            points: 200,
        },
    }
}
