//! Two repeatable fights, for benchmarks and screenshots. The autopilot plays them under the ordinary rules.

use super::tuning::{LEVELS, MAX_MISSILES, MINESTORM_HEALTH};
use super::{Autopilot, Campaign, Stage, Tank, TankKind, Team};
use glam::Vec3;
use sim::maze::Yard;
use sim::rng::Rng;
use sim::{Difficulty, TICK, angle};

/// Seeds whose fights stay in view from start to end. A change of tuning may call for others.
const TYPICAL_SEED: u64 = 435;
const WORST_SEED: u64 = 342;
const MINEFIELD: usize = 48;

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
    pub fn stage(self) -> (Campaign, Autopilot) {
        let (seed, difficulty, level) = match self {
            Fight::Typical => (TYPICAL_SEED, Difficulty::Easy, 1),
            Fight::Worst => (WORST_SEED, Difficulty::Hard, LEVELS),
        };
        let mut stage = Stage::level(seed, difficulty, level);
        let yard = stage.maze().yards()[0];
        let player = stage.player();
        (player.missiles, player.mines, player.dynamite) = (MAX_MISSILES, 2, 3);
        (player.has_map, player.has_radar) = (true, true);
        match self {
            Fight::Typical => skirmish(&mut stage, yard),
            Fight::Worst => last_stand(&mut stage, yard, seed),
        }
        (stage.begin(), Autopilot::new(seed))
    }
}

/// The point of `yard` that is `ahead` metres past its middle as the player sees it, and `right` to the side.
fn spot(stage: &mut Stage, yard: Yard, ahead: f32, right: f32) -> Vec3 {
    let heading = angle::heading(stage.player().yaw);
    yard.centre() + heading * ahead + angle::right_of(heading) * right
}

fn face_player(stage: &mut Stage, yard: Yard, kind: TankKind, ahead: f32, right: f32) -> &mut Tank {
    let position = spot(stage, yard, ahead, right);
    let yaw = angle::yaw_of(stage.player().body.position - position);
    stage.tank(kind, position, yaw)
}

fn skirmish(stage: &mut Stage, yard: Yard) {
    for (ahead, right) in [(4.0, -4.0), (9.0, 2.0), (1.0, 9.0), (0.0, -10.0)] {
        face_player(stage, yard, TankKind::Scout, ahead, right);
    }
}

fn last_stand(stage: &mut Stage, yard: Yard, seed: u64) {
    let commander = face_player(stage, yard, TankKind::Commander, 8.0, 0.0);
    commander.health *= MINESTORM_HEALTH;
    for (kind, ahead, right) in [
        (TankKind::Heavy, 4.0, -6.0),
        (TankKind::Heavy, 4.0, 6.0),
        (TankKind::Raider, 0.0, -11.0),
        (TankKind::Sniper, 0.0, 11.0),
    ] {
        face_player(stage, yard, kind, ahead, right);
    }
    let mut rng = Rng::new(seed, 2);
    for _ in 0..MINEFIELD {
        let position = spot(stage, yard, rng.between(-7.0, 4.0), rng.spread(6.0));
        stage.mine(position, Team::Tanks);
    }
    // Nobody would live through this unshielded.
    stage.player().shield = Fight::TICKS as f32 * TICK;
}
