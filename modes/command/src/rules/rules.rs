//! What the host chooses, and who has won.

use super::tuning::{SKILLS, Skill};
use super::{Event, Squad, War};
use sim::multiplayer::{Choice, MAX_PLAYERS, MOST_OPTIONS, Occupant, Seat, Setup, Verdict};
use sim::terrain::Hour;
use sim::{Difficulty, TICKS_PER_SECOND};

/// For a headquarters.
const RAZING_POINTS: i32 = 2000;

pub const OPTIONS: [Choice; 4] = [
    Choice { name: "Funds", values: &["200", "500", "1500", "4000"], default: 1 },
    Choice { name: "Minutes", values: &["1", "3", "10", "20", "60"], default: 3 },
    Choice { name: "Time", values: &["Day", "Dusk", "Night"], default: 1 },
    Choice { name: "Skill", values: &["Easy", "Normal", "Hard"], default: 1 },
];

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// What each player starts with.
    pub funds: u32,
    /// After this many, the soundest headquarters wins.
    pub ticks: u32,
    pub hour: Hour,
    pub skill: &'static Skill,
}

impl Rules {
    pub(super) fn new(chosen: [u8; MOST_OPTIONS]) -> Self {
        let index = |option: usize| usize::from(chosen[option]) % OPTIONS[option].values.len();
        let number = |option: usize| OPTIONS[option].values[index(option)].parse().unwrap_or(0);
        Self {
            funds: number(0),
            ticks: number(1) * 60 * TICKS_PER_SECOND,
            hour: Hour::ALL[index(2)],
            skill: &SKILLS[index(3)],
        }
    }
}

/// One person, in the first seat, against up to seven computers.
pub fn skirmish(seed: u64, bots: usize, difficulty: Difficulty, hour: Hour) -> Setup {
    let seats = std::array::from_fn(|seat| match seat {
        0 => Occupant::Person { pick: 0 },
        _ if seat <= bots => Occupant::Bot,
        _ => Occupant::Empty,
    });
    let options = [OPTIONS[0].default, OPTIONS[1].default, hour as u8, difficulty as u8, 0, 0];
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
    pub(super) fn judge(&self) -> Option<Verdict> {
        let all = self.sites.iter().take_while(|site| site.is_headquarters);
        let standing = all.clone().filter(|site| site.stands()).count();
        if self.now < self.rules.ticks && (standing > 1 || all.count() == 1) {
            return None;
        }
        let merits: [_; MAX_PLAYERS] = std::array::from_fn(|seat| {
            let health = self.headquarters(seat).filter(|site| site.stands())?.health;
            let army: i32 = self.members(seat, Squad::ALL).map(|unit| unit.health).sum();
            Some((health, self.players[seat].score.points, army))
        });
        let best = merits.into_iter().max().flatten();
        let mut leaders = (0..MAX_PLAYERS).filter(|&seat| best.is_some() && merits[seat] == best);
        Some(match (leaders.next(), leaders.next()) {
            (Some(seat), None) => Verdict::Winner(seat),
            _ => Verdict::Draw,
        })
    }
}
