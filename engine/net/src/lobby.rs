//! Who is at a server, and what they play. The server keeps it, and clients get copies.

use super::limits::{MAX_NAME_CHARS, SLOTS};
use super::messages::clean;
use super::rules::Rules;
use serde::{Deserialize, Serialize};
use sim::multiplayer::{MAX_OPTIONS, MAX_PLAYERS, Occupant, Score, Seat, Standing, Verdict};

const BOT_NAMES: [&str; MAX_PLAYERS] =
    ["Anvil", "Bramble", "Cinder", "Dynamo", "Ember", "Flint", "Gasket", "Halberd"];
const DEFAULT_NAME: &str = "Hunter";
/// The operator speaks under it, so no player may.
pub(super) const SERVER_NAME: &str = "Server";

/// A place in the lobby. The first [`MAX_PLAYERS`] are the seats, and the rest are for spectators.
pub type Slot = usize;

/// The settings that the host chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSettings {
    /// How many people may join.
    pub seats: u8,
    /// Without a number, bots fill the empty seats.
    pub bots: Option<u8>,
    pub options: [u8; MAX_OPTIONS],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub pick: u8,
    pub ready: bool,
    /// Whether they are in the match, and not waiting for the next.
    pub playing: bool,
    /// Whether their connection is lost, and their seat is being held.
    pub absent: bool,
    /// Since they joined.
    pub wins: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Waiting,
    /// With the seconds that are left.
    Starting(u8),
    Playing,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub settings: MatchSettings,
    pub people: [Option<Person>; SLOTS],
    /// Of the match that is on, or else the last.
    pub sides: [Occupant; MAX_PLAYERS],
    /// A dedicated server has none.
    pub host: Option<Seat>,
    pub phase: Phase,
    /// The matches that bots have won with no person beside them.
    pub bot_wins: u8,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub verdict: Verdict,
    /// The name of the team that won, if a team did.
    pub team: Option<String>,
    pub standings: [Standing; MAX_PLAYERS],
    pub scores: [Option<(String, Score)>; MAX_PLAYERS],
}

impl Lobby {
    pub fn person(&self, slot: Slot) -> Option<&Person> {
        self.people.get(slot)?.as_ref()
    }

    /// The players, and then the spectators.
    pub fn everybody(&self) -> impl Iterator<Item = (Slot, &Person)> {
        (0..SLOTS).filter_map(|slot| Some((slot, self.person(slot)?)))
    }

    pub fn player_count(&self) -> usize {
        self.people[..MAX_PLAYERS].iter().flatten().count()
    }

    /// What somebody is doing, in a word.
    pub fn state_of(&self, slot: Slot) -> &'static str {
        match self.person(slot) {
            _ if slot >= MAX_PLAYERS => "Watching",
            Some(Person { absent: true, .. }) => "Away",
            Some(Person { playing: true, .. }) => "Playing",
            Some(Person { ready: true, .. }) => "Ready",
            _ => "Waiting",
        }
    }

    /// Of whoever plays that seat in the match.
    pub fn player_name(&self, seat: Seat) -> &str {
        let person = self.person(seat).filter(|person| person.playing);
        person.map_or(BOT_NAMES[seat % MAX_PLAYERS], |person| &person.name)
    }

    /// Who would play if a match began now. No bot changes its seat when somebody comes.
    pub fn occupants(&self) -> [Occupant; MAX_PLAYERS] {
        let mut seats = std::array::from_fn(|seat| {
            self.person(seat)
                .map_or(Occupant::Empty, |person| Occupant::Person { pick: person.pick })
        });
        let free = seats.iter_mut().filter(|seat| **seat == Occupant::Empty);
        let unfilled = usize::from(self.settings.seats).saturating_sub(self.player_count());
        match self.settings.bots {
            None => free.take(unfilled).for_each(|seat| *seat = Occupant::Bot),
            Some(bots) => free.rev().take(bots.into()).for_each(|seat| *seat = Occupant::Bot),
        }
        seats
    }

    /// Counts a win for each person who had one, or else for the bots.
    pub(super) fn tally(&mut self, results: &Results) {
        let mut is_counted = results.verdict == Verdict::Draw;
        for (person, standing) in self.people.iter_mut().zip(results.standings) {
            if let Some(person) =
                person.as_mut().filter(|it| it.playing && standing == Standing::Won)
            {
                (person.wins, is_counted) = (person.wins.saturating_add(1), true);
            }
        }
        self.bot_wins = self.bot_wins.saturating_add(u8::from(!is_counted));
    }

    /// `wanted`, cleaned, and numbered if it is taken.
    pub(super) fn unique_name(&self, wanted: &str) -> String {
        let wanted = Some(clean(wanted, MAX_NAME_CHARS)).filter(|name| !name.is_empty());
        let wanted = wanted.unwrap_or_else(|| DEFAULT_NAME.into());
        let mut name = wanted.clone();
        for number in 2.. {
            let people = self.people.iter().flatten().map(|person| person.name.as_str());
            if !people.chain(BOT_NAMES).chain([SERVER_NAME]).any(|taken| same_name(taken, &name)) {
                break;
            }
            let suffix = format!(" {number}");
            name = clean(&wanted, MAX_NAME_CHARS - suffix.len()) + &suffix;
        }
        name
    }

    /// Clamps whatever a server should not have sent.
    pub(super) fn sanitise(&mut self, rules: &Rules) {
        self.settings = rules.valid_settings(self.settings);
        self.host = self.host.filter(|&seat| seat < MAX_PLAYERS);
        for person in self.people.iter_mut().flatten() {
            person.name = clean(&person.name, MAX_NAME_CHARS);
            person.pick = rules.valid_pick(person.pick);
        }
    }
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Results {
    pub fn winner(&self) -> Option<&str> {
        let Verdict::Winner(seat) = self.verdict else { return None };
        self.team.as_deref().or_else(|| Some(&self.scores.get(seat)?.as_ref()?.0))
    }

    pub fn summary(&self) -> String {
        self.winner().map_or("The match is drawn".into(), |name| format!("{name} wins the match"))
    }
}
