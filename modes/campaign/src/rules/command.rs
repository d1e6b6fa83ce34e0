//! The campaign's only input.

use super::tuning::MAX_PITCH;
use super::{Restart, Weapon};
use sim::{angle, clamp_input};

/// What the player does during one tick. Keyboard, autopilot and tests all give these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// From -1 (back) to 1 (ahead).
    pub forward: f32,
    /// From -1 (left) to 1 (right).
    pub strafe: f32,
    /// Where the player looks, or steers a missile. After [`Event::Spawned`](super::Event::Spawned), go on from the
    /// player's own yaw and pitch.
    pub yaw: f32,
    pub pitch: f32,
    /// The jetpack or a swimmer, from -1 (down) to 1 (up). On the ground, down is a crouch.
    pub thrust: f32,
    /// May be held: the weapon fires whenever it is loaded. A press sets off a guided missile.
    pub fire: bool,
    /// May be held.
    pub jump: bool,
    /// Held, it looks through a scope.
    pub aim: bool,
    /// Once for each press, as are all that follow.
    pub lay_mine: bool,
    pub lay_dynamite: bool,
    pub toggle_periscope: bool,
    pub weapon: Option<Weapon>,
    /// 1 for the next weapon, -1 for the one before.
    pub cycle_weapon: i8,
    /// A step of the map: 1 closer, -1 farther.
    pub zoom: i8,
    /// Collects the level's power-ups, and voids the record.
    pub cheat: bool,
    /// Goes on after a briefing, a level or a death.
    pub advance: bool,
    /// On a map, from the pause menu.
    pub restart: Option<Restart>,
}

impl Command {
    /// The same command with every number finite and in range.
    pub(super) fn sanitised(&self) -> Self {
        Self {
            forward: clamp_input(self.forward, 1.0),
            strafe: clamp_input(self.strafe, 1.0),
            yaw: angle::wrap(clamp_input(self.yaw, f32::MAX)),
            pitch: clamp_input(self.pitch, MAX_PITCH),
            thrust: clamp_input(self.thrust, 1.0),
            zoom: self.zoom.signum(),
            cycle_weapon: self.cycle_weapon.signum(),
            ..*self
        }
    }
}
