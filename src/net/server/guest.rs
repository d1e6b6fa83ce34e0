//! The server's side of one connection.

use super::inputs::InputQueue;
use super::round::Round;
use super::snapshots::Snapshots;
use crate::net::limits::{Allowance, CROWDED_BACKLOG, LARGEST_DATAGRAM};
use crate::net::wire::records::REMEMBERED;
use crate::net::wire::stream::Stream;
use crate::net::wire::{Down, Notice, Snapshot, Up};
use crate::sim::multiplayer::Seat;
use std::time::Duration;

/// The most that a frame takes besides its segment's bytes, its events and its records.
const FRAME_BYTES: usize = 30;
/// The share of a new measurement in the ping.
const PING_WEIGHT: f32 = 0.125;

pub struct Guest {
    pub id: u64,
    pub stream: Stream,
    pub chat: Allowance,
    /// Whether the lobby has changed since it was last sent.
    pub lacks_lobby: bool,
    /// Whether a notice that it must have found no room.
    pub is_overwhelmed: bool,
    pub player: Option<Box<Player>>,
    /// The number of the last frame sent, and of the latest that it has heard.
    frame: u32,
    heard: u32,
    sent_at: [Duration; REMEMBERED as usize],
    /// In seconds.
    round_trip: Option<f32>,
}

/// What is kept for a guest who is in the match.
#[derive(Default)]
pub struct Player {
    pub inputs: InputQueue,
    snapshots: Snapshots,
    /// Since the last snapshot.
    events: Vec<u8>,
}

impl Guest {
    pub fn new(id: u64) -> Self {
        Self {
            id,
            stream: Stream::default(),
            chat: Allowance::default(),
            lacks_lobby: true,
            is_overwhelmed: false,
            player: None,
            frame: 0,
            heard: 0,
            sent_at: Default::default(),
            round_trip: None,
        }
    }

    /// In milliseconds.
    pub fn ping(&self) -> u16 {
        (self.round_trip.unwrap_or(0.0) * 1000.0) as u16
    }

    pub fn tell(&mut self, notice: &Notice) {
        self.is_overwhelmed |= !self.stream.push(notice);
    }

    /// For what it can do without, so that nobody can talk a slow guest off the server.
    pub fn mention(&mut self, notice: &Notice) {
        if self.stream.backlog() < CROWDED_BACKLOG {
            self.tell(notice);
        }
    }

    /// Passes on an event with the next snapshot, if there is room.
    pub fn show(&mut self, event: &[u8], room: usize) {
        if let Some(player) = &mut self.player
            && player.events.len() + event.len() <= room / 4
        {
            player.events.extend_from_slice(event);
        }
    }

    pub fn enter(&mut self, round: &Round, seat: Seat) {
        self.tell(&Notice::Begin { round: round.number, setup: round.setup });
        // Its replica starts with these, and has to hear of any that is gone by the first snapshot.
        self.player.insert(Box::default()).snapshots.survey(&*round.game, seat, self.frame);
    }

    pub fn receive(&mut self, up: &Up, round: Option<&Round>, now: Duration) {
        if up.heard > self.frame {
            return;
        }
        if up.heard > self.heard && self.frame - up.heard < REMEMBERED {
            let elapsed = now - self.sent_at[(up.heard % REMEMBERED) as usize];
            let trip = elapsed.saturating_sub(Duration::from_millis(up.held.into())).as_secs_f32();
            let mean = self.round_trip.get_or_insert(trip);
            *mean += PING_WEIGHT * (trip - *mean);
        }
        self.heard = self.heard.max(up.heard);
        self.stream.receive(&up.segment);
        let (Some(player), Some(round)) = (&mut self.player, round) else { return };
        let ages = (0..u8::BITS).rev().filter(|age| up.snapshots >> age & 1 == 1);
        for frame in ages.filter_map(|age| up.heard.checked_sub(age)) {
            player.snapshots.acknowledge(frame);
        }
        if let Some(inputs) = up.inputs.as_ref().filter(|inputs| inputs.round == round.number) {
            player.inputs.receive(inputs, round.tick);
        }
    }

    /// Its next frame, of at most `room` bytes. Notices take up to a third of one in a match.
    pub fn frame<'a>(
        &mut self,
        (seat, round): (Seat, Option<&Round>),
        (now, room): (Duration, usize),
        buffer: &'a mut [u8; LARGEST_DATAGRAM],
    ) -> &'a [u8] {
        self.frame += 1;
        self.sent_at[(self.frame % REMEMBERED) as usize] = now;
        let (number, room) = (self.frame, room - FRAME_BYTES);
        let segment = self.stream.segment(if self.player.is_some() { room / 3 } else { room });
        let snapshot = self.player.as_deref_mut().zip(round).map(|(player, round)| {
            let room = room - segment.bytes.len() - player.events.len();
            player.snapshots.survey(&*round.game, seat, number);
            Snapshot {
                round: round.number,
                tick: round.tick,
                needed_shift: player.inputs.take_needed_shift(),
                events: &player.events,
                records: player.snapshots.write(number, round.game.own_record(seat), room),
            }
        });
        let payload = postcard::to_slice(&Down::Frame { number, segment, snapshot }, buffer);
        self.player.iter_mut().for_each(|player| player.events.clear());
        payload.expect("its parts were cut to fit")
    }
}
