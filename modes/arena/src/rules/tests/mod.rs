//! Each rule, played through commands.

mod combat;
mod driving;
mod maps;
mod matches;
mod replicas;
mod teams;

use super::*;
use glam::Vec2;
use level::terrain::Terrain;
use sim::TICKS_PER_SECOND as SECOND;
use sim::flat_distance;
use sim::multiplayer::{Choice, NetGame};

/// Looks along -Z, as do all of these.
const IDLE: Command =
    Command { forward: 0, strafe: 0, yaw: 0.0, cannon: false, rocket: false, boost: false };
const AHEAD: Command = Command { forward: 1, ..IDLE };
const CANNON: Command = Command { cannon: true, ..IDLE };
const LAUNCH: Command = Command { rocket: true, ..IDLE };

fn setup(seed: u64, seats: [Occupant; MAX_PLAYERS]) -> Setup {
    Setup { seed, seats, options: Choice::defaults(Arena::OPTIONS) }
}

/// `choices` are as for `--set`, with spaces between.
pub fn setup_with(seed: u64, seats: [Occupant; MAX_PLAYERS], choices: &str) -> Setup {
    let mut setup = setup(seed, seats);
    for (name, value) in choices.split_whitespace().flat_map(|it| it.split_once('=')) {
        let option = Choice::among(Arena::OPTIONS, name).unwrap();
        setup.options[option] = Arena::OPTIONS[option].index_of(value).unwrap();
    }
    setup
}

fn staged(height: impl Fn(Vec2) -> f32, tanks: &[(TankKind, f32, f32)]) -> Arena {
    staged_on(Field::open(Terrain::shaped(2.0, height), 1), "", tanks)
}

/// Unshielded tanks that face -Z, each at an X and Z, with no pick-ups about and no countdown.
fn staged_on(field: Field, choices: &str, tanks: &[(TankKind, f32, f32)]) -> Arena {
    let mut arena = Arena::on_field(field, &setup_with(1, Default::default(), choices));
    arena.options.countdown = 0;
    arena.pickups.iter_mut().for_each(|pickup| pickup.returns_at = u32::MAX);
    for (seat, &(kind, x, z)) in tanks.iter().enumerate() {
        arena.assign_seat(seat, Occupant::Person { pick: kind as u8 });
        let craft = Craft::hovering(Vec3::new(x, 0.0, z), 0.0, &arena.field);
        let tank = arena.tanks[seat].as_mut().unwrap();
        (tank.craft, tank.aim, tank.shielded_until) = (craft, 0.0, 0);
    }
    arena
}

fn on_a_plain(tanks: &[(TankKind, f32, f32)]) -> Arena {
    staged(|_| 5.0, tanks)
}

impl Arena {
    /// Gives the first seats these commands for a while, and returns all that happened.
    fn play(&mut self, commands: &[Command], ticks: u32) -> Vec<Event> {
        let inputs = std::array::from_fn(|seat| commands.get(seat).copied());
        sim::testing::hold(self, inputs, ticks as f32 * sim::TICK)
    }

    fn put(&mut self, seat: Seat, place: Vec3) {
        self.tanks[seat].as_mut().unwrap().craft = Craft::hovering(place, 0.0, &self.field);
    }

    fn at(&self, seat: Seat) -> Tank {
        self.tanks[seat].unwrap()
    }

    fn damage_to(&self, seat: Seat) -> u8 {
        self.at(seat).kind.specs().armour - self.at(seat).health
    }
}
