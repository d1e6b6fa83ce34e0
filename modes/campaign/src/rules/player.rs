//! The player: what they carry, and how they stand.

use super::tuning::*;
use super::{Command, Event, Hands, PerWeapon, Weapon};
use glam::{FloatExt, Vec3};
use level::Level;
use sim::body::Body;
use sim::hull::Hull;
use sim::{Id, TICK, count_down};

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub body: Body,
    pub yaw: f32,
    pub pitch: f32,
    /// How far they are down, from 0 to 1: a tick ago, and now.
    pub(super) crouch: [f32; 2],
    pub is_swimming: bool,
    /// Seconds until slime or lava hurts them again.
    pub(super) burning: f32,
    /// Up to [`MAX_HEALTH`]; zero when dead.
    pub health: f32,
    pub owns: PerWeapon<bool>,
    pub ammo: PerWeapon<u8>,
    pub hands: Hands,
    /// The missile that they are steering.
    pub guiding: Option<Id>,
    pub mines: u8,
    pub dynamite: u8,
    /// Seconds for which a player who has just come back cannot be hurt.
    pub shield: f32,
    /// Seconds for which they are staggered by a blast, and take less damage from the next.
    pub(super) stagger: f32,
    pub has_map: bool,
    pub has_radar: bool,
    pub periscope: Option<Periscope>,
    pub jetpack: Option<Jetpack>,
    /// An index into [`MAP_RANGES`].
    pub map_zoom: u8,
    /// A bit for each kind of item that they have picked up in this game.
    pub(super) familiar: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Periscope {
    pub raised: bool,
    /// How far up it has come, from 0 to 1.
    pub lift: f32,
    pub previous_lift: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jetpack {
    /// From 1 (full) to 0.
    pub fuel: f32,
    /// What it did in the last tick, from -1 (down) to 1 (up).
    pub thrust: f32,
}

impl Player {
    pub const ID: Id = Id(0);

    pub(super) fn new() -> Self {
        let mut player =
            Self { health: MAX_HEALTH, map_zoom: MAP_RANGES.len() as u8 / 2, ..Self::default() };
        (player.owns[Weapon::Launcher], player.ammo[Weapon::Launcher]) = (true, STARTING_MISSILES);
        player
    }

    pub fn eye(&self) -> Vec3 {
        self.body.position + Vec3::Y * eye_height(self.crouch[1])
    }

    /// Where the eye is, a fraction `t` of the way through the last tick.
    pub fn eye_at(&self, t: f32) -> Vec3 {
        self.body.position_at(t) + Vec3::Y * eye_height(self.crouch[0].lerp(self.crouch[1], t))
    }

    /// How far the view has risen through the periscope, from 0 to 1, a fraction `t` through the
    /// last tick.
    pub fn periscope_lift_at(&self, t: f32) -> f32 {
        self.periscope
            .map_or(0.0, |scope| scope.previous_lift + (scope.lift - scope.previous_lift) * t)
    }

    /// Metres from the middle of the map to its rim.
    pub fn map_range(&self) -> f32 {
        MAP_RANGES[usize::from(self.map_zoom)]
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub(super) fn hull(&self) -> Hull {
        self.body.hull(Self::ID, self.shape().radius, self.shape().height)
    }

    /// Stands them somewhere, healthy and with enough missiles for a fight.
    pub(super) fn spawn(&mut self, position: Vec3, yaw: f32) {
        (self.body, self.yaw, self.pitch) = (Body::at(position), yaw, 0.0);
        (self.health, self.shield, self.guiding) = (MAX_HEALTH, 0.0, None);
        self.hands = Hands::holding(self.hands.wanted);
        self.crouch = [0.0; 2];
        self.ammo[Weapon::Launcher] = self.ammo[Weapon::Launcher].max(STARTING_MISSILES);
        self.periscope = self.periscope.map(|_| Periscope::default());
    }

    /// Everything that a command does but for firing.
    pub(super) fn apply_command(
        &mut self,
        command: &Command,
        world: &Level,
        events: &mut Vec<Event>,
    ) {
        let still = Command { yaw: self.yaw, pitch: self.pitch, ..Command::default() };
        let command = if self.guiding.is_some() { &still } else { command };
        (self.yaw, self.pitch) = (command.yaw, command.pitch);
        self.hands.tick(command, self.owns);
        count_down(&mut self.shield);
        count_down(&mut self.stagger);
        self.use_instruments(command);
        self.travel(command, world, events);
    }

    fn use_instruments(&mut self, command: &Command) {
        if self.has_map {
            self.map_zoom =
                self.map_zoom.saturating_add_signed(-command.zoom).min(MAP_RANGES.len() as u8 - 1);
        }
        if let Some(scope) = &mut self.periscope {
            scope.raised =
                (scope.raised != command.toggle_periscope) && !command.fire && self.health > 0.0;
            scope.previous_lift = scope.lift;
            let travel = if scope.raised { TICK } else { -TICK } / PERISCOPE_SECONDS;
            scope.lift = (scope.lift + travel).clamp(0.0, 1.0);
        }
    }
}

fn eye_height(crouch: f32) -> f32 {
    EYE_HEIGHT - crouch * (PLAYER_BODY.shape.height - CROUCHED_HEIGHT)
}
