//! What the host chooses, and who has won.

use super::Arena;
use super::tuning::{BISON, HORNET, LYNX, SKILLS, Skill};
use level::terrain::TimeOfDay;
use sim::TICKS_PER_SECOND;
use sim::multiplayer::{Choice, MAX_OPTIONS, MAX_PLAYERS, Seat, Verdict};
use std::cmp::Reverse;

const KILLS: Choice =
    Choice { name: "Kills", values: &["1", "5", "10", "15", "25", "50"], default: 4 };
const MINUTES: Choice =
    Choice { name: "Minutes", values: &["1", "3", "5", "10", "20", "60"], default: 2 };
pub const OPTIONS: [Choice; 4] = [KILLS, MINUTES, TimeOfDay::CHOICE, Choice::SKILL];
pub const TANK: Choice =
    Choice { name: "Tank", values: &[HORNET.name, LYNX.name, BISON.name], default: 1 };

#[derive(Clone, Copy, Debug)]
pub struct MatchOptions {
    /// The first to this many wins.
    pub kills: u32,
    /// The leader wins after this many.
    pub ticks: u32,
    pub hour: TimeOfDay,
    pub skill: &'static Skill,
}

impl MatchOptions {
    /// From an index for each of [`OPTIONS`].
    pub fn new([kills, minutes, hour, skill, ..]: [u8; MAX_OPTIONS]) -> Self {
        Self {
            kills: KILLS.number(kills),
            ticks: MINUTES.number(minutes) * 60 * TICKS_PER_SECOND,
            hour: TimeOfDay::chosen(hour),
            skill: &SKILLS[Choice::SKILL.valid(skill)],
        }
    }
}

impl Arena {
    /// The seats in use, best first: by most kills, then fewest deaths.
    pub fn ranking(&self) -> impl Iterator<Item = Seat> + use<'_> {
        let mut seats: [Seat; MAX_PLAYERS] = std::array::from_fn(|seat| seat);
        seats.sort_unstable_by_key(|&seat| (Reverse(self.rank(seat)), seat));
        seats.into_iter().filter(|&seat| self.tanks[seat].is_some())
    }

    /// Until the time limit, or as it stood when the match ended.
    pub fn ticks_left(&self) -> u32 {
        self.options.ticks.saturating_sub(self.ending.map_or(self.now, |(_, tick)| tick))
    }

    pub(super) fn decide_verdict(&self) -> Option<Verdict> {
        let won = self.tanks().any(|(_, tank)| tank.score.kills >= self.options.kills);
        (won || self.now >= self.options.ticks).then(|| Verdict::by_rank(|seat| self.rank(seat)))
    }

    fn rank(&self, seat: Seat) -> Option<(u32, Reverse<u32>)> {
        self.tanks[seat].map(|tank| (tank.score.kills, Reverse(tank.score.deaths)))
    }
}
