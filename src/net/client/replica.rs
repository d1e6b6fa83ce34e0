//! Keeps a client's copy of the game at the tick for which the player is now giving input.
//!
//! That tick is ahead of the latest snapshot. The player's own thing is brought there by replaying
//! the inputs since, and all others by carrying them forward.

use super::errors::Errors;
use super::round::{Round, Update};
use super::smoothing::Smoothed;
use crate::net::limits::LONGEST_LEAD;
use crate::sim::multiplayer::{Fields, Game, Key, PackedInput, Pose, Seat};

const MOST_EVENTS: usize = 512;

struct Thing {
    key: Key,
    fields: Fields,
    /// `None` while it has no pose.
    smoothed: Option<Smoothed>,
}

pub struct Replica {
    seat: Seat,
    /// In the order of their keys.
    things: Vec<Thing>,
    /// Where the player's own thing was first predicted to be after each tick.
    predicted: [Option<(u32, Pose)>; LONGEST_LEAD as usize],
    /// Those that the latest snapshot changed.
    fresh: Vec<Key>,
}

impl Replica {
    pub fn new(seat: Seat) -> Self {
        let predicted = [None; LONGEST_LEAD as usize];
        Self { seat, things: Vec::new(), predicted, fresh: Vec::new() }
    }

    pub fn tick<G: Game>(
        &mut self,
        game: &mut G,
        round: &mut Round,
        input: Option<PackedInput>,
        errors: &mut Errors,
    ) {
        let Some(known) = round.known_tick else { return };
        for (key, smoothed) in self.things.iter().filter_map(|it| Some((it.key, it.smoothed?))) {
            game.place(key, smoothed.exact, smoothed.exact);
        }
        let (from, to) = (round.lead.catch_up(known), round.lead.advance(known));
        game.begin(to);
        if !round.updates.is_empty() {
            self.absorb(game, round, known, errors);
            self.replay(game, round, known, from);
        }
        for tick in from + 1..=to {
            round.record(tick, input);
            self.step(game, tick, input);
        }
        self.smooth(game, to == from + 1);
        witness(game, &round.events);
        round.events.clear();
    }

    /// Leaves all that has changed as it was at the tick `known`.
    fn absorb<G: Game>(
        &mut self,
        game: &mut G,
        round: &mut Round,
        known: u32,
        errors: &mut Errors,
    ) {
        self.fresh.clear();
        let mut own_tick = None;
        for Update { key, fields, tick } in round.updates.drain(..) {
            let is_own = game.steered(self.seat) == Some(key);
            let found = self.things.binary_search_by_key(&key, |thing| thing.key);
            let Some(fields) = fields else {
                self.things.retain(|thing| thing.key != key);
                game.forget(key);
                continue;
            };
            match found {
                Ok(index) if self.things[index].fields == fields && !is_own => continue,
                Ok(index) => self.things[index].fields = fields,
                Err(index) => self.things.insert(index, Thing { key, fields, smoothed: None }),
            }
            game.absorb(key, &fields, tick);
            own_tick = own_tick.or(is_own.then_some((key, tick)));
            if tick < known {
                game.carry(key, (known - tick).min(LONGEST_LEAD));
            }
            self.fresh.push(key);
        }
        if let Some((key, _)) = own_tick.filter(|&(_, tick)| tick == known)
            && let Some((tick, guess)) = self.predicted[(known % LONGEST_LEAD) as usize].take()
            && let Some(truth) = game.pose(key)
            && (tick, guess.life, game.verdict()) == (known, truth.life, None)
        {
            errors.add(guess.position.distance(truth.position));
        }
    }

    /// Brings all that was absorbed from the tick `known` to the tick `now`.
    fn replay<G: Game>(&mut self, game: &mut G, round: &Round, known: u32, now: u32) {
        let own = game.steered(self.seat).filter(|key| self.fresh.contains(key));
        let others = self.fresh.iter().copied().filter(|&key| Some(key) != own);
        if own.is_some() {
            // In step, so that they meet where they would on the server.
            for tick in known + 1..=now {
                others.clone().for_each(|key| game.carry(key, 1));
                game.predict(self.seat, round.input(tick).as_ref().map(G::unpack).as_ref(), false);
            }
        } else {
            others.for_each(|key| game.carry(key, now - known));
        }
        for thing in self.things.iter_mut().filter(|it| self.fresh.binary_search(&it.key).is_ok()) {
            match (&mut thing.smoothed, game.pose(thing.key)) {
                (Some(smoothed), Some(pose)) => smoothed.correct(pose),
                (smoothed, pose) => *smoothed = pose.map(Smoothed::new),
            }
        }
    }

    fn step<G: Game>(&mut self, game: &mut G, tick: u32, input: Option<PackedInput>) {
        let own = game.steered(self.seat);
        for thing in self.things.iter().filter(|thing| Some(thing.key) != own) {
            game.carry(thing.key, 1);
        }
        if let Some(key) = own {
            game.predict(self.seat, input.as_ref().map(G::unpack).as_ref(), true);
            self.predicted[(tick % LONGEST_LEAD) as usize] =
                game.pose(key).map(|pose| (tick, pose));
        }
    }

    fn smooth<G: Game>(&mut self, game: &mut G, is_steady: bool) {
        for thing in &mut self.things {
            let Some(pose) = game.pose(thing.key) else {
                thing.smoothed = None;
                continue;
            };
            let [before, now] =
                thing.smoothed.get_or_insert(Smoothed::new(pose)).advance(pose, is_steady);
            game.place(thing.key, before, now);
        }
    }
}

fn witness<G: Game>(game: &mut G, mut events: &[u8]) {
    for _ in 0..MOST_EVENTS {
        match postcard::take_from_bytes(events) {
            Ok((event, rest)) if !events.is_empty() => {
                game.witness(event);
                events = rest;
            }
            _ => return,
        }
    }
}
