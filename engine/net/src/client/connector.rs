//! Joins a server at whichever of its addresses answers first.

use super::{Client, ClientSession, Credentials, Endpoint};
use crate::error::ConnectionError;
use crate::rules::Rules;
use std::net::SocketAddr;
use std::time::Duration;

/// The head start that each address has on the next.
const STAGGER: Duration = Duration::from_millis(250);
const MAX_ADDRESSES: usize = 16;

/// A connection attempt. Every `now` is measured from the same arbitrary start.
pub struct Connector {
    endpoints: Vec<Endpoint>,
    known_modes: &'static [Rules],
    started: Option<Duration>,
}

impl Connector {
    pub fn new(
        addresses: &[SocketAddr],
        credentials: &Credentials,
        known_modes: &'static [Rules],
    ) -> Result<Self, ConnectionError> {
        let (mut endpoints, mut error) = (Vec::new(), ConnectionError::NoAnswer(Vec::new()));
        for &address in addresses.iter().take(MAX_ADDRESSES) {
            match Endpoint::open(address, credentials.clone()) {
                Ok(endpoint) => endpoints.push(endpoint),
                // This machine may lack one of the two families.
                Err(cause) => error = ConnectionError::NoSocket(cause.to_string()),
            }
        }
        if endpoints.is_empty() {
            Err(error)
        } else {
            Ok(Self { endpoints, known_modes, started: None })
        }
    }

    /// Gives the client once, when it has connected.
    pub fn poll(&mut self, now: Duration) -> Result<Option<Client>, ConnectionError> {
        let waited = now.saturating_sub(*self.started.get_or_insert(now));
        let (mut payloads, mut outcome) = (Vec::new(), Ok(()));
        for index in (0..self.endpoints.len()).take_while(|&n| STAGGER * n as u32 <= waited) {
            let endpoint = &mut self.endpoints[index];
            let received = endpoint.receive(now, |payload| payloads.push(payload.to_vec()));
            // Only one address gets a handshake, so that the player takes one seat.
            if endpoint.connection.has_answered() {
                (outcome, self.endpoints) = (received, vec![self.endpoints.swap_remove(index)]);
                break;
            }
            outcome = outcome.and(received);
        }
        outcome.map_err(|error| match error {
            ConnectionError::NoAnswer(_) => {
                ConnectionError::NoAnswer(self.endpoints.iter().map(|it| it.server).collect())
            }
            error => error,
        })?;
        let Some(mode) = self.endpoints.first().and_then(|it| it.connection.mode()) else {
            return Ok(None);
        };
        let rules = self.known_modes.iter().find(|rules| rules.name == mode);
        let rules = rules.ok_or_else(|| ConnectionError::UnknownMode(mode.into()))?;
        let mut session = ClientSession::new(*rules);
        payloads.iter().for_each(|payload| session.receive(payload, now));
        if let Some(reason) = session.disconnect_reason() {
            return Err(reason.into());
        }
        let session = session.into_handle();
        Ok(self.endpoints.pop().map(|endpoint| Client { endpoint, session, next_batch: now }))
    }
}
