//! Who fights beside whom, and who has won.

use super::{Event, Site, SiteKind, Squad, War};
use sim::Outcome;
use sim::multiplayer::{MAX_PLAYERS, Seat, Verdict};

/// For a headquarters.
const RAZING_POINTS: i32 = 2000;

/// Each seat's alliance. Sides that follow each other, and so are neighbours, share one of `count`.
pub(super) fn share_out(sides: &[Seat], count: Option<usize>) -> [u8; MAX_PLAYERS] {
    let count = count.unwrap_or(MAX_PLAYERS).min(sides.len());
    std::array::from_fn(|seat| {
        let nth = sides.iter().position(|&side| side == seat);
        nth.map_or(MAX_PLAYERS + seat, |nth| nth * count / sides.len()) as u8
    })
}

impl War {
    /// From 0.
    pub fn alliance(&self, seat: Seat) -> u8 {
        self.alliances[seat]
    }

    pub fn alliance_letter(&self, seat: Seat) -> char {
        char::from(b'A' + self.alliance(seat))
    }

    /// A seat is its own ally.
    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        self.alliances[one] == self.alliances[other]
    }

    /// Whether it is the seat's or an ally's.
    pub fn is_friendly(&self, site: &Site, seat: Seat) -> bool {
        site.owner.is_some_and(|owner| self.are_allies(owner, seat))
    }

    /// The seat and its allies, with their headquarters, fallen or not.
    pub fn allies(&self, seat: Seat) -> impl Iterator<Item = (Seat, &Site)> + Clone {
        self.sides().filter(move |side| self.are_allies(seat, side.0))
    }

    pub fn has_alliances(&self) -> bool {
        self.sides().any(|(seat, _)| self.allies(seat).count() > 1)
    }

    /// An alliance wins and loses together.
    pub(super) fn outcome_for(&self, seat: Seat) -> Outcome {
        match self.verdict {
            Some(Verdict::Winner(winner)) if self.are_allies(winner, seat) => Outcome::Won,
            None if self.allies(seat).any(|(_, home)| home.stands()) => Outcome::Running,
            _ => Outcome::Lost,
        }
    }

    /// Its army and its structures fall with its headquarters, and its depots are free again.
    pub(super) fn defeat(&mut self, seat: Seat, by: Seat) {
        self.players[by].score.points += RAZING_POINTS;
        self.events.push(Event::Defeated { seat, by });
        self.army(seat).slots(seat).for_each(|slot| self.units[slot].health = 0);
        for (index, site) in self.sites.iter_mut().enumerate().filter(|it| it.1.owner == Some(seat))
        {
            if site.kind == SiteKind::Depot {
                site.owner = None;
            } else if std::mem::take(&mut site.health) > 0 {
                self.events.push(Event::Razed(index));
            }
        }
    }

    /// It names the first side of the winning alliance that stands. A player with no opponent can
    /// practise until the time is up.
    pub(super) fn decide_verdict(&self) -> Option<Verdict> {
        let first = self.sides().find(|(_, home)| home.stands());
        let is_contested = first.is_some_and(|it| self.enemy_headquarters(it.0).next().is_some());
        if self.now < self.options.ticks && (is_contested || self.sides().count() == 1) {
            return None;
        }
        Some(Verdict::by_rank(|seat| {
            self.allies(seat).find(|(_, home)| home.stands()).filter(|first| first.0 == seat)?;
            Some(self.allies(seat).fold((0, 0, 0), |(health, points, armies), (ally, home)| {
                let army: i32 = self.members(ally, Squad::ALL).map(|unit| unit.health).sum();
                (health + home.health, points + self.players[ally].score.points, armies + army)
            }))
        }))
    }
}
