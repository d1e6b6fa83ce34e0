//! The lobby, and its page of the match's options.
//!
//! The rows that take input come first and never change in number, so that nobody's coming or
//! going moves the selection.

use super::{PlayersPage, registration_of, title_of};
use crate::app::menus::{self, LeaveCost, Page, PageContext, Question, Transition};
use crate::app::online::OnlineSession;
use crate::app::store::Store;
use client::versus;
use net::limits::MAX_CHAT_CHARS;
use net::{ClientSession, MatchSettings, Phase, Request, Rules, SessionHandle};
use sim::multiplayer::{Choice, MAX_PLAYERS, Occupant, Seat, Team};
use std::fmt::{self, Display};
use std::rc::Rc;
use ui::menu::{Form, Framing, Preview};
use ui::palette::seat_colour;

const CHAT_LINES: usize = 3;
const SHOWN_ADDRESSES: usize = 2;

pub struct LobbyPage {
    online: Rc<OnlineSession>,
    addresses: String,
    /// What the player asked for, which shows before the server has answered.
    ready: bool,
    pick: Option<u8>,
    draft: String,
}

impl LobbyPage {
    pub fn new(online: &Rc<OnlineSession>) -> Self {
        let addresses = online.addresses();
        let addresses: Vec<_> =
            addresses.iter().take(SHOWN_ADDRESSES).map(|at| at.to_string()).collect();
        let ready = online.state.borrow().me().is_some_and(|me| me.ready);
        let (online, addresses) = (online.clone(), addresses.join(" or "));
        Self { online, addresses, ready, pick: None, draft: String::new() }
    }

    fn readiness(&mut self, form: &mut Form, session: &mut ClientSession, store: &mut Store) {
        let label = match (self.ready, session.results.is_some(), session.is_host()) {
            (true, ..) => "Not ready after all",
            (_, true, _) => "Rematch",
            (_, _, true) => "Start",
            _ => "Ready",
        };
        if form.item(label, status(session)) {
            self.ready = !self.ready;
            session.request(Request::Ready(self.ready));
            remember(session, self.pick, store);
        }
    }

    fn choice(&mut self, form: &mut Form, session: &mut ClientSession, store: &mut Store) {
        let Some(choice @ Choice { name, values, .. }) = session.rules.pick else { return };
        let mut pick = usize::from(*self.pick.get_or_insert_with(|| {
            let last = registration_of(session.rules.name).map(|mode| store.load_choices(mode));
            let pick = versus::index(&last.unwrap_or_default(), &choice);
            session.request(Request::Pick(pick));
            pick
        }));
        if form.choice(name, values.iter(), &mut pick) {
            self.pick = Some(pick as u8);
            session.request(Request::Pick(pick as u8));
            remember(session, self.pick, store);
        }
        form.help(session.rules.pick_notes.get(pick).unwrap_or(&""));
    }

    fn chat(&mut self, form: &mut Form, session: &mut ClientSession) {
        if form.entry("Say", &mut self.draft, MAX_CHAT_CHARS) {
            session.say(&std::mem::take(&mut self.draft));
        }
        for back in (0..CHAT_LINES).rev() {
            let line = session.messages.lines().nth_back(back);
            form.line(line.map_or(&"" as &dyn Display, |line| line));
        }
    }
}

impl Page for LobbyPage {
    fn fill(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Transition> {
        let handle = self.online.state.clone();
        let session = &mut *handle.borrow_mut();
        form.title(Framing::Page, format_args!("{} lobby", title_of(session.rules.name)));
        form.heading(format_args!("At {}", self.addresses));
        if session.is_spectator() {
            form.cells("You will watch", [&"", &"", &status(session)]);
        } else {
            self.readiness(form, session, context.store);
            self.choice(form, session, context.store);
        }
        if let Some(preview) = preview(session, session.lobby.settings, self.pick) {
            form.preview(Preview { is_optional: true, ..preview });
        }
        let mut turn = None;
        if form.item("Match", summary(session)) {
            turn = Transition::open(Options {
                session: handle.clone(),
                settings: session.lobby.settings,
            });
        }
        if self.online.hosted.is_some() && form.item("Players", "Kick or ban") {
            turn = Transition::open(PlayersPage(self.online.clone()));
        }
        self.chat(form, session);
        form.gap();
        tally(form, session);
        seats(form, session);
        if form.button("Leave") || form.is_left() {
            turn = Transition::open(Question::abandon(
                LeaveCost::online(session),
                menus::Request::MainMenu,
            ));
        }
        turn
    }

    fn is_live(&self) -> bool {
        true
    }
}

/// Keeps the player's pick, and a host's options, for the next time.
fn remember(session: &ClientSession, pick: Option<u8>, store: &mut Store) {
    let Some(mode) = registration_of(session.rules.name) else { return };
    let mut choices = store.load_choices(mode);
    let options = session.rules.options.iter().zip(session.lobby.settings.options);
    let pick = session.rules.pick.iter().zip(pick);
    for (choice, index) in pick.chain(options.filter(|_| session.is_host())) {
        versus::choose(&mut choices, choice, index);
    }
    store.save_choices(mode, &choices);
}

fn preview(session: &ClientSession, settings: MatchSettings, pick: Option<u8>) -> Option<Preview> {
    let mode = registration_of(session.rules.name).filter(|mode| mode.showcase.is_some())?.name;
    let pick = pick.or(session.me().map(|me| me.pick))?;
    let seat = session.slot? % MAX_PLAYERS;
    let colour = team(session, seat).map_or(seat, |team| team.colour);
    Some(Preview { mode, options: settings.options, pick, colour, is_optional: false })
}

/// In a match that began now.
fn team(session: &ClientSession, seat: Seat) -> Option<Team> {
    let lobby = &session.lobby;
    (session.rules.team_of)(&lobby.settings.options, seat, *lobby.occupants().get(seat)?)
}

/// The options that mean something, each with its index.
fn applying(
    rules: Rules,
    MatchSettings { options, .. }: MatchSettings,
) -> impl Iterator<Item = (usize, &'static Choice)> {
    rules.options.iter().enumerate().filter(move |&(n, _)| (rules.option_applies)(n, &options))
}

fn status(session: &ClientSession) -> impl Display {
    let lobby = &session.lobby;
    let ready = lobby.people.iter().flatten().filter(|person| person.ready).count();
    fmt::from_fn(move |f| match lobby.phase {
        Phase::Playing => write!(f, "A match is on"),
        Phase::Starting(seconds) => write!(f, "Starting in {seconds}"),
        Phase::Waiting if ready < lobby.player_count() => {
            write!(f, "{ready} of {} ready", lobby.player_count())
        }
        Phase::Waiting => write!(f, "Waiting for an opponent"),
    })
}

fn summary(session: &ClientSession) -> impl Display {
    fmt::from_fn(|f| {
        for (n, option) in applying(session.rules, session.lobby.settings) {
            let value = option.values[usize::from(session.lobby.settings.options[n])];
            write!(f, "{}{value}", if n == 0 { "" } else { " · " })?;
            if let Ok(count) = value.parse::<u32>() {
                let unit = if count == 1 { option.name.trim_end_matches('s') } else { option.name };
                write!(f, " {}", unit.to_lowercase())?;
            }
        }
        Ok(())
    })
}

/// Players, spectators and then bots.
fn seats(form: &mut Form, session: &ClientSession) {
    let (lobby, pick) = (&session.lobby, session.rules.pick);
    let middle = if session.results.is_some() { "Score" } else { "Ping" };
    let title = format!("{} of {} seats", lobby.player_count(), lobby.settings.seats);
    form.columns(&title, [&pick.map_or("", |pick| pick.name), &middle, &""]);
    for (seat, person) in lobby.everybody() {
        let name = &person.name;
        let picked = pick
            .filter(|_| seat < MAX_PLAYERS)
            .map_or("", |pick| pick.values[usize::from(person.pick)]);
        let figure = fmt::from_fn(|f| {
            match session.results.as_ref().map(|it| it.scores.get(seat)?.as_ref()) {
                Some(Some((player, score))) if player == name => write!(f, "{}", score.points),
                Some(_) => Ok(()),
                None => write!(f, "{} ms", session.pings[seat]),
            }
        });
        let role = match (session.slot == Some(seat), lobby.host == Some(seat)) {
            (true, _) => " (you)",
            (_, true) => " (host)",
            _ => "",
        };
        form.cells(format_args!("{name}{role}"), [&picked, &figure, &lobby.state_of(seat)]);
        if seat < MAX_PLAYERS {
            let team = team(session, seat);
            form.swatch(seat_colour(team.map_or(seat, |team| team.colour)));
            form.help(team.map_or("", |team| team.name));
        }
    }
    let bots = lobby.occupants().iter().filter(|&&seat| seat == Occupant::Bot).count();
    if bots > 0 {
        let plural = if bots == 1 { "" } else { "s" };
        form.cells(format_args!("{bots} bot{plural}"), [&"", &"", &"Ready"]);
    }
}

/// Who has won how many matches, once anybody has.
fn tally(form: &mut Form, session: &ClientSession) {
    let people = || session.lobby.everybody().map(|(_, it)| (it.name.as_str(), it.wins));
    let winners = || people().chain([("Bots", session.lobby.bot_wins)]).filter(|it| it.1 > 0);
    if winners().next().is_some() {
        form.note(fmt::from_fn(|f| {
            winners().enumerate().try_for_each(|(n, (name, wins))| {
                write!(f, "{}{name} {wins}", if n == 0 { "Wins: " } else { " · " })
            })
        }));
    }
}

/// The host changes them, and others see them change.
struct Options {
    session: SessionHandle,
    settings: MatchSettings,
}

impl Page for Options {
    fn fill(&mut self, form: &mut Form, _: &mut PageContext) -> Option<Transition> {
        let session = &mut *self.session.borrow_mut();
        let mut settings = if session.is_host() { self.settings } else { session.lobby.settings };
        form.title(Framing::Page, "Match");
        let mut row = |name: &str, value: &dyn Display| match session.is_host() {
            true => form.stepper(name, value).unwrap_or(0),
            false => {
                form.cells(name, [&"", &"", value]);
                0
            }
        };
        let (least, most) = (session.lobby.player_count().max(1) as i32, MAX_PLAYERS as i32);
        settings.seats =
            (i32::from(settings.seats) + row("Seats", &settings.seats)).clamp(least, most) as u8;
        let step = row("Bots", settings.bots.as_ref().map_or(&"Fill the seats", |bots| bots));
        let bots = (settings.bots.map_or(most, i32::from) + step).rem_euclid(most + 1);
        settings.bots = (bots < most).then_some(bots as u8);
        for (n, Choice { name, values, .. }) in applying(session.rules, settings) {
            let chosen = &mut settings.options[n];
            let step = row(name, &values[usize::from(*chosen)]);
            *chosen = (i32::from(*chosen) + step).rem_euclid(values.len() as i32) as u8;
        }
        if std::mem::replace(&mut self.settings, settings) != settings && session.is_host() {
            session.request(Request::Settings(settings));
        }
        preview(session, settings, None).into_iter().for_each(|preview| form.preview(preview));
        form.back().then_some(Transition::Close)
    }

    fn is_live(&self) -> bool {
        true
    }
}
