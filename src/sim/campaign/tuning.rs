//! The campaign's numbers, in metres, seconds, radians and points of health.

use crate::sim::body::Build;

pub const LEVELS: u8 = 4;

// The player
pub const MAX_HEALTH: f32 = 100.0;
pub const EYE_HEIGHT: f32 = 1.7;
pub const MAX_PITCH: f32 = 1.5;
pub const RUN_SPEED: f32 = 7.5;
pub(super) const PLAYER_BUILD: Build =
    Build { radius: 0.4, drag: 0.15, friction: 0.0, bounce: 0.0 };
/// In m/s². On foot this is the grip that both starts and stops a run.
pub(super) const GROUND_ACCELERATION: f32 = 55.0;
pub(super) const AIR_ACCELERATION: f32 = 12.0;
pub(super) const JUMP_SPEED: f32 = 6.0;

// What the player carries
pub const MAX_MISSILES: u8 = 20;
pub const MAX_MINES: u8 = 5;
pub const MAX_DYNAMITE: u8 = 5;
pub(super) const STARTING_MISSILES: u8 = 12;
pub const RELOAD_SECONDS: f32 = 0.8;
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
/// The highest that the player's feet go.
pub const CEILING: f32 = 14.0;
pub(super) const JETPACK_GLIDE_SPEED: f32 = 4.5;
