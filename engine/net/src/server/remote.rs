//! What the server keeps for one connected client: its reliable stream, its ping and its snapshots.

use super::inputs::InputQueue;
use super::listener::ConnectionId;
use super::round::Round;
use super::snapshots::Snapshots;
use crate::limits::{CONGESTED_BACKLOG_BYTES, MAX_DATAGRAM_BYTES, RateLimiter};
use crate::lobby::{Lobby, Slot};
use crate::rules::EncodedEvent;
use crate::wire::records::HISTORY_FRAMES;
use crate::wire::stream::Stream;
use crate::wire::{ClientPacket, Notice, ServerPacket, Snapshot};
use sim::multiplayer::{MAX_PLAYERS, PackedInput, Seat, Viewer};
use std::time::Duration;

/// The most that a frame takes besides its segment's bytes, its events and its records.
const FRAME_OVERHEAD_BYTES: usize = 30;
/// The share of a new measurement in the ping.
const PING_WEIGHT: f32 = 0.125;

pub struct RemoteClient {
    pub id: ConnectionId,
    pub stream: Stream,
    pub chat: RateLimiter,
    /// Whether the lobby has changed since it was last sent.
    pub is_lobby_stale: bool,
    /// Whether a required notice did not fit in the backlog.
    pub has_overflowed: bool,
    view: Option<Box<View>>,
    /// The number of the last frame sent, and of the latest that it has acknowledged.
    frame: u32,
    ack: u32,
    sent_at: [Duration; HISTORY_FRAMES as usize],
    /// In seconds.
    round_trip: Option<f32>,
}

/// What is kept while it plays or watches a match.
struct View {
    viewer: Viewer,
    inputs: InputQueue,
    snapshots: Snapshots,
    /// Since the last snapshot.
    events: Vec<u8>,
}

impl RemoteClient {
    pub fn new(id: ConnectionId) -> Self {
        Self {
            id,
            stream: Stream::default(),
            chat: RateLimiter::default(),
            is_lobby_stale: true,
            has_overflowed: false,
            view: None,
            frame: 0,
            ack: 0,
            sent_at: Default::default(),
            round_trip: None,
        }
    }

    /// In milliseconds.
    pub fn ping(&self) -> u16 {
        (self.round_trip.unwrap_or(0.0) * 1000.0) as u16
    }

    pub fn send(&mut self, notice: &Notice) {
        self.has_overflowed |= !self.stream.push(notice);
    }

    /// For optional notices, so that chat cannot overflow a slow client's backlog.
    pub fn send_unless_congested(&mut self, notice: &Notice) {
        if self.stream.backlog() < CONGESTED_BACKLOG_BYTES {
            self.send(notice);
        }
    }

    pub fn send_lobby(&mut self, you: Slot, lobby: &Lobby) {
        self.send(&Notice::Lobby { you, lobby: Box::new(lobby.clone()) });
        self.is_lobby_stale = false;
    }

    /// One with a headline is sent reliably. Any other goes with the next snapshot, if it fits.
    pub(super) fn send_event(&mut self, event: &EncodedEvent, max_bytes: usize) {
        let Some(view) = &mut self.view else { return };
        if event.headline.is_some() {
            self.send(&Notice::Event(event.bytes));
        } else if (event.concerns)(view.viewer)
            && view.events.len() + event.bytes.len() <= max_bytes / 4
        {
            view.events.extend_from_slice(event.bytes);
        }
    }

    pub fn enter(&mut self, round: &Round, viewer: Viewer) {
        self.send(&Notice::Begin { round: round.number, setup: round.setup, viewer });
        if let Some((_, results)) = &round.results {
            self.send(&Notice::Results(Box::new(results.clone())));
        }
        let (inputs, mut snapshots, events): (_, Snapshots, _) = Default::default();
        // Its replica starts with these, and has to be told of any that is gone by the first snapshot.
        snapshots.collect_changes(&*round.game, viewer.seat, self.frame);
        self.view = Some(Box::new(View { viewer, inputs, snapshots, events }));
    }

    pub fn leave_match(&mut self) {
        self.view = None;
    }

    /// Only a watcher can, since a seat's snapshots may hold what its opponents must not know.
    pub fn follow(&mut self, seat: Seat) {
        if let Some(view) = self.view.as_mut().filter(|it| !it.viewer.plays && seat < MAX_PLAYERS) {
            view.viewer.seat = seat;
        }
    }

    pub fn take_input(&mut self, tick: u32) -> Option<PackedInput> {
        self.view.as_mut().filter(|view| view.viewer.plays)?.inputs.take(tick)
    }

    pub fn receive(&mut self, packet: &ClientPacket, round: Option<&Round>, now: Duration) {
        let &ClientPacket { ack, ack_delay_ms, ack_bits, ref segment, ref inputs } = packet;
        if ack > self.frame {
            return;
        }
        if ack > self.ack && self.frame - ack < HISTORY_FRAMES {
            let elapsed = now - self.sent_at[(ack % HISTORY_FRAMES) as usize];
            let trip =
                elapsed.saturating_sub(Duration::from_millis(ack_delay_ms.into())).as_secs_f32();
            let mean = self.round_trip.get_or_insert(trip);
            *mean += PING_WEIGHT * (trip - *mean);
        }
        self.ack = self.ack.max(ack);
        self.stream.receive(segment);
        let (Some(view), Some(round)) = (&mut self.view, round) else { return };
        let ages = (0..u8::BITS).rev().filter(|age| ack_bits >> age & 1 == 1);
        for frame in ages.filter_map(|age| ack.checked_sub(age)) {
            view.snapshots.acknowledge(frame);
        }
        if let Some(inputs) = inputs.as_ref().filter(|inputs| inputs.round == round.number) {
            view.inputs.receive(inputs, round.tick);
        }
    }

    /// Its next frame, of at most `max_bytes`. Notices take up to a third of one in a match.
    pub fn frame<'a>(
        &mut self,
        round: Option<&Round>,
        now: Duration,
        max_bytes: usize,
        buffer: &'a mut [u8; MAX_DATAGRAM_BYTES],
    ) -> &'a [u8] {
        self.frame += 1;
        self.sent_at[(self.frame % HISTORY_FRAMES) as usize] = now;
        let (number, max_bytes) = (self.frame, max_bytes - FRAME_OVERHEAD_BYTES);
        let segment =
            self.stream.segment(if self.view.is_some() { max_bytes / 3 } else { max_bytes });
        let snapshot = self.view.as_deref_mut().zip(round).map(|(view, round)| {
            let (seat, max_bytes) =
                (view.viewer.seat, max_bytes - segment.bytes.len() - view.events.len());
            view.snapshots.collect_changes(&*round.game, seat, number);
            Snapshot {
                round: round.number,
                tick: round.tick,
                needed_shift: view.inputs.take_needed_shift(),
                events: &view.events,
                records: view.snapshots.write(number, round.game.own_record(seat), max_bytes),
            }
        });
        let payload =
            postcard::to_slice(&ServerPacket::Frame { number, segment, snapshot }, buffer);
        self.view.iter_mut().for_each(|view| view.events.clear());
        payload.expect("its parts were cut to fit")
    }
}
