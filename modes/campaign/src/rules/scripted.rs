//! A level whose tanks and rockets are moved by a script, and obey no rules. Films are made of it.

use super::tuning::EYE_HEIGHT;
use super::{
    Behaviour, Campaign, Enemy, EnemyKind, Event, ExplosionKind, Player, Rocket, Scenario, Shot,
    Warhead, Weapon,
};
use glam::Vec3;
use level::maze::Maze;
use map::Map;
use sim::body::Body;
use sim::{Difficulty, Id, TICK, angle, count_down};
use std::sync::Arc;

/// To pictures and sound it looks like any other campaign.
pub struct ScriptedLevel(Campaign);

impl ScriptedLevel {
    /// `level` chooses the look of the place.
    pub fn new(maze: Maze, level: u8) -> Self {
        Self(Scenario::empty(maze, Difficulty::default(), level).begin())
    }

    /// With only its tanks, which stand where they began with their searchlights off.
    pub fn of_mission(map: &Arc<Map>, level: u8) -> Self {
        let mut game = Campaign::operations(map, 0, Difficulty::default(), level);
        game.state.items.clear();
        game.state.enemies.retain(|it| it.kind.is_tank());
        game.state.enemies.iter_mut().for_each(|it| it.behaviour = Behaviour::Evade);
        Self(game)
    }

    pub fn game(&self) -> &Campaign {
        &self.0
    }

    /// Forgets the last tick's events.
    pub fn next_tick(&mut self) {
        self.0.state.events.clear();
        self.0.state.tick_wrecks();
        count_down(&mut self.0.state.player.hands.wait);
    }

    /// Takes every tank and rocket away.
    pub fn clear(&mut self) {
        let state = &mut self.0.state;
        state.enemies.clear();
        state.wrecks.clear();
        state.ordnance.rockets.clear();
    }

    pub fn place_eye(&mut self, eye: Vec3) {
        // A camera takes no steps.
        self.0.state.player.body = Body { grounded: false, ..Body::at(eye - Vec3::Y * EYE_HEIGHT) };
    }

    pub fn move_eye(&mut self, eye: Vec3, yaw: f32) {
        glide(&mut self.0.state.player.body, eye - Vec3::Y * EYE_HEIGHT);
        self.0.state.player.yaw = yaw;
    }

    pub fn add_enemy(&mut self, kind: EnemyKind, position: Vec3, yaw: f32) -> &mut Enemy {
        self.0.state.add_enemy(kind, position, yaw)
    }

    /// Moves a tank, unless it has been destroyed. `traverse` is its turret's turn from its hull.
    pub fn drive(&mut self, id: Id, position: Vec3, yaw: f32, traverse: f32) -> Option<&mut Enemy> {
        let tank = self.0.state.enemies.iter_mut().find(|tank| tank.id == id)?;
        tank.odometer += tank.body.position.distance(position);
        glide(&mut tank.body, position);
        (tank.previous_yaw, tank.previous_turret_yaw) = (tank.yaw, tank.turret_yaw);
        (tank.yaw, tank.turret_yaw) = (yaw, angle::wrap(yaw + traverse));
        Some(tank)
    }

    pub fn destroy(&mut self, id: Id) {
        let state = &mut self.0.state;
        let destroyed = state.enemies.extract_if(.., |tank| tank.id == id);
        for tank in Vec::from_iter(destroyed) {
            state.events.push(tank.destroyed(0));
            state.leave_wreck(&tank);
        }
    }

    /// A rocket that flies straight on until it is [removed](Self::remove_rocket). It comes with
    /// no report if it has no `shooter`.
    pub fn launch(&mut self, shooter: Option<Id>, position: Vec3, velocity: Vec3) -> Id {
        let state = &mut self.0.state;
        let (id, (direction, speed)) = (state.ids.issue(), velocity.normalize_and_length());
        let warhead = Warhead::new(
            shooter.unwrap_or(Player::ID),
            Shot::Rocket,
            Weapon::Launcher.specs().blast,
        );
        state.ordnance.rockets.push(Rocket::new(id, position, direction, speed, warhead));
        state.events.extend(shooter.map(|shooter| Event::Fired {
            shooter,
            shot: Shot::Rocket,
            position,
            direction,
        }));
        if shooter == Some(Player::ID) {
            state.player.hands.recover(0);
        }
        id
    }

    pub fn fly_rockets(&mut self) {
        self.0.state.ordnance.rockets.iter_mut().for_each(Rocket::advance);
    }

    pub fn remove_rocket(&mut self, id: Id) {
        self.0.state.ordnance.rockets.retain(|rocket| rocket.id != id);
    }

    /// An explosion that harms nothing.
    pub fn explode(&mut self, kind: ExplosionKind, position: Vec3, radius: f32) {
        self.0.state.events.push(Event::Explosion { kind, position, radius, surface: None });
    }
}

fn glide(body: &mut Body, to: Vec3) {
    body.previous = std::mem::replace(&mut body.position, to);
    body.velocity = (to - body.previous) / TICK;
}
