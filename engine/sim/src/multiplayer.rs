//! What a mode's rules provide, so that they can be played over the network.
//!
//! The server runs the one true [`Game`], and [describes](Game::describe) it as records of whole
//! numbers. Each client keeps a replica: a game made from the same [`Setup`], which is never
//! ticked, but [applies](Game::apply_snapshot) records and extrapolates from them. Scene, HUD, sound and
//! autopilot read a replica just as they read the real thing.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub const MAX_PLAYERS: usize = 8;
pub const MOST_OPTIONS: usize = 6;
pub const MOST_FIELDS: usize = 24;
/// What a replica hears of this soon after joining happened before it came.
pub const CATCHING_UP_TICKS: u32 = 2 * super::TICKS_PER_SECOND;

/// A player's place in a match, below [`MAX_PLAYERS`].
pub type Seat = usize;
/// Names a record. Small keys are cheaper to send.
pub type Key = u16;
/// A record's numbers, padded with zeros. One that is unchanged costs a bit, and any other four
/// bits for every three bits of its change.
pub type Fields = [i32; MOST_FIELDS];
/// One tick's input, quantised. It is coded against the tick before.
pub type PackedInput = [i32; 8];

/// Everything that a match starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// For each of [`Game::OPTIONS`], a valid index into its values.
    pub options: [u8; MOST_OPTIONS],
    pub seats: [Occupant; MAX_PLAYERS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    #[default]
    Empty,
    /// The game plays this seat itself.
    Bot,
    /// `pick` is a valid index into the values of [`Game::PICK`], or 0 if there is none.
    Person { pick: u8 },
}

/// Who a client's snapshots are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewer {
    pub seat: Seat,
    /// Otherwise it only follows that seat, and predicts nothing.
    pub plays: bool,
}

/// Something that is chosen in the lobby.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub name: &'static str,
    pub values: &'static [&'static str],
    pub default: u8,
}

impl Choice {
    /// Finds one by its name, in any letter case.
    pub fn among(choices: &[Self], name: &str) -> Result<usize, String> {
        let names: Vec<_> = choices.iter().map(|choice| choice.name).collect();
        let index = names.iter().position(|known| known.eq_ignore_ascii_case(name));
        index.ok_or_else(|| format!("there is no {name:?} to set; there is {}", names.join(", ")))
    }

    pub fn index_of(&self, wanted: &str) -> Result<u8, String> {
        let index = self.values.iter().position(|value| value.eq_ignore_ascii_case(wanted));
        let complaint =
            || format!("{} cannot be {wanted:?}; use {}", self.name, self.values.join(", "));
        index.map(|index| index as u8).ok_or_else(complaint)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub points: i32,
    pub kills: u32,
    pub deaths: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Winner(Seat),
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
    /// Changes when the thing is put somewhere new, as at a respawn. Such a jump is not smoothed.
    pub life: u8,
}

/// Anything that arrives from the network may hold any value, and must not cause a panic.
pub trait Game: Sized + 'static {
    /// As in `panzer-server --mode NAME`.
    const NAME: &'static str;
    /// The most that a client receives.
    const BYTES_PER_SECOND: usize;
    /// Whether a person can take a seat in a match that has begun.
    const DROP_IN: bool;
    /// What the host chooses.
    const OPTIONS: &'static [Choice];
    /// What each player chooses.
    const PICK: Option<Choice>;
    /// A line about each of its values.
    const PICK_NOTES: &'static [&'static str] = &[];

    /// What a player holds down during one tick. If one is lost, the one before is repeated.
    type Input: Copy;
    /// What a player asks for once. Orders arrive in order, and are never lost.
    type Order: Serialize + DeserializeOwned;
    /// What is seen and heard. One with no [headline](Self::headline) may be lost on the way.
    type Event: Serialize + DeserializeOwned;

    fn new(setup: &Setup) -> Self;
    fn pack(input: &Self::Input) -> PackedInput;
    fn unpack(packed: &PackedInput) -> Self::Input;
    /// A line for the message area and the server's log, such as who destroyed whom.
    fn headline(event: &Self::Event, names: &[&str; MAX_PLAYERS]) -> Option<String>;
    fn score(&self, seat: Seat) -> Score;
    /// Once there is one, it and the scores stay as they are, though ticks go on.
    fn verdict(&self) -> Option<Verdict>;
    /// The record that `seat`'s input moves. It is in every snapshot, and is predicted.
    fn steered(&self, seat: Seat) -> Option<Key>;

    // The true game.

    /// Somebody came or went.
    fn seat(&mut self, seat: Seat, occupant: Occupant);
    /// A person's connection was lost, or they are back. What they have is kept for them.
    fn set_absent(&mut self, seat: Seat, absent: bool);
    /// Comes between ticks. The game checks that `seat` may give it.
    fn order(&mut self, seat: Seat, order: Self::Order);
    /// A person with no input has let go of the controls.
    fn tick(&mut self, inputs: &[Option<Self::Input>; MAX_PLAYERS]);
    /// Those of the last tick.
    fn events(&self) -> &[Self::Event];
    /// Whether an event with no headline is worth sending to `viewer`.
    fn concerns(&self, event: &Self::Event, viewer: Viewer) -> bool;
    /// Gives `put` the key, importance and fields of everything that `viewer` should know. Only
    /// changes are sent. When they do not all fit, twice the importance is sent twice as often.
    fn describe(&self, viewer: Seat, put: &mut impl FnMut(Key, f32, &[i32]));

    // A replica.

    /// Begins a tick, and drops the last one's events. The true game's first tick is 1.
    fn begin(&mut self, tick: u32);
    /// Adds to this tick's [events](Self::events).
    fn apply_event(&mut self, event: Self::Event);
    /// Creates or overwrites a thing, as it was after the true game's `tick`.
    fn apply_snapshot(&mut self, key: Key, fields: &Fields, tick: u32);
    /// The record is no longer described.
    fn remove_record(&mut self, key: Key);
    /// Moves a thing on from its position, velocity and acceleration.
    fn extrapolate(&mut self, key: Key, ticks: u32);
    /// Moves what `seat` steers by one tick, as [`tick`](Self::tick) would. After each snapshot
    /// the ticks since are replayed. Only a `fresh` one, which is not a replay, may add events.
    fn predict(&mut self, seat: Seat, input: Option<&Self::Input>, fresh: bool);
    /// `None` for a record that does not move, or a thing that is dead.
    fn pose(&self, key: Key) -> Option<Pose>;
    /// Puts a thing at `now`, to be drawn as coming from `before`. Corrections are smoothed
    /// through this, and the exact pose is put back before the thing is next moved.
    fn place(&mut self, key: Key, before: Pose, now: Pose);
}

/// `value` as a whole number of `step`s.
pub fn to_steps(value: f32, step: f32) -> i32 {
    libm::roundf(value / step) as i32
}

pub fn from_steps(steps: i32, step: f32) -> f32 {
    steps as f32 * step
}

/// As a field of a record.
pub fn encode_verdict(verdict: Option<Verdict>) -> i32 {
    match verdict {
        None => 0,
        Some(Verdict::Winner(seat)) => seat as i32 + 1,
        Some(Verdict::Draw) => -1,
    }
}

pub fn decode_verdict(field: i32) -> Option<Verdict> {
    let seat = (field as Seat).checked_sub(1)?;
    Some(if seat < MAX_PLAYERS { Verdict::Winner(seat) } else { Verdict::Draw })
}
