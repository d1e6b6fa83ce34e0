//! The client's copy of the lobby, chat and match state, whatever the mode.

use super::prediction_errors::PredictionErrors;
use super::round::Round;
use crate::error::DisconnectReason;
use crate::limits::{MAX_CHAT_CHARS, MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES, MAX_NAME_CHARS, SLOTS};
use crate::lobby::{Lobby, Person, Phase, Results, Slot};
use crate::messages::{LineKind, Messages, TAUNTS, clean};
use crate::rules::Rules;
use crate::wire::stream::Stream;
use crate::wire::{ClientPacket, Notice, Request, ServerPacket};
use sim::multiplayer::{MAX_PLAYERS, Occupant, Score, Seat, Setup};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

/// The most that a batch takes besides its segment's bytes and its inputs.
const BATCH_OVERHEAD_BYTES: usize = 28;

/// Shared by whatever pumps the connection, the match, and what shows the lobby and the chat.
pub type SessionHandle = Rc<RefCell<ClientSession>>;

pub struct ClientSession {
    pub rules: Rules,
    pub lobby: Lobby,
    /// Known once the first lobby has come.
    pub slot: Option<Slot>,
    /// The seat that it played in its latest match, unless it watched that.
    pub played: Option<Seat>,
    /// The match that this client plays or watches.
    pub round: Option<Round>,
    /// Of the last match, until the next begins.
    pub results: Option<Results>,
    /// As the replica has them.
    pub scores: [Score; MAX_PLAYERS],
    pub pings: [u16; SLOTS],
    pub peak_players: usize,
    pub messages: Messages,
    pub snapshots: u64,
    pub errors: PredictionErrors,
    /// `None` in a local match.
    stream: Option<Stream>,
    /// The latest frame, when it came, and which of the last eight had snapshots that were kept.
    ack: u32,
    frame_arrived_at: Duration,
    ack_bits: u8,
    disconnect_reason: Option<DisconnectReason>,
}

impl ClientSession {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            lobby: Lobby::default(),
            slot: None,
            played: None,
            round: None,
            results: None,
            scores: Default::default(),
            pings: [0; SLOTS],
            peak_players: 0,
            messages: Messages::default(),
            snapshots: 0,
            errors: PredictionErrors::default(),
            stream: Some(Stream::default()),
            ack: 0,
            frame_arrived_at: Duration::ZERO,
            ack_bits: 0,
            disconnect_reason: None,
        }
    }

    /// For a match with no server, played from `seat`.
    pub(super) fn local(rules: Rules, setup: &Setup, seat: Seat) -> Self {
        let mut session = Self { slot: Some(seat), stream: None, ..Self::new(rules) };
        if let Occupant::Person { pick } = setup.seats[seat] {
            let name = session.lobby.unique_name("");
            session.lobby.people[seat] =
                Some(Person { name, pick, ready: true, playing: true, ..Person::default() });
        }
        session
    }

    pub fn into_handle(self) -> SessionHandle {
        Rc::new(RefCell::new(self))
    }

    pub fn me(&self) -> Option<&Person> {
        self.lobby.person(self.slot?)
    }

    /// Once a match is decided, its players keep their names though they leave.
    pub fn player_name(&self, seat: Seat) -> &str {
        let scored = self.results.as_ref().and_then(|results| results.scores.get(seat)?.as_ref());
        scored.map_or(self.lobby.player_name(seat), |(name, _)| name)
    }

    pub fn is_host(&self) -> bool {
        self.slot.is_some() && self.lobby.host == self.slot
    }

    pub fn is_spectator(&self) -> bool {
        self.slot >= Some(MAX_PLAYERS)
    }

    /// The seat that it follows, while it watches a match.
    pub fn followed(&self) -> Option<Seat> {
        let viewer = self.round.as_ref()?.viewer;
        (!viewer.plays).then_some(viewer.seat)
    }

    /// Follows the next side of the match, or with a `step` of -1 the one before.
    pub fn follow_next(&mut self, step: isize) {
        let Some(from) = self.followed() else { return };
        let seats =
            (1..MAX_PLAYERS as isize).map(|n| from.wrapping_add_signed(n * step) % MAX_PLAYERS);
        let next = seats.into_iter().find(|&seat| self.lobby.sides[seat] != Occupant::Empty);
        if let Some((seat, round)) = next.zip(self.round.as_mut()) {
            round.viewer.seat = seat;
            self.request(Request::Follow(seat));
        }
    }

    /// Names the player of a match with no server.
    pub fn set_local_name(&mut self, name: &str) {
        if let (None, Some(seat)) = (&self.stream, self.slot)
            && let Some(me) = self.lobby.people[seat].take()
        {
            self.lobby.people[seat] = Some(Person { name: self.lobby.unique_name(name), ..me });
        }
    }

    /// Sends a request. With no server, what is said is only shown.
    pub fn request(&mut self, request: Request) {
        let speaker = self.slot.map(|seat| self.lobby.player_name(seat));
        match (&mut self.stream, request) {
            (Some(stream), request) => {
                if !stream.push(&request) {
                    self.messages.post(
                        LineKind::Local,
                        None,
                        "Too much at once: that was not sent",
                    );
                }
            }
            (None, Request::Chat(text)) => self.messages.post(LineKind::Chat, speaker, text),
            (None, Request::Taunt(which)) => {
                let text = TAUNTS[usize::from(which) % TAUNTS.len()];
                self.messages.post(LineKind::Taunt, speaker, text);
            }
            (None, _) => {}
        }
    }

    pub fn say(&mut self, text: &str) {
        let text = clean(text, MAX_CHAT_CHARS);
        if !text.is_empty() {
            self.request(Request::Chat(&text));
        }
    }

    pub fn disconnect_reason(&self) -> Option<DisconnectReason> {
        self.disconnect_reason
    }

    /// Frames that arrive out of order are dropped.
    pub fn receive(&mut self, payload: &[u8], now: Duration) {
        match postcard::from_bytes(payload) {
            Ok(ServerPacket::Frame { number, segment, snapshot }) if number > self.ack => {
                self.ack_bits = self.ack_bits.unbounded_shl(number - self.ack);
                (self.ack, self.frame_arrived_at) = (number, now);
                self.stream.iter_mut().for_each(|stream| stream.receive(&segment));
                while self.handle_next_notice() {}
                if let (Some(round), Some(snapshot)) = (&mut self.round, snapshot)
                    && round.receive(number, &snapshot)
                {
                    self.ack_bits |= 1;
                    self.snapshots += 1;
                }
            }
            Ok(ServerPacket::Disconnect(reason)) => self.disconnect_reason = Some(reason),
            Ok(ServerPacket::Frame { .. }) | Err(_) => {}
        }
    }

    /// Requests take up to half of one, and inputs the rest.
    pub fn batch<'a>(
        &mut self,
        now: Duration,
        buffer: &'a mut [u8; MAX_DATAGRAM_BYTES],
    ) -> &'a [u8] {
        let max_bytes = self.rules.client_payload_bytes() - BATCH_OVERHEAD_BYTES;
        let segment =
            self.stream.as_mut().map(|stream| stream.segment(max_bytes / 2)).unwrap_or_default();
        let inputs =
            self.round.as_mut().and_then(|round| round.inputs(max_bytes - segment.bytes.len()));
        let ack_delay_ms =
            u8::try_from(now.saturating_sub(self.frame_arrived_at).as_millis()).unwrap_or(u8::MAX);
        let up =
            ClientPacket { ack: self.ack, ack_delay_ms, ack_bits: self.ack_bits, segment, inputs };
        postcard::to_slice(&up, buffer).expect("its parts were cut to fit")
    }

    /// Tells whether there was a notice.
    fn handle_next_notice(&mut self) -> bool {
        let buffer = &mut [0; MAX_MESSAGE_BYTES];
        match self.stream.as_mut().map_or(Ok(None), |stream| stream.pop(buffer)) {
            Ok(notice) => notice.map(|notice| self.handle_notice(notice)).is_some(),
            Err(_) => {
                self.disconnect_reason = Some(DisconnectReason::Garbled);
                false
            }
        }
    }

    fn handle_notice(&mut self, notice: Notice) {
        match notice {
            Notice::Lobby { you, lobby } => {
                (self.slot, self.lobby) = (Some(you % SLOTS), *lobby);
                self.lobby.sanitise(&self.rules);
                self.peak_players = self.peak_players.max(self.lobby.player_count());
                self.round.take_if(|_| self.lobby.phase != Phase::Playing);
                if self.followed().is_some_and(|seat| self.lobby.sides[seat] == Occupant::Empty) {
                    self.follow_next(1);
                }
            }
            Notice::Pings(pings) => self.pings = pings,
            Notice::Begin { round, mut setup, mut viewer } => {
                viewer.seat %= MAX_PLAYERS;
                self.played = viewer.plays.then_some(viewer.seat);
                setup.options = self.rules.valid_options(setup.options);
                for occupant in &mut setup.seats {
                    if let Occupant::Person { pick } = occupant {
                        *pick = self.rules.valid_pick(*pick);
                    }
                }
                (self.round, self.results) = (Some(Round::new(round, setup, viewer)), None);
            }
            Notice::Event(event) => self.round.iter_mut().for_each(|round| round.add_events(event)),
            Notice::Results(mut results) => {
                let players = results.scores.iter_mut().flatten().map(|(name, _)| name);
                for name in players.chain(&mut results.team) {
                    *name = clean(name, MAX_NAME_CHARS);
                }
                self.results = Some(*results);
            }
            Notice::Line { kind, speaker, text } => self.messages.post(kind, speaker, text),
        }
    }
}
