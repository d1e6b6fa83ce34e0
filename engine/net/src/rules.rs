//! A [`NetGame`] with its types erased, so that one server can run any.

use super::limits::{
    BATCHES_PER_SECOND, MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES, SNAPSHOTS_PER_SECOND,
};
use super::lobby::MatchSettings;
use super::secure::SEAL_BYTES;
use sim::multiplayer::{
    Choice, Key, MAX_OPTIONS, MAX_PLAYERS, NetGame, Occupant, PackedInput, Score, Seat, Setup,
    Standing, Team, Verdict, Viewer,
};

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub name: &'static str,
    pub options: &'static [Choice],
    pub pick: Option<Choice>,
    pub pick_notes: &'static [&'static str],
    pub drop_in: bool,
    pub option_applies: fn(usize, &[u8; MAX_OPTIONS]) -> bool,
    pub team_of: fn(&[u8; MAX_OPTIONS], Seat, Occupant) -> Option<Team>,
    bytes_per_second: usize,
    pub(super) start: fn(&Setup) -> Box<dyn ServerGame>,
}

impl Rules {
    pub const fn of<G: NetGame>() -> Self {
        assert!(G::OPTIONS.len() <= MAX_OPTIONS);
        Self {
            name: G::NAME,
            options: G::OPTIONS,
            pick: G::PICK,
            pick_notes: G::PICK_NOTES,
            drop_in: G::DROP_IN,
            option_applies: G::option_applies,
            team_of: G::team_of,
            bytes_per_second: G::BYTES_PER_SECOND,
            start: |setup| Box::new(G::new(setup)),
        }
    }

    pub fn default_settings(&self) -> MatchSettings {
        MatchSettings {
            seats: MAX_PLAYERS as u8,
            bots: None,
            options: Choice::defaults(self.options),
        }
    }

    /// Takes the names that `--set` does.
    pub fn set_option(
        &self,
        settings: &mut MatchSettings,
        name: &str,
        value: &str,
    ) -> Result<(), String> {
        let option = Choice::among(self.options, name)?;
        settings.options[option] = self.options[option].index_of(value)?;
        Ok(())
    }

    /// Refuses settings with which no match could ever begin.
    pub fn check_sides(&self, settings: MatchSettings) -> Result<(), String> {
        if !self.drop_in && settings.seats == 1 && settings.bots.unwrap_or(0) == 0 {
            return Err(format!("{} needs two sides; give more players or bots", self.name));
        }
        Ok(())
    }

    pub fn default_pick(&self) -> u8 {
        self.pick.map_or(0, |pick| pick.default)
    }

    pub(super) fn valid_settings(
        &self,
        MatchSettings { seats, bots, options }: MatchSettings,
    ) -> MatchSettings {
        MatchSettings {
            seats: seats.clamp(1, MAX_PLAYERS as u8),
            bots: bots.map(|bots| bots.min(MAX_PLAYERS as u8 - 1)),
            options: self.valid_options(options),
        }
    }

    pub(super) fn valid_options(&self, options: [u8; MAX_OPTIONS]) -> [u8; MAX_OPTIONS] {
        std::array::from_fn(|n| valid(self.options.get(n), options[n]))
    }

    pub(super) fn valid_pick(&self, pick: u8) -> u8 {
        valid(self.pick.as_ref(), pick)
    }

    /// The bytes that one of the server's datagrams may carry.
    pub(super) fn server_payload_bytes(&self) -> usize {
        payload_bytes(self.bytes_per_second, SNAPSHOTS_PER_SECOND)
    }

    /// The same for a client, whose budget is half the server's.
    pub(super) fn client_payload_bytes(&self) -> usize {
        payload_bytes(self.bytes_per_second / 2, BATCHES_PER_SECOND)
    }
}

fn valid(choice: Option<&Choice>, index: u8) -> u8 {
    choice.map_or(0, |choice| choice.valid(index) as u8)
}

/// A tenth is left for a link that bunches or repeats datagrams.
fn payload_bytes(bytes_per_second: usize, datagrams: u32) -> usize {
    (bytes_per_second * 9 / 10 / datagrams as usize).min(MAX_DATAGRAM_BYTES) - SEAL_BYTES
}

/// An event, as the server passes it on.
pub(super) struct EncodedEvent<'a> {
    pub bytes: &'a [u8],
    pub headline: Option<String>,
    pub concerns: &'a dyn Fn(Viewer) -> bool,
}

/// The server's side of a [`NetGame`].
pub(super) trait ServerGame {
    fn set_occupant(&mut self, seat: Seat, occupant: Occupant);
    fn set_absent(&mut self, seat: Seat, absent: bool);
    fn apply_order(&mut self, seat: Seat, order: &[u8]);
    fn advance(&mut self, inputs: [Option<PackedInput>; MAX_PLAYERS]);
    fn encode_events(&self, names: &[&str; MAX_PLAYERS], emit: &mut dyn FnMut(EncodedEvent));
    fn describe_records(&self, viewer: Seat, put: &mut dyn FnMut(Key, f32, &[i32]));
    fn own_record(&self, seat: Seat) -> Option<Key>;
    fn result(&self) -> Option<(Verdict, [Score; MAX_PLAYERS])>;
    fn standings(&self) -> [Standing; MAX_PLAYERS];
    fn alliance_name(&self, seat: Seat) -> Option<String>;
}

impl<G: NetGame> ServerGame for G {
    fn set_occupant(&mut self, seat: Seat, occupant: Occupant) {
        NetGame::set_occupant(self, seat, occupant);
    }

    fn set_absent(&mut self, seat: Seat, absent: bool) {
        NetGame::set_absent(self, seat, absent);
    }

    fn apply_order(&mut self, seat: Seat, order: &[u8]) {
        if let Ok(order) = postcard::from_bytes(order) {
            NetGame::apply_order(self, seat, order);
        }
    }

    fn advance(&mut self, inputs: [Option<PackedInput>; MAX_PLAYERS]) {
        self.tick(&inputs.map(|packed| packed.as_ref().map(G::unpack)));
    }

    fn encode_events(&self, names: &[&str; MAX_PLAYERS], emit: &mut dyn FnMut(EncodedEvent)) {
        let mut buffer = [0; MAX_MESSAGE_BYTES / 2];
        for event in self.events() {
            let Ok(bytes) = postcard::to_slice(event, &mut buffer) else { continue };
            let concerns = &|viewer| self.is_relevant(event, viewer);
            emit(EncodedEvent { bytes, headline: G::headline(event, names), concerns });
        }
    }

    fn describe_records(&self, viewer: Seat, put: &mut dyn FnMut(Key, f32, &[i32])) {
        self.write_snapshot(viewer, &mut |key, importance, fields| put(key, importance, fields));
    }

    fn own_record(&self, seat: Seat) -> Option<Key> {
        self.controlled_record(seat)
    }

    fn alliance_name(&self, seat: Seat) -> Option<String> {
        NetGame::alliance_name(self, seat)
    }

    fn standings(&self) -> [Standing; MAX_PLAYERS] {
        std::array::from_fn(|seat| self.standing(seat).unwrap_or(Standing::Lost))
    }

    fn result(&self) -> Option<(Verdict, [Score; MAX_PLAYERS])> {
        Some((self.verdict()?, std::array::from_fn(|seat| self.score(seat))))
    }
}
