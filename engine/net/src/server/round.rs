//! A match on the server, and when one begins and ends.

use super::session::ServerSession;
use crate::limits::{COUNTDOWN_SECONDS, RESULTS_SECONDS, SLOTS};
use crate::lobby::{Lobby, Phase, Results, Slot};
use crate::messages::LineKind;
use crate::rules::ServerGame;
use crate::secure::PlayerId;
use crate::wire::Notice;
use sim::TICKS_PER_SECOND;
use sim::multiplayer::{MAX_PLAYERS, Occupant, Seat, Setup, Verdict, Viewer};

pub struct Round {
    pub number: u8,
    /// With the seats as they are now.
    pub setup: Setup,
    pub(super) game: Box<dyn ServerGame>,
    /// The last that was run.
    pub tick: u32,
    /// With the tick at which the match was decided.
    pub results: Option<(u32, Results)>,
    /// Of each side that a person began with, in a game that nobody can drop into. It is theirs
    /// again if they leave and come back.
    pub owners: [Option<PlayerId>; MAX_PLAYERS],
}

impl ServerSession {
    /// Starts a match when all are ready, or when the countdown for the others has run out.
    pub(super) fn wait_for_players(&mut self) {
        let (lobby, rules) = (&self.lobby, &self.config.rules);
        let ready = |seat: Seat| lobby.person(seat).is_some_and(|person| person.ready);
        let count = (0..MAX_PLAYERS).filter(|&seat| ready(seat)).count();
        let sides = lobby.occupants().iter().filter(|&&seat| seat != Occupant::Empty).count();
        let is_contest = rules.drop_in || sides > 1;
        let is_wanted = is_contest && lobby.host.map_or(count > 0, ready);
        // A dedicated server holds the seats open a while, if they cannot be taken later.
        let expected =
            lobby.settings.seats.min(MAX_PLAYERS as u8 - lobby.settings.bots.unwrap_or(0));
        let awaits_more =
            !rules.drop_in && lobby.host.is_none() && lobby.player_count() < expected.into();
        let all_are_ready = count == lobby.player_count() && !awaits_more;

        if is_wanted {
            self.close_up_seats();
        }
        let whole = COUNTDOWN_SECONDS * TICKS_PER_SECOND;
        self.countdown = is_wanted.then(|| self.countdown.map_or(whole, |left| left - 1));
        match self.countdown {
            None => self.set_phase(Phase::Waiting),
            Some(left) if left == 0 || all_are_ready => self.begin_match(),
            Some(left) => self.set_phase(Phase::Starting(left.div_ceil(TICKS_PER_SECOND) as u8)),
        }
    }

    /// Moves the last people into the seats that others have left, since teams follow the seats.
    fn close_up_seats(&mut self) {
        let is_taken = |lobby: &Lobby, seat| lobby.person(seat).is_some();
        while let Some(free) = (0..MAX_PLAYERS).find(|&seat| !is_taken(&self.lobby, seat))
            && let Some(last) = (free..MAX_PLAYERS).rfind(|&seat| is_taken(&self.lobby, seat))
        {
            self.lobby.people.swap(free, last);
            self.members.swap(free, last);
            self.clients.swap(free, last);
            self.lobby.host = self.lobby.host.map(|host| if host == last { free } else { host });
            self.lobby_changed();
        }
    }

    pub(super) fn begin_match(&mut self) {
        let (rules, seed) = (self.config.rules, self.config.seed.wrapping_add(self.rounds));
        let setup =
            Setup { seed, options: self.lobby.settings.options, seats: self.lobby.occupants() };
        let owners = std::array::from_fn(|seat| {
            self.members[seat].as_ref().map(|member| member.player).filter(|_| !rules.drop_in)
        });
        self.rounds += 1;
        let (number, game) = (self.rounds as u8, (rules.start)(&setup));
        self.round = Some(Round { number, setup, game, tick: 0, results: None, owners });
        (self.countdown, self.lobby.sides) = (None, setup.seats);
        self.set_phase(Phase::Playing);
        self.log(format!("Match {} begins, with seed {seed}", self.rounds));
        self.lobby.people[..MAX_PLAYERS].iter_mut().flatten().for_each(|it| it.playing = true);
        (0..SLOTS).for_each(|slot| self.enter_match(slot));
    }

    /// Puts a newcomer in the match that is on, if it can take them.
    pub(super) fn drop_in(&mut self, seat: Seat) {
        let Some(round) = self.round.as_ref().filter(|round| round.results.is_none()) else {
            return;
        };
        let player = self.members[seat].as_ref().map(|member| member.player);
        if let Some(person) = &mut self.lobby.people[seat] {
            person.playing = self.config.rules.drop_in || round.owners[seat] == player;
        }
        self.update_occupants();
    }

    /// Brings the match in line with the lobby, after somebody joined or left.
    pub(super) fn update_occupants(&mut self) {
        let Some(round) = self.round.as_mut().filter(|round| round.results.is_none()) else {
            return;
        };
        let for_new_match = self.lobby.occupants();
        for (seat, occupant) in round.setup.seats.iter_mut().enumerate() {
            let is_playing = self.lobby.person(seat).is_some_and(|person| person.playing);
            let wanted = match *occupant {
                Occupant::Person { .. } if is_playing => continue,
                _ if is_playing || self.config.rules.drop_in => for_new_match[seat],
                Occupant::Empty => continue,
                // A bot takes over from somebody who has left.
                _ => Occupant::Bot,
            };
            if std::mem::replace(occupant, wanted) != wanted {
                round.game.set_occupant(seat, wanted);
            }
        }
        self.lobby.sides = round.setup.seats;
    }

    /// Starts a client's snapshots, as a player if it is one and otherwise as a watcher.
    pub(super) fn enter_match(&mut self, slot: Slot) {
        let (Some(client), Some(round)) = (&mut self.clients[slot], &self.round) else { return };
        let plays = self.lobby.person(slot).is_some_and(|person| person.playing);
        let is_person = |side: &Occupant| matches!(side, Occupant::Person { .. });
        let seat =
            if plays { slot } else { round.setup.seats.iter().position(is_person).unwrap_or(0) };
        client.send_lobby(slot, &self.lobby);
        client.enter(round, Viewer { seat, plays });
    }

    pub(super) fn tick_match(&mut self) {
        let Some(round) = &mut self.round else { return };
        round.tick += 1;
        round.game.advance(std::array::from_fn(|seat| {
            self.clients[seat].as_mut()?.take_input(round.tick)
        }));

        let names = std::array::from_fn(|seat| self.lobby.player_name(seat));
        let max_bytes = self.config.rules.server_payload_bytes();
        round.game.encode_events(&names, &mut |event| {
            self.clients
                .iter_mut()
                .flatten()
                .for_each(|client| client.send_event(&event, max_bytes));
            self.log.extend(event.headline);
        });

        let has_no_players = !self.lobby.everybody().any(|(_, person)| person.playing);
        match (&round.results, round.game.result()) {
            _ if has_no_players => self.end_match(),
            (Some((tick, _)), _) if round.tick >= tick + RESULTS_SECONDS * TICKS_PER_SECOND => {
                self.end_match()
            }
            (None, Some((verdict, scores))) => {
                let scores = std::array::from_fn(|seat| {
                    let is_taken = round.setup.seats[seat] != Occupant::Empty;
                    is_taken.then(|| (names[seat].to_owned(), scores[seat]))
                });
                let Setup { options, seats, .. } = &round.setup;
                let team = match verdict {
                    Verdict::Winner(seat) => round.game.alliance_name(seat).or_else(|| {
                        Some((self.config.rules.team_of)(options, seat, seats[seat])?.name.into())
                    }),
                    Verdict::Draw => None,
                };
                let standings = round.game.standings();
                let results = Results { verdict, team, standings, scores };
                round.results = Some((round.tick, results.clone()));
                self.announce_results(results);
            }
            _ => {}
        }
    }

    fn announce_results(&mut self, results: Results) {
        self.announce(LineKind::News, None, &results.summary());
        self.lobby.tally(&results);
        self.lobby_changed();
        for (name, score) in results.scores.iter().flatten() {
            let (points, kills, deaths) = (score.points, score.kills, score.deaths);
            self.log(format_args!("  {name}: {points} points, {kills} kills, {deaths} deaths"));
        }
        let notice = Notice::Results(Box::new(results));
        self.clients.iter_mut().flatten().for_each(|client| client.send(&notice));
    }

    fn end_match(&mut self) {
        self.round = None;
        self.clients.iter_mut().flatten().for_each(|client| client.leave_match());
        for person in self.lobby.people.iter_mut().flatten().filter(|person| person.playing) {
            (person.ready, person.playing) = (false, false);
        }
        self.set_phase(Phase::Waiting);
        self.log("The match is over");
    }

    fn set_phase(&mut self, phase: Phase) {
        if std::mem::replace(&mut self.lobby.phase, phase) != phase {
            self.lobby_changed();
        }
    }
}
