//! Seats guests, hears what they ask, and tells them what happens. It trusts nothing that they send.

use super::Config;
use super::guest::Guest;
use super::round::Round;
use crate::net::limits::{
    CHAT_RATE, LARGEST_DATAGRAM, LARGEST_MESSAGE, LONGEST_CHAT, LONGEST_NAME, SNAPSHOTS_PER_SECOND,
    TICK,
};
use crate::net::lobby::{Lobby, Person, Terms};
use crate::net::messages::{TAUNTS, Tone, clean};
use crate::net::wire::greeting::Listing;
use crate::net::wire::{Farewell, Hello, Notice, Request, Up};
use crate::sim::TICKS_PER_SECOND;
use crate::sim::multiplayer::{MAX_PLAYERS, Seat};
use std::fmt::Display;
use std::net::SocketAddr;
use std::time::Duration;

const TICKS_PER_FRAME: u64 = (TICKS_PER_SECOND / SNAPSHOTS_PER_SECOND) as u64;
const TICKS_PER_PINGS: u64 = 2 * TICKS_PER_SECOND as u64;
/// A changed lobby waits until a guest's backlog is this short, so that many changes cost as one.
const QUIET_BACKLOG: usize = 128;

pub struct Hall {
    pub(super) config: Config,
    pub(super) lobby: Lobby,
    /// By seat, as the lobby's people are.
    pub(super) guests: [Option<Guest>; MAX_PLAYERS],
    pub(super) round: Option<Round>,
    /// How many have begun.
    pub(super) rounds: u64,
    /// The ticks until the next begins.
    pub(super) countdown: Option<u32>,
    pub(super) log: Vec<String>,
    dismissed: Vec<(u64, Farewell)>,
    ticks: u64,
    now: Duration,
}

impl Hall {
    pub fn new(config: Config) -> Self {
        Self {
            lobby: Lobby { terms: config.rules.valid_terms(config.terms), ..Lobby::default() },
            config,
            guests: Default::default(),
            round: None,
            rounds: 0,
            countdown: None,
            log: Vec::new(),
            dismissed: Vec::new(),
            ticks: 0,
            now: Duration::ZERO,
        }
    }

    pub fn listing(&self) -> Listing {
        Listing {
            name: clean(&self.config.name, LONGEST_NAME),
            mode: self.config.rules.name.into(),
            people: self.lobby.headcount() as u8,
            seats: self.lobby.terms.seats,
            playing: self.round.is_some(),
            ..Listing::default()
        }
    }

    /// The lines that have been logged since the last call.
    pub fn take_log(&mut self) -> impl Iterator<Item = String> {
        self.log.drain(..)
    }

    /// The connections that are to be told why, and closed.
    pub fn take_dismissed(&mut self) -> impl Iterator<Item = (u64, Farewell)> {
        self.dismissed.drain(..)
    }

    pub fn admit(&mut self, id: u64, hello: &Hello, from: SocketAddr) {
        let is_host = hello.host_key.is_some() && hello.host_key == self.config.host_key;
        let host_is_due = self.config.host_key.is_some() && self.lobby.host.is_none() && !is_host;
        let taken = self.lobby.headcount() + usize::from(host_is_due);
        let free = self.guests.iter().position(Option::is_none);
        let Some(seat) = free.filter(|_| taken < self.lobby.terms.seats.into()) else {
            return self.dismissed.push((id, Farewell::Full));
        };
        let (rules, name) = (self.config.rules, self.lobby.unique_name(&hello.name));
        let pick = rules.valid_pick(hello.pick.unwrap_or(rules.usual_pick()));
        self.log(format_args!("Seat {} is taken from {from}", seat + 1));
        let news = format!("{name} joined");
        self.lobby.people[seat] = Some(Person { name, pick, ready: false, playing: false });
        self.lobby.host = self.lobby.host.or(is_host.then_some(seat));
        self.guests[seat] = Some(Guest::new(id));
        self.announce(Tone::News, None, &news);
        self.countdown = self.countdown.filter(|_| rules.drop_in || self.lobby.host.is_some());
        self.lobby_changed();
        let is_first = self.config.host_key.is_none() && self.lobby.headcount() == 1;
        if rules.drop_in && is_first { self.begin() } else { self.reseat(seat) }
    }

    /// `how` completes a sentence that begins with their name.
    pub fn remove(&mut self, id: u64, how: &str) {
        let Some(seat) = self.seat_of(id) else { return };
        self.guests[seat] = None;
        self.lobby.host.take_if(|host| *host == seat);
        if let Some(Person { name, .. }) = self.lobby.people[seat].take() {
            self.announce(Tone::News, None, &format!("{name} {how}"));
        }
        self.lobby_changed();
        self.reseat(seat);
    }

    pub fn receive(&mut self, id: u64, payload: &[u8]) {
        let guest = self.guests.iter_mut().flatten().find(|guest| guest.id == id);
        if let (Some(guest), Ok(up)) = (guest, postcard::from_bytes::<Up>(payload)) {
            guest.receive(&up, self.round.as_ref(), self.now);
        }
    }

    pub fn tick(&mut self, send: &mut dyn FnMut(u64, &[u8])) {
        (self.ticks, self.now) = (self.ticks + 1, self.now + TICK);
        (0..MAX_PLAYERS).for_each(|seat| self.attend(seat));
        if self.round.is_some() {
            self.play()
        } else {
            self.wait_for_players()
        }
        if self.ticks.is_multiple_of(TICKS_PER_PINGS) {
            let pings = self.guests.each_ref().map(|guest| guest.as_ref().map_or(0, Guest::ping));
            self.guests.iter_mut().flatten().for_each(|guest| guest.mention(&Notice::Pings(pings)));
        }
        let room = self.config.rules.room_down();
        for (seat, guest) in self.guests.iter_mut().enumerate() {
            // Guests take turns, which spreads the work and the traffic.
            let is_due = (self.ticks + seat as u64).is_multiple_of(TICKS_PER_FRAME);
            let Some(guest) = guest.as_mut().filter(|_| is_due) else { continue };
            if guest.stream.backlog() <= QUIET_BACKLOG && std::mem::take(&mut guest.lacks_lobby) {
                guest.tell(&Notice::Lobby { you: seat, lobby: Box::new(self.lobby.clone()) });
            }
            let buffer = &mut [0; LARGEST_DATAGRAM];
            send(guest.id, guest.frame((seat, self.round.as_ref()), (self.now, room), buffer));
        }
    }

    pub fn close(&mut self) {
        let guests = self.guests.iter_mut().filter_map(Option::take);
        self.dismissed.extend(guests.map(|guest| (guest.id, Farewell::Closed)));
    }

    pub(super) fn log(&mut self, line: impl Display) {
        self.log.push(line.to_string());
    }

    pub(super) fn lobby_changed(&mut self) {
        self.guests.iter_mut().flatten().for_each(|guest| guest.lacks_lobby = true);
    }

    pub(super) fn announce(&mut self, tone: Tone, speaker: Option<Seat>, text: &str) {
        let speaker = speaker.and_then(|seat| Some(&*self.lobby.person(seat)?.name));
        self.log.push(speaker.map_or(text.into(), |name| format!("<{name}> {text}")));
        let notice = Notice::Line { tone, speaker, text };
        self.guests.iter_mut().flatten().for_each(|guest| guest.mention(&notice));
    }

    fn seat_of(&self, id: u64) -> Option<Seat> {
        self.guests.iter().position(|guest| guest.as_ref().is_some_and(|guest| guest.id == id))
    }

    /// Hears one request a tick. More wait, and in the end hold up only their sender.
    fn attend(&mut self, seat: Seat) {
        let Some(guest) = &mut self.guests[seat] else { return };
        let (id, buffer) = (guest.id, &mut [0; LARGEST_MESSAGE]);
        let (farewell, how) = match guest.stream.pop(buffer) {
            _ if guest.is_overwhelmed => (Farewell::TooSlow, "could not keep up"),
            Err(_) => (Farewell::Garbled, "was dropped for sending nonsense"),
            Ok(Some(request)) => return self.grant(seat, request),
            Ok(None) => return,
        };
        self.dismissed.push((id, farewell));
        self.remove(id, how);
    }

    fn grant(&mut self, seat: Seat, request: Request) {
        let (rules, headcount) = (self.config.rules, self.lobby.headcount() as u8);
        let Some(person) = &mut self.lobby.people[seat] else { return };
        match request {
            Request::Ready(ready) if !person.playing => person.ready = ready,
            Request::Pick(pick) if !person.playing => person.pick = rules.valid_pick(pick),
            Request::Terms(terms) if self.lobby.host == Some(seat) && self.round.is_none() => {
                let seats = terms.seats.max(headcount);
                self.lobby.terms = rules.valid_terms(Terms { seats, ..terms });
            }
            Request::Chat(text) => return self.say(seat, Tone::Chat, &clean(text, LONGEST_CHAT)),
            Request::Taunt(which) => {
                return self.say(seat, Tone::Taunt, TAUNTS[usize::from(which) % TAUNTS.len()]);
            }
            Request::Order { round: number, order } => {
                let round = self.round.as_mut().filter(|it| person.playing && it.number == number);
                return round.into_iter().for_each(|round| round.game.obey(seat, order));
            }
            Request::Ready(_) | Request::Pick(_) | Request::Terms(_) => return,
        }
        self.lobby_changed();
    }

    fn say(&mut self, seat: Seat, tone: Tone, text: &str) {
        let Some(guest) = self.guests[seat].as_mut().filter(|_| !text.is_empty()) else { return };
        if guest.chat.take(CHAT_RATE, self.now) {
            self.announce(tone, Some(seat), text);
        } else {
            let text = "Too many messages: that one was not sent";
            guest.mention(&Notice::Line { tone: Tone::News, speaker: None, text });
        }
    }
}
