//! A server, a relay and clients in one thread, in simulated time.

use super::relay::{Faults, Relay};
use net::limits::TICK;

use net::{
    Client, ClientSession, ConnectionError, Connector, Credentials, Match, Password, PlayerKey,
    Request, Rules, Server, ServerConfig,
};
use sim::TICKS_PER_SECOND;
use sim::multiplayer::NetGame;
use std::cell::RefMut;
use std::time::Duration;

type InputSource<G> = Box<dyn FnMut(&mut Match<G>) -> Option<<G as NetGame>::Input>>;

pub struct TestClient<G: NetGame> {
    connector: Connector,
    pub credentials: Credentials,
    pub client: Option<Client>,
    pub game: Option<Match<G>>,
    pub failure: Option<ConnectionError>,
    pub input: InputSource<G>,
    /// As if its process were stopped.
    pub is_frozen: bool,
}

impl<G: NetGame> TestClient<G> {
    pub fn session(&self) -> RefMut<'_, ClientSession> {
        self.client.as_ref().unwrap().session().borrow_mut()
    }

    pub fn game(&self) -> &G {
        self.game.as_ref().unwrap().game()
    }

    pub fn heard(&self) -> Vec<String> {
        self.session().messages.lines().map(ToString::to_string).collect()
    }

    /// It sends a disconnect, if it still can.
    pub fn leave(&mut self) {
        (self.client, self.game) = (None, None);
    }

    fn tick(&mut self, now: Duration) -> Result<(), ConnectionError> {
        self.client = self.connector.poll(now)?.or(self.client.take());
        let Some(client) = &mut self.client else { return Ok(()) };
        client.receive(now)?;
        let is_in_match = client.session().borrow().round.is_some();
        self.game =
            self.game.take().filter(|_| is_in_match).or_else(|| Match::remote(client.session()));
        if let Some(game) = &mut self.game {
            let input = (self.input)(game);
            game.tick(input);
        }
        client.send(now);
        Ok(())
    }
}

pub struct Harness<G: NetGame> {
    pub server: Server,
    pub relay: Relay,
    pub clients: Vec<TestClient<G>>,
    pub log: Vec<String>,
    pub now: Duration,
}

pub fn credentials(name: &str) -> Credentials {
    Credentials::new(name, PlayerKey::generate())
}

pub fn with_password(name: &str, password: &str) -> Credentials {
    Credentials { password: Password::new(password), ..credentials(name) }
}

impl<G: NetGame> Harness<G> {
    pub const KNOWN: &[Rules] = &[Rules::of::<G>()];

    pub fn new(faults: Faults, adjust: impl FnOnce(&mut ServerConfig)) -> Self {
        let mut config = ServerConfig { seed: 1, ..ServerConfig::new(Rules::of::<G>(), "Test") };
        adjust(&mut config);
        let seed = config.seed;
        let server = Server::bind(([127, 0, 0, 1], 0).into(), config).unwrap();
        let relay = Relay::new(server.address().unwrap(), faults, seed);
        Self { server, relay, clients: Vec::new(), log: Vec::new(), now: Duration::ZERO }
    }

    /// With a match on, which all of its `people` are in.
    pub fn playing(people: u8, faults: Faults, adjust: impl FnOnce(&mut ServerConfig)) -> Self {
        let mut harness = Self::new(faults, |config| {
            config.settings.seats = people;
            adjust(config);
        });
        for n in 0..people {
            harness.join(credentials(&format!("P{n}"))).unwrap();
        }
        harness.clients.iter().for_each(|client| client.session().request(Request::Ready(true)));
        harness.until(|harness| harness.clients.iter().all(|client| client.game.is_some()));
        harness
    }

    /// Gives the index of the client, which is also that of its route.
    pub fn start_joining(&mut self, credentials: Credentials) -> usize {
        self.clients.push(TestClient {
            connector: Connector::new(&[self.relay.address()], &credentials, Self::KNOWN).unwrap(),
            credentials,
            client: None,
            game: None,
            failure: None,
            input: Box::new(|_| None),
            is_frozen: false,
        });
        self.clients.len() - 1
    }

    /// The same, once it is in.
    pub fn join(&mut self, credentials: Credentials) -> Result<usize, ConnectionError> {
        let index = self.start_joining(credentials);
        self.until(|harness| {
            let client = &harness.clients[index];
            client.failure.is_some() || client.client.is_some() && client.session().slot.is_some()
        });
        self.clients[index].failure.clone().map_or(Ok(index), Err)
    }

    /// As an operator would type it.
    pub fn command(&mut self, line: &str) -> Result<(), String> {
        self.server.session().execute(line.parse()?)
    }

    pub fn tick(&mut self) {
        self.now += TICK;
        self.server.receive();
        self.server.tick();
        self.log.extend(self.server.session().take_log());
        self.relay.pump(self.now);
        for client in self.clients.iter_mut().filter(|it| it.failure.is_none() && !it.is_frozen) {
            client.failure = client.tick(self.now).err();
        }
        self.relay.pump(self.now);
    }

    pub fn run(&mut self, seconds: u32) {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| self.tick());
    }

    /// Gives the seconds that it took.
    pub fn until(&mut self, happened: impl Fn(&Self) -> bool) -> f32 {
        let start = self.now;
        while !happened(self) {
            assert!(
                self.now - start < Duration::from_secs(1300),
                "it never happened: {:?}",
                self.log
            );
            self.tick();
        }
        (self.now - start).as_secs_f32()
    }

    pub fn failures(&self) -> Vec<&ConnectionError> {
        self.clients.iter().filter_map(|client| client.failure.as_ref()).collect()
    }
}
