//! A level that is a map: its actors, and what its mechanisms do to them.

use super::actors::{ACTORS, Actor};
use super::enemy::Path;
use super::state::{LevelState, Place};
use super::tuning::{GRACE_SECONDS, PLAYER_BODY};
use super::{Enemy, Event, MissionSave, Shot, Team};
use glam::Vec3;
use level::{Contents, Level};
use map::classes::ROAMS;
use map::{EntityId, Map, Mechanisms, Occupant, Role, Signal};
use sim::{Id, World};

/// Goals are looked for once in this many ticks.
const GOAL_TICKS: u32 = 10;
/// A bullet sets off what must be shot as a blast of this radius does.
const BULLET_RADIUS: f32 = 1.0;

#[derive(Clone, Debug)]
pub(super) struct MapLevel {
    pub mechanisms: Mechanisms,
    /// The enemies and power-ups in play that came from entities.
    pub actors: Vec<(Id, EntityId)>,
    /// What stands between the player and the active objectives.
    pub goals: Vec<EntityId>,
    /// Where a death leads back to.
    pub checkpoint: MissionSave,
    /// Where the player last stood on safe ground.
    pub footing: Vec3,
    /// Scratch space: the player, and then the enemies that doors open for.
    occupants: Vec<Occupant>,
}

impl MapLevel {
    pub fn new(mechanisms: Mechanisms, checkpoint: MissionSave, footing: Vec3) -> Self {
        let mut goals = Vec::new();
        mechanisms.find_goals(&mut goals);
        Self { mechanisms, actors: Vec::new(), goals, checkpoint, footing, occupants: Vec::new() }
    }
}

/// Whether it is out of any liquid, and on nothing that moves or breaks.
fn is_safe_ground(world: &Level, feet: Vec3) -> bool {
    let above = feet + Vec3::Y * 0.1;
    world.contents(above, 0.0, Contents::LIQUID).is_empty()
        && world
            .trace(above, Vec3::NEG_Y, 0.5, Contents::BODIES)
            .is_some_and(|it| it.solid.is_none())
}

impl LevelState {
    pub fn tick_map(&mut self) {
        let Place::Map(level) = &mut self.place else { return };
        let MapLevel { mechanisms, actors, occupants, goals, footing, .. } = &mut **level;
        for event in &self.events {
            match *event {
                Event::Explosion { position, radius, .. } => {
                    mechanisms.blast(position, radius, &mut self.world)
                }
                Event::Impact { position, team: Team::Player, .. } => {
                    mechanisms.blast(position, BULLET_RADIUS, &mut self.world)
                }
                Event::WallBreached { wall, .. } => mechanisms.note_broken(wall),
                Event::EnemyDestroyed { id, .. } | Event::PickedUp { id, .. } => {
                    actors
                        .extract_if(.., |actor| actor.0 == id)
                        .for_each(|(_, entity)| mechanisms.fire(entity));
                }
                _ => {}
            }
        }
        if self.enemies.iter().any(|it| it.ai.sees_player && it.kind.shot() != Some(Shot::Shell)) {
            mechanisms.raise_alarms(&mut self.world);
        }
        let enemy =
            |it: &Enemy| Occupant { body: it.body, shape: it.kind.shape(), is_player: false };
        occupants.clear();
        occupants.push(Occupant {
            body: self.player.body,
            shape: self.player.shape(),
            is_player: self.player.is_alive(),
        });
        occupants.extend(self.enemies.iter().filter(|it| it.kind.specs().speed > 0.0).map(enemy));
        mechanisms.tick(&mut self.world, occupants);
        let bodies = [&mut self.player.body].into_iter().chain(
            self.enemies.iter_mut().filter(|it| it.kind.specs().speed > 0.0).map(|it| &mut it.body),
        );
        bodies.zip(occupants).for_each(|(body, occupant)| *body = occupant.body);

        if self.stats.ticks.is_multiple_of(GOAL_TICKS) || !mechanisms.signals.is_empty() {
            mechanisms.find_goals(goals);
            let feet = self.player.body.position;
            if self.player.body.grounded
                && self.world.fits(PLAYER_BODY.shape, feet)
                && is_safe_ground(&self.world, feet)
            {
                *footing = feet;
            }
        }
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
                let (player, count) = (self.player.body.position, self.enemies.len());
                self.add_actor(map, entity);
                for enemy in &mut self.enemies[count..] {
                    (enemy.ai.knows_level, enemy.ai.parked) = (true, 0.0);
                    // One with a path keeps to it, as an escort must.
                    if map.entities[entity].path.is_none() || enemy.kind.is_boss() {
                        enemy.ai.hear(player);
                    }
                }
            }
            Signal::Removed(entity) => {
                let Place::Map(level) = &mut self.place else { return };
                for (id, _) in level.actors.extract_if(.., |actor| actor.1 == entity) {
                    self.enemies.retain(|enemy| enemy.id != id && enemy.boss != Some(id));
                    self.items.retain(|item| item.id != id);
                }
            }
            Signal::Broken(wall) => {
                let from = self.world.solids()[wall as usize].bounds.center();
                self.events.push(Event::WallBreached { wall, from });
            }
            Signal::Teleported { yaw } => (self.player.yaw, self.player.pitch) = (yaw, 0.0),
            Signal::OutOfTime => self.player.health = 0.0,
            Signal::ObjectiveMet(id) if self.player.is_alive() => {
                self.keep_checkpoint(&map.entities[id].label)
            }
            Signal::Hurt(damage) => self.hurt_player(damage, self.player.body.position),
            _ => {}
        }
    }

    pub fn add_actor(&mut self, map: &Map, entity: EntityId) {
        let map::Entity { role: Role::Actor(number), position, yaw, flags, .. } =
            map.entities[entity]
        else {
            return;
        };
        let id = match ACTORS[number].0 {
            Actor::Enemy(kind) => {
                let enemy = self.add_enemy(kind, position, yaw);
                (enemy.ai.is_guarding, enemy.ai.parked) =
                    if flags & ROAMS == 0 { (true, 0.0) } else { (false, GRACE_SECONDS) };
                enemy.path = Path::new(map.path_of(entity));
                let id = enemy.id;
                self.mount_boss_parts();
                id
            }
            Actor::Item(kind) => self.add_item(kind, position),
        };
        if let Place::Map(level) = &mut self.place {
            level.actors.push((id, entity));
        }
    }
}
