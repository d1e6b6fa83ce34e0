//! A minimal game with far more changing records than a snapshot holds.

use glam::{Quat, Vec3};
use sim::hash::StateHasher;
use sim::multiplayer::*;
use sim::{Outcome, Simulation};
use std::collections::BTreeMap;

pub const DOTS: Key = 200;
/// After this many ticks, only the players' own dots move.
pub const MOVING_TICKS: u32 = 900;

/// The first dots are the players'.
#[derive(Default)]
pub struct TestGame {
    /// Position, speed, and a digest of the orders from the dot's owner.
    pub dots: BTreeMap<Key, [i32; 3]>,
    /// Where each is drawn.
    pub shown: BTreeMap<Key, [f32; 2]>,
    /// How often a snapshot has updated each.
    pub updates: BTreeMap<Key, u32>,
    now: u32,
    events: Vec<u16>,
    orders: Vec<u16>,
}

pub fn digest(before: i32, order: u16) -> i32 {
    before.wrapping_mul(31).wrapping_add(order.into())
}

pub fn importance(key: Key) -> f32 {
    if key < DOTS / 4 { 4.0 } else { 1.0 }
}

impl Simulation for TestGame {
    type Command = Inputs<i8>;
    /// An order that was given.
    type Event = u16;

    fn tick(&mut self, inputs: &Inputs<i8>) {
        self.now += 1;
        self.events = std::mem::take(&mut self.orders);
        for (&key, dot) in self.dots.range_mut(MAX_PLAYERS as Key..) {
            let speed = (self.now * u32::from(key) / 700 % 41) as i32 - 20;
            dot[1] = if self.now < MOVING_TICKS { speed } else { 0 };
            dot[0] += dot[1];
        }
        if self.now < MOVING_TICKS {
            // One of the last few comes or goes.
            let key = DOTS - 1 - (self.now * self.now / 7 % 13) as Key;
            if self.dots.remove(&key).is_none() {
                self.dots.insert(key, [self.now as i32, 0, 0]);
            }
        }
        (0..MAX_PLAYERS).for_each(|seat| self.predict(seat, inputs[seat].as_ref(), true));
    }

    fn events(&self) -> &[u16] {
        &self.events
    }

    fn outcome(&self, _: Seat) -> Outcome {
        Outcome::Running
    }

    fn state_hash(&self) -> u64 {
        StateHasher::default().u32s(self.dots.values().flatten().map(|&it| it as u32)).finish()
    }
}

impl NetGame for TestGame {
    const NAME: &'static str = "test";
    const BYTES_PER_SECOND: usize = 4000;
    const DROP_IN: bool = false;
    const OPTIONS: &'static [Choice] = &[Choice { name: "Mood", values: &["A", "B"], default: 0 }];
    const PICK: Option<Choice> = Some(Self::OPTIONS[0]);

    type Input = i8;
    type Order = u16;

    fn new(_: &Setup) -> Self {
        Self { dots: (0..DOTS).map(|key| (key, [0; 3])).collect(), ..Self::default() }
    }

    fn pack(input: &i8) -> PackedInput {
        [(*input).into(), 0, 0, 0, 0, 0, 0, 0]
    }

    fn unpack(packed: &PackedInput) -> i8 {
        packed[0].clamp(-100, 100) as i8
    }

    fn headline(order: &u16, _: &[&str; MAX_PLAYERS]) -> Option<String> {
        order.is_multiple_of(10).then(|| format!("Order {order}"))
    }

    fn score(&self, _: Seat) -> Score {
        Score::default()
    }

    fn verdict(&self) -> Option<Verdict> {
        None
    }

    fn controlled_record(&self, seat: Seat) -> Option<Key> {
        Some(seat as Key)
    }

    fn set_occupant(&mut self, _: Seat, _: Occupant) {}

    fn set_absent(&mut self, _: Seat, _: bool) {}

    fn apply_order(&mut self, seat: Seat, order: u16) {
        self.dots.entry(seat as Key).and_modify(|dot| dot[2] = digest(dot[2], order));
        self.orders.push(order);
    }

    fn is_relevant(&self, _: &u16, _: Viewer) -> bool {
        true
    }

    fn write_snapshot(&self, _: Seat, put: &mut impl FnMut(Key, f32, &[i32])) {
        self.dots.iter().for_each(|(&key, dot)| put(key, importance(key), dot));
    }

    fn begin_replica_tick(&mut self, _: u32) {
        self.events.clear();
    }

    fn apply_event(&mut self, event: u16) {
        self.events.push(event);
    }

    fn apply_snapshot(&mut self, key: Key, &[position, speed, orders, ..]: &Fields, _: u32) {
        self.dots.insert(key, [position, speed, orders]);
        *self.updates.entry(key).or_default() += 1;
    }

    fn remove_record(&mut self, key: Key) {
        self.dots.remove(&key);
    }

    fn extrapolate(&mut self, key: Key, ticks: u32) {
        if let Some([position, speed, _]) = self.dots.get_mut(&key) {
            *position = position.wrapping_add(speed.wrapping_mul(ticks as i32));
        }
    }

    fn predict(&mut self, seat: Seat, input: Option<&i8>, _: bool) {
        let key = seat as Key;
        self.dots.entry(key).and_modify(|dot| dot[1] = input.map_or(0, |&speed| speed.into()));
        self.extrapolate(key, 1);
    }

    /// A unit of position is a centimetre.
    fn pose(&self, key: Key) -> Option<Pose> {
        let position = Vec3::X * self.dots.get(&key)?[0] as f32 / 100.0;
        Some(Pose { position, rotation: Quat::IDENTITY, life: 0 })
    }

    fn set_pose(&mut self, key: Key, before: Pose, now: Pose) {
        self.shown.insert(key, [before.position.x, now.position.x]);
    }
}
