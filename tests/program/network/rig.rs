//! A server, a relay and clients in one thread, on a clock that the test turns.

use super::relay::{Faults, Relay};
use panzerjaeger::net::limits::TICK;
use panzerjaeger::net::wire::Hello;
use panzerjaeger::net::{
    Client, Config, Failure, Joining, Match, Request, Rules, Server, Session, Ticket,
};
use panzerjaeger::sim::TICKS_PER_SECOND;
use panzerjaeger::sim::multiplayer::Game;
use std::cell::RefMut;
use std::time::Duration;

type Hands<G> = Box<dyn FnMut(&mut Match<G>) -> Option<<G as Game>::Input>>;

pub struct Guest<G: Game> {
    joining: Joining,
    pub client: Option<Client>,
    pub game: Option<Match<G>>,
    pub failure: Option<Failure>,
    pub hands: Hands<G>,
    /// As if its process were stopped.
    pub is_frozen: bool,
}

impl<G: Game> Guest<G> {
    pub fn session(&self) -> RefMut<'_, Session> {
        self.client.as_ref().unwrap().link().borrow_mut()
    }

    pub fn game(&self) -> &G {
        self.game.as_ref().unwrap().game()
    }

    pub fn heard(&self) -> Vec<String> {
        self.session().messages.lines().map(ToString::to_string).collect()
    }

    fn tick(&mut self, now: Duration) -> Result<(), Failure> {
        self.client = self.joining.poll(now)?.or(self.client.take());
        let Some(client) = &mut self.client else { return Ok(()) };
        client.receive(now)?;
        let is_in_match = client.link().borrow().round.is_some();
        self.game =
            self.game.take().filter(|_| is_in_match).or_else(|| Match::remote(client.link()));
        if let Some(game) = &mut self.game {
            let input = (self.hands)(game);
            game.tick(input);
        }
        client.send(now);
        Ok(())
    }
}

pub struct Rig<G: Game> {
    pub server: Server,
    pub relay: Relay,
    pub guests: Vec<Guest<G>>,
    pub log: Vec<String>,
    pub now: Duration,
}

pub fn ticket(name: &str) -> Ticket {
    Ticket { hello: Hello { name: name.into(), ..Hello::default() }, ..Ticket::default() }
}

impl<G: Game> Rig<G> {
    const KNOWN: &[Rules] = &[Rules::of::<G>()];

    pub fn new(faults: Faults, adjust: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config { seed: 1, ..Config::new(Rules::of::<G>(), "Rig", "") };
        adjust(&mut config);
        let seed = config.seed;
        let server = Server::bind(([127, 0, 0, 1], 0).into(), config).unwrap();
        let relay = Relay::new(server.address().unwrap(), faults, seed);
        Self { server, relay, guests: Vec::new(), log: Vec::new(), now: Duration::ZERO }
    }

    /// With a match on, which all of its `people` are in.
    pub fn playing(people: u8, faults: Faults, adjust: impl FnOnce(&mut Config)) -> Self {
        let mut rig = Self::new(faults, |config| {
            config.terms.seats = people;
            adjust(config);
        });
        for n in 0..people {
            rig.join(ticket(&format!("P{n}"))).unwrap();
        }
        rig.guests.iter().for_each(|guest| guest.session().ask(Request::Ready(true)));
        rig.until(|rig| rig.guests.iter().all(|guest| guest.game.is_some()));
        rig
    }

    /// Gives the index of the guest, which is also that of its route.
    pub fn join(&mut self, ticket: Ticket) -> Result<usize, Failure> {
        let joining = Joining::new(self.relay.address(), ticket, Self::KNOWN).unwrap();
        let (index, hands) = (self.guests.len(), Box::new(|_: &mut Match<G>| None));
        let guest =
            Guest { joining, client: None, game: None, failure: None, hands, is_frozen: false };
        self.guests.push(guest);
        self.until(|rig| {
            let guest = &rig.guests[index];
            guest.failure.is_some() || guest.client.is_some() && guest.session().seat.is_some()
        });
        self.guests[index].failure.clone().map_or(Ok(index), Err)
    }

    pub fn tick(&mut self) {
        self.now += TICK;
        self.server.listen();
        self.server.tick();
        self.log.extend(self.server.hall().take_log());
        self.relay.pump(self.now);
        for guest in self.guests.iter_mut().filter(|it| it.failure.is_none() && !it.is_frozen) {
            guest.failure = guest.tick(self.now).err();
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

    pub fn failures(&self) -> Vec<&Failure> {
        self.guests.iter().filter_map(|guest| guest.failure.as_ref()).collect()
    }
}
