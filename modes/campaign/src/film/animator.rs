//! Moves the camera, tanks and missiles of a shot, one tick at a time.

use super::location::{self, to_world};
use super::shot::{Shooter, Shot, TankTrack};
use crate::rules::{Behaviour, Campaign, ExplosionKind, Player, ScriptedLevel};
use glam::{FloatExt, Vec3};
use level::terrain::smoothstep;
use map::Map;
use sim::{Id, angle};
use std::sync::Arc;

/// In metres. An explosion of this radius or more looks and sounds like a tank's.
const LARGE_BURST: f32 = 6.0;

pub struct Animator {
    level: ScriptedLevel,
    /// For each of the shot's tanks, and for each of its missiles that is in the air.
    tanks: Vec<Id>,
    missiles: Vec<Option<Id>>,
    /// The last one run. The shot's first is 0, and those of a warm-up are below that.
    tick: i32,
}

impl Animator {
    /// A shot in a mission needs its `map`.
    pub fn new(number: u8, map: Option<&Arc<Map>>) -> Self {
        let level = match map {
            Some(map) => ScriptedLevel::of_mission(map, number),
            None => ScriptedLevel::new(location::build(), number),
        };
        Self { level, tanks: Vec::with_capacity(16), missiles: Vec::with_capacity(16), tick: 0 }
    }

    pub fn game(&self) -> &Campaign {
        self.level.game()
    }

    pub fn tick(&self) -> i32 {
        self.tick
    }

    /// Puts everything in place, to begin `warm_up` ticks ahead of the shot.
    pub fn start_shot(&mut self, shot: &Shot, warm_up: i32) {
        self.tick = -warm_up - 1;
        if !shot.is_in_mission {
            self.level.clear();
        }
        self.level.place_eye(shot.camera(0.0)[0]);
        self.tanks.clear();
        for track in shot.tanks {
            let (position, yaw) = tank_pose(track, 0.0);
            self.tanks.push(self.level.add_enemy(track.kind, position, yaw).id);
        }
        self.missiles.clear();
        self.missiles.resize(shot.missiles.len(), None);
    }

    pub fn step(&mut self, shot: &Shot) {
        self.tick += 1;
        let (tick, now) = (self.tick, shot.time_of(self.tick));
        let due = |time| shot.is_due(time, tick);
        let progress = now.max(0.0) / shot.seconds;
        let level = &mut self.level;
        level.next_tick();
        let [eye, focus] = shot.camera(progress);
        level.move_eye(eye, angle::yaw_of(focus - eye));

        for (track, &id) in shot.tanks.iter().zip(&self.tanks) {
            let (position, yaw) = tank_pose(track, progress);
            let turret_yaw =
                track.turret_yaw[0].lerp(track.turret_yaw[1], smoothstep(0.0, 0.8, progress));
            if let Some(tank) = level.drive(id, position, yaw, turret_yaw) {
                // A tank that evades has its searchlight off.
                tank.behaviour = if now < track.wakes { Behaviour::Evade } else { track.behaviour };
                let winding = track.winds_up.filter(|&[_, ready]| now < ready);
                tank.wind_up = winding.map_or(0.0, |[from, ready]| smoothstep(from, ready, now));
            }
            if track.dies.is_some_and(due) {
                level.destroy(id);
            }
        }

        level.fly_rockets();
        for (track, missile) in shot.missiles.iter().zip(&mut self.missiles) {
            let [leaves, arrives] = track.times;
            if due(leaves) {
                let shooter = match track.shooter {
                    Shooter::Player => Some(Player::ID),
                    Shooter::Enemy(index) => Some(self.tanks[index]),
                    Shooter::Unseen => None,
                };
                let velocity = (track.to - track.from) / ((arrives - leaves) * shot.time_scale);
                *missile = Some(level.launch(shooter, to_world(track.from), velocity));
            }
            if let Some(id) = missile.take_if(|_| arrives < shot.time_of(tick - 1)) {
                level.remove_rocket(id);
            }
        }
        for explosion in shot.explosions.iter().filter(|explosion| due(explosion.time)) {
            let large = explosion.radius >= LARGE_BURST;
            let kind = if large { ExplosionKind::Tank } else { ExplosionKind::Rocket };
            level.explode(kind, to_world(explosion.position), explosion.radius);
        }
    }
}

/// A tank's place and yaw.
fn tank_pose(track: &TankTrack, progress: f32) -> (Vec3, f32) {
    (to_world(track.path.at(progress)), track.path.yaw_at(progress).unwrap_or(track.yaw))
}
