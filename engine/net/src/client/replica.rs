//! Keeps a client's copy of the game at the tick for which the player is now giving input.
//!
//! That tick is ahead of the latest snapshot. The player's own entity is brought there by replaying
//! the inputs since, and all others by extrapolation.

use super::prediction_errors::PredictionErrors;
use super::round::{Round, Update};
use super::smoothing::Smoothed;
use crate::limits::MAX_LEAD_TICKS;
use sim::multiplayer::{Fields, Key, NetGame, PackedInput, Pose, Seat};

const MAX_EVENTS_PER_TICK: usize = 512;

struct Entity {
    key: Key,
    fields: Fields,
    /// `None` while it has no pose.
    smoothed: Option<Smoothed>,
}

pub struct Replica {
    /// A watcher has none, and predicts nothing.
    seat: Option<Seat>,
    /// In the order of their keys.
    entities: Vec<Entity>,
    /// Where the player's own entity was first predicted to be after each tick.
    predicted: [Option<(u32, Pose)>; MAX_LEAD_TICKS as usize],
    /// Those that the latest snapshot changed.
    fresh: Vec<Key>,
}

impl Replica {
    pub fn new(seat: Option<Seat>) -> Self {
        let predicted = [None; MAX_LEAD_TICKS as usize];
        Self { seat, entities: Vec::new(), predicted, fresh: Vec::new() }
    }

    pub fn tick<G: NetGame>(
        &mut self,
        game: &mut G,
        round: &mut Round,
        input: Option<PackedInput>,
        errors: &mut PredictionErrors,
    ) {
        let Some(known) = round.known_tick else { return };
        for (key, smoothed) in self.entities.iter().filter_map(|it| Some((it.key, it.smoothed?))) {
            game.set_pose(key, smoothed.exact, smoothed.exact);
        }
        let (from, to) = (round.clock.catch_up(known), round.clock.advance(known));
        game.begin_replica_tick(to);
        if !round.updates.is_empty() {
            self.apply_updates(game, round, known, errors);
            self.replay(game, round, known, from);
        }
        for tick in from + 1..=to {
            round.record(tick, input);
            self.step(game, tick, input);
        }
        self.smooth(game, to == from + 1);
        apply_events(game, &round.events);
        round.events.clear();
    }

    fn own_key<G: NetGame>(&self, game: &G) -> Option<Key> {
        game.controlled_record(self.seat?)
    }

    /// Leaves each updated entity in its state at the tick `known`.
    fn apply_updates<G: NetGame>(
        &mut self,
        game: &mut G,
        round: &mut Round,
        known: u32,
        errors: &mut PredictionErrors,
    ) {
        self.fresh.clear();
        let mut own_tick = None;
        for Update { key, fields, tick } in round.updates.drain(..) {
            let is_own = self.own_key(game) == Some(key);
            let found = self.entities.binary_search_by_key(&key, |entity| entity.key);
            let Some(fields) = fields else {
                self.entities.retain(|entity| entity.key != key);
                game.remove_record(key);
                continue;
            };
            match found {
                Ok(index) if self.entities[index].fields == fields && !is_own => continue,
                Ok(index) => self.entities[index].fields = fields,
                Err(index) => self.entities.insert(index, Entity { key, fields, smoothed: None }),
            }
            game.apply_snapshot(key, &fields, tick);
            own_tick = own_tick.or(is_own.then_some((key, tick)));
            if tick < known {
                game.extrapolate(key, (known - tick).min(MAX_LEAD_TICKS));
            }
            self.fresh.push(key);
        }
        if let Some((key, _)) = own_tick.filter(|&(_, tick)| tick == known)
            && let Some((tick, guess)) = self.predicted[(known % MAX_LEAD_TICKS) as usize].take()
            && let Some(truth) = game.pose(key)
            && (tick, guess.life, game.verdict()) == (known, truth.life, None)
        {
            errors.add(guess.position.distance(truth.position));
        }
    }

    /// Advances the updated entities from the tick `known` to the tick `now`.
    fn replay<G: NetGame>(&mut self, game: &mut G, round: &Round, known: u32, now: u32) {
        let own = self.own_key(game).filter(|key| self.fresh.contains(key));
        let others = self.fresh.iter().copied().filter(|&key| Some(key) != own);
        if let Some(seat) = own.and(self.seat) {
            // In step, so that they collide where they would on the server.
            for tick in known + 1..=now {
                others.clone().for_each(|key| game.extrapolate(key, 1));
                game.predict(seat, round.input(tick).as_ref().map(G::unpack).as_ref(), false);
            }
        } else {
            others.for_each(|key| game.extrapolate(key, now - known));
        }
        for entity in
            self.entities.iter_mut().filter(|it| self.fresh.binary_search(&it.key).is_ok())
        {
            match (&mut entity.smoothed, game.pose(entity.key)) {
                (Some(smoothed), Some(pose)) => smoothed.correct(pose),
                (smoothed, pose) => *smoothed = pose.map(Smoothed::new),
            }
        }
    }

    fn step<G: NetGame>(&mut self, game: &mut G, tick: u32, input: Option<PackedInput>) {
        let own = self.own_key(game);
        for entity in self.entities.iter().filter(|entity| Some(entity.key) != own) {
            game.extrapolate(entity.key, 1);
        }
        if let Some((key, seat)) = own.zip(self.seat) {
            game.predict(seat, input.as_ref().map(G::unpack).as_ref(), true);
            self.predicted[(tick % MAX_LEAD_TICKS) as usize] =
                game.pose(key).map(|pose| (tick, pose));
        }
    }

    fn smooth<G: NetGame>(&mut self, game: &mut G, is_steady: bool) {
        for entity in &mut self.entities {
            let Some(pose) = game.pose(entity.key) else {
                entity.smoothed = None;
                continue;
            };
            let [before, now] =
                entity.smoothed.get_or_insert(Smoothed::new(pose)).advance(pose, is_steady);
            game.set_pose(entity.key, before, now);
        }
    }
}

fn apply_events<G: NetGame>(game: &mut G, mut events: &[u8]) {
    for _ in 0..MAX_EVENTS_PER_TICK {
        match postcard::take_from_bytes(events) {
            Ok((event, rest)) if !events.is_empty() => {
                game.apply_event(event);
                events = rest;
            }
            _ => return,
        }
    }
}
