//! Repeatable fights, for benchmarks and screenshots. The autopilot plays them under the
//! ordinary rules.

use super::actors::{ACTORS, Actor};
use super::tuning::{LEVELS, MAX_MISSILES, MINESTORM_HEALTH};
use super::{Autopilot, Campaign, Enemy, EnemyKind, MissionSave, Scenario, Team, Weapon};
use glam::Vec3;
use level::maze::Yard;
use map::{Entity, Map, Role};
use sim::rng::Rng;
use sim::{Difficulty, Simulation, TICK, angle};
use std::sync::Arc;

/// Seeds whose fights stay in view from start to end. A change of tuning may call for others.
const TYPICAL_SEED: u64 = 1;
const WORST_SEED: u64 = 342;
const MINEFIELD: usize = 48;
const MAX_APPROACH_TICKS: u32 = 7200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fight {
    /// Level 1: scouts close in on the player in the first yard.
    Typical,
    /// Level 4: the commander and its guard across a minefield, which goes up in chains.
    Worst,
}

impl Fight {
    /// The fight lasts at least this long, and the player lives through it. The game then goes on.
    pub const TICKS: u32 = 600;

    /// The game at the start of the fight, and who is to play it.
    pub fn start(self) -> (Campaign, Autopilot) {
        let (seed, difficulty, level) = match self {
            Fight::Typical => (TYPICAL_SEED, Difficulty::Easy, 1),
            Fight::Worst => (WORST_SEED, Difficulty::Hard, LEVELS),
        };
        let mut scenario = Scenario::level(seed, difficulty, level);
        let yard = scenario.maze().yards()[0];
        let player = scenario.player();
        (player.ammo[Weapon::Launcher], player.mines, player.dynamite) = (MAX_MISSILES, 2, 3);
        (player.has_map, player.has_radar) = (true, true);
        match self {
            Fight::Typical => skirmish(&mut scenario, yard),
            Fight::Worst => last_stand(&mut scenario, yard, seed),
        }
        (scenario.begin(), Autopilot::new(seed))
    }
}

/// The fight with a mission's boss from the first hit on it, and who is to play it.
pub fn boss_fight(map: &Arc<Map>, level: u8) -> (Campaign, Autopilot) {
    let is_boss = |it: &&Entity| matches!(it.role, Role::Actor(it) if matches!(ACTORS[it].0, Actor::Enemy(kind) if kind.is_boss()));
    let goal = map.entities.iter().find(is_boss).and_then(|it| map.with_name(it.target).next());
    let save = MissionSave::before(map, goal.expect("the mission has a boss to destroy"), level);
    let (mut game, mut pilot) = (
        Campaign::from_save(map, TYPICAL_SEED, Difficulty::Normal, save, true),
        Autopilot::new(TYPICAL_SEED),
    );
    game.state.enemies.retain(|it| it.kind.is_boss() || it.boss.is_some() || it.is_guarding());
    game.state.player.shield = f32::MAX;
    while game.boss().is_none_or(|(_, health)| health == 1.0) && game.ticks() < MAX_APPROACH_TICKS {
        game.tick(&pilot.command(&game));
    }
    (game, pilot)
}

/// The point of `yard` that is `ahead` metres past its middle as the player sees it, and `right` to
/// the side.
fn spot(scenario: &mut Scenario, yard: Yard, ahead: f32, right: f32) -> Vec3 {
    let heading = angle::heading(scenario.player().yaw);
    yard.centre() + heading * ahead + angle::right_of(heading) * right
}

fn face_player(
    scenario: &mut Scenario,
    yard: Yard,
    kind: EnemyKind,
    ahead: f32,
    right: f32,
) -> &mut Enemy {
    let position = spot(scenario, yard, ahead, right);
    let yaw = angle::yaw_of(scenario.player().body.position - position);
    scenario.enemy(kind, position, yaw)
}

fn skirmish(scenario: &mut Scenario, yard: Yard) {
    for (ahead, right) in [(4.0, -4.0), (9.0, 2.0), (1.0, 9.0), (0.0, -10.0)] {
        face_player(scenario, yard, EnemyKind::Scout, ahead, right);
    }
}

fn last_stand(scenario: &mut Scenario, yard: Yard, seed: u64) {
    let commander = face_player(scenario, yard, EnemyKind::Commander, 8.0, 0.0);
    commander.health *= MINESTORM_HEALTH;
    for (kind, ahead, right) in [
        (EnemyKind::Heavy, 4.0, -6.0),
        (EnemyKind::Heavy, 4.0, 6.0),
        (EnemyKind::Raider, 0.0, -11.0),
        (EnemyKind::Sniper, 0.0, 11.0),
    ] {
        face_player(scenario, yard, kind, ahead, right);
    }
    let mut rng = Rng::new(seed, 2);
    for _ in 0..MINEFIELD {
        let position = spot(scenario, yard, rng.between(-7.0, 4.0), rng.spread(6.0));
        scenario.mine(position, Team::Enemies);
    }
    // Nobody would live through this unshielded.
    scenario.player().shield = Fight::TICKS as f32 * TICK;
}
