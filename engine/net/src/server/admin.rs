//! What a host, or the operator of a dedicated server, can tell it to do.

use super::bans::Ban;
use super::roster::Member;
use super::session::ServerSession;
use crate::address::{parse_network, subscriber_of};
use crate::error::DisconnectReason;
use crate::limits::MAX_CHAT_CHARS;
use crate::lobby::{Person, SERVER_NAME, Slot, same_name};
use crate::messages::{LineKind, clean};
use ipnet::IpNet;
use sim::multiplayer::MAX_PLAYERS;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AdminCommand {
    Help,
    Status,
    Kick(Target),
    Ban(Target),
    Unban(Target),
    Bans,
    Set { option: String, value: String },
    Say(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// From 1, as `status` and `bans` count.
    Number(usize),
    Network(IpNet),
    Name(String),
}

impl AdminCommand {
    pub const HELP: &str = "\
status              List who is here, with numbers and addresses
kick WHO            Disconnect a NAME, a #NUMBER or all at an ADDRESS[/BITS]
ban WHO             Kick, and keep out until unbanned
bans                List the bans
unban WHO           Lift the bans of a NAME, a #NUMBER or an ADDRESS[/BITS]
set OPTION=VALUE    Change players or bots, or an option of the next match
say TEXT            Tell everybody";
}

impl FromStr for AdminCommand {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let line = clean(line, usize::MAX);
        let (verb, rest) = line.split_once(' ').unwrap_or((&line, ""));
        Ok(match (verb.to_lowercase().as_str(), rest) {
            ("help", _) => Self::Help,
            ("status", _) => Self::Status,
            ("bans", _) => Self::Bans,
            ("kick" | "ban" | "unban" | "set" | "say", "") => {
                return Err(format!("{verb} needs more; `help` says what"));
            }
            ("kick", who) => Self::Kick(who.into()),
            ("ban", who) => Self::Ban(who.into()),
            ("unban", who) => Self::Unban(who.into()),
            ("say", text) => Self::Say(text.into()),
            ("set", setting) => {
                let parts = setting.split_once('=').or(setting.split_once(' '));
                let (option, value) = parts.unwrap_or((setting, ""));
                Self::Set { option: option.trim().into(), value: value.trim().into() }
            }
            _ => return Err(format!("there is no command {verb:?}; `help` lists them")),
        })
    }
}

impl From<&str> for Target {
    /// Names come last, so that a player named "#1" cannot redirect a command to somebody else.
    fn from(text: &str) -> Self {
        let number = text.strip_prefix('#').and_then(|digits| digits.parse().ok());
        let known = number.map(Self::Number).or_else(|| parse_network(text).map(Self::Network));
        known.unwrap_or_else(|| Self::Name(text.into()))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "#{number}"),
            Self::Network(network) => write!(f, "{network}"),
            Self::Name(name) => write!(f, "{name:?}"),
        }
    }
}

impl ServerSession {
    /// Its output goes to the log.
    pub fn execute(&mut self, command: AdminCommand) -> Result<(), String> {
        match command {
            AdminCommand::Help => AdminCommand::HELP.lines().for_each(|line| self.log(line)),
            AdminCommand::Status => self.log_status(),
            AdminCommand::Kick(target) => return self.kick(&target),
            AdminCommand::Ban(target) => return self.ban(&target),
            AdminCommand::Unban(target) => return self.unban(&target),
            AdminCommand::Bans => {
                let bans = self.config.bans.entries().to_vec();
                self.log(format_args!("Bans: {}", bans.len()));
                (1..)
                    .zip(bans)
                    .for_each(|(number, ban)| self.log(format_args!("  #{number} {ban}")));
            }
            AdminCommand::Set { option, value } => return self.set(&option, &value),
            AdminCommand::Say(text) => {
                self.announce_news(&format!("{SERVER_NAME}: {text}"));
            }
        }
        Ok(())
    }

    fn announce_news(&mut self, text: &str) {
        self.announce(LineKind::News, None, &clean(text, MAX_CHAT_CHARS));
    }

    fn everybody(&self) -> impl Iterator<Item = (Slot, &Person, &Member)> {
        let people = self.lobby.everybody();
        people.filter_map(|(slot, person)| Some((slot, person, self.members[slot].as_ref()?)))
    }

    /// The host is never a target.
    fn find(&self, target: &Target) -> impl Iterator<Item = (Slot, &Person, &Member)> {
        let guests = self.everybody().filter(|&(slot, ..)| self.lobby.host != Some(slot));
        guests.filter(move |(slot, person, member)| match target {
            Target::Number(number) => *number == slot + 1,
            Target::Network(network) => network.contains(&member.address.ip()),
            Target::Name(name) => same_name(name, &person.name),
        })
    }

    fn kick(&mut self, target: &Target) -> Result<(), String> {
        let slots = Vec::from_iter(self.find(target).map(|(slot, ..)| slot));
        slots.iter().for_each(|&slot| self.eject(slot, DisconnectReason::Kicked, "was kicked"));
        if slots.is_empty() { Err(nobody_is(target)) } else { Ok(()) }
    }

    fn ban(&mut self, target: &Target) -> Result<(), String> {
        let (ban, found): (_, Vec<_>) = if let Target::Network(address) = *target {
            (Ban { name: String::new(), address, player: None }, self.find(target).collect())
        } else {
            let (_, person, member) = self.find(target).next().ok_or_else(|| nobody_is(target))?;
            let (name, address) = (person.name.clone(), subscriber_of(member.address.ip()));
            // The same player may be here twice, as in a seat and as a spectator.
            let found = self.everybody().filter(|(.., other)| other.player == member.player);
            (Ban { name, address, player: Some(member.player) }, found.collect())
        };
        for slot in Vec::from_iter(found.into_iter().map(|(slot, ..)| slot)) {
            self.eject(slot, DisconnectReason::Banned, "was banned");
        }
        self.log(format_args!("Banned {ban}"));
        self.config.bans.add(ban).map_err(|error| format!("the ban is not kept: {error:#}"))
    }

    fn unban(&mut self, target: &Target) -> Result<(), String> {
        let matches = |&(index, ban): &(usize, &Ban)| match target {
            Target::Number(number) => *number == index + 1,
            Target::Network(network) => *network == ban.address,
            Target::Name(name) => same_name(name, &ban.name),
        };
        let bans = self.config.bans.entries().iter().enumerate().filter(matches);
        let bans = Vec::from_iter(bans.map(|(_, ban)| ban.clone()));
        if bans.is_empty() {
            return Err(format!("no ban is of {target}"));
        }
        bans.iter().for_each(|ban| self.log(format_args!("Unbanned {ban}")));
        self.config.bans.remove(&bans).map_err(|error| format!("{error:#}"))
    }

    fn set(&mut self, option: &str, value: &str) -> Result<(), String> {
        let (rules, mut settings) = (self.config.rules, self.lobby.settings);
        let count = |least: usize, most: usize| {
            let count = value.parse().ok().filter(|count| (least..=most).contains(count));
            let message = || format!("{option} cannot be {value:?}; use {least} to {most}");
            count.map(|count| count as u8).ok_or_else(message)
        };
        match option.to_lowercase().as_str() {
            "players" => settings.seats = count(self.lobby.player_count().max(1), MAX_PLAYERS)?,
            "bots" if value.eq_ignore_ascii_case("fill") => settings.bots = None,
            "bots" => settings.bots = Some(count(0, MAX_PLAYERS - 1)?),
            _ => rules.set_option(&mut settings, option, value)?,
        }
        rules.check_sides(settings)?;
        self.lobby.settings = settings;
        self.lobby_changed();
        // In a game that anybody can drop into, bots come and go at once.
        let sides = self.lobby.sides;
        self.update_occupants();
        let which = if self.lobby.sides == sides { "The next" } else { "This" };
        self.announce_news(&format!("{which} match has {option}={value}"));
        Ok(())
    }

    fn log_status(&mut self) {
        let (lobby, mut lines) = (&self.lobby, Vec::new());
        let options = self.config.rules.options.iter().zip(lobby.settings.options);
        let options =
            options.map(|(it, chosen)| format!(" {}={}", it.name, it.values[chosen as usize]));
        let options = options.collect::<String>().to_lowercase();
        let bots = lobby.settings.bots.map_or("fill".into(), |bots| bots.to_string());
        let (taken, seats) = (lobby.player_count(), lobby.settings.seats);
        lines.push(format!("{taken} of {seats} seats;{options} bots={bots}"));
        for (slot, person, member) in self.everybody() {
            let (number, state) = (slot + 1, lobby.state_of(slot));
            lines.push(format!("  #{number} {state} from {}: {}", member.address, person.name));
        }
        self.log.extend(lines);
    }
}

fn nobody_is(target: &Target) -> String {
    format!("nobody here is {target}")
}
