//! What each level holds, and what the difficulty changes.

use crate::rules::{EnemyKind, ItemKind, KitSize};
use sim::Difficulty;

pub struct LevelPlan {
    /// Cells along each side of the maze.
    pub size: u16,
    /// The first kind is the level's new one, and is met first.
    pub tanks: &'static [(EnemyKind, u8)],
    pub has_commander: bool,
    /// A level cleared in less time than this earns a bonus.
    pub par_seconds: f32,
}

/// For a level counted from 1.
pub fn level_plan(level: u8) -> &'static LevelPlan {
    use EnemyKind::*;
    const PLANS: [LevelPlan; super::LEVELS as usize] = [
        LevelPlan { size: 8, tanks: &[(Scout, 6)], has_commander: false, par_seconds: 240.0 },
        LevelPlan {
            size: 10,
            tanks: &[(Raider, 4), (Scout, 5)],
            has_commander: false,
            par_seconds: 400.0,
        },
        LevelPlan {
            size: 13,
            tanks: &[(Sniper, 4), (Raider, 4), (Scout, 5)],
            has_commander: false,
            par_seconds: 600.0,
        },
        LevelPlan {
            size: 16,
            tanks: &[(Heavy, 4), (Sniper, 4), (Raider, 4), (Scout, 5)],
            has_commander: true,
            par_seconds: 900.0,
        },
    ];
    &PLANS[usize::from(level) - 1]
}

/// Each kind of supply, and how many cells of maze there are for one of it.
pub const SUPPLIES: [(ItemKind, usize); 7] = [
    (ItemKind::MISSILES, 14),
    (ItemKind::FirstAid(KitSize::Small), 20),
    (ItemKind::FirstAid(KitSize::Medium), 32),
    (ItemKind::FirstAid(KitSize::Large), 64),
    (ItemKind::Mine, 20),
    (ItemKind::Dynamite, 21),
    (ItemKind::Jetpack, 50),
];
/// Instruments lie within this many doorways of the start, so that they are found while of use.
pub const INSTRUMENT_STEPS: u16 = 7;
/// The first tank starts about this many doorways from the player, and comes to look.
pub const FIRST_TANK_STEPS: u16 = 4;
/// The others start at least this many doorways away.
pub const TANK_STEPS: u16 = 6;
/// Tanks stay parked for this long, and the first for half of it, while the player looks about.
pub const GRACE_SECONDS: f32 = 9.0;

pub struct DifficultyParams {
    /// At the start.
    pub lives: u8,
    /// For each level cleared.
    pub bonus_lives: u8,
    /// Scales all damage to the player: in a maze, and on a map, where more guns bear at once.
    pub damage_scale: [f32; 2],
    /// Scales the time between the tanks' shots.
    pub reload: f32,
    pub rocket_speed: f32,
    /// Scales how far tanks aim ahead of a moving player.
    pub lead: f32,
    /// Tanks within this distance come to look at a shot.
    pub hearing: f32,
    /// After this long with no tank in sight, the nearest is sent to sweep the player's part of the
    /// maze.
    pub max_quiet_seconds: f32,
    /// How likely a wreck is to leave a first-aid kit.
    pub kit_chance: f32,
    /// Scales the points for a kill, in hundredths.
    pub points_percent: u32,
}

pub fn difficulty_params(difficulty: Difficulty) -> &'static DifficultyParams {
    match difficulty {
        Difficulty::Easy => &DifficultyParams {
            lives: 5,
            bonus_lives: 1,
            damage_scale: [0.6; 2],
            reload: 1.3,
            rocket_speed: 0.85,
            lead: 0.5,
            hearing: 14.0,
            max_quiet_seconds: 20.0,
            kit_chance: 0.4,
            points_percent: 50,
        },
        Difficulty::Normal => &DifficultyParams {
            lives: 4,
            bonus_lives: 1,
            damage_scale: [1.0; 2],
            reload: 1.0,
            rocket_speed: 1.0,
            lead: 0.85,
            hearing: 20.0,
            max_quiet_seconds: 16.0,
            kit_chance: 0.3,
            points_percent: 100,
        },
        Difficulty::Hard => &DifficultyParams {
            lives: 3,
            bonus_lives: 0,
            damage_scale: [1.4, 1.1],
            reload: 0.75,
            rocket_speed: 1.2,
            lead: 1.0,
            hearing: 30.0,
            max_quiet_seconds: 10.0,
            kit_chance: 0.15,
            points_percent: 150,
        },
    }
}
