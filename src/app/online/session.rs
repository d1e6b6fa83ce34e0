//! A connection to a server, on its way in and once it is in, with the server if that runs here.

use super::report::OnlineReport;
use crate::ONLINE_MODES;
use crate::app::options::JoinOptions;
use anyhow::{Error, Result};
use net::client::Heartbeat;
use net::limits::TICK;
use net::{
    Client, ConnectionError, Connector, Credentials, HostedServer, Password, PlayerKey, Request,
    ServerConfig, SessionHandle, address,
};
use std::cell::RefCell;
use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::thread::{self, JoinHandle};
use std::time::Instant;

/// All that it takes to join, or to join again.
#[derive(Clone)]
pub struct JoinRequest {
    /// A name or an address, and perhaps a port.
    pub host: String,
    pub credentials: Credentials,
}

enum Step {
    /// On a thread, since a name server may be slow.
    Resolving(JoinHandle<Result<Vec<SocketAddr>, ConnectionError>>),
    Connecting(Connector),
    Over,
}

pub struct JoinAttempt {
    pub request: JoinRequest,
    step: Step,
    hosted: Option<HostedServer>,
    began: Instant,
}

impl JoinAttempt {
    pub fn new(request: JoinRequest) -> Self {
        let host = request.host.clone();
        let step = Step::Resolving(thread::spawn(move || address::resolve(&host)));
        Self { request, step, hosted: None, began: Instant::now() }
    }

    /// Starts a server, and joins it as its host.
    pub fn host(config: ServerConfig) -> Result<Self, ConnectionError> {
        // Not the stored key, which any other copy of the game on this machine has too.
        let mut credentials = Credentials::new(&config.name, PlayerKey::generate());
        credentials.password = config.password.clone();
        let hosted =
            HostedServer::start(ServerConfig { host: Some(credentials.key.id()), ..config });
        let hosted = hosted.map_err(|error| ConnectionError::NoSocket(error.to_string()))?;
        let host = SocketAddr::from((Ipv4Addr::LOCALHOST, hosted.port)).to_string();
        Ok(Self { hosted: Some(hosted), ..Self::new(JoinRequest { host, credentials }) })
    }

    /// Gives the session once, when it is in.
    pub fn poll(&mut self) -> Result<Option<OnlineSession>, ConnectionError> {
        self.step = match std::mem::replace(&mut self.step, Step::Over) {
            Step::Resolving(thread) if thread.is_finished() => {
                let addresses = thread.join().expect("resolving does not panic")?;
                Step::Connecting(Connector::new(
                    &addresses,
                    &self.request.credentials,
                    ONLINE_MODES,
                )?)
            }
            step => step,
        };
        let Step::Connecting(connector) = &mut self.step else { return Ok(None) };
        Ok(connector.poll(self.began.elapsed())?.map(|client| OnlineSession {
            hosted: self.hosted.take(),
            request: self.request.clone(),
            state: client.session().clone(),
            client: RefCell::new(client),
            leaves: None,
            began: self.began,
        }))
    }
}

/// Dropping it leaves the server, and closes one that runs here.
pub struct OnlineSession {
    pub hosted: Option<HostedServer>,
    pub request: JoinRequest,
    pub state: SessionHandle,
    client: RefCell<Client>,
    began: Instant,
    leaves: Option<Instant>,
}

impl OnlineSession {
    /// Waits until it is in.
    pub fn join(
        options: &JoinOptions,
        usual_name: &str,
        key: PlayerKey,
        is_key_transient: bool,
    ) -> Result<Self> {
        let JoinOptions { host, name, password, spectate, ticks, .. } = options;
        let mut credentials = Credentials::new(name.as_deref().unwrap_or(usual_name), key);
        credentials.hello.spectates = *spectate;
        credentials.hello.is_transient = is_key_transient;
        credentials.password =
            Password::from_option_or_environment(password.as_deref()).map_err(Error::msg)?;
        let mut attempt = JoinAttempt::new(JoinRequest { host: host.clone(), credentials });
        loop {
            if let Some(session) = attempt.poll()? {
                let stay = ticks.and_then(|ticks| Some(TICK * u32::try_from(ticks).ok()?));
                return Ok(Self { leaves: stay.map(|stay| Instant::now() + stay), ..session });
            }
            thread::sleep(TICK);
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.leaves.is_some_and(|time| Instant::now() >= time)
    }

    pub fn receive(&self) -> Result<(), ConnectionError> {
        self.client.borrow_mut().receive(self.began.elapsed())
    }

    pub fn send(&self) {
        self.client.borrow_mut().send(self.began.elapsed());
    }

    /// Keep it while loading.
    pub fn heartbeat(&self) -> Option<Heartbeat> {
        self.client.borrow_mut().heartbeat()
    }

    pub fn get_ready(&self) {
        self.state.borrow_mut().request(Request::Ready(true));
    }

    /// The number of the match that it plays or watches.
    pub fn round(&self) -> Option<u8> {
        self.state.borrow().round.as_ref().map(|round| round.number)
    }

    /// Whether it only watches its latest match while it waits to play the next.
    pub fn is_latecomer(&self) -> bool {
        let state = self.state.borrow();
        state.played.is_none() && !state.is_spectator()
    }

    /// Where others can join.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let own = self.hosted.iter().flat_map(|hosted| {
            address::own_addresses().into_iter().map(|ip| (ip, hosted.port).into())
        });
        let own: Vec<_> = own.collect();
        if own.is_empty() { vec![self.client.borrow().server()] } else { own }
    }

    pub fn report(&self) -> OnlineReport {
        OnlineReport::new(
            &self.state.borrow(),
            self.client.borrow().traffic(),
            self.began.elapsed(),
        )
    }
}

impl fmt::Debug for OnlineSession {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "OnlineSession at {}", self.client.borrow().server())
    }
}
