//! All that a client knows of its server, whatever the game.

use super::errors::Errors;
use super::round::Round;
use crate::net::limits::{LARGEST_DATAGRAM, LARGEST_MESSAGE, LONGEST_CHAT, LONGEST_NAME};
use crate::net::lobby::{Lobby, Person, Results, Stage};
use crate::net::messages::{Messages, TAUNTS, Tone, clean};
use crate::net::rules::Rules;
use crate::net::wire::stream::Stream;
use crate::net::wire::{Down, Farewell, Notice, Request, Up};
use crate::sim::multiplayer::{MAX_PLAYERS, Occupant, Score, Seat, Setup};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

/// The most that a batch takes besides its segment's bytes and its inputs.
const BATCH_BYTES: usize = 28;

/// Shared by whatever pumps the connection, the match, and what shows the lobby and the chat.
pub type Link = Rc<RefCell<Session>>;

pub struct Session {
    pub rules: Rules,
    pub lobby: Lobby,
    /// Known once the first lobby has come.
    pub seat: Option<Seat>,
    /// The match that this client is in.
    pub round: Option<Round>,
    /// Of the last match, until the next begins.
    pub results: Option<Results>,
    /// As the replica has them.
    pub scores: [Score; MAX_PLAYERS],
    pub pings: [u16; MAX_PLAYERS],
    pub most_people: usize,
    pub messages: Messages,
    pub snapshots: u64,
    pub errors: Errors,
    /// With no server, there is none.
    stream: Option<Stream>,
    /// The latest frame, when it came, and which of the last eight had snapshots that were kept.
    heard: u32,
    heard_at: Duration,
    kept: u8,
    dismissal: Option<Farewell>,
}

impl Session {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            lobby: Lobby::default(),
            seat: None,
            round: None,
            results: None,
            scores: Default::default(),
            pings: [0; MAX_PLAYERS],
            most_people: 0,
            messages: Messages::default(),
            snapshots: 0,
            errors: Errors::default(),
            stream: Some(Stream::default()),
            heard: 0,
            heard_at: Duration::ZERO,
            kept: 0,
            dismissal: None,
        }
    }

    /// For a match with no server, played from `seat`.
    pub(super) fn alone(rules: Rules, setup: &Setup, seat: Seat) -> Self {
        let mut session = Self { seat: Some(seat), stream: None, ..Self::new(rules) };
        if let Occupant::Person { pick } = setup.seats[seat] {
            let name = session.lobby.unique_name("");
            session.lobby.people[seat] = Some(Person { name, pick, ready: true, playing: true });
        }
        session
    }

    pub fn into_link(self) -> Link {
        Rc::new(RefCell::new(self))
    }

    pub fn me(&self) -> Option<&Person> {
        self.lobby.person(self.seat?)
    }

    /// Once a match is decided, its players keep their names though they leave.
    pub fn player_name(&self, seat: Seat) -> &str {
        let scored = self.results.as_ref().and_then(|results| results.scores.get(seat)?.as_ref());
        scored.map_or(self.lobby.player_name(seat), |(name, _)| name)
    }

    pub fn is_host(&self) -> bool {
        self.seat.is_some() && self.lobby.host == self.seat
    }

    /// Names the player of a match with no server.
    pub fn introduce(&mut self, name: &str) {
        if let (None, Some(seat)) = (&self.stream, self.seat)
            && let Some(me) = self.lobby.people[seat].take()
        {
            self.lobby.people[seat] = Some(Person { name: self.lobby.unique_name(name), ..me });
        }
    }

    /// Sends a request. With no server, what is said is only shown.
    pub fn ask(&mut self, request: Request) {
        let speaker = self.seat.map(|seat| self.lobby.player_name(seat));
        match (&mut self.stream, request) {
            (Some(stream), request) => {
                if !stream.push(&request) {
                    self.messages.post(Tone::Local, None, "Too much at once: that was not sent");
                }
            }
            (None, Request::Chat(text)) => self.messages.post(Tone::Chat, speaker, text),
            (None, Request::Taunt(which)) => {
                let text = TAUNTS[usize::from(which) % TAUNTS.len()];
                self.messages.post(Tone::Taunt, speaker, text);
            }
            (None, _) => {}
        }
    }

    pub fn say(&mut self, text: &str) {
        let text = clean(text, LONGEST_CHAT);
        if !text.is_empty() {
            self.ask(Request::Chat(&text));
        }
    }

    pub fn dismissal(&self) -> Option<Farewell> {
        self.dismissal
    }

    /// A frame that comes after a later one is of no use.
    pub fn receive(&mut self, payload: &[u8], now: Duration) {
        match postcard::from_bytes(payload) {
            Ok(Down::Frame { number, segment, snapshot }) if number > self.heard => {
                self.kept = self.kept.unbounded_shl(number - self.heard);
                (self.heard, self.heard_at) = (number, now);
                self.stream.iter_mut().for_each(|stream| stream.receive(&segment));
                while self.heed_next() {}
                if let (Some(round), Some(snapshot)) = (&mut self.round, snapshot)
                    && round.receive(number, &snapshot)
                {
                    self.kept |= 1;
                    self.snapshots += 1;
                }
            }
            Ok(Down::Farewell(farewell)) => self.dismissal = Some(farewell),
            Ok(Down::Frame { .. }) | Err(_) => {}
        }
    }

    /// Requests take up to half of one, and inputs the rest.
    pub fn batch<'a>(&mut self, now: Duration, buffer: &'a mut [u8; LARGEST_DATAGRAM]) -> &'a [u8] {
        let room = self.rules.room_up() - BATCH_BYTES;
        let segment =
            self.stream.as_mut().map(|stream| stream.segment(room / 2)).unwrap_or_default();
        let inputs = self.round.as_mut().and_then(|round| round.inputs(room - segment.bytes.len()));
        let held = u8::try_from(now.saturating_sub(self.heard_at).as_millis()).unwrap_or(u8::MAX);
        let up = Up { heard: self.heard, held, snapshots: self.kept, segment, inputs };
        postcard::to_slice(&up, buffer).expect("its parts were cut to fit")
    }

    /// Tells whether there was a notice.
    fn heed_next(&mut self) -> bool {
        let buffer = &mut [0; LARGEST_MESSAGE];
        match self.stream.as_mut().map_or(Ok(None), |stream| stream.pop(buffer)) {
            Ok(notice) => notice.map(|notice| self.heed(notice)).is_some(),
            Err(_) => {
                self.dismissal = Some(Farewell::Garbled);
                false
            }
        }
    }

    fn heed(&mut self, notice: Notice) {
        match notice {
            Notice::Lobby { you, lobby } => {
                (self.seat, self.lobby) = (Some(you % MAX_PLAYERS), *lobby);
                self.lobby.sanitise(&self.rules);
                self.most_people = self.most_people.max(self.lobby.headcount());
                let is_playing = self.me().is_some_and(|me| me.playing);
                self.round.take_if(|_| !is_playing || self.lobby.stage != Stage::Playing);
            }
            Notice::Pings(pings) => self.pings = pings,
            Notice::Begin { round, mut setup } => {
                setup.options = self.rules.valid_options(setup.options);
                for occupant in &mut setup.seats {
                    if let Occupant::Person { pick } = occupant {
                        *pick = self.rules.valid_pick(*pick);
                    }
                }
                (self.round, self.results) = (Some(Round::new(round, setup)), None);
            }
            Notice::Event(event) => self.round.iter_mut().for_each(|round| round.add_events(event)),
            Notice::Results(mut results) => {
                for (name, _) in results.scores.iter_mut().flatten() {
                    *name = clean(name, LONGEST_NAME);
                }
                self.results = Some(*results);
            }
            Notice::Line { tone, speaker, text } => self.messages.post(tone, speaker, text),
        }
    }
}
