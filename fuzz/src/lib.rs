//! Feeds any bytes to the handshake and to every decoder of the network. Nothing may panic.

mod handshake;
mod session;
pub mod test_game;

use arena::rules::Arena;
use command::rules::War;
use sim::multiplayer::{Key, MAX_PLAYERS, NetGame, Occupant, Setup};
use std::cell::RefCell;

const MAX_STEPS: usize = 24;

/// A kind, and its bytes.
type Step<'a> = (u8, &'a [u8]);

/// The first byte picks a target, and the rest are steps: a kind, a length and that many bytes.
pub fn feed(data: &[u8]) {
    thread_local! {
        // Making their terrain takes too long to do each time.
        static ARENA: RefCell<[Arena; 2]> = RefCell::new(game_and_replica());
        static COMMAND: RefCell<[War; 2]> = RefCell::new(game_and_replica());
    }
    let Some((target, mut data)) = data.split_first() else { return };
    let steps = std::iter::from_fn(|| {
        let (&[kind, length], rest) = data.split_first_chunk()?;
        let (bytes, rest) = rest.split_at(rest.len().min(length.into()));
        data = rest;
        Some((kind, bytes))
    });
    let steps = steps.take(MAX_STEPS);
    match target % 4 {
        0 => ARENA.with_borrow_mut(|games| steps.for_each(|step| call_game(games, step))),
        1 => COMMAND.with_borrow_mut(|games| steps.for_each(|step| call_game(games, step))),
        2 => session::run(steps),
        _ => handshake::run(steps),
    }
}

/// A true game and a replica.
fn game_and_replica<G: NetGame>() -> [G; 2] {
    let setup = Setup { seats: [Occupant::Person { pick: 0 }; MAX_PLAYERS], ..Setup::default() };
    [G::new(&setup), G::new(&setup)]
}

/// What a game is handed once the network has decoded it.
fn call_game<G: NetGame>([truth, replica]: &mut [G; 2], (kind, bytes): Step) {
    let mut rest = bytes;
    let mut number = || {
        let (number, after) = postcard::take_from_bytes::<i32>(rest).unwrap_or((0, &[]));
        rest = after;
        number
    };
    let (seat, key) = (usize::from(kind) / 8 % MAX_PLAYERS, number() as Key);
    match kind % 8 {
        0 => {
            postcard::from_bytes(bytes).into_iter().for_each(|order| truth.apply_order(seat, order))
        }
        1 => truth.tick(&[Some(G::unpack(&std::array::from_fn(|_| number()))); MAX_PLAYERS]),
        2 => postcard::from_bytes(bytes).into_iter().for_each(|event| replica.apply_event(event)),
        3 => replica.remove_record(key),
        _ => replica.apply_snapshot(key, &std::array::from_fn(|_| number()), number() as u32 / 4),
    }
    replica.events().iter().for_each(|event| drop(G::headline(event, &[""; MAX_PLAYERS])));
    replica.begin_replica_tick(number() as u32 / 4);
    replica.extrapolate(key, 3);
    if replica.controlled_record(seat).is_some() {
        replica.predict(seat, Some(&G::unpack(&std::array::from_fn(|_| number()))), true);
    }
    replica.pose(key).into_iter().for_each(|pose| replica.set_pose(key, pose, pose));
    std::hint::black_box((replica.score(seat), replica.verdict()));
}

/// `flips` holds pairs of an offset and a mask.
fn flip_bits(original: &[u8], flips: &[u8]) -> Vec<u8> {
    let mut changed = original.to_vec();
    for &[at, mask] in flips.as_chunks().0 {
        changed.get_mut(usize::from(at)).into_iter().for_each(|byte| *byte ^= mask);
    }
    changed
}
