//! A match on the server, and when one begins and ends.

use super::hall::Hall;
use crate::net::limits::{AFTERMATH_SECONDS, COUNTDOWN_SECONDS};
use crate::net::lobby::{Results, Stage};
use crate::net::messages::Tone;
use crate::net::rules::{Referee, Report};
use crate::net::wire::Notice;
use crate::sim::TICKS_PER_SECOND;
use crate::sim::multiplayer::{MAX_PLAYERS, Occupant, Seat, Setup};

pub struct Round {
    pub number: u8,
    /// With the seats as they are now.
    pub setup: Setup,
    pub(super) game: Box<dyn Referee>,
    /// The last that was run.
    pub tick: u32,
    /// The tick of the verdict.
    pub decided: Option<u32>,
}

impl Hall {
    /// Starts a match when all are ready, or when the countdown for the others has run out.
    pub(super) fn wait_for_players(&mut self) {
        let (lobby, rules) = (&self.lobby, &self.config.rules);
        let ready = |seat: Seat| lobby.person(seat).is_some_and(|person| person.ready);
        let count = (0..MAX_PLAYERS).filter(|&seat| ready(seat)).count();
        let sides = lobby.occupants().iter().filter(|&&seat| seat != Occupant::Empty).count();
        let is_contest = rules.drop_in || sides > 1;
        let is_wanted = is_contest && lobby.host.map_or(count > 0, ready);
        // A dedicated server holds the seats open a while, if they cannot be taken later.
        let expected = lobby.terms.seats.min(MAX_PLAYERS as u8 - lobby.terms.bots.unwrap_or(0));
        let awaits_more =
            !rules.drop_in && lobby.host.is_none() && lobby.headcount() < expected.into();

        let whole = COUNTDOWN_SECONDS * TICKS_PER_SECOND;
        self.countdown = is_wanted.then(|| self.countdown.map_or(whole, |left| left - 1));
        match self.countdown {
            None => self.set_stage(Stage::Waiting),
            Some(left) if left == 0 || count == lobby.headcount() && !awaits_more => self.begin(),
            Some(left) => self.set_stage(Stage::Starting(left.div_ceil(TICKS_PER_SECOND) as u8)),
        }
    }

    pub(super) fn begin(&mut self) {
        let seed = self.config.seed.wrapping_add(self.rounds);
        let setup =
            Setup { seed, options: self.lobby.terms.options, seats: self.lobby.occupants() };
        let game = (self.config.rules.start)(&setup);
        self.rounds += 1;
        self.round = Some(Round { number: self.rounds as u8, setup, game, tick: 0, decided: None });
        self.countdown = None;
        self.set_stage(Stage::Playing);
        self.log(format!("Match {} begins, with seed {seed}", self.rounds));
        self.lobby.people.iter_mut().flatten().for_each(|person| person.playing = true);
        (0..MAX_PLAYERS).for_each(|seat| self.send_in(seat));
    }

    /// Brings the match in line with the lobby, after somebody took or left `changed`.
    pub(super) fn reseat(&mut self, changed: Seat) {
        let Some(round) = self.round.as_mut().filter(|round| round.decided.is_none()) else {
            return;
        };
        let drop_in = self.config.rules.drop_in;
        let mut wanted = self.lobby.occupants();
        if !drop_in {
            wanted = round.setup.seats;
            // Their forces fight on.
            if self.lobby.person(changed).is_none() && wanted[changed] != Occupant::Empty {
                wanted[changed] = Occupant::Bot;
            }
        }
        for (seat, occupant) in round.setup.seats.iter_mut().enumerate() {
            let is_person = |occupant| matches!(occupant, Occupant::Person { .. });
            let stays =
                *occupant == wanted[seat] || is_person(*occupant) && is_person(wanted[seat]);
            if !stays {
                *occupant = wanted[seat];
                round.game.admit(seat, *occupant);
            }
        }
        if let (true, Some(person)) = (drop_in, &mut self.lobby.people[changed]) {
            person.playing = true;
            self.send_in(changed);
        }
    }

    pub(super) fn play(&mut self) {
        let Some(round) = &mut self.round else { return };
        round.tick += 1;
        let inputs = self
            .guests
            .each_mut()
            .map(|guest| guest.as_mut()?.player.as_mut()?.inputs.take(round.tick));
        round.game.advance(inputs);

        let names = std::array::from_fn(|seat| self.lobby.player_name(seat));
        let room = self.config.rules.room_down();
        round.game.report(&names, &mut |Report { bytes, headline, concerns }| {
            for (guest, concerned) in self.guests.iter_mut().zip(concerns) {
                match guest.as_mut().filter(|guest| guest.player.is_some()) {
                    Some(guest) if headline.is_some() => guest.tell(&Notice::Event(bytes)),
                    Some(guest) if concerned => guest.show(bytes, room),
                    _ => {}
                }
            }
            self.log.extend(headline);
        });

        let is_deserted = self.guests.iter().flatten().all(|guest| guest.player.is_none());
        match (round.decided, round.game.standings()) {
            _ if is_deserted => self.end(),
            (Some(tick), _) if round.tick >= tick + AFTERMATH_SECONDS * TICKS_PER_SECOND => {
                self.end()
            }
            (None, Some((verdict, scores))) => {
                round.decided = Some(round.tick);
                let scores = std::array::from_fn(|seat| {
                    let is_taken = round.setup.seats[seat] != Occupant::Empty;
                    is_taken.then(|| (names[seat].to_owned(), scores[seat]))
                });
                self.proclaim(Results { verdict, scores });
            }
            _ => {}
        }
    }

    fn send_in(&mut self, seat: Seat) {
        if let (Some(guest), Some(round)) = (&mut self.guests[seat], &self.round) {
            guest.tell(&Notice::Lobby { you: seat, lobby: Box::new(self.lobby.clone()) });
            guest.lacks_lobby = false;
            guest.enter(round, seat);
        }
    }

    fn proclaim(&mut self, results: Results) {
        self.announce(Tone::News, None, &results.summary());
        for (name, score) in results.scores.iter().flatten() {
            let (points, kills, deaths) = (score.points, score.kills, score.deaths);
            self.log(format_args!("  {name}: {points} points, {kills} kills, {deaths} deaths"));
        }
        let notice = Notice::Results(Box::new(results));
        self.guests.iter_mut().flatten().for_each(|guest| guest.tell(&notice));
    }

    fn end(&mut self) {
        self.round = None;
        self.guests.iter_mut().flatten().for_each(|guest| guest.player = None);
        for person in self.lobby.people.iter_mut().flatten().filter(|person| person.playing) {
            (person.ready, person.playing) = (false, false);
        }
        self.set_stage(Stage::Waiting);
        self.log("The match is over");
    }

    fn set_stage(&mut self, stage: Stage) {
        if std::mem::replace(&mut self.lobby.stage, stage) != stage {
            self.lobby_changed();
        }
    }
}
