//! Who gets a seat, who keeps it while disconnected, and who gets it back.
//!
//! A seat belongs to the key that took it, and never to a name or an address.

use super::listener::{Arrival, ConnectionId};
use super::remote::RemoteClient;
use super::session::ServerSession;
use crate::error::DisconnectReason;
use crate::limits::{SEAT_HOLD_TIME, SLOTS};
use crate::lobby::{Person, Slot};
use crate::messages::LineKind;
use crate::secure::PlayerId;
use crate::wire::Hello;
use sim::multiplayer::MAX_PLAYERS;
use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;

// Two copies of the game on one machine have the same key. A second arrival with a key is therefore
// its player coming back only if the first connection has gone quiet.
/// The silence after which an arrival under the same name takes over, and one under another.
const SILENCE_FOR_SAME_NAME: Duration = Duration::from_secs(1);
const SILENCE_FOR_OTHER_NAME: Duration = Duration::from_secs(3);
/// What comes this soon after the arrival may have been sent before a crash.
const IN_FLIGHT: Duration = Duration::from_millis(300);

/// What only the server knows of somebody in the lobby.
pub struct Member {
    pub player: PlayerId,
    pub address: SocketAddr,
    pub last_heard: Duration,
    /// Before it was made unique.
    requested_name: String,
    is_transient: bool,
}

/// Whether an arrival takes over a slot that its key already holds.
enum Claim {
    Reclaims(Slot),
    Undecided,
    Newcomer,
}

impl ServerSession {
    /// Seats or refuses each arrival, as soon as it is clear whether it is somebody coming back.
    pub(super) fn admit_arrivals(&mut self) {
        for (arrived, arrival) in std::mem::take(&mut self.arrivals) {
            match self.claim_of(&arrival, arrived) {
                Claim::Reclaims(slot) => self.readmit(slot, arrival),
                Claim::Undecided => self.arrivals.push((arrived, arrival)),
                Claim::Newcomer => match self.slot_for(&arrival) {
                    Ok(slot) => self.admit(slot, arrival),
                    Err(reason) => self.disconnects.push((arrival.connection, reason)),
                },
            }
        }
    }

    /// A connection has timed out.
    pub fn time_out(&mut self, id: ConnectionId) {
        self.slot_of(id).into_iter().for_each(|slot| self.hold(slot, "lost the connection"));
    }

    /// Keeps the seat of somebody in a match for them. `how` follows their name in the announcement.
    pub(super) fn hold(&mut self, slot: Slot, how: &str) {
        let can_return = self.members[slot].as_ref().is_some_and(|member| !member.is_transient);
        let person = self.lobby.people[slot].as_mut().filter(|it| it.playing && can_return);
        let Some((person, round)) = person.zip(self.round.as_mut()) else {
            return self.remove(slot, how);
        };
        (person.absent, self.clients[slot]) = (true, None);
        round.game.set_absent(slot, true);
        let news = format!("{} {how}", person.name);
        self.announce(LineKind::News, None, &news);
        self.lobby_changed();
    }

    /// Frees the seats that have been held for too long, or whose match is over.
    pub(super) fn release_held_seats(&mut self) {
        for seat in 0..MAX_PLAYERS {
            let is_due =
                |it: &Member| self.round.is_none() || self.now > it.last_heard + SEAT_HOLD_TIME;
            if self.clients[seat].is_none() && self.members[seat].as_ref().is_some_and(is_due) {
                self.remove(seat, "did not come back");
            }
        }
    }

    /// Disconnects somebody, who loses any claim to their seat.
    pub(super) fn eject(&mut self, slot: Slot, reason: DisconnectReason, how: &str) {
        self.disconnect(slot, reason);
        if let Some(owner) = self.round.as_mut().and_then(|round| round.owners.get_mut(slot)) {
            owner
                .take_if(|owner| self.members[slot].as_ref().is_some_and(|it| it.player == *owner));
        }
        self.remove(slot, how);
    }

    pub(super) fn disconnect(&mut self, slot: Slot, reason: DisconnectReason) {
        self.disconnects.extend(self.clients[slot].take().map(|client| (client.id, reason)));
    }

    /// `how` follows their name in the announcement.
    pub(super) fn remove(&mut self, slot: Slot, how: &str) {
        (self.clients[slot], self.members[slot]) = (None, None);
        self.lobby.host.take_if(|host| *host == slot);
        if let Some(Person { name, .. }) = self.lobby.people[slot].take() {
            self.announce(LineKind::News, None, &format!("{name} {how}"));
        }
        self.lobby_changed();
        self.update_occupants();
    }

    pub(super) fn slot_of(&self, id: ConnectionId) -> Option<Slot> {
        self.clients.iter().position(|client| client.as_ref().is_some_and(|it| it.id == id))
    }

    fn claim_of(&self, arrival: &Arrival, arrived: Duration) -> Claim {
        let held = slots_for(arrival).filter_map(|slot| Some((slot, self.members[slot].as_ref()?)));
        let quiet = held.filter(|(_, member)| {
            member.player == arrival.player && member.last_heard <= arrived + IN_FLIGHT
        });
        let deadlines = quiet.map(|(slot, member)| {
            let is_renamed = member.requested_name != arrival.hello.name;
            let silence = if is_renamed { SILENCE_FOR_OTHER_NAME } else { SILENCE_FOR_SAME_NAME };
            (is_renamed, member.last_heard + silence, slot)
        });
        match deadlines.min() {
            Some((_, deadline, slot)) if self.now >= deadline => Claim::Reclaims(slot),
            Some(_) => Claim::Undecided,
            None => Claim::Newcomer,
        }
    }

    fn slot_for(&self, arrival: &Arrival) -> Result<Slot, DisconnectReason> {
        let is_host = self.config.host == Some(arrival.player);
        if !is_host && self.config.bans.covers(arrival.player, arrival.address.ip()) {
            return Err(DisconnectReason::Banned);
        }
        let mut free = slots_for(arrival).filter(|&slot| self.members[slot].is_none());
        if arrival.hello.spectates {
            return free.next().ok_or(DisconnectReason::TooManySpectators);
        }
        let awaits_host = self.config.host.is_some() && self.lobby.host.is_none() && !is_host;
        let taken = self.lobby.player_count() + usize::from(awaits_host);
        // Their own side first, and last those that others may come back to.
        let seat =
            free.min_by_key(|&seat| match self.round.as_ref().and_then(|it| it.owners[seat]) {
                Some(owner) if owner == arrival.player => 0,
                None => 1,
                Some(_) => 2,
            });
        seat.filter(|_| taken < self.lobby.settings.seats.into()).ok_or(DisconnectReason::Full)
    }

    fn admit(&mut self, slot: Slot, arrival: Arrival) {
        let (rules, name) = (self.config.rules, self.lobby.unique_name(&arrival.hello.name));
        let spectates = arrival.hello.spectates;
        let news = format!("{name} joined{}", if spectates { " to watch" } else { "" });
        self.lobby.people[slot] =
            Some(Person { name, pick: rules.default_pick(), ..Person::default() });
        self.connect(slot, arrival, &news);
        if spectates {
            return self.enter_match(slot);
        }
        self.countdown = self.countdown.filter(|_| rules.drop_in || self.lobby.host.is_some());
        if rules.drop_in && self.config.host.is_none() && self.lobby.player_count() == 1 {
            return self.begin_match();
        }
        self.drop_in(slot);
        self.enter_match(slot);
    }

    fn readmit(&mut self, slot: Slot, arrival: Arrival) {
        self.disconnect(slot, DisconnectReason::Replaced);
        let person = self.lobby.people[slot].as_mut().expect("every member is in the lobby");
        if let (true, Some(round)) = (std::mem::take(&mut person.absent), &mut self.round) {
            round.game.set_absent(slot, false);
        }
        person.ready &= person.playing;
        let news = format!("{} is back", person.name);
        self.connect(slot, arrival, &news);
        self.enter_match(slot);
    }

    fn connect(&mut self, slot: Slot, arrival: Arrival, news: &str) {
        let Arrival { connection, address, player, hello } = arrival;
        let kind = if hello.spectates { "Place" } else { "Seat" };
        self.log(format_args!("{kind} {} is taken from {address}", slot + 1));
        let (last_heard, Hello { name: requested_name, is_transient, .. }) = (self.now, hello);
        self.members[slot] =
            Some(Member { player, address, last_heard, requested_name, is_transient });
        self.clients[slot] = Some(RemoteClient::new(connection));
        self.lobby.host = self.lobby.host.or((self.config.host == Some(player)).then_some(slot));
        self.announce(LineKind::News, None, news);
        self.lobby_changed();
    }
}

fn slots_for(arrival: &Arrival) -> Range<Slot> {
    if arrival.hello.spectates { MAX_PLAYERS..SLOTS } else { 0..MAX_PLAYERS }
}
