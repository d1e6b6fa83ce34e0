//! What a mode's rules add to [`Simulation`], so that they can be played over the network.
//!
//! The server runs the authoritative game, and writes snapshots of it as records of integers. Each
//! client keeps a replica: a game made from the same [`Setup`], which is never ticked, but applies
//! those records and extrapolates from them. View, HUD, sound and autopilot read a replica just as
//! they read the authoritative game.

use crate::{Outcome, Simulation};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub const MAX_PLAYERS: usize = 8;
pub const MAX_OPTIONS: usize = 8;
pub const MAX_FIELDS: usize = 24;

/// A player's place in a match, below [`MAX_PLAYERS`].
pub type Seat = usize;
/// Names a record. Small keys are cheaper to send.
pub type Key = u16;
/// A record's numbers, padded with zeros. One that is unchanged costs a bit, and any other four
/// bits for every three bits of its change.
pub type Fields = [i32; MAX_FIELDS];
/// One tick's input, quantised. It is coded against the tick before.
pub type PackedInput = [i32; 8];
/// One tick's input for each seat. A person with none has let go of the controls.
pub type Inputs<Input> = [Option<Input>; MAX_PLAYERS];

/// Everything that a match starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// For each of [`NetGame::OPTIONS`], a valid index into its values.
    pub options: [u8; MAX_OPTIONS],
    pub seats: [Occupant; MAX_PLAYERS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    #[default]
    Empty,
    /// The game plays this seat itself.
    Bot,
    /// `pick` is a valid index into the values of [`NetGame::PICK`], or 0 if there is none.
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
    /// The bots' skill, in the order of [`Difficulty`](crate::Difficulty).
    pub const SKILL: Self = Self { name: "Skill", values: &["Easy", "Normal", "Hard"], default: 1 };

    /// For [`Setup::options`].
    pub fn defaults(choices: &[Self]) -> [u8; MAX_OPTIONS] {
        std::array::from_fn(|n| choices.get(n).map_or(0, |choice| choice.default))
    }

    /// `index`, or the default if that is out of range.
    pub fn valid(&self, index: u8) -> usize {
        usize::from(if usize::from(index) < self.values.len() { index } else { self.default })
    }

    /// The value at `index`, for a choice among numbers.
    pub fn number(&self, index: u8) -> u32 {
        self.values[self.valid(index)].parse().expect("every value is a number")
    }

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
    /// Of a winning team, its best player.
    Winner(Seat),
    Draw,
}

impl Verdict {
    /// The seat with the highest `rank` wins, unless it is tied. A seat with none is out.
    pub fn by_rank<R: Ord>(rank: impl Fn(Seat) -> Option<R>) -> Self {
        let best = (0..MAX_PLAYERS).filter_map(&rank).max();
        let mut leaders = (0..MAX_PLAYERS).filter(|&seat| best.is_some() && rank(seat) == best);
        match (leaders.next(), leaders.next()) {
            (Some(seat), None) => Self::Winner(seat),
            _ => Self::Draw,
        }
    }

    pub fn outcome(self, seat: Seat) -> Outcome {
        if self == Self::Winner(seat) { Outcome::Won } else { Outcome::Lost }
    }
}

/// What a [`Verdict`] means for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Won,
    /// It shares the lead.
    Drawn,
    Lost,
}

/// Seats that win or lose together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Team {
    pub name: &'static str,
    /// The seat whose colour they all wear.
    pub colour: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
    /// Changes when the entity is put somewhere new, as at a respawn. Such a jump is not smoothed.
    pub life: u8,
}

/// A simulation that a server can run and a client can replicate.
///
/// Anything that arrives from the network may hold any value, and must not cause a panic. An event
/// with no [headline](Self::headline) may be lost on the way.
pub trait NetGame:
    Simulation<Command = Inputs<<Self as NetGame>::Input>, Event: Serialize + DeserializeOwned>
    + Sized
    + 'static
{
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

    fn new(setup: &Setup) -> Self;
    fn pack(input: &Self::Input) -> PackedInput;
    fn unpack(packed: &PackedInput) -> Self::Input;
    /// A line for the message area and the server's log, such as who destroyed whom.
    fn headline(event: &Self::Event, names: &[&str; MAX_PLAYERS]) -> Option<String>;
    fn score(&self, seat: Seat) -> Score;
    /// Once there is one, it and the scores stay as they are, though ticks go on.
    fn verdict(&self) -> Option<Verdict>;
    /// The record that `seat`'s input moves. It is in every snapshot, and is predicted.
    fn controlled_record(&self, seat: Seat) -> Option<Key>;

    /// Whether the option with this index means anything beside the others. Menus hide it if not.
    fn option_applies(_option: usize, _options: &[u8; MAX_OPTIONS]) -> bool {
        true
    }

    /// The team that a seat plays for, in a match that has teams.
    fn team_of(_options: &[u8; MAX_OPTIONS], _: Seat, _: Occupant) -> Option<Team> {
        None
    }

    /// What a seat and its allies are called, in a game whose allies keep their own colours.
    fn alliance_name(&self, _: Seat) -> Option<String> {
        None
    }

    /// Once there is a verdict. Unless a game knows better, all its seats share a draw.
    fn standing(&self, seat: Seat) -> Option<Standing> {
        Some(match (self.verdict()?, self.outcome(seat)) {
            (_, Outcome::Won) => Standing::Won,
            (Verdict::Draw, _) => Standing::Drawn,
            (Verdict::Winner(_), _) => Standing::Lost,
        })
    }

    // On the server.

    /// Somebody came or went.
    fn set_occupant(&mut self, seat: Seat, occupant: Occupant);
    /// A person's connection was lost, or they are back. What they have is kept for them.
    fn set_absent(&mut self, seat: Seat, absent: bool);
    /// Comes between ticks. The game checks that `seat` may give it.
    fn apply_order(&mut self, seat: Seat, order: Self::Order);
    /// Whether an event with no headline is worth sending to `viewer`.
    fn is_relevant(&self, event: &Self::Event, viewer: Viewer) -> bool;
    /// Gives `put` the key, importance and fields of everything that `viewer` should know. Only
    /// changes are sent. When they do not all fit, twice the importance is sent twice as often.
    fn write_snapshot(&self, viewer: Seat, put: &mut impl FnMut(Key, f32, &[i32]));

    // On a replica.

    /// Begins a tick, and drops the last one's events. The server's first tick is 1.
    fn begin_replica_tick(&mut self, tick: u32);
    /// Adds to this tick's [events](Simulation::events).
    fn apply_event(&mut self, event: Self::Event);
    /// Creates or overwrites an entity, as it was after the server's `tick`.
    fn apply_snapshot(&mut self, key: Key, fields: &Fields, tick: u32);
    /// The record is no longer described.
    fn remove_record(&mut self, key: Key);
    /// Moves an entity on from its position, velocity and acceleration.
    fn extrapolate(&mut self, key: Key, ticks: u32);
    /// Moves what `seat` steers by one tick, as [`tick`](Simulation::tick) would. After each
    /// snapshot the ticks since are replayed. Only a `fresh` one, which is not a replay, may add
    /// events.
    fn predict(&mut self, seat: Seat, input: Option<&Self::Input>, fresh: bool);
    /// `None` for a record that does not move, or an entity that is dead.
    fn pose(&self, key: Key) -> Option<Pose>;
    /// Puts an entity at `now`, to be drawn as coming from `before`. Corrections are smoothed
    /// through this, and the exact pose is put back before the entity is next moved.
    fn set_pose(&mut self, key: Key, before: Pose, now: Pose);
}

/// `value` as a number of `step`s.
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
