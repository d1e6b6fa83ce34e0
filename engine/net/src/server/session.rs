//! Handles what clients ask, and tells them what happens. It trusts nothing that they send.

use super::ServerConfig;
use super::listener::{Arrival, ConnectionId, Incoming};
use super::remote::RemoteClient;
use super::roster::Member;
use super::round::Round;
use crate::error::DisconnectReason;
use crate::limits::{
    CHAT_RATE, MAX_CHAT_CHARS, MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES, MAX_NAME_CHARS, SLOTS,
    SNAPSHOTS_PER_SECOND, TICK,
};
use crate::lobby::{Lobby, MatchSettings, Slot};
use crate::messages::{LineKind, TAUNTS, clean};
use crate::secure::random;
use crate::wire::cleartext::Listing;
use crate::wire::{ClientPacket, Notice, Request};
use sim::TICKS_PER_SECOND;
use sim::multiplayer::MAX_PLAYERS;
use std::fmt::Display;
use std::time::Duration;

const TICKS_PER_FRAME: u64 = (TICKS_PER_SECOND / SNAPSHOTS_PER_SECOND) as u64;
const TICKS_PER_PINGS: u64 = 2 * TICKS_PER_SECOND as u64;
/// A changed lobby waits until a client's backlog is this short, so that many changes cost as one.
const IDLE_BACKLOG_BYTES: usize = 128;

pub struct ServerSession {
    pub(super) config: ServerConfig,
    pub(super) lobby: Lobby,
    /// One for each of the lobby's people.
    pub(super) members: [Option<Member>; SLOTS],
    /// A member whose seat is being held has none.
    pub(super) clients: [Option<RemoteClient>; SLOTS],
    /// Those not yet seated or refused, with the time at which they came.
    pub(super) arrivals: Vec<(Duration, Arrival)>,
    pub(super) disconnects: Vec<(ConnectionId, DisconnectReason)>,
    pub(super) round: Option<Round>,
    /// How many have begun.
    pub(super) rounds: u64,
    /// The ticks until the next begins.
    pub(super) countdown: Option<u32>,
    pub(super) log: Vec<String>,
    pub(super) now: Duration,
    ticks: u64,
    id: u64,
}

impl ServerSession {
    pub fn new(config: ServerConfig) -> Self {
        let settings = config.rules.valid_settings(config.settings);
        Self {
            config,
            lobby: Lobby { settings, ..Lobby::default() },
            members: Default::default(),
            clients: Default::default(),
            arrivals: Vec::new(),
            disconnects: Vec::new(),
            round: None,
            rounds: 0,
            countdown: None,
            log: Vec::new(),
            now: Duration::ZERO,
            ticks: 0,
            id: random(),
        }
    }

    pub fn listing(&self) -> Listing {
        Listing {
            id: self.id,
            name: clean(&self.config.name, MAX_NAME_CHARS),
            mode: self.config.rules.name.into(),
            people: self.lobby.player_count() as u8,
            seats: self.lobby.settings.seats,
            playing: self.round.is_some(),
        }
    }

    /// The lines that have been logged since the last call.
    pub fn take_log(&mut self) -> impl Iterator<Item = String> {
        self.log.drain(..)
    }

    /// The connections that are to be told why, and closed.
    pub fn take_disconnects(&mut self) -> impl Iterator<Item = (ConnectionId, DisconnectReason)> {
        self.disconnects.drain(..)
    }

    pub fn handle(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Connected(arrival) => self.arrivals.push((self.now, arrival)),
            Incoming::Payload(id, payload) => self.receive(id, payload),
            Incoming::Closed(id) => {
                self.arrivals.retain(|(_, arrival)| arrival.connection != id);
                self.slot_of(id).into_iter().for_each(|slot| self.remove(slot, "left"));
            }
        }
    }

    pub fn tick(&mut self, send: &mut dyn FnMut(ConnectionId, &[u8])) {
        (self.ticks, self.now) = (self.ticks + 1, self.now + TICK);
        self.release_held_seats();
        self.admit_arrivals();
        (0..SLOTS).for_each(|slot| self.handle_next_request(slot));
        if self.round.is_some() {
            self.tick_match()
        } else {
            self.wait_for_players()
        }
        if self.ticks.is_multiple_of(TICKS_PER_PINGS) {
            let pings = self.clients.each_ref().map(|it| it.as_ref().map_or(0, RemoteClient::ping));
            self.broadcast(&Notice::Pings(pings));
        }
        let max_bytes = self.config.rules.server_payload_bytes();
        for (slot, client) in self.clients.iter_mut().enumerate() {
            // Clients take turns, which spreads the work and the traffic.
            let is_due = (self.ticks + slot as u64).is_multiple_of(TICKS_PER_FRAME);
            let Some(client) = client.as_mut().filter(|_| is_due) else { continue };
            if client.stream.backlog() <= IDLE_BACKLOG_BYTES && client.is_lobby_stale {
                client.send_lobby(slot, &self.lobby);
            }
            let buffer = &mut [0; MAX_DATAGRAM_BYTES];
            send(client.id, client.frame(self.round.as_ref(), self.now, max_bytes, buffer));
        }
    }

    pub(super) fn close(&mut self) {
        (0..SLOTS).for_each(|slot| self.disconnect(slot, DisconnectReason::Closed));
    }

    pub(super) fn log(&mut self, line: impl Display) {
        self.log.push(line.to_string());
    }

    pub(super) fn lobby_changed(&mut self) {
        self.clients.iter_mut().flatten().for_each(|client| client.is_lobby_stale = true);
    }

    pub(super) fn announce(&mut self, kind: LineKind, speaker: Option<Slot>, text: &str) {
        let speaker = speaker.and_then(|slot| Some(self.lobby.person(slot)?.name.clone()));
        self.log.push(speaker.as_ref().map_or(text.into(), |name| format!("<{name}> {text}")));
        self.broadcast(&Notice::Line { kind, speaker: speaker.as_deref(), text });
    }

    pub(super) fn tell_host(&mut self, text: &str) {
        self.lobby.host.into_iter().for_each(|host| self.tell(host, text));
    }

    fn tell(&mut self, slot: Slot, text: &str) {
        let notice = Notice::Line { kind: LineKind::News, speaker: None, text };
        self.clients[slot].iter_mut().for_each(|client| client.send_unless_congested(&notice));
    }

    fn broadcast(&mut self, notice: &Notice) {
        self.clients.iter_mut().flatten().for_each(|client| client.send_unless_congested(notice));
    }

    fn receive(&mut self, id: ConnectionId, payload: &[u8]) {
        let Some(slot) = self.slot_of(id) else { return };
        self.members[slot].iter_mut().for_each(|member| member.last_heard = self.now);
        if let (Some(client), Ok(packet)) =
            (&mut self.clients[slot], postcard::from_bytes::<ClientPacket>(payload))
        {
            client.receive(&packet, self.round.as_ref(), self.now);
        }
    }

    /// One a tick. The rest stay queued, which delays only their sender.
    fn handle_next_request(&mut self, slot: Slot) {
        let Some(client) = &mut self.clients[slot] else { return };
        if client.has_overflowed {
            self.disconnect(slot, DisconnectReason::TooSlow);
            return self.hold(slot, "could not keep up");
        }
        match client.stream.pop(&mut [0; MAX_MESSAGE_BYTES]) {
            Ok(Some(request)) => self.handle_request(slot, request),
            Ok(None) => {}
            Err(_) => {
                self.eject(slot, DisconnectReason::Garbled, "was dropped for sending nonsense")
            }
        }
    }

    fn handle_request(&mut self, slot: Slot, request: Request) {
        let (rules, player_count) = (self.config.rules, self.lobby.player_count() as u8);
        let Some(person) = &mut self.lobby.people[slot] else { return };
        let is_waiting = slot < MAX_PLAYERS && !person.playing;
        match request {
            Request::Ready(ready) if is_waiting => person.ready = ready,
            Request::Pick(pick) if is_waiting => person.pick = rules.valid_pick(pick),
            Request::Settings(settings)
                if self.lobby.host == Some(slot) && self.round.is_none() =>
            {
                let seats = settings.seats.max(player_count);
                self.lobby.settings = rules.valid_settings(MatchSettings { seats, ..settings });
            }
            Request::Chat(text) => {
                return self.say(slot, LineKind::Chat, &clean(text, MAX_CHAT_CHARS));
            }
            Request::Taunt(which) => {
                return self.say(slot, LineKind::Taunt, TAUNTS[usize::from(which) % TAUNTS.len()]);
            }
            Request::Order { round: number, order } => {
                let round = self.round.as_mut().filter(|it| person.playing && it.number == number);
                return round.into_iter().for_each(|round| round.game.apply_order(slot, order));
            }
            Request::Follow(seat) => {
                return self.clients[slot].iter_mut().for_each(|client| client.follow(seat));
            }
            Request::Ready(_) | Request::Pick(_) | Request::Settings(_) => return,
        }
        self.lobby_changed();
    }

    fn say(&mut self, slot: Slot, kind: LineKind, text: &str) {
        let Some(client) = self.clients[slot].as_mut().filter(|_| !text.is_empty()) else { return };
        if client.chat.take(CHAT_RATE, self.now) {
            self.announce(kind, Some(slot), text);
        } else {
            self.tell(slot, "Too many messages: that one was not sent");
        }
    }
}
