//! Rate-limits handshakes, which cost processor time and can each test one password.
//!
//! Each level allows more than the one below it, so no single address or site can use up what the
//! others need. An address from which somebody has got in has a budget apart from that of unknown ones.

use crate::address::{site_of, subscriber_of};
use crate::limits::{
    GUESS_RATE, HANDSHAKE_RATE, Rate, RateLimiter, SITE_HANDSHAKE_RATE, TOTAL_HANDSHAKE_RATE,
};
use ipnet::IpNet;
use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

const REMEMBERED_SUBSCRIBERS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Budget {
    Guesses(IpNet),
    Subscriber(IpNet),
    Site(IpNet),
    Unknown,
    Known,
}

impl Budget {
    fn rate(self) -> Rate {
        match self {
            Self::Guesses(_) => GUESS_RATE,
            Self::Subscriber(_) => HANDSHAKE_RATE,
            Self::Site(_) => SITE_HANDSHAKE_RATE,
            Self::Unknown | Self::Known => TOTAL_HANDSHAKE_RATE,
        }
    }
}

#[derive(Default)]
pub struct Throttle {
    /// Only handshakes that were allowed add to it, which bounds its size.
    spent: HashMap<Budget, RateLimiter>,
    known: VecDeque<IpNet>,
}

impl Throttle {
    /// A guess is counted at once, so that many cannot be begun side by side.
    pub fn allow(&mut self, ip: IpAddr, is_guess: bool, now: Duration) -> bool {
        let subscriber = subscriber_of(ip);
        let is_known = self.known.contains(&subscriber);
        let budgets = [
            is_guess.then_some(Budget::Guesses(subscriber)),
            Some(Budget::Subscriber(subscriber)),
            (!is_known).then_some(Budget::Site(site_of(ip))),
            Some(if is_known { Budget::Known } else { Budget::Unknown }),
        ];
        let budgets = budgets.into_iter().flatten();
        let has_room = |budget: Budget| {
            self.spent.get(&budget).is_none_or(|spent| spent.allows(budget.rate(), now))
        };
        if !budgets.clone().all(has_room) {
            return false;
        }
        self.spent.retain(|_, spent| !spent.is_idle(now));
        budgets.into_iter().all(|it| self.spent.entry(it).or_default().take(it.rate(), now))
    }

    /// The right password is not counted as a guess.
    pub fn record_success(&mut self, ip: IpAddr) {
        let subscriber = subscriber_of(ip);
        if let Some(guesses) = self.spent.get_mut(&Budget::Guesses(subscriber)) {
            guesses.refund(GUESS_RATE);
        }
        self.known.retain(|&known| known != subscriber);
        self.known.truncate(REMEMBERED_SUBSCRIBERS - 1);
        self.known.push_front(subscriber);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::TICK;

    /// Guesses for a minute, ten times a tick. Gives how many were allowed, and whether each of
    /// `others` could then join, having asked last in each tick of the final second.
    fn attack(throttle: &mut Throttle, from: fn(u16) -> String, other: &str) -> (usize, bool) {
        let (mut guesses, mut got_in) = (0, false);
        for tick in 0..3600 {
            let now = TICK * tick.into();
            let addresses = (0..10).map(|n| from(10 * tick + n).parse().unwrap());
            guesses += addresses.filter(|&ip| throttle.allow(ip, true, now)).count();
            got_in |= tick == 3599 && throttle.allow(other.parse().unwrap(), true, now);
        }
        (guesses, got_in)
    }

    #[test]
    fn guessing_is_slow_and_keeps_nobody_else_out() {
        let run = |from, other| attack(&mut Throttle::default(), from, other);
        assert_eq!(run(|_| "203.0.113.7".into(), "203.0.113.8"), (19, true));
        assert_eq!(run(|n| format!("2001:db8:1:2::{n:x}"), "2001:db8:1:3::1"), (19, true));
        let (guesses, got_in) = run(|n| format!("2001:db8:1:{n:x}::1"), "2001:db8:2::1");
        assert!(guesses <= 264 && got_in, "{guesses}");
    }

    #[test]
    fn a_flood_from_everywhere_is_bounded_and_a_player_still_gets_back_in() {
        let (mut throttle, player) = (Throttle::default(), "203.0.113.7");
        throttle.record_success(player.parse().unwrap());
        let (guesses, got_in) = attack(&mut throttle, |n| format!("2001:db8:{n:x}::1"), player);
        assert!(guesses <= 484 && got_in && throttle.spent.len() < 100, "{guesses}");
    }
}
