//! The parts of a script. Positions are [scripted ones](super::location), or in a mission the world's.
//! Times count from the start of the shot.

use super::location::to_world;
use super::path::Path;
use crate::rules::{Behaviour, EnemyKind};
use glam::Vec3;
use level::terrain::smoothstep;
use render::effects::Style;
use sim::TICK;
use std::f32::consts::PI;

/// One run of the camera, from cut to cut.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The level whose textures and atmosphere it has.
    pub level: u8,
    /// Whether `level` is a mission. The camera is then in its map, among its own tanks.
    pub is_in_mission: bool,
    pub seconds: f32,
    /// Seconds of the world in each second of film: below 1 is slow motion.
    pub time_scale: f32,
    pub eye: Path,
    /// What the camera looks at.
    pub focus: Path,
    /// Vertical, for a wide picture.
    pub fov_degrees: f32,
    /// In radians, at the start and at the end.
    pub roll: [f32; 2],
    /// Whether the camera is the player, launcher in hand.
    pub armed: bool,
    /// Factors on the usual light.
    pub daylight: f32,
    pub headlight: f32,
    pub key_light: Option<KeyLight>,
    /// Seconds to come out of black, and to go back into it.
    pub fades: [f32; 2],
    /// Seconds to come out of white, for players who allow flashes.
    pub flash: f32,
    pub caption: &'static str,
    pub tanks: &'static [TankTrack],
    pub missiles: &'static [MissileTrack],
    pub explosions: &'static [ExplosionCue],
}

#[derive(Clone, Copy, Debug)]
pub struct KeyLight {
    pub path: Path,
    pub color: Vec3,
    pub range: f32,
}

/// A tank's animation in a shot.
#[derive(Clone, Copy, Debug)]
pub struct TankTrack {
    pub kind: EnemyKind,
    pub path: Path,
    /// For one that stands still.
    pub yaw: f32,
    /// Of the turret from the hull, at the start and at the end.
    pub turret_yaw: [f32; 2],
    /// It sets the colour of the tank's lights.
    pub behaviour: Behaviour,
    /// Until then its searchlight is off.
    pub wakes: f32,
    /// When it begins to wind up for a shot, and when it is ready.
    pub winds_up: Option<[f32; 2]>,
    pub dies: Option<f32>,
}

/// A missile's straight flight.
#[derive(Clone, Copy, Debug)]
pub struct MissileTrack {
    pub shooter: Shooter,
    pub from: Vec3,
    pub to: Vec3,
    pub times: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Shooter {
    Player,
    /// By its index in the shot's list.
    Enemy(usize),
    /// The player's missile is in the air already.
    Unseen,
}

#[derive(Clone, Copy, Debug)]
pub struct ExplosionCue {
    pub time: f32,
    pub position: Vec3,
    pub radius: f32,
    pub sparks: Option<&'static Style>,
}

impl Shot {
    /// Shots say how they differ from this.
    pub const DEFAULT: Self = Self {
        level: 1,
        is_in_mission: false,
        seconds: 4.0,
        time_scale: 1.0,
        eye: Path::Still(Vec3::Y),
        focus: Path::Still(Vec3::NEG_Z),
        fov_degrees: 48.0,
        roll: [0.0; 2],
        armed: false,
        daylight: 1.0,
        headlight: 0.5,
        key_light: None,
        fades: [0.0; 2],
        flash: 0.0,
        caption: "",
        tanks: &[],
        missiles: &[],
        explosions: &[],
    };

    /// Where in the world the camera is, and what it looks at. `progress` runs from 0 to 1.
    pub fn camera(&self, progress: f32) -> [Vec3; 2] {
        let points = [self.eye, self.focus].map(|it| it.at(progress));
        if self.is_in_mission { points } else { points.map(to_world) }
    }

    /// The time in the shot at which a tick ends.
    pub fn time_of(&self, tick: i32) -> f32 {
        tick as f32 * TICK / self.time_scale
    }

    /// Whether `time` falls within this tick.
    pub fn is_due(&self, time: f32, tick: i32) -> bool {
        self.time_of(tick - 1) < time && time <= self.time_of(tick)
    }

    /// How much of the picture black hides at this time.
    pub fn darkness(&self, seconds: f32) -> f32 {
        let fade = |length: f32, from_edge| {
            if length > 0.0 { smoothstep(0.0, length, from_edge) } else { 1.0 }
        };
        1.0 - fade(self.fades[0], seconds) * fade(self.fades[1], self.seconds - seconds)
    }
}

impl TankTrack {
    /// A tank on patrol, facing down the avenue if it stands still.
    pub const fn new(kind: EnemyKind, path: Path) -> Self {
        Self {
            kind,
            path,
            yaw: PI,
            turret_yaw: [0.0; 2],
            behaviour: Behaviour::Patrol,
            wakes: f32::NEG_INFINITY,
            winds_up: None,
            dies: None,
        }
    }

    pub const fn hunting(self) -> Self {
        Self { behaviour: Behaviour::Chase, ..self }
    }

    pub const fn facing(self, yaw: f32) -> Self {
        Self { yaw, ..self }
    }

    pub const fn turning(self, from: f32, to: f32) -> Self {
        Self { turret_yaw: [from, to], ..self }
    }

    pub const fn waking(self, wakes: f32) -> Self {
        Self { wakes, ..self }
    }

    pub const fn winding_up(self, from: f32, to: f32) -> Self {
        Self { winds_up: Some([from, to]), ..self }
    }

    pub const fn dying(self, time: f32) -> Self {
        Self { dies: Some(time), ..self }
    }
}

impl ExplosionCue {
    pub const fn with_sparks(self, sparks: &'static Style) -> Self {
        Self { sparks: Some(sparks), ..self }
    }
}

pub const fn key_light(path: Path, color: Vec3, range: f32) -> Option<KeyLight> {
    Some(KeyLight { path, color, range })
}

pub const fn explosion(time: f32, position: Vec3, radius: f32) -> ExplosionCue {
    ExplosionCue { time, position, radius, sparks: None }
}
