//! A match on the client: the authoritative game if it is local, and otherwise a replica.

use super::replica::Replica;
use super::session::{ClientSession, SessionHandle};
use crate::limits::MAX_MESSAGE_BYTES;
use crate::messages::LineKind;
use crate::rules::Rules;
use crate::wire::Request;
use sim::multiplayer::{MAX_PLAYERS, NetGame, Occupant, Seat, Setup, Viewer};

pub struct Match<G> {
    game: G,
    viewer: Viewer,
    session: SessionHandle,
    /// With the number of its round.
    replica: Option<(u8, Box<Replica>)>,
    names: [String; MAX_PLAYERS],
    pings: [Option<u16>; MAX_PLAYERS],
}

impl<G: NetGame> Match<G> {
    /// Opens no port. The player has the first seat that holds a person.
    pub fn local(setup: &Setup) -> Self {
        let is_person = |seat: &Occupant| matches!(seat, Occupant::Person { .. });
        let seat = setup.seats.iter().position(is_person).unwrap_or(0);
        let session = ClientSession::local(Rules::of::<G>(), setup, seat).into_handle();
        Self::new(G::new(setup), Viewer { seat, plays: true }, session, None)
    }

    /// The match that the session is in, if it is in one.
    pub fn remote(handle: &SessionHandle) -> Option<Self> {
        let session = handle.borrow();
        let round = session.round.as_ref()?;
        let viewer = round.viewer;
        let replica = Box::new(Replica::new(viewer.plays.then_some(viewer.seat)));
        Some(Self::new(G::new(&round.setup), viewer, handle.clone(), Some((round.number, replica))))
    }

    fn new(
        game: G,
        viewer: Viewer,
        session: SessionHandle,
        replica: Option<(u8, Box<Replica>)>,
    ) -> Self {
        let (names, pings) = Default::default();
        let mut this = Self { game, viewer, session, replica, names, pings };
        this.read_lobby();
        this
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// The authoritative game, if it is local.
    pub fn local_mut(&mut self) -> Option<&mut G> {
        self.replica.is_none().then_some(&mut self.game)
    }

    pub fn is_local(&self) -> bool {
        self.replica.is_none()
    }

    pub fn session(&self) -> &SessionHandle {
        &self.session
    }

    /// The player's own, or the one that a watcher follows.
    pub fn seat(&self) -> Seat {
        self.viewer.seat
    }

    pub fn own_seat(&self) -> Option<Seat> {
        self.viewer.plays.then_some(self.viewer.seat)
    }

    pub fn is_watched(&self) -> bool {
        !self.viewer.plays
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
        let (input, session) = (input.as_ref().map(G::pack), &mut *self.session.borrow_mut());
        match (&mut self.replica, &mut session.round) {
            (None, _) => {
                let mut inputs = [None; MAX_PLAYERS];
                inputs[self.viewer.seat] = input.as_ref().map(G::unpack);
                self.game.tick(&inputs);
            }
            (Some((number, replica)), Some(round)) if *number == round.number => {
                self.viewer = round.viewer;
                replica.tick(&mut self.game, round, input, &mut session.errors);
                session.scores = std::array::from_fn(|seat| self.game.score(seat));
            }
            _ => return,
        }
        let names = self.names.each_ref().map(String::as_str);
        for headline in self.game.events().iter().filter_map(|event| G::headline(event, &names)) {
            session.messages.post(LineKind::Headline, None, &headline);
        }
    }

    pub fn order(&mut self, order: G::Order) {
        let Some((round, _)) = self.replica else {
            return self.game.apply_order(self.viewer.seat, order);
        };
        if let Ok(order) = postcard::to_slice(&order, &mut [0; MAX_MESSAGE_BYTES]) {
            self.session.borrow_mut().request(Request::Order { round, order });
        }
    }

    fn read_lobby(&mut self) {
        let session = self.session.borrow();
        for seat in 0..MAX_PLAYERS {
            session.player_name(seat).clone_into(&mut self.names[seat]);
            let is_person = session.lobby.person(seat).is_some_and(|person| person.playing);
            self.pings[seat] = (is_person && self.replica.is_some()).then_some(session.pings[seat]);
        }
    }
}
