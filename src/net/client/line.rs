//! Gets into a server, and then seals and opens datagrams.
//!
//! It asks the server what it is, and if it is locked asks again with a proof of the password. So
//! each refusal is known for what it is, where a token that is not accepted would only go unanswered.

use crate::net::limits::{HANDSHAKE, LONGEST_NAME, SILENCE};
use crate::net::messages::clean;
use crate::net::wire::greeting::{Answer, Listing, Question, Secret};
use crate::net::wire::{
    Failure, Farewell, Hello, NETCODE_PROTOCOL, TOKEN_ADDRESS, TOKEN_SECONDS, may_be_sealed, random,
};
use renetcode::{ClientAuthentication, ConnectToken, NETCODE_USER_DATA_BYTES, NetcodeClient};
use std::net::SocketAddr;
use std::time::Duration;

const ASK_EVERY: Duration = Duration::from_millis(250);
/// Time in which this program did not listen is not held against the server.
const LONGEST_STEP: Duration = Duration::from_millis(500);
/// The token's own time-out is left off: anything that looks like a request would put it back.
const NO_TIMEOUT: i32 = -1;

/// What a player brings to a server.
#[derive(Clone, Debug, Default)]
pub struct Ticket {
    pub hello: Hello,
    /// Empty for none.
    pub password: String,
}

enum State {
    /// With the secret, once the server has told its salt.
    Asking(Option<Secret>),
    Sealed(Box<NetcodeClient>, Listing),
    Failed(Failure),
}

pub struct Line {
    server: SocketAddr,
    ticket: Ticket,
    nonce: u64,
    state: State,
    was_open: bool,
    now: Option<Duration>,
    /// Since the start, or since the last payload.
    silence: Duration,
    next_question: Duration,
}

impl Line {
    pub fn new(server: SocketAddr, ticket: Ticket) -> Self {
        Self {
            server,
            ticket,
            nonce: random(),
            state: State::Asking(None),
            was_open: false,
            now: None,
            silence: Duration::ZERO,
            next_question: Duration::ZERO,
        }
    }

    /// What the server plays, once the line is open.
    pub fn mode(&self) -> Option<&str> {
        let State::Sealed(netcode, listing) = &self.state else { return None };
        netcode.is_connected().then_some(&listing.mode)
    }

    /// Gives the payload, if that is what the datagram holds.
    pub fn receive<'a>(&mut self, datagram: &'a mut [u8]) -> Option<&'a [u8]> {
        match &mut self.state {
            State::Asking(secret) => {
                let (secret, answer) = (*secret, Answer::read(datagram, self.nonce)?);
                self.state = self.consider(answer, secret).unwrap_or_else(State::Failed);
                None
            }
            State::Sealed(netcode, _) if may_be_sealed(datagram) => {
                netcode.process_packet(datagram).inspect(|_| self.silence = Duration::ZERO)
            }
            State::Sealed(..) | State::Failed(_) => None,
        }
    }

    pub fn update(&mut self, now: Duration, send: &mut dyn FnMut(&[u8])) -> Result<(), Failure> {
        let step = now.saturating_sub(self.now.replace(now).unwrap_or(now)).min(LONGEST_STEP);
        self.silence += step;
        self.was_open |= self.mode().is_some();
        match &mut self.state {
            State::Failed(failure) => return Err(failure.clone()),
            State::Asking(secret) if now >= self.next_question => {
                self.next_question = now + ASK_EVERY;
                let proof = secret.map(|secret| secret.proof(self.nonce));
                send(&Question { nonce: self.nonce, proof }.write());
            }
            State::Asking(_) => {}
            State::Sealed(netcode, _) if netcode.is_disconnected() && self.was_open => {
                return Err(Failure::Lost);
            }
            State::Sealed(netcode, _) if netcode.is_disconnected() => {
                return Err(Failure::Dismissed(Farewell::Full));
            }
            State::Sealed(netcode, _) => {
                netcode.update(step).into_iter().for_each(|(datagram, _)| send(datagram));
            }
        }
        match self.was_open {
            true if self.silence > SILENCE => Err(Failure::Lost),
            false if self.silence > HANDSHAKE => Err(Failure::NoAnswer(self.server)),
            _ => Ok(()),
        }
    }

    pub fn send(&mut self, payload: &[u8], send: &mut dyn FnMut(&[u8])) {
        if let State::Sealed(netcode, _) = &mut self.state
            && let Ok((_, datagram)) = netcode.generate_payload_packet(payload)
        {
            send(datagram);
        }
    }

    pub fn hang_up(&mut self, send: &mut dyn FnMut(&[u8])) {
        if let State::Sealed(netcode, _) = &mut self.state
            && let Ok((_, datagram)) = netcode.disconnect()
        {
            send(datagram);
        }
    }

    fn consider(&mut self, answer: Answer, secret: Option<Secret>) -> Result<State, Failure> {
        let listing = answer.listing.map_err(Failure::OtherVersion)?;
        let password = &self.ticket.password;
        let secret = match (listing.locked, secret, answer.proved) {
            _ if listing.people >= listing.seats => return Err(Failure::Dismissed(Farewell::Full)),
            (false, ..) => Secret::new("", &listing.salt),
            _ if password.is_empty() => return Err(Failure::NeedsPassword),
            (_, None, _) => {
                self.next_question = Duration::ZERO;
                return Ok(State::Asking(Some(Secret::new(password, &listing.salt))));
            }
            (_, Some(_), None) => return Ok(State::Asking(secret)),
            (_, Some(_), Some(false)) => return Err(Failure::WrongPassword),
            (_, Some(secret), Some(true)) => secret,
        };
        let netcode = self.knock(secret, Duration::from_secs(listing.clock.into()));
        Ok(State::Sealed(Box::new(netcode.ok_or(Failure::Dismissed(Farewell::Garbled))?), listing))
    }

    fn knock(&self, secret: Secret, clock: Duration) -> Option<NetcodeClient> {
        let name = clean(&self.ticket.hello.name, LONGEST_NAME);
        let mut hello = [0; NETCODE_USER_DATA_BYTES];
        postcard::to_slice(&Hello { name, ..self.ticket.hello }, &mut hello).ok()?;
        let connect_token = ConnectToken::generate(
            clock,
            NETCODE_PROTOCOL,
            TOKEN_SECONDS,
            random(),
            NO_TIMEOUT,
            vec![TOKEN_ADDRESS],
            Some(&hello),
            &secret.0,
        );
        let connect_token = connect_token.ok()?;
        NetcodeClient::new(clock, ClientAuthentication::Secure { connect_token }).ok()
    }
}
