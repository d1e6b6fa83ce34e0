//! The clock, who leads, and who has won.

use super::{Arena, RuleSet, Side};
use sim::multiplayer::{MAX_PLAYERS, Seat, Standing, Verdict};
use std::cmp::Reverse;

impl Arena {
    /// The ticks for which the tanks are still held.
    pub fn countdown(&self) -> u32 {
        self.options.countdown.saturating_sub(self.now)
    }

    /// Whether the last tick was one of those.
    pub fn is_counting_down(&self) -> bool {
        (1..=self.options.countdown).contains(&self.now.max(1))
    }

    /// Until the time limit, or as it stood when the match ended.
    pub fn ticks_left(&self) -> u32 {
        let now = self.ending.map_or(self.now, |(_, tick)| tick);
        self.options.ticks.saturating_sub(now.saturating_sub(self.options.countdown))
    }

    /// Its kills or its captures. They stay when a player leaves.
    pub fn side_score(&self, side: Side) -> u32 {
        self.side_scores[side as usize]
    }

    /// The seats in use, best first: by their side's score, then most points, then fewest deaths.
    pub fn ranking(&self) -> impl Iterator<Item = Seat> + use<'_> {
        let mut seats: [Seat; MAX_PLAYERS] = std::array::from_fn(|seat| seat);
        seats.sort_unstable_by_key(|&seat| {
            let side = self.side(seat).map(|side| (Reverse(self.side_score(side)), side as u8));
            (side, Reverse(self.own_rank(seat)), seat)
        });
        seats.into_iter().filter(|&seat| self.tanks[seat].is_some())
    }

    pub(super) fn decide_verdict(&self) -> Option<Verdict> {
        let best = match self.options.rules {
            RuleSet::Deathmatch => self.tanks().map(|(_, tank)| tank.score.kills).max(),
            RuleSet::Teams | RuleSet::Flag => self.side_scores.into_iter().max(),
        };
        (best >= Some(self.options.limit) || self.ticks_left() == 0).then(|| {
            let is_tied = |first| self.tanks().any(|(seat, _)| self.is_level_with(seat, first));
            self.ranking().next().filter(|&it| !is_tied(it)).map_or(Verdict::Draw, Verdict::Winner)
        })
    }

    /// A draw is only for those who share the lead. All behind them have lost.
    pub(super) fn standing_of(&self, seat: Seat) -> Option<Standing> {
        let is_with = |leader| seat == leader || self.are_allies(seat, leader);
        let shares_lead = |first| is_with(first) || self.is_level_with(seat, first);
        Some(match self.ending?.0 {
            Verdict::Winner(winner) if is_with(winner) => Standing::Won,
            Verdict::Draw if self.ranking().next().is_some_and(shares_lead) => Standing::Drawn,
            _ => Standing::Lost,
        })
    }

    /// Whether `seat` is an opponent of `other`, and has done just as well.
    fn is_level_with(&self, seat: Seat, other: Seat) -> bool {
        match self.side(seat).zip(self.side(other)) {
            Some((own, theirs)) => own != theirs && self.side_score(own) == self.side_score(theirs),
            None => seat != other && self.own_rank(seat) == self.own_rank(other),
        }
    }

    fn own_rank(&self, seat: Seat) -> Option<(i32, Reverse<u32>)> {
        self.tank(seat).map(|tank| (tank.score.points, Reverse(tank.score.deaths)))
    }
}
