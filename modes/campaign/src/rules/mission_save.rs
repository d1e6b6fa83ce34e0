//! Checkpoints in a mission. One holds names, so it still opens after its map has been changed.

use super::inventory::Inventory;
use super::map_level::MapLevel;
use super::state::{LevelState, Place};
use super::tuning::*;
use super::{Event, Player, Weapon};
use glam::Vec3;
use map::{EntityId, Map, Mechanisms};
use serde::{Deserialize, Serialize};
use sim::{Difficulty, Stats, World};
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

/// In metres.
const CLEAR_VIEW: f32 = 2.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MissionSave {
    /// The label of the objective that was met last; empty at the start.
    objective: String,
    /// The labels of all that the player has done.
    achieved: Vec<String>,
    position: [f32; 3],
    yaw: f32,
    inventory: Inventory,
    /// What the mission was begun with.
    first_inventory: Inventory,
    pub(super) stats: Stats,
}

impl MissionSave {
    /// For a `player` who brings what they carry.
    pub(super) fn at_start(level: u8, player: &Player) -> Self {
        let (inventory, stats) = (player.inventory(), Stats { level, ..Stats::default() });
        Self { first_inventory: inventory.clone(), inventory, stats, ..Self::default() }
    }

    /// At the place of an `objective`, with all before it met and the map's arsenal in hand.
    pub(super) fn before(map: &Map, objective: EntityId, level: u8) -> Self {
        let earlier = std::iter::successors(Some(objective), |&id| {
            map.with_name(map.entities[id].after).next()
        })
        .skip(1);
        let (achieved, mut player) =
            (Vec::from_iter(earlier.map(|id| map.entities[id].label.clone())), Player::new());
        player.equip(map);
        Self {
            objective: achieved.first().cloned().unwrap_or_default(),
            achieved,
            position: map.entities[objective].position.to_array(),
            ..Self::at_start(level, &player)
        }
    }

    pub(super) fn restarted(&self) -> Self {
        Self::at_start(self.stats.level, &Player::with(&self.first_inventory))
    }

    pub fn is_at_start(&self) -> bool {
        self.objective.is_empty()
    }
}

impl LevelState {
    pub fn from_save(map: &Arc<Map>, seed: u64, difficulty: Difficulty, save: MissionSave) -> Self {
        let mut world = map.level.clone();
        let mut mechanisms = Mechanisms::new(map.clone(), difficulty, &mut world);
        if !save.is_at_start() {
            mechanisms.restore(
                |label| save.achieved.iter().any(|it| it == label),
                &save.objective,
                &mut world,
            );
        }
        let is_there = |&id: &usize| mechanisms.is_present(id) && !mechanisms.waits(id);
        let present = Vec::from_iter((0..map.entities.len()).filter(is_there));

        let mut player = Player::with(&save.inventory);
        if save.is_at_start() {
            player.equip(map);
        }
        // A checkpoint that was passed with nothing left must not be a trap.
        for weapon in Weapon::ALL.into_iter().filter(|&it| player.owns[it]) {
            player.ammo[weapon] = player.ammo[weapon].max(weapon.specs().pack);
        }
        let (position, yaw) = if save.is_at_start() {
            map.start
        } else {
            (
                standing_room(&world, save.position.into()).unwrap_or(map.start.0),
                sim::angle::wrap(sim::clamp_input(save.yaw, 7.0)),
            )
        };
        player.hands.wanted = Weapon::Launcher;
        player.spawn(position, yaw);
        player.shield = if save.is_at_start() { 0.0 } else { SHIELD_SECONDS };

        let stats = save.stats.bounded();
        let mission = MapLevel::new(mechanisms, save, position);
        let mut state = Self::new(seed, difficulty, stats.level, world, Place::Map(mission.into()));
        (state.player, state.stats) = (player, stats);
        present.into_iter().for_each(|id| state.add_actor(map, id));
        state
    }

    pub fn keep_checkpoint(&mut self, objective: &str) {
        let Place::Map(mission) = &mut self.place else { return };
        if mission.checkpoint.objective != objective {
            self.events.push(Event::ObjectiveMet);
        }
        mission.checkpoint = MissionSave {
            objective: objective.into(),
            achieved: mission.mechanisms.achieved().collect(),
            position: mission.footing.to_array(),
            yaw: open_yaw(&self.world, self.player.eye(), self.player.yaw),
            inventory: self.player.inventory(),
            first_inventory: std::mem::take(&mut mission.checkpoint.first_inventory),
            stats: self.stats,
        };
        self.events.push(Event::CheckpointReached);
    }
}

/// `yaw`, or a quarter or half a turn from it if that faces a wall, as it does after pressing a button.
fn open_yaw(world: &level::Level, eye: Vec3, yaw: f32) -> f32 {
    let mut yaws =
        [0.0, 2.0, 1.0, -1.0].into_iter().map(|it| sim::angle::wrap(yaw + it * FRAC_PI_2));
    yaws.find(|&it| world.sees(eye, eye + sim::angle::heading(it) * CLEAR_VIEW)).unwrap_or(yaw)
}

/// `feet`, or if the map has changed under them, the nearest floor.
fn standing_room(world: &level::Level, feet: Vec3) -> Option<Vec3> {
    let is_floor = |feet: &Vec3| {
        world.fits(PLAYER_BODY.shape, *feet)
            && world.cells().cell_at(*feet + Vec3::Y).is_some()
            && world.trace_body(PLAYER_BODY.shape, *feet, Vec3::NEG_Y, 1.0).is_some()
    };
    let feet = Some(feet).filter(|it| it.is_finite())?;
    Some(feet).filter(is_floor).or_else(|| {
        Some(world.areas()[world.area_at(feet)].centre + Vec3::Y * 0.3).filter(is_floor)
    })
}
