//! A connection, on its way in and once it is in, with the server if that runs here.

use super::report::Visit;
use crate::app::cli::JoinOptions;
use crate::net::client::Heartbeat;
use crate::net::limits::TICK;
use crate::net::wire::{Hello, random};
use crate::net::{self, Client, Config, Failure, Hosted, Joining, Link, Request, Rules, Ticket};
use std::cell::RefCell;
use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::thread::{self, JoinHandle};
use std::time::Instant;

enum Step {
    /// On a thread, since a name server may be slow.
    Resolving(JoinHandle<Result<SocketAddr, Failure>>),
    Joining(Box<Joining>),
    Over,
}

pub struct Attempt {
    step: Step,
    ticket: Ticket,
    hosted: Option<Hosted>,
    began: Instant,
}

impl Attempt {
    /// `host` is a name or an address, and perhaps a port.
    pub fn join(host: &str, name: &str, password: &str) -> Self {
        let host = host.to_owned();
        let step = Step::Resolving(thread::spawn(move || net::resolve(&host)));
        let hello = Hello { name: name.into(), ..Hello::default() };
        let ticket = Ticket { hello, password: password.into() };
        Self { step, ticket, hosted: None, began: Instant::now() }
    }

    /// Starts a server, and joins it as its host.
    pub fn host(rules: Rules, name: &str, password: &str) -> Result<Self, Failure> {
        let host_key = Some(random());
        let config = Config::new(rules, name, password);
        let hosted = Hosted::start(Config { host_key, ..config });
        let hosted = hosted.map_err(|error| Failure::NoSocket(error.to_string()))?;
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, hosted.port));
        let mut attempt = Self::join(&address.to_string(), name, password);
        (attempt.ticket.hello.host_key, attempt.hosted) = (host_key, Some(hosted));
        Ok(attempt)
    }

    /// Gives the party once, when it is in.
    pub fn poll(&mut self) -> Result<Option<Party>, Failure> {
        self.step = match std::mem::replace(&mut self.step, Step::Over) {
            Step::Resolving(thread) if thread.is_finished() => {
                let address = thread.join().expect("resolving does not panic")?;
                Step::Joining(Box::new(Joining::new(address, self.ticket.clone(), net::RULES)?))
            }
            step => step,
        };
        let Step::Joining(joining) = &mut self.step else { return Ok(None) };
        Ok(joining.poll(self.began.elapsed())?.map(|client| Party {
            hosted: self.hosted.take(),
            link: client.link().clone(),
            client: RefCell::new(client),
            leaves: None,
            began: self.began,
        }))
    }
}

/// Dropping it leaves the server, and closes one that runs here.
pub struct Party {
    hosted: Option<Hosted>,
    pub link: Link,
    client: RefCell<Client>,
    began: Instant,
    leaves: Option<Instant>,
}

impl Party {
    /// Waits until it is in.
    pub fn join(options: &JoinOptions, usual_name: &str) -> Result<Self, Failure> {
        let JoinOptions { host, name, password, ticks, .. } = options;
        let name = name.as_deref().unwrap_or(usual_name);
        let mut attempt = Attempt::join(host, name, password.as_deref().unwrap_or_default());
        loop {
            if let Some(party) = attempt.poll()? {
                let stay = ticks.and_then(|ticks| Some(TICK * u32::try_from(ticks).ok()?));
                return Ok(Self { leaves: stay.map(|stay| Instant::now() + stay), ..party });
            }
            thread::sleep(TICK);
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.leaves.is_some_and(|time| Instant::now() >= time)
    }

    pub fn receive(&self) -> Result<(), Failure> {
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
        self.link.borrow_mut().ask(Request::Ready(true));
    }

    /// The number of the match that it is in.
    pub fn round(&self) -> Option<u8> {
        self.link.borrow().round.as_ref().map(|round| round.number)
    }

    /// Where others can join.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let port = self.hosted.iter().map(|hosted| hosted.port);
        let own =
            port.flat_map(|port| net::own_addresses().into_iter().map(move |ip| (ip, port).into()));
        let own: Vec<_> = own.collect();
        if own.is_empty() { vec![self.client.borrow().server()] } else { own }
    }

    pub fn visit(&self) -> Visit {
        Visit::new(&self.link.borrow(), self.client.borrow().traffic(), self.began.elapsed())
    }
}

impl fmt::Debug for Party {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Party at {}", self.client.borrow().server())
    }
}
