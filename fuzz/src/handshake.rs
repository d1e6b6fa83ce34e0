//! The fuzzer is the network between a server and two clients, of which one lacks the password.
//! That one never gets in, no stranger is sent more than it sent, and the server stays open.

use crate::{Step as FuzzStep, flip_bits};
use net::client::Connection;
use net::limits::{GUESS_RATE, MAX_DATAGRAM_BYTES, TICK};
use net::secure::Initiator;
use net::server::{Incoming, Listener};
use net::wire::VERSION;
use net::wire::cleartext::{HandshakePacket, Listing, Query, Step};
use net::{Credentials, Password, PlayerKey};
use std::net::SocketAddr;
use std::time::Duration;

const PASSWORD: &str = "right";
const GREETING: &[u8] = b"welcome";

struct Client {
    connection: Connection,
    address: SocketAddr,
    /// All that it has sent, and all that the server has sent to it.
    sent: Vec<Vec<u8>>,
    received: Vec<Vec<u8>>,
}

struct Network {
    listener: Listener,
    /// The second has the wrong password, and the third comes last.
    clients: [Client; 3],
    intruder: PlayerKey,
    now: Duration,
}

pub fn run<'a>(steps: impl Iterator<Item = FuzzStep<'a>>) {
    let intruder = PlayerKey::generate();
    let clients = [1, 2, 3].map(|number| {
        let (password, key) = if number == 2 {
            ("wrong", intruder.clone())
        } else {
            (PASSWORD, PlayerKey::generate())
        };
        let credentials =
            Credentials { password: Password::new(password), ..Credentials::new("", key) };
        let address = ([10, 0, number, 1], 1).into();
        let (sent, received) = Default::default();
        Client { connection: Connection::new(address, credentials), address, sent, received }
    });
    let listener = Listener::new(Password::new(PASSWORD), "test");
    let mut network = Network { listener, clients, intruder, now: Duration::ZERO };
    steps.for_each(|step| network.step(step));

    network.wait(GUESS_RATE.period);
    (0..4).for_each(|_| network.round_trip(2));
    let modes = network.clients.each_ref().map(|client| client.connection.mode());
    assert!(matches!(modes, [None | Some("test"), None, Some("test")]), "{modes:?}");
}

impl Network {
    fn step(&mut self, (kind, bytes): FuzzStep) {
        let (who, age) = (usize::from(kind >> 7), usize::from(kind >> 5 & 3));
        let Client { sent, received, address, .. } = &self.clients[who];
        let [sent, received] = [sent, received]
            .map(|all| flip_bits(all.iter().nth_back(age).map_or(&[], Vec::as_slice), bytes));
        let (address, other) = (*address, self.clients[1 - who].address);
        let nonce =
            self.clients[who].sent.first().and_then(|it| Query::read(it)).map_or(0, |it| it.nonce);
        let packet = |step| HandshakePacket { nonce, step }.write();
        match kind % 32 {
            0 => self.poll(who),
            1 => drop(self.deliver_to_server(address, &sent)),
            2 => drop(self.deliver_to_server(other, &sent)),
            3 => drop(self.deliver_to_server(address, bytes)),
            4 => drop(self.deliver_to_server(address, &[b"\xffPJ#", bytes].concat())),
            5 => drop(self.deliver_to_server(address, &packet(Step::Finish(bytes)))),
            6 => self.deliver_to_client(who, &received),
            7 => self.deliver_to_client(1 - who, &received),
            8 => self.deliver_to_client(who, bytes),
            9 => self.deliver_to_client(who, &packet(Step::Respond(bytes))),
            10 => self.deliver_to_client(who, &packet([Step::Throttled, Step::Rejected][age % 2])),
            11 => {
                let head = postcard::to_extend(&(nonce, VERSION), b"\xffPJ!".to_vec()).unwrap();
                self.deliver_to_client(who, &[&head, bytes].concat());
            }
            12 => self.wait(Duration::from_secs(3 << age)),
            13 => drop(self.initiate(address, bytes)),
            14 => self.send_false_offer(address, bytes),
            15 => self.send_false_answer(who, nonce, bytes),
            16 => self.send_false_hello(address, bytes),
            _ => self.round_trip(who),
        }
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        (0..time.div_duration_f32(TICK) as u32).for_each(|_| self.listener.tick().for_each(drop));
    }

    fn poll(&mut self, who: usize) {
        self.wait(15 * TICK);
        let Client { connection, sent, .. } = &mut self.clients[who];
        // A spoilt handshake may well fail.
        let _ = connection.update(self.now, &mut |datagram| sent.push(datagram.into()));
    }

    fn round_trip(&mut self, who: usize) {
        self.poll(who);
        let Client { sent, address, .. } = &self.clients[who];
        let (address, request) = (*address, sent.last().cloned().unwrap_or_default());
        for reply in self.deliver_to_server(address, &request) {
            self.deliver_to_client(who, &reply);
        }
    }

    /// Gives the replies.
    fn deliver_to_server(&mut self, from: SocketAddr, datagram: &[u8]) -> Vec<Vec<u8>> {
        let (mut replies, buffer) = (Vec::new(), &mut [0; MAX_DATAGRAM_BYTES]);
        let transmit = &mut |to, reply: &[u8]| {
            assert_eq!(to, from);
            replies.push(reply.to_vec());
        };
        match self.listener.receive((from, datagram), buffer, Listing::default, transmit) {
            Some(Incoming::Connected(arrival)) => {
                assert_ne!(arrival.player, self.intruder.id());
                self.listener.send(arrival.connection, GREETING, transmit);
            }
            Some(_) => panic!("no client has sealed anything"),
            None => {}
        }
        assert!(replies.concat().len() <= datagram.len());
        let mut clients = self.clients.iter_mut();
        clients.find(|client| client.address == from).unwrap().received.extend(replies.clone());
        replies
    }

    fn deliver_to_client(&mut self, who: usize, datagram: &[u8]) {
        let buffer = &mut [0; MAX_DATAGRAM_BYTES];
        let payload = self.clients[who].connection.receive(datagram, buffer);
        assert!(payload.is_none_or(|payload| payload == GREETING));
    }

    /// Sends `message` with a true cookie. Gives the nonce, and any response.
    fn initiate(&mut self, from: SocketAddr, message: &[u8]) -> Option<(u64, Vec<u8>)> {
        let query @ Query { nonce } = Query { nonce: self.now.as_secs() };
        let info = query.read_reply(&self.deliver_to_server(from, &query.write())[0])?.ok()?;
        let packet = HandshakePacket { nonce, step: Step::Initiate(info.cookie, message) };
        match HandshakePacket::read(self.deliver_to_server(from, &packet.write()).first()?)?.step {
            Step::Respond(response) => Some((nonce, response.into())),
            _ => None,
        }
    }

    // These wrap `bytes` in sound Noise messages, so that they reach SPAKE2 and what lies behind it.

    fn send_false_offer(&mut self, from: SocketAddr, bytes: &[u8]) {
        let mut noise = noise().local_private_key(&[7; 32]).unwrap().build_initiator().unwrap();
        self.initiate(from, &write(&mut noise, bytes));
    }

    fn send_false_answer(&mut self, who: usize, nonce: u64, bytes: &[u8]) {
        let mut noise = noise().build_responder().unwrap();
        let last = self.clients[who].sent.last().and_then(|it| HandshakePacket::read(it));
        if let Some(HandshakePacket { step: Step::Initiate(_, message), .. }) = last {
            noise.read_message(message, &mut [0; MAX_DATAGRAM_BYTES]).unwrap();
            let step = Step::Respond(&write(&mut noise, bytes));
            self.deliver_to_client(who, &HandshakePacket { nonce, step }.write());
        }
    }

    fn send_false_hello(&mut self, from: SocketAddr, bytes: &[u8]) {
        let (initiator, first) = Initiator::start(&Password::new(PASSWORD), &PlayerKey::generate());
        if let Some((nonce, second)) = self.initiate(from, &first)
            && let Some((_, _, third)) = initiator.finish(&second, bytes)
        {
            self.deliver_to_server(
                from,
                &HandshakePacket { nonce, step: Step::Finish(&third) }.write(),
            );
        }
    }
}

fn noise<'a>() -> snow::Builder<'a> {
    let protocol = "Noise_XNpsk3_25519_ChaChaPoly_SHA256".parse().unwrap();
    snow::Builder::new(protocol).prologue(VERSION.as_bytes()).unwrap()
}

fn write(noise: &mut snow::HandshakeState, payload: &[u8]) -> Vec<u8> {
    let mut message = [0; MAX_DATAGRAM_BYTES];
    let length = noise.write_message(payload, &mut message).unwrap();
    message[..length].into()
}
