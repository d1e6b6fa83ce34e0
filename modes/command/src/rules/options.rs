//! What the host chooses, and who has won.

use super::tuning::{SKILLS, Skill};
use super::{Event, Squad, War};
use level::terrain::TimeOfDay;
use sim::multiplayer::{Choice, MAX_OPTIONS, Occupant, Seat, Setup, Verdict};
use sim::{Difficulty, TICKS_PER_SECOND};

/// For a headquarters.
const RAZING_POINTS: i32 = 2000;

const FUNDS: Choice = Choice { name: "Funds", values: &["200", "500", "1500", "4000"], default: 1 };
const MINUTES: Choice =
    Choice { name: "Minutes", values: &["1", "3", "10", "20", "60"], default: 3 };
pub const OPTIONS: [Choice; 4] = [FUNDS, MINUTES, TimeOfDay::CHOICE, Choice::SKILL];

#[derive(Clone, Copy, Debug)]
pub struct MatchOptions {
    /// What each player starts with.
    pub funds: u32,
    /// After this many, the healthiest headquarters wins.
    pub ticks: u32,
    pub hour: TimeOfDay,
    pub skill: &'static Skill,
}

impl MatchOptions {
    pub(super) fn new([funds, minutes, hour, skill, ..]: [u8; MAX_OPTIONS]) -> Self {
        Self {
            funds: FUNDS.number(funds),
            ticks: MINUTES.number(minutes) * 60 * TICKS_PER_SECOND,
            hour: TimeOfDay::chosen(hour),
            skill: &SKILLS[Choice::SKILL.valid(skill)],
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
    let options = [FUNDS.default, MINUTES.default, hour as u8, difficulty as u8, 0, 0];
    Setup { seed, options, seats }
}

impl War {
    /// Its army falls with its headquarters, and its depots are free again.
    pub(super) fn defeat(&mut self, seat: Seat, by: Seat) {
        self.players[by].score.points += RAZING_POINTS;
        self.events.push(Event::Defeated { seat, by });
        self.army(seat).slots(seat).for_each(|slot| self.units[slot].health = 0);
        for depot in self.sites.iter_mut().filter(|it| !it.is_headquarters) {
            depot.owner.take_if(|owner| *owner == seat);
        }
    }

    /// A player with no opponent can practise until the time is up.
    pub(super) fn decide_verdict(&self) -> Option<Verdict> {
        let all = self.sites.iter().take_while(|site| site.is_headquarters);
        let standing = all.clone().filter(|site| site.stands()).count();
        if self.now < self.options.ticks && (standing > 1 || all.count() == 1) {
            return None;
        }
        Some(Verdict::by_rank(|seat| {
            let health = self.headquarters(seat).filter(|site| site.stands())?.health;
            let army: i32 = self.members(seat, Squad::ALL).map(|unit| unit.health).sum();
            Some((health, self.players[seat].score.points, army))
        }))
    }
}
