//! What the game thread sends to the mixer.

use super::effect::Effect;
use super::spatial::{Listener, Source};
use super::voice::Role;

/// Each from 0 to 1, as on a slider. The gain is its square, which is nearer to how loud it seems.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Volumes {
    pub effects: f32,
    pub music: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub volumes: Volumes,
    pub paused: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Message {
    Configure(Settings),
    Listen(Listener),
    Sound(Effect, Role, Source),
    /// Loops that were not asked for since the last of these are over.
    EndOfTick,
    LeaveWorld,
}

impl Settings {
    pub fn is_paused(self, role: Role) -> bool {
        self.paused && role != Role::Cue
    }

    pub fn gain_of(self, role: Role) -> f32 {
        if self.is_paused(role) { 0.0 } else { self.volumes.effects * self.volumes.effects }
    }
}
