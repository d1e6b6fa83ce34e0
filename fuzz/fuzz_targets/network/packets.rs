//! Feeds any bytes to every decoder of the network. Nothing may panic, and an honest client who
//! shares the server may not suffer.

use super::herd::Herd;
use panzerjaeger::net::client::Line;
use panzerjaeger::net::limits::{LARGEST_DATAGRAM, TICK};
use panzerjaeger::net::server::{Arrival, Gate, Hall};
use panzerjaeger::net::wire::greeting::Answer;
use panzerjaeger::net::wire::stream::Segment;
use panzerjaeger::net::wire::{Down, Hello, Snapshot, Up};
use panzerjaeger::net::{Config, Link, Match, Request, Rules, Session, Ticket};
use panzerjaeger::sim::arena::Arena;
use panzerjaeger::sim::command::War;
use panzerjaeger::sim::multiplayer::{Game, Key, MAX_PLAYERS, Occupant, Setup};
use std::cell::RefCell;
use std::net::SocketAddr;
use std::time::Duration;

const RULES: Rules = Rules::of::<Herd>();
const MOST_STEPS: usize = 24;
/// The connection of a guest who sends whatever it likes.
const ROGUE: u64 = 1;

/// The first byte picks a target, and the rest are steps: a kind, a length and that many bytes.
pub fn feed(data: &[u8]) {
    thread_local! {
        // Making their terrain takes too long to do each time.
        static ARENA: RefCell<[Arena; 2]> = RefCell::new(twins());
        static COMMAND: RefCell<[War; 2]> = RefCell::new(twins());
    }
    let Some((target, mut data)) = data.split_first() else { return };
    let steps = std::iter::from_fn(|| {
        let (&[kind, length], rest) = data.split_first_chunk()?;
        let (bytes, rest) = rest.split_at(rest.len().min(length.into()));
        data = rest;
        Some((kind, bytes))
    });
    let steps = steps.take(MOST_STEPS);
    match target % 4 {
        0 => ARENA.with_borrow_mut(|games| steps.for_each(|step| abuse(games, step))),
        1 => COMMAND.with_borrow_mut(|games| steps.for_each(|step| abuse(games, step))),
        _ => {
            let mut scene = Scene::new();
            steps.for_each(|step| scene.suffer(step));
            scene.check();
        }
    }
}

/// A true game and a replica.
fn twins<G: Game>() -> [G; 2] {
    let setup = Setup { seats: [Occupant::Person { pick: 0 }; MAX_PLAYERS], ..Setup::default() };
    [G::new(&setup), G::new(&setup)]
}

/// What a game is handed once the network has decoded it.
fn abuse<G: Game>([truth, replica]: &mut [G; 2], (kind, bytes): (u8, &[u8])) {
    let mut rest = bytes;
    let mut number = || {
        let (number, after) = postcard::take_from_bytes::<i32>(rest).unwrap_or((0, &[]));
        rest = after;
        number
    };
    let (seat, key) = (usize::from(kind) / 8 % MAX_PLAYERS, number() as Key);
    match kind % 8 {
        0 => postcard::from_bytes(bytes).into_iter().for_each(|order| truth.order(seat, order)),
        1 => truth.tick(&[Some(G::unpack(&std::array::from_fn(|_| number()))); MAX_PLAYERS]),
        2 => postcard::from_bytes(bytes).into_iter().for_each(|event| replica.witness(event)),
        3 => replica.forget(key),
        _ => replica.absorb(key, &std::array::from_fn(|_| number()), number() as u32 / 4),
    }
    replica.events().iter().for_each(|event| drop(G::headline(event, &[""; MAX_PLAYERS])));
    replica.begin(number() as u32 / 4);
    replica.carry(key, 3);
    if replica.steered(seat).is_some() {
        replica.predict(seat, Some(&G::unpack(&std::array::from_fn(|_| number()))), true);
    }
    replica.pose(key).into_iter().for_each(|pose| replica.place(key, pose, pose));
    std::hint::black_box((replica.score(seat), replica.verdict()));
}

struct Player {
    link: Link,
    game: Option<Match<Herd>>,
}

impl Player {
    fn new() -> Self {
        Self { link: Session::new(RULES).into_link(), game: None }
    }

    /// Gives its next batch.
    fn tick(&mut self, now: Duration) -> Vec<u8> {
        self.game = self.game.take().or_else(|| Match::remote(&self.link));
        self.game.iter_mut().for_each(|game| game.tick(Some(7)));
        self.link.borrow_mut().batch(now, &mut [0; LARGEST_DATAGRAM]).to_vec()
    }
}

/// A server with an honest client and a rogue. The rogue is also the victim of a lying server.
struct Scene {
    gate: Gate,
    hall: Hall,
    line: Line,
    honest: Player,
    rogue: Player,
    now: Duration,
    /// The rogue's last batch and frame, and the last datagram, which are true and can be bent.
    batch: Vec<u8>,
    frame: Vec<u8>,
    datagram: Vec<u8>,
}

fn address(port: u16) -> SocketAddr {
    ([127, 0, 0, 1], port).into()
}

impl Scene {
    fn new() -> Self {
        let mut config = Config { seed: 1, ..Config::new(RULES, "", "") };
        config.terms.seats = 2;
        let mut scene = Self {
            gate: Gate::new(""),
            hall: Hall::new(config),
            line: Line::new(address(1), Ticket::default()),
            honest: Player::new(),
            rogue: Player::new(),
            now: Duration::ZERO,
            batch: Vec::new(),
            frame: Vec::new(),
            datagram: Vec::new(),
        };
        scene.hall.admit(ROGUE, &Hello::default(), address(3));
        for player in [&scene.honest, &scene.rogue] {
            player.link.borrow_mut().ask(Request::Ready(true));
        }
        while scene.honest.game.is_none() || scene.rogue.game.is_none() {
            scene.tick();
        }
        scene
    }

    fn tick(&mut self) {
        self.now += TICK;
        let mut sent = Vec::new();
        let send = &mut |datagram: &[u8]| sent.push(datagram.to_vec());
        self.line.update(self.now, send).expect("the honest client stays in");
        self.line.send(&self.honest.tick(self.now), send);
        sent.into_iter().for_each(|datagram| self.deliver(address(2), datagram));
        self.batch = self.rogue.tick(self.now);
        self.hall.receive(ROGUE, &self.batch);

        let mut sent = Vec::new();
        let send = &mut |_, datagram: &[u8]| sent.push(datagram.to_vec());
        self.hall.tick(&mut |id, payload| match id {
            ROGUE => {
                self.frame = payload.to_vec();
                self.rogue.link.borrow_mut().receive(payload, self.now);
            }
            _ => self.gate.send(id, payload, send),
        });
        self.gate.tick(send);
        sent.into_iter().for_each(|datagram| self.deliver_to_client(datagram));
    }

    fn deliver(&mut self, from: SocketAddr, mut datagram: Vec<u8>) {
        self.datagram.clone_from(&datagram);
        let (length, mut answers) = (datagram.len(), Vec::new());
        let send = &mut |_, answer: &[u8]| answers.push(answer.to_vec());
        match self.gate.receive(from, &mut datagram, || self.hall.listing(), send) {
            Some(Arrival::Came(id, hello)) => self.hall.admit(id, &hello, from),
            Some(Arrival::Said(id, payload)) => self.hall.receive(id, payload),
            Some(Arrival::Left(_)) => panic!("somebody was made to leave"),
            None => {}
        }
        assert!(answers.iter().map(Vec::len).sum::<usize>() <= length);
        answers.into_iter().for_each(|answer| self.deliver_to_client(answer));
    }

    fn deliver_to_client(&mut self, mut datagram: Vec<u8>) {
        if let Some(payload) = self.line.receive(&mut datagram) {
            self.honest.link.borrow_mut().receive(payload, self.now);
        }
    }

    fn suffer(&mut self, (kind, bytes): (u8, &[u8])) {
        let bend = |truth: &[u8]| {
            let mut bent = truth.to_vec();
            for &[at, flip] in bytes.as_chunks().0 {
                bent.get_mut(usize::from(at)).into_iter().for_each(|byte| *byte ^= flip);
            }
            bent
        };
        let padded = [bytes, &[0; LARGEST_DATAGRAM][bytes.len()..]].concat();
        let message = [&(bytes.len() as u16).to_le_bytes(), bytes].concat();
        match kind % 12 {
            0 => self.deliver(address(2), bytes.to_vec()),
            1 => self.deliver(address(2), bend(&self.datagram)),
            2 => self.deliver(address(2 + u16::from(kind) / 128), padded),
            3 => self.deliver_to_client(bytes.to_vec()),
            4 => drop(Answer::read(&[b"\xffPJ!", bytes].concat(), 0)),
            5 => self.hall.receive(ROGUE, bytes),
            6 => self.hall.receive(ROGUE, &bend(&self.batch)),
            7 => self.lie(bytes),
            8 => self.lie(&bend(&self.frame)),
            kind => self.insert(kind, &message),
        }
        self.tick();
    }

    fn lie(&mut self, frame: &[u8]) {
        self.rogue.link.borrow_mut().receive(frame, self.now);
    }

    /// Wraps a request, a notice or records soundly, so that they reach their decoder.
    fn insert(&mut self, kind: u8, message: &[u8]) {
        let (Ok(up), Ok(Down::Frame { segment, snapshot, .. })) =
            (postcard::from_bytes::<Up>(&self.batch), postcard::from_bytes(&self.frame))
        else {
            return;
        };
        let (buffer, number) = (&mut [0; LARGEST_DATAGRAM], up.heard.saturating_add(1));
        let next = |offset| Segment { received: 0, offset, bytes: message };
        let frame = match (kind, snapshot) {
            (9, _) => {
                let up = Up { segment: next(segment.received), ..up };
                return self.hall.receive(ROGUE, postcard::to_slice(&up, buffer).unwrap());
            }
            (10, Some(snapshot)) => {
                let snapshot = Snapshot { records: &message[2..], events: message, ..snapshot };
                Down::Frame { number, segment, snapshot: Some(snapshot) }
            }
            _ => Down::Frame { number, segment: next(up.segment.received), snapshot: None },
        };
        let frame = postcard::to_slice(&frame, buffer).unwrap();
        self.lie(frame);
    }

    fn check(mut self) {
        let snapshots = self.honest.link.borrow().snapshots;
        (0..10).for_each(|_| self.tick());
        assert!(self.honest.link.borrow().snapshots > snapshots);
        assert_eq!(self.honest.link.borrow().dismissal(), None);
        let mut shown: Vec<_> = self.hall.take_log().collect();
        for session in [self.honest.link.borrow(), self.rogue.link.borrow()] {
            shown.extend(session.messages.lines().map(ToString::to_string));
            shown.extend((0..MAX_PLAYERS).map(|seat| session.player_name(seat).into()));
        }
        assert!(!shown.concat().contains(char::is_control), "{shown:?}");
    }
}
