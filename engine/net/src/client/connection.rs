//! The client's side of one connection: the query, the handshake, and then sealed datagrams.

use crate::error::{ConnectionError, DisconnectReason};
use crate::limits::{HANDSHAKE_TIMEOUT, MAX_DATAGRAM_BYTES, MAX_NAME_CHARS, TIMEOUT};
use crate::messages::clean;
use crate::secure::{Channel, Initiator, Password, PlayerKey, random};
use crate::wire::cleartext::{HandshakePacket, Query, ServerInfo, Step};
use crate::wire::{Hello, encode};
use std::net::SocketAddr;
use std::time::Duration;

const RETRY_PERIOD: Duration = Duration::from_millis(250);
/// A stall of this program does not count towards a timeout.
const MAX_TIME_STEP: Duration = Duration::from_millis(500);

/// A player's name, password and key.
#[derive(Clone)]
pub struct Credentials {
    pub hello: Hello,
    pub password: Password,
    pub key: PlayerKey,
}

impl Credentials {
    /// Of a player with no password.
    pub fn new(name: &str, key: PlayerKey) -> Self {
        let name = clean(name, MAX_NAME_CHARS);
        let hello = Hello { name, spectates: false, is_transient: false };
        Self { hello, password: Password::default(), key }
    }
}

/// It only goes forward, so an impostor gets one guess at the password.
enum State {
    Querying,
    Initiating {
        initiator: Box<Initiator>,
        is_throttled: bool,
    },
    /// The server has not yet shown that it has the same keys.
    Finishing(Channel),
    Open(Channel),
    Failed(ConnectionError),
}

pub struct Connection {
    server: SocketAddr,
    credentials: Credentials,
    query: Query,
    state: State,
    /// What the server plays. It can be trusted once the connection is open.
    mode: String,
    /// The last datagram of the handshake, which is repeated until it is answered.
    request: Vec<u8>,
    next_retry: Duration,
    now: Option<Duration>,
    /// Since the last step of the handshake, or the last payload.
    silence: Duration,
}

impl Connection {
    pub fn new(server: SocketAddr, credentials: Credentials) -> Self {
        let query = Query { nonce: random() };
        Self {
            server,
            credentials,
            request: query.write(),
            query,
            state: State::Querying,
            mode: String::new(),
            next_retry: Duration::ZERO,
            now: None,
            silence: Duration::ZERO,
        }
    }

    pub fn has_answered(&self) -> bool {
        !matches!(self.state, State::Querying | State::Failed(ConnectionError::NoAnswer(_)))
    }

    pub fn mode(&self) -> Option<&str> {
        matches!(self.state, State::Open(_)).then_some(&self.mode)
    }

    /// Gives the payload, if that is what the datagram holds.
    pub fn receive<'a>(&mut self, datagram: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        let packet = HandshakePacket::read(datagram).filter(|it| it.nonce == self.query.nonce);
        let (state, mut payload) = (std::mem::replace(&mut self.state, State::Querying), None);
        self.state = match (state, packet.map(|packet| packet.step)) {
            (State::Querying, _) => match self.query.read_reply(datagram) {
                Some(reply) => self.initiate(reply).unwrap_or_else(State::Failed),
                None => State::Querying,
            },
            (State::Initiating { initiator, .. }, Some(Step::Throttled)) => {
                State::Initiating { initiator, is_throttled: true }
            }
            (State::Initiating { initiator, .. }, Some(Step::Respond(message))) => {
                self.finish(*initiator, message)
            }
            (State::Finishing(_), Some(Step::Rejected)) => {
                State::Failed(self.with_password_or_garbled(ConnectionError::WrongPassword))
            }
            (State::Finishing(mut channel), None) => {
                payload = channel.open(datagram, buffer);
                if payload.is_some() { State::Open(channel) } else { State::Finishing(channel) }
            }
            (State::Open(mut channel), None) => {
                payload = channel.open(datagram, buffer);
                State::Open(channel)
            }
            (state, _) => state,
        };
        payload.inspect(|_| self.silence = Duration::ZERO)
    }

    /// Repeats the handshake's request when that is due. After an error it sends nothing more, not
    /// even a disconnect, which would give up the seat.
    pub fn update(
        &mut self,
        now: Duration,
        transmit: &mut dyn FnMut(&[u8]),
    ) -> Result<(), ConnectionError> {
        self.silence += now.saturating_sub(self.now.replace(now).unwrap_or(now)).min(MAX_TIME_STEP);
        let error = match &self.state {
            State::Failed(error) => error.clone(),
            State::Open(_) if self.silence > TIMEOUT => ConnectionError::Lost,
            State::Open(_) => return Ok(()),
            _ if self.silence <= HANDSHAKE_TIMEOUT => {
                if now >= self.next_retry {
                    self.next_retry = now + RETRY_PERIOD;
                    transmit(&self.request);
                }
                return Ok(());
            }
            State::Initiating { is_throttled: true, .. } => ConnectionError::Throttled,
            State::Initiating { .. } | State::Finishing(_)
                if self.credentials.password.is_set() =>
            {
                ConnectionError::Unproven
            }
            _ => ConnectionError::NoAnswer(vec![self.server]),
        };
        self.state = State::Failed(error.clone());
        Err(error)
    }

    /// An empty payload disconnects.
    pub fn send(&mut self, payload: &[u8], transmit: &mut dyn FnMut(&[u8])) {
        if let State::Finishing(channel) | State::Open(channel) = &mut self.state
            && let Some(datagram) = channel.seal(payload, &mut [0; MAX_DATAGRAM_BYTES])
        {
            transmit(datagram);
        }
    }

    fn initiate(&mut self, reply: Result<ServerInfo, String>) -> Result<State, ConnectionError> {
        let info = reply.map_err(ConnectionError::OtherVersion)?;
        let Credentials { password, key, .. } = &self.credentials;
        match (info.has_password, password.is_set()) {
            (true, false) => return Err(ConnectionError::NeedsPassword),
            (false, true) => return Err(ConnectionError::NoPassword),
            _ => {}
        }
        let (initiator, message) = Initiator::start(password, key);
        self.set_request(Step::Initiate(info.cookie, &message));
        Ok(State::Initiating { initiator: Box::new(initiator), is_throttled: false })
    }

    fn finish(&mut self, initiator: Initiator, message: &[u8]) -> State {
        let hello = encode(&[], &self.credentials.hello);
        let Some((channel, mode, message)) = initiator.finish(message, &hello) else {
            return State::Failed(self.with_password_or_garbled(ConnectionError::Unproven));
        };
        self.mode = clean(&String::from_utf8_lossy(&mode), MAX_NAME_CHARS);
        self.set_request(Step::Finish(&message));
        State::Finishing(channel)
    }

    fn set_request(&mut self, step: Step) {
        self.request = HandshakePacket { nonce: self.query.nonce, step }.write();
        (self.next_retry, self.silence) = (Duration::ZERO, Duration::ZERO);
    }

    /// With no password, a handshake fails only if a message was corrupted.
    fn with_password_or_garbled(&self, error: ConnectionError) -> ConnectionError {
        if self.credentials.password.is_set() { error } else { DisconnectReason::Garbled.into() }
    }
}
