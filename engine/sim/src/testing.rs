//! Helpers for the tests of any mode's rules.

use crate::multiplayer::{Fields, Key, NetGame, Seat};
use crate::rng::Rng;
use crate::{Simulation, TICKS_PER_SECOND};

/// At least one.
pub fn ticks_in(seconds: f32) -> u32 {
    ((seconds * TICKS_PER_SECOND as f32).round() as u32).max(1)
}

/// Holds a command, and returns all that happened.
pub fn hold<G: Simulation<Event: Clone>>(
    game: &mut G,
    command: G::Command,
    seconds: f32,
) -> Vec<G::Event> {
    let mut ticks = 1..ticks_in(seconds);
    hold_until(game, command, seconds, |_| ticks.next().is_none())
}

/// Holds a command until `done`, which must come within `seconds`, and returns all that happened.
#[track_caller]
pub fn hold_until<G: Simulation<Event: Clone>>(
    game: &mut G,
    command: G::Command,
    seconds: f32,
    mut done: impl FnMut(&G) -> bool,
) -> Vec<G::Event> {
    let mut events = Vec::new();
    for _ in 0..ticks_in(seconds) {
        game.tick(&command);
        events.extend_from_slice(game.events());
        if done(game) {
            return events;
        }
    }
    panic!("still waiting after {seconds} s");
}

/// A number within ±`limit` or, now and then, one that no input device should give.
pub fn wild_number(rng: &mut Rng, limit: f32) -> f32 {
    let absurd = rng.pick([f32::NAN, f32::INFINITY, f32::MIN, -1e30, 1e-40]);
    absurd.filter(|_| rng.chance(0.03)).unwrap_or_else(|| rng.spread(limit))
}

/// Gives `replica` all of `game`'s records, as `viewer` would get them, and returns their keys.
pub fn copy_snapshot<G: NetGame>(game: &G, viewer: Seat, replica: &mut G, tick: u32) -> Vec<Key> {
    let mut keys = Vec::new();
    game.write_snapshot(viewer, &mut |key, _, values| {
        let mut fields: Fields = [0; _];
        fields[..values.len()].copy_from_slice(values);
        replica.apply_snapshot(key, &fields, tick);
        keys.push(key);
    });
    keys
}

/// Runs a tick of `replica` on a random record, with a key below `keys`, and a random input.
pub fn tick_on_garbage<G: NetGame>(replica: &mut G, keys: Key, rng: &mut Rng) -> G::Input {
    let key = rng.int(0, i32::from(keys) - 1) as Key;
    let mut any = || match rng.int(0, 7) {
        0 => i32::MIN,
        1 => i32::MAX,
        _ => rng.seed() as i32 >> rng.int(0, 31),
    };
    let (fields, tick) = (std::array::from_fn(|_| any()), any() as u32);
    let input = G::unpack(&std::array::from_fn(|_| any()));
    replica.begin_replica_tick(tick);
    replica.apply_snapshot(key, &fields, tick);
    replica.apply_snapshot(Key::MAX, &fields, tick);
    replica.extrapolate(key, tick);
    replica.predict(0, Some(&input), true);
    input
}
