//! A server with an honest client, who must be unaffected, and a rogue, who sends whatever it likes and
//! is also the victim of a lying server.

use crate::test_game::TestGame;
use crate::{Step, flip_bits};
use net::client::Connection;
use net::limits::{MAX_DATAGRAM_BYTES, TICK};
use net::secure::PlayerId;
use net::server::{AdminCommand, Arrival, Incoming, Listener, ServerSession};
use net::wire::stream::Segment;
use net::wire::{ClientPacket, Hello, ServerPacket, Snapshot};
use net::{
    ClientSession, Credentials, Match, Password, PlayerKey, Request, Rules, ServerConfig,
    SessionHandle,
};
use sim::multiplayer::MAX_PLAYERS;
use std::net::SocketAddr;
use std::time::Duration;

const RULES: Rules = Rules::of::<TestGame>();

pub fn run<'a>(steps: impl Iterator<Item = Step<'a>>) {
    let mut scenario = Scenario::new();
    steps.for_each(|step| scenario.step(step));
    scenario.check();
}

struct Player {
    session: SessionHandle,
    game: Option<Match<TestGame>>,
}

impl Player {
    fn new() -> Self {
        Self { session: ClientSession::new(RULES).into_handle(), game: None }
    }

    /// Gives its next batch.
    fn tick(&mut self, now: Duration) -> Vec<u8> {
        self.game = self.game.take().or_else(|| Match::remote(&self.session));
        self.game.iter_mut().for_each(|game| game.tick(Some(7)));
        self.session.borrow_mut().batch(now, &mut [0; MAX_DATAGRAM_BYTES]).to_vec()
    }
}

struct Scenario {
    listener: Listener,
    server: ServerSession,
    connection: Connection,
    /// The rogue's latest.
    rogue_id: u64,
    honest: Player,
    rogue: Player,
    now: Duration,
    /// The rogue's last batch and frame, and the last datagram, which are valid and can be mutated.
    batch: Vec<u8>,
    frame: Vec<u8>,
    datagram: Vec<u8>,
}

fn address(port: u16) -> SocketAddr {
    ([127, 0, 0, 1], port).into()
}

impl Scenario {
    fn new() -> Self {
        let honest = Credentials::new("", PlayerKey::generate());
        let config =
            ServerConfig { seed: 1, host: Some(honest.key.id()), ..ServerConfig::new(RULES, "") };
        let mut scenario = Self {
            listener: Listener::new(Password::default(), RULES.name),
            server: ServerSession::new(config),
            connection: Connection::new(address(1), honest),
            rogue_id: 1000,
            honest: Player::new(),
            rogue: Player::new(),
            now: Duration::ZERO,
            batch: Vec::new(),
            frame: Vec::new(),
            datagram: Vec::new(),
        };
        scenario.connect_rogue(0, "");
        for player in [&scenario.honest, &scenario.rogue] {
            player.session.borrow_mut().request(Request::Ready(true));
        }
        while scenario.honest.game.is_none() || scenario.rogue.game.is_none() {
            scenario.tick();
        }
        scenario
    }

    fn tick(&mut self) {
        self.now += TICK;
        let mut sent = Vec::new();
        let send = &mut |datagram: &[u8]| sent.push(datagram.to_vec());
        self.connection.update(self.now, send).expect("the honest client stays in");
        self.connection.send(&self.honest.tick(self.now), send);
        sent.into_iter().for_each(|datagram| self.deliver(address(2), datagram));
        self.batch = self.rogue.tick(self.now);
        self.send_as_rogue(&self.batch.clone());

        let mut sent = Vec::new();
        let send = &mut |_, datagram: &[u8]| sent.push(datagram.to_vec());
        self.server.tick(&mut |id, payload| match id {
            _ if id == self.rogue_id => {
                self.frame = payload.to_vec();
                self.rogue.session.borrow_mut().receive(payload, self.now);
            }
            _ => self.listener.send(id, payload, send),
        });
        assert_eq!(self.listener.tick().count(), 0);
        sent.into_iter().for_each(|datagram| self.deliver_to_client(datagram));
    }

    fn connect_rogue(&mut self, flags: u8, name: &str) {
        (self.rogue_id, self.rogue) = (self.rogue_id + 1, Player::new());
        self.server.handle(Incoming::Connected(Arrival {
            connection: self.rogue_id,
            address: address(3),
            player: PlayerId([flags / 4; 32]),
            hello: Hello {
                name: name.into(),
                spectates: flags & 1 != 0,
                is_transient: flags & 2 != 0,
            },
        }));
    }

    fn send_as_rogue(&mut self, payload: &[u8]) {
        self.server.handle(Incoming::Payload(self.rogue_id, payload));
    }

    fn deliver(&mut self, from: SocketAddr, datagram: Vec<u8>) {
        let (mut answers, buffer) = (Vec::new(), &mut [0; MAX_DATAGRAM_BYTES]);
        let send = &mut |_, answer: &[u8]| answers.push(answer.to_vec());
        match self.listener.receive((from, &datagram), buffer, || self.server.listing(), send) {
            Some(Incoming::Closed(_)) => panic!("somebody was made to leave"),
            Some(incoming) => self.server.handle(incoming),
            None => {}
        }
        assert!(answers.concat().len() <= datagram.len());
        answers.into_iter().for_each(|answer| self.deliver_to_client(answer));
        self.datagram = datagram;
    }

    fn deliver_to_client(&mut self, datagram: Vec<u8>) {
        if let Some(payload) = self.connection.receive(&datagram, &mut [0; MAX_DATAGRAM_BYTES]) {
            self.honest.session.borrow_mut().receive(payload, self.now);
        }
    }

    fn step(&mut self, (kind, bytes): Step) {
        let padded = [bytes, &[0; MAX_DATAGRAM_BYTES][bytes.len()..]].concat();
        let message = [&(bytes.len() as u16).to_le_bytes(), bytes].concat();
        let (text, variant) = (String::from_utf8_lossy(bytes), kind / 16);
        match kind % 16 {
            0 => self.deliver(address(2), bytes.to_vec()),
            1 => self.deliver(address(2), flip_bits(&self.datagram, bytes)),
            2 => self.deliver(address(2 + u16::from(kind) / 128), padded),
            3 => self.deliver_to_client(bytes.to_vec()),
            4 => self.connect_rogue(variant, &text),
            5 => self.send_as_rogue(bytes),
            6 => self.send_as_rogue(&flip_bits(&self.batch, bytes)),
            7 => self.inject_frame(bytes),
            8 => self.inject_frame(&flip_bits(&self.frame, bytes)),
            kind @ 9..=11 => self.insert(kind, &message),
            12 => self.server.handle(Incoming::Closed(self.rogue_id)),
            13 => self.server.time_out(self.rogue_id),
            14 => (0..5 * variant).for_each(|_| self.tick()),
            _ => {
                let verb = ["", "kick ", "ban ", "unban ", "set ", "say ", "status ", "bans "];
                let line = format!("{}{text}", verb[usize::from(variant) % verb.len()]);
                drop(line.parse::<AdminCommand>().and_then(|command| self.server.execute(command)));
            }
        }
        self.tick();
    }

    fn inject_frame(&mut self, frame: &[u8]) {
        self.rogue.session.borrow_mut().receive(frame, self.now);
    }

    /// Wraps a request, a notice or records in a valid packet, so that they reach their decoder.
    fn insert(&mut self, kind: u8, message: &[u8]) {
        let (Ok(up), Ok(ServerPacket::Frame { segment, snapshot, .. })) =
            (postcard::from_bytes::<ClientPacket>(&self.batch), postcard::from_bytes(&self.frame))
        else {
            return;
        };
        let (buffer, number) = (&mut [0; MAX_DATAGRAM_BYTES], up.ack.saturating_add(1));
        let next = |offset| Segment { received: 0, offset, bytes: message };
        let frame = match (kind, snapshot) {
            (9, _) => {
                let up = ClientPacket { segment: next(segment.received), ..up };
                return self.send_as_rogue(postcard::to_slice(&up, buffer).unwrap());
            }
            (10, Some(snapshot)) => {
                let snapshot = Snapshot { records: &message[2..], events: message, ..snapshot };
                ServerPacket::Frame { number, segment, snapshot: Some(snapshot) }
            }
            _ => ServerPacket::Frame { number, segment: next(up.segment.received), snapshot: None },
        };
        let frame = postcard::to_slice(&frame, buffer).unwrap();
        self.inject_frame(frame);
    }

    fn check(mut self) {
        let snapshots = self.honest.session.borrow().snapshots;
        (0..10).for_each(|_| self.tick());
        assert!(self.honest.session.borrow().snapshots > snapshots);
        assert_eq!(self.honest.session.borrow().disconnect_reason(), None);
        let mut shown: Vec<_> = self.server.take_log().collect();
        for session in [self.honest.session.borrow(), self.rogue.session.borrow()] {
            shown.extend(session.messages.lines().map(ToString::to_string));
            shown.extend((0..MAX_PLAYERS).map(|seat| session.player_name(seat).into()));
        }
        assert!(!shown.concat().contains(char::is_control), "{shown:?}");
    }
}
