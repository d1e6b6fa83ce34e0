//! The campaign's numbers, in metres, seconds, radians and points of health.

mod bosses;
mod enemies;
mod levels;
mod machines;
mod weapons;

pub(super) use bosses::*;
pub(super) use enemies::*;
pub(super) use levels::*;
pub use machines::SHELL_SECONDS;
pub(super) use machines::*;
pub use weapons::*;

use super::KitSize;
use sim::blast::Blast;
use sim::body::BodyParams;

pub const LEVELS: u8 = 4;

// The player
pub const MAX_HEALTH: f32 = 100.0;
pub const EYE_HEIGHT: f32 = 1.7;
pub const MAX_PITCH: f32 = 1.5;
pub const RUN_SPEED: f32 = 7.5;
pub(super) const PLAYER_BODY: BodyParams =
    BodyParams { drag: 0.15, ..BodyParams::driven(0.4, 1.85) };
/// In m/s². On foot this is the grip that both starts and stops a run.
pub(super) const GROUND_ACCELERATION: f32 = 55.0;
pub(super) const AIR_ACCELERATION: f32 = 12.0;
pub(super) const JUMP_SPEED: f32 = 6.0;
pub(super) const CROUCHED_HEIGHT: f32 = 1.1;
pub(super) const CROUCHED_SPEED: f32 = 3.2;
pub(super) const CROUCH_SECONDS: f32 = 0.18;
pub(super) const CLIMB_SPEED: f32 = 3.6;
pub(super) const SWIM_SPEED: f32 = 4.5;
pub(super) const SWIM_ACCELERATION: f32 = 18.0;
pub(super) const SINKING_SPEED: f32 = 0.4;
/// A swimmer leaves the water this fast, to climb a bank.
pub(super) const BANK_JUMP_SPEED: f32 = 7.0;
/// The damage that slime does, and lava, once in this many seconds.
pub(super) const BURNS: [f32; 2] = [4.0, 15.0];
pub(super) const BURN_SECONDS: f32 = 0.5;
/// A blast this soon after another has only this share of its force, so that one slip is not fatal.
pub(super) const STAGGER_SECONDS: f32 = 0.15;
pub(super) const STAGGER_SCALE: f32 = 0.45;
pub const SHIELD_SECONDS: f32 = 3.0;
/// After a death the player comes back at least this far from every tank, if there is room.
pub(super) const SAFE_DISTANCE: f32 = 28.0;

// What the player carries
pub const MAX_MINES: u8 = 5;
pub const MAX_DYNAMITE: u8 = 5;
pub(super) const STARTING_MISSILES: u8 = 12;
/// A press of fire this long before a weapon is loaded still counts.
pub(super) const EARLY_PRESS_SECONDS: f32 = 0.25;
pub const FUSE_SECONDS: f32 = 3.0;
pub const RADAR_RANGE: f32 = 40.0;
/// How far the map reaches from its middle at each zoom, closest first.
pub const MAP_RANGES: [f32; 5] = [20.0, 28.0, 40.0, 64.0, 112.0];
pub(super) const PERISCOPE_SECONDS: f32 = 0.5;

// The jetpack
pub const JETPACK_SECONDS: f32 = 12.0;
/// In m/s², beyond what it takes to carry the player.
pub(super) const JETPACK_ACCELERATION: f32 = 11.0;
pub const JETPACK_TOP_SPEED: f32 = 7.0;
/// How far above a level the player's feet can go.
pub const HEADROOM: f32 = 2.0;
pub(super) const JETPACK_GLIDE_SPEED: f32 = 4.5;

// Power-ups
pub(super) const PICK_UP_REACH: f32 = 1.2;
/// A player with no missile waits this long for a pack to be dropped nearby.
pub(super) const RESUPPLY_SECONDS: f32 = 4.0;
/// None is dropped while a pack lies within this many metres of walking.
pub(super) const RESUPPLY_WALK: f32 = 16.0;
/// When this few tanks are left, they give away their bearing.
pub(super) const EXPOSED_TANKS: usize = 2;

impl KitSize {
    /// The health that it restores.
    pub const fn healing(self) -> f32 {
        match self {
            KitSize::Small => 15.0,
            KitSize::Medium => 35.0,
            KitSize::Large => 70.0,
        }
    }
}

// Weapons
pub(super) const PLAYER_MINE_BLAST: Blast = Blast { radius: 5.5, damage: 130.0, knockback: 18.0 };
pub(super) const TANK_MINE_BLAST: Blast = Blast { radius: 5.5, damage: 27.0, knockback: 13.0 };
pub(super) const DYNAMITE_BLAST: Blast = Blast { radius: 8.0, damage: 180.0, knockback: 22.0 };
/// The share of a missile's or dynamite's damage that its own user takes.
pub(super) const SELF_DAMAGE_SCALE: f32 = 0.45;
/// The share of a tank's rocket's or wreck's damage that tanks take.
pub(super) const FRIENDLY_FIRE_SCALE: f32 = 0.4;
pub(super) const ARMING_SECONDS: f32 = 2.0;
/// An armed mine goes off when an enemy's hull comes this near.
pub(super) const MINE_TRIGGER: f32 = 0.9;
/// A blast sets a mine off after this many seconds for each metre between them, so chains ripple.
pub(super) const CHAIN_DELAY: f32 = 0.05;
/// Dynamite opens the nearest wall within this distance.
pub(super) const DYNAMITE_REACH: f32 = 4.5;
/// How fast mines and dynamite leave the player's hand: far enough to be seen to land.
pub(super) const TOSS_SPEED: f32 = 6.5;
pub(super) const CHARGE_BODY: BodyParams = BodyParams {
    step: 0.0,
    drag: 0.1,
    friction: 30.0,
    bounce: 0.15,
    ..BodyParams::driven(0.35, 0.25)
};

// Wrecks

pub(super) const WRECK_HEALTH: f32 = 130.0;
/// A wreck has this share of its vehicle's height and of its mass.
pub(super) const WRECK_HEIGHT: f32 = 0.7;
pub(super) const WRECK_MASS: f32 = 0.5;
/// A second, to a wreck that a vehicle drives into.
pub(super) const CRUSH_DAMAGE: f32 = 25.0;
/// Past this many, the oldest falls apart.
pub(super) const MAX_WRECKS: usize = 12;

// Missions

/// A briefing stays for this long at least, so that the click before does not skip it.
pub(super) const BRIEFING_SECONDS: f32 = 0.75;

// The score
/// For each second under a level's par.
pub(super) const POINTS_PER_SECOND: u32 = 5;
