//! What the host chooses.

use super::field::{MAPS, Map};
use super::tuning::{BISON, COUNTDOWN_TICKS, HORNET, LYNX, SKILLS, Skill};
use level::terrain::TimeOfDay;
use serde::{Deserialize, Serialize};
use sim::TICKS_PER_SECOND;
use sim::multiplayer::{Choice, MAX_OPTIONS, Occupant, Seat, Team};

pub const RULES: Choice =
    Choice { name: "Rules", values: &["Deathmatch", "Teams", "Flag"], default: 0 };
pub const MAP: Choice = Choice {
    name: "Map",
    values: &[MAPS[0].name, MAPS[1].name, MAPS[2].name, MAPS[3].name, MAPS[4].name],
    default: 0,
};
pub const SIDES: Choice = Choice { name: "Sides", values: &["Mixed", "Co-op"], default: 0 };
const CAPTURES: Choice = Choice { name: "Captures", values: &["1", "3", "5", "10"], default: 1 };
const KILLS: Choice =
    Choice { name: "Kills", values: &["1", "5", "10", "15", "25", "50", "100"], default: 4 };
const MINUTES: Choice =
    Choice { name: "Minutes", values: &["1", "3", "5", "10", "20", "60"], default: 2 };
pub const OPTIONS: [Choice; 8] =
    [RULES, MAP, SIDES, CAPTURES, KILLS, MINUTES, TimeOfDay::CHOICE, Choice::SKILL];
pub const TANK: Choice =
    Choice { name: "Tank", values: &[HORNET.name, LYNX.name, BISON.name], default: 1 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    Deathmatch,
    Teams,
    Flag,
}

/// One of two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Blue,
    Red,
}

impl Side {
    pub const ALL: [Self; 2] = [Self::Blue, Self::Red];

    pub fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Blue", "Red"][self as usize]
    }

    /// The first two seats are blue and red.
    pub fn team(self) -> Team {
        Team { name: ["Blue team", "Red team"][self as usize], colour: self as Seat }
    }
}

#[derive(Clone, Copy)]
pub struct MatchOptions {
    pub rules: RuleSet,
    pub map: &'static Map,
    /// Whether all the people are on one side, and all the bots on the other.
    pub is_cooperative: bool,
    /// The first to this many kills or captures wins.
    pub limit: u32,
    /// Nothing moves or fires for this many ticks.
    pub countdown: u32,
    /// The leader wins after this many more.
    pub ticks: u32,
    pub hour: TimeOfDay,
    pub skill: &'static Skill,
}

impl MatchOptions {
    /// From an index for each of [`OPTIONS`].
    pub fn new(options: [u8; MAX_OPTIONS]) -> Self {
        let [rules, map, sides, captures, kills, minutes, hour, skill] = options;
        let rules = [RuleSet::Deathmatch, RuleSet::Teams, RuleSet::Flag][RULES.valid(rules)];
        Self {
            rules,
            map: &MAPS[MAP.valid(map)],
            is_cooperative: SIDES.valid(sides) == 1,
            limit: match rules {
                RuleSet::Flag => CAPTURES.number(captures),
                RuleSet::Deathmatch | RuleSet::Teams => KILLS.number(kills),
            },
            countdown: COUNTDOWN_TICKS,
            ticks: MINUTES.number(minutes) * 60 * TICKS_PER_SECOND,
            hour: TimeOfDay::chosen(hour),
            skill: &SKILLS[Choice::SKILL.valid(skill)],
        }
    }

    /// Whether one of [`OPTIONS`] means anything under these rules.
    pub fn uses(&self, option: &Choice) -> bool {
        match option.name {
            name if name == SIDES.name => self.rules != RuleSet::Deathmatch,
            name if name == CAPTURES.name => self.rules == RuleSet::Flag,
            name if name == KILLS.name => self.rules != RuleSet::Flag,
            _ => true,
        }
    }

    /// Mixed sides take the seats in turn, which keeps them even as people and bots fill those.
    pub fn side_of(&self, seat: Seat, occupant: Occupant) -> Option<Side> {
        let is_red = if self.is_cooperative { occupant == Occupant::Bot } else { seat % 2 == 1 };
        (self.rules != RuleSet::Deathmatch).then_some(Side::ALL[usize::from(is_red)])
    }

    /// What [`limit`](Self::limit) counts: one, and several.
    pub fn unit(&self) -> [&'static str; 2] {
        if self.rules == RuleSet::Flag { ["capture", "captures"] } else { ["kill", "kills"] }
    }
}
