//! A match as its player has it, whether the true game is here or on a server.

use super::replica::Replica;
use super::session::{Link, Session};
use crate::net::limits::LARGEST_MESSAGE;
use crate::net::messages::Tone;
use crate::net::rules::Rules;
use crate::net::wire::Request;
use crate::sim::multiplayer::{Game, MAX_PLAYERS, Occupant, Seat, Setup};

pub struct Match<G> {
    game: G,
    seat: Seat,
    link: Link,
    /// With the number of its round.
    replica: Option<(u8, Box<Replica>)>,
    names: [String; MAX_PLAYERS],
    pings: [Option<u16>; MAX_PLAYERS],
}

impl<G: Game> Match<G> {
    /// Opens no port. The player has the first seat that holds a person.
    pub fn local(setup: &Setup) -> Self {
        let is_person = |seat: &Occupant| matches!(seat, Occupant::Person { .. });
        let seat = setup.seats.iter().position(is_person).unwrap_or(0);
        let link = Session::alone(Rules::of::<G>(), setup, seat).into_link();
        Self::new(G::new(setup), seat, link, None)
    }

    /// The match that the session is in, if it is in one.
    pub fn remote(link: &Link) -> Option<Self> {
        let session = link.borrow();
        let (seat, round) = (session.seat?, session.round.as_ref()?);
        let replica = Some((round.number, Box::new(Replica::new(seat))));
        Some(Self::new(G::new(&round.setup), seat, link.clone(), replica))
    }

    fn new(game: G, seat: Seat, link: Link, replica: Option<(u8, Box<Replica>)>) -> Self {
        let (names, pings) = Default::default();
        let mut this = Self { game, seat, link, replica, names, pings };
        this.read_lobby();
        this
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// The true game, if it is here.
    pub fn local_mut(&mut self) -> Option<&mut G> {
        self.replica.is_none().then_some(&mut self.game)
    }

    pub fn is_local(&self) -> bool {
        self.replica.is_none()
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.names[seat % MAX_PLAYERS]
    }

    /// In milliseconds. A bot has none.
    pub fn ping(&self, seat: Seat) -> Option<u16> {
        self.pings[seat % MAX_PLAYERS]
    }

    pub fn tick(&mut self, input: Option<G::Input>) {
        self.read_lobby();
        let (input, session) = (input.as_ref().map(G::pack), &mut *self.link.borrow_mut());
        match (&mut self.replica, &mut session.round) {
            (None, _) => {
                let mut inputs = [None; MAX_PLAYERS];
                inputs[self.seat] = input.as_ref().map(G::unpack);
                self.game.tick(&inputs);
            }
            (Some((number, replica)), Some(round)) if *number == round.number => {
                replica.tick(&mut self.game, round, input, &mut session.errors);
                session.scores = std::array::from_fn(|seat| self.game.score(seat));
            }
            _ => return,
        }
        let names = self.names.each_ref().map(String::as_str);
        for headline in self.game.events().iter().filter_map(|event| G::headline(event, &names)) {
            session.messages.post(Tone::Headline, None, &headline);
        }
    }

    pub fn order(&mut self, order: G::Order) {
        let Some((round, _)) = self.replica else { return self.game.order(self.seat, order) };
        if let Ok(order) = postcard::to_slice(&order, &mut [0; LARGEST_MESSAGE]) {
            self.link.borrow_mut().ask(Request::Order { round, order });
        }
    }

    fn read_lobby(&mut self) {
        let session = self.link.borrow();
        for seat in 0..MAX_PLAYERS {
            session.player_name(seat).clone_into(&mut self.names[seat]);
            let is_person = session.lobby.person(seat).is_some_and(|person| person.playing);
            self.pings[seat] = (is_person && self.replica.is_some()).then_some(session.pings[seat]);
        }
    }
}
