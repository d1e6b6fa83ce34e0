//! What the host chooses.

use super::tuning::{SKILLS, Skill};
use level::terrain::TimeOfDay;
use sim::multiplayer::{Choice, MAX_OPTIONS, Occupant, Setup};
use sim::{Difficulty, TICKS_PER_SECOND};

const FUNDS: Choice = Choice { name: "Funds", values: &["200", "500", "1500", "4000"], default: 1 };
const MINUTES: Choice =
    Choice { name: "Minutes", values: &["1", "3", "10", "20", "60"], default: 3 };
const TEAMS: Choice = Choice { name: "Teams", values: &["Off", "2", "3", "4"], default: 0 };
pub const OPTIONS: [Choice; 5] = [FUNDS, MINUTES, TimeOfDay::CHOICE, Choice::SKILL, TEAMS];

#[derive(Clone, Copy, Debug)]
pub struct MatchOptions {
    /// What each player starts with.
    pub funds: u32,
    /// After this many, the healthiest headquarters wins.
    pub ticks: u32,
    pub hour: TimeOfDay,
    pub skill: &'static Skill,
    /// Among how many alliances the sides are shared, unless each fights alone.
    pub teams: Option<usize>,
}

impl MatchOptions {
    pub(super) fn new([funds, minutes, hour, skill, teams, ..]: [u8; MAX_OPTIONS]) -> Self {
        Self {
            funds: FUNDS.number(funds),
            ticks: MINUTES.number(minutes) * 60 * TICKS_PER_SECOND,
            hour: TimeOfDay::chosen(hour),
            skill: &SKILLS[Choice::SKILL.valid(skill)],
            teams: TEAMS.values[TEAMS.valid(teams)].parse().ok(),
        }
    }
}

/// One person, in the first seat, against up to seven computers.
pub fn skirmish(seed: u64, bots: usize, difficulty: Difficulty, hour: TimeOfDay) -> Setup {
    let seats = std::array::from_fn(|seat| match seat {
        0 => Occupant::Person { pick: 0 },
        _ if seat <= bots => Occupant::Bot,
        _ => Occupant::Empty,
    });
    let mut options = Choice::defaults(&OPTIONS);
    (options[2], options[3]) = (hour as u8, difficulty as u8);
    Setup { seed, options, seats }
}
