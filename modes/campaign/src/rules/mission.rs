//! A level that is a map: its actors, and what its mechanisms do to them.

use super::actors::{ACTORS, Actor};
use super::state::{LevelState, Place};
use super::tuning::GRACE_SECONDS;
use super::{Campaign, Event, Tank};
use glam::Vec3;
use map::{EntityId, Map, Mechanisms, Occupant, Role, Signal};
use sim::{Difficulty, Id, LevelGame, World};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(super) struct Mission {
    pub mechanisms: Mechanisms,
    /// The tanks and power-ups in play that came from entities.
    actors: Vec<(Id, EntityId)>,
    /// Scratch space: the player, and then the tanks.
    occupants: Vec<Occupant>,
}

impl Campaign {
    /// A game of one level.
    pub fn on_map(map: Arc<Map>, seed: u64, difficulty: Difficulty) -> Self {
        let mut world = map.level.clone();
        let mechanisms = Mechanisms::new(map.clone(), difficulty, &mut world);
        let is_there = |&id: &EntityId| mechanisms.is_present(id) && !mechanisms.waits(id);
        let present = Vec::from_iter((0..map.entities.len()).filter(is_there));
        let mission = Mission { mechanisms, actors: Vec::new(), occupants: Vec::new() };
        let mut state = LevelState::new(seed, difficulty, 1, world, Place::Map(mission));
        state.player.spawn(map.start.0, map.start.1);
        present.into_iter().for_each(|id| state.add_actor(&map, id));
        state.tanks.iter_mut().for_each(|tank| tank.ai.parked = GRACE_SECONDS);
        Self::starting_with(seed, state)
    }

    /// Begins again on another version of its map, with the player as and where they are, if they fit there.
    pub fn change_map(&mut self, map: Arc<Map>) {
        let mut game = Self::on_map(map, self.seed(), self.difficulty());
        let (old, new) = (&self.state.player, &mut game.state.player);
        let fits = game.state.world.fits(old.shape(), old.body.position)
            && game.state.world.cells().cell_at(old.eye()).is_some();
        if old.is_alive() {
            let body = if fits { old.body } else { new.body };
            new.clone_from(old);
            new.body = body;
        }
        game.state.events.clear();
        *self = Self { ticks: self.ticks, cheated: self.cheated, ..game };
    }

    /// None in a maze.
    pub fn mechanisms(&self) -> Option<&Mechanisms> {
        match &self.state.place {
            Place::Map(mission) => Some(&mission.mechanisms),
            Place::Maze(_) => None,
        }
    }

    pub fn map(&self) -> Option<&Map> {
        self.mechanisms().map(|mechanisms| &**mechanisms.map())
    }

    /// The middle of each exit, once they work.
    pub fn open_exits(&self) -> impl Iterator<Item = Vec3> {
        let open = self.mechanisms().filter(|mechanisms| mechanisms.is_exit_open());
        open.into_iter()
            .flat_map(Mechanisms::exits)
            .map(|exit| exit.field.center().with_y(exit.field.min.y))
    }

    /// Where the player must go next. An objective that is met by destroying tanks has no place.
    pub fn waypoints(&self) -> impl Iterator<Item = Vec3> {
        let unmet = self.mechanisms().into_iter().flat_map(|mechanisms| {
            let entities = &mechanisms.map().entities;
            let is_tank = |role: &Role| matches!(*role, Role::Actor(it) if matches!(ACTORS[it].0, Actor::Tank(_)));
            let objectives = mechanisms.objectives().filter(|&(_, left)| left > 0).map(|(id, _)| &entities[id]);
            objectives.filter(move |goal| !entities.iter().any(|it| it.target == goal.name && is_tank(&it.role)))
        });
        unmet.map(|objective| objective.position).chain(self.open_exits())
    }
}

impl LevelState {
    pub fn tick_mission(&mut self) {
        let Place::Map(Mission { mechanisms, actors, occupants }) = &mut self.place else { return };
        for event in &self.events {
            match *event {
                Event::Explosion { position, radius, .. } => {
                    mechanisms.blast(position, radius, &mut self.world)
                }
                Event::WallBreached { wall, .. } => mechanisms.note_broken(wall),
                Event::TankDestroyed { id, .. } | Event::PickedUp { id, .. } => {
                    actors
                        .extract_if(.., |actor| actor.0 == id)
                        .for_each(|(_, entity)| mechanisms.fire(entity));
                }
                _ => {}
            }
        }
        let tank = |it: &Tank| Occupant { body: it.body, shape: it.kind.shape(), is_player: false };
        occupants.clear();
        occupants.push(Occupant {
            body: self.player.body,
            shape: self.player.shape(),
            is_player: self.player.is_alive(),
        });
        occupants.extend(self.tanks.iter().map(tank));
        mechanisms.tick(&mut self.world, occupants);
        let bodies =
            [&mut self.player.body].into_iter().chain(self.tanks.iter_mut().map(|it| &mut it.body));
        bodies.zip(occupants).for_each(|(body, occupant)| *body = occupant.body);

        let (map, first) = (mechanisms.map().clone(), self.events.len());
        self.events.extend(mechanisms.signals.drain(..).map(Event::Map));
        for index in first..self.events.len() {
            if let Event::Map(signal) = self.events[index] {
                self.obey(&map, signal);
            }
        }
    }

    fn obey(&mut self, map: &Map, signal: Signal) {
        match signal {
            Signal::Triggered(entity) => {
                let (player, count) = (self.player.body.position, self.tanks.len());
                self.add_actor(map, entity);
                self.tanks[count..].iter_mut().for_each(|tank| tank.ai.hear(player));
            }
            Signal::Removed(entity) => {
                let Place::Map(mission) = &mut self.place else { return };
                for (id, _) in mission.actors.extract_if(.., |actor| actor.1 == entity) {
                    self.tanks.retain(|tank| tank.id != id);
                    self.items.retain(|item| item.id != id);
                }
            }
            Signal::Broken(wall) => {
                let from = self.world.solids()[wall as usize].bounds.center();
                self.events.push(Event::WallBreached { wall, from });
            }
            Signal::Teleported { yaw } => (self.player.yaw, self.player.pitch) = (yaw, 0.0),
            Signal::Hurt(damage) => self.hurt_player(damage, self.player.body.position),
            _ => {}
        }
    }

    fn add_actor(&mut self, map: &Map, entity: EntityId) {
        let map::Entity { role: Role::Actor(number), position, yaw, .. } = map.entities[entity]
        else {
            return;
        };
        let id = match ACTORS[number].0 {
            Actor::Tank(kind) => self.add_tank(kind, position, yaw).id,
            Actor::Item(kind) => self.add_item(kind, position),
        };
        if let Place::Map(mission) = &mut self.place {
            mission.actors.push((id, entity));
        }
    }
}
