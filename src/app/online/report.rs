//! What is printed after a visit to a server.

use crate::app::timing::minutes_and_seconds;
use net::client::Traffic;
use net::{ChatLine, ClientSession, Phase};
use serde::Serialize;
use sim::multiplayer::{Score, Standing};
use std::fmt;
use std::time::Duration;

#[derive(Serialize)]
pub struct OnlineReport {
    mode: &'static str,
    outcome: &'static str,
    winner: Option<String>,
    /// From 1. A spectator has none.
    seat: Option<usize>,
    /// The name of the side that it follows, if it is watching.
    watching: Option<String>,
    /// The most people who were there at once.
    players: usize,
    seconds: f32,
    snapshots: u64,
    bytes_received: u64,
    bytes_sent: u64,
    ping_ms: u16,
    prediction_error_p99_m: Option<f32>,
    /// How many were checked.
    predictions: u32,
    kills: u32,
    deaths: u32,
    /// By seat, as this client's own copy of the game has them.
    scores: Vec<Entry>,
    messages: Vec<String>,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    #[serde(flatten)]
    score: Score,
}

impl OnlineReport {
    pub fn new(session: &ClientSession, traffic: Traffic, length: Duration) -> Self {
        let (slot, results) = (session.slot.unwrap_or(0), session.results.as_ref());
        let outcome = match (results, session.played) {
            (Some(_), None) if session.is_spectator() => "watched",
            (None, _) | (_, None) => "running",
            (Some(results), Some(seat)) => match results.standings[seat] {
                Standing::Won => "won",
                Standing::Drawn => "drawn",
                Standing::Lost => "lost",
            },
        };
        let own = session.played.map(|seat| session.scores[seat]).unwrap_or_default();
        let occupants = match session.lobby.phase {
            Phase::Playing => session.lobby.sides,
            _ => session.lobby.occupants(),
        };
        let scores = session.scores.iter().enumerate().filter_map(|(seat, &score)| {
            let is_taken = match results {
                Some(results) => results.scores[seat].is_some(),
                None => occupants[seat] != Default::default(),
            };
            is_taken.then(|| Entry { name: session.player_name(seat).into(), score })
        });
        Self {
            mode: session.rules.name,
            outcome,
            winner: results.and_then(|results| Some(results.winner()?.into())),
            seat: (!session.is_spectator()).then_some(slot + 1),
            watching: session.followed().map(|seat| session.player_name(seat).into()),
            players: session.peak_players,
            seconds: length.as_secs_f32(),
            snapshots: session.snapshots,
            bytes_received: traffic.received,
            bytes_sent: traffic.sent,
            ping_ms: session.pings[slot],
            prediction_error_p99_m: session.errors.percentile(0.99),
            predictions: session.errors.count(),
            kills: own.kills,
            deaths: own.deaths,
            scores: scores.collect(),
            messages: session.messages.lines().map(ChatLine::to_string).collect(),
        }
    }
}

impl fmt::Display for OnlineReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { mode, kills, deaths, .. } = self;
        let outcome = if self.outcome == "running" { "left" } else { self.outcome };
        let time = minutes_and_seconds(self.seconds as u64);
        if self.seat.is_none() {
            return write!(f, "Online {mode}: watched for {time}");
        }
        write!(f, "Online {mode}: {outcome} after {time}, with {kills} kills and {deaths} deaths")
    }
}
