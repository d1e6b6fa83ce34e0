//! What the host chooses, and who has won.

use super::Arena;
use super::tuning::{BISON, HORNET, LYNX, SKILLS, Skill};
use sim::TICKS_PER_SECOND;
use sim::multiplayer::{Choice, MAX_PLAYERS, MOST_OPTIONS, Seat, Verdict};
use sim::terrain::Hour;
use std::cmp::Reverse;

const KILLS: Choice =
    Choice { name: "Kills", values: &["1", "5", "10", "15", "25", "50"], default: 4 };
const MINUTES: Choice =
    Choice { name: "Minutes", values: &["1", "3", "5", "10", "20", "60"], default: 2 };
const HOUR: Choice = Choice { name: "Time", values: &["Day", "Dusk", "Night"], default: 1 };
const SKILL: Choice =
    Choice { name: "Skill", values: &[SKILLS[0].name, SKILLS[1].name, SKILLS[2].name], default: 1 };
pub const OPTIONS: [Choice; 4] = [KILLS, MINUTES, HOUR, SKILL];
pub const TANK: Choice =
    Choice { name: "Tank", values: &[HORNET.name, LYNX.name, BISON.name], default: 1 };

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The first to this many wins.
    pub kills: u32,
    /// The leader wins after this many.
    pub ticks: u32,
    pub hour: Hour,
    pub skill: &'static Skill,
}

impl Rules {
    /// `chosen` holds an index for each of [`OPTIONS`].
    pub fn new(chosen: [u8; MOST_OPTIONS]) -> Self {
        let [kills, minutes, hour, skill] =
            std::array::from_fn(|it| usize::from(chosen[it]).min(OPTIONS[it].values.len() - 1));
        let number = |text: &str| text.parse::<u32>().expect("every limit is a number");
        Self {
            kills: number(KILLS.values[kills]),
            ticks: number(MINUTES.values[minutes]) * 60 * TICKS_PER_SECOND,
            hour: Hour::ALL[hour],
            skill: &SKILLS[skill],
        }
    }
}

impl Arena {
    /// The seats in use, best first: by most kills, then fewest deaths.
    pub fn ranking(&self) -> impl Iterator<Item = Seat> + use<'_> {
        let mut seats: [Seat; MAX_PLAYERS] = std::array::from_fn(|seat| seat);
        seats.sort_unstable_by_key(|&seat| (Reverse(self.merit(seat)), seat));
        seats.into_iter().filter(|&seat| self.tanks[seat].is_some())
    }

    /// Until the time limit, or as it stood when the match ended.
    pub fn ticks_left(&self) -> u32 {
        self.rules.ticks.saturating_sub(self.ending.map_or(self.now, |(_, tick)| tick))
    }

    pub(super) fn judge(&self) -> Option<Verdict> {
        let won = self.tanks().any(|(_, tank)| tank.score.kills >= self.rules.kills);
        if !won && self.now < self.rules.ticks {
            return None;
        }
        let mut ranking = self.ranking();
        Some(match (ranking.next(), ranking.next()) {
            (Some(first), Some(second)) if self.merit(first) == self.merit(second) => Verdict::Draw,
            (first, _) => first.map_or(Verdict::Draw, Verdict::Winner),
        })
    }

    fn merit(&self, seat: Seat) -> Option<(u32, Reverse<u32>)> {
        self.tanks[seat].map(|tank| (tank.score.kills, Reverse(tank.score.deaths)))
    }
}
