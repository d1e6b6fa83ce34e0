mod alliances;
mod balance;
mod contest;
mod economy;
mod fighting;
mod investments;
mod physics;
mod replicas;

use super::tuning::*;
use super::*;
use glam::vec3;
use level::terrain::TimeOfDay;
use sim::Difficulty;
use sim::multiplayer::NetGame;

const SECOND: u32 = TICKS_PER_SECOND;
const GROUND: f32 = 10.0;
/// Out of reach of every site of [`plain`].
const FIELD: Vec3 = vec3(0.0, 0.0, 600.0);

fn setup(seed: u64, bots: usize, difficulty: Difficulty) -> Setup {
    skirmish(seed, bots, difficulty, TimeOfDay::Day)
}

/// Two people with no units, on the ground of this seed, whose sites stand along its north edge.
fn field(seed: u64) -> War {
    let mut setup = setup(seed, 1, Difficulty::Easy);
    setup.seats[1] = setup.seats[0];
    let mut war = War::new(&setup);
    for (index, site) in war.sites.iter_mut().enumerate() {
        let x = [-1000.0, 1000.0, -500.0, -250.0, 0.0, 250.0, 500.0][index];
        site.position = vec3(x, GROUND, -1000.0);
    }
    war.now = 1;
    war
}

/// As [`field`], and level.
fn plain() -> War {
    War { terrain: Terrain::shaped(6.0, |_| GROUND), ..field(1) }
}

impl War {
    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(&[None; _]));
    }

    fn run_steering(&mut self, ticks: u32, unit: UnitId, push: Vec3) {
        let mut inputs = [None; _];
        inputs[0] = Some(Steering { unit, controls: UnitControls { push, turn: 0.0 } });
        (0..ticks).for_each(|_| self.tick(&inputs));
    }

    /// It faces along -Z.
    fn put(&mut self, seat: Seat, kind: Kind, at: Vec3) -> UnitId {
        self.deploy(seat, [kind], at, at + Vec3::NEG_Z).unwrap()
    }

    fn health_of(&self, id: UnitId) -> i32 {
        self.unit(id).map_or(0, |unit| unit.health)
    }

    fn position_of(&self, id: UnitId) -> Vec3 {
        self.unit(id).unwrap().position()
    }
}
