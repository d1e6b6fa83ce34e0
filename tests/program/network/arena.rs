//! Whole matches of the Arena over a lossy link.

use super::harness::{Harness, TestClient, credentials};
use super::relay::{Faults, LOSSY};
use arena::rules::tuning::SKILLS;
use arena::rules::{Arena, Bot};
use net::{Request, ServerConfig};
use sim::multiplayer::NetGame;

pub fn set(config: &mut ServerConfig, name: &str, value: &str) {
    config.rules.set_option(&mut config.settings, name, value).unwrap();
}

pub fn autopilot(client: &mut TestClient<Arena>) {
    let mut bot = Bot::new(1, client.session().slot.unwrap(), &SKILLS[2]);
    client.input = Box::new(move |game| Some(bot.command(game.game())));
}

/// Gives the worst error of prediction, and the most bytes a second down and up.
fn eight_play(seed: u64, choices: &str) -> (f32, usize, usize) {
    let mut harness = Harness::<Arena>::playing(8, LOSSY, |config| {
        config.seed = seed;
        set(config, "Kills", "50");
        choices.split(' ').flat_map(|it| it.split_once('=')).for_each(|it| set(config, it.0, it.1));
    });
    harness.clients.iter_mut().for_each(autopilot);
    harness
        .until(|harness| harness.clients.iter().all(|client| client.session().results.is_some()));
    harness.run(2);
    assert!(harness.failures().is_empty());
    let results = harness.clients[0].session().results.clone().unwrap();
    let scores = results.scores.clone().map(|entry| entry.unwrap().1);
    assert!(scores.iter().map(|score| score.kills).sum::<u32>() >= 8, "{scores:?}");
    let mut worst = (0.0_f32, 0, 0);
    for (client, route) in harness.clients.iter().zip(&harness.relay.routes) {
        assert_eq!(
            (client.game().verdict(), client.session().scores),
            (Some(results.verdict), scores)
        );
        let errors = &client.session().errors;
        assert!(errors.count() > 300);
        let error = errors.percentile(0.99).unwrap();
        worst = (
            worst.0.max(error),
            worst.1.max(route.received.peak()),
            worst.2.max(route.sent.peak()),
        );
    }
    worst
}

#[test]
fn eight_simulated_clients_agree_and_keep_the_budgets() {
    let (error, down, up) = eight_play(1, "minutes=1");
    assert!(error < 0.5 && down <= 4000 && up <= 2000, "{error} m, {down} down, {up} up");
}

#[test]
#[ignore = "takes a minute"]
fn the_budgets_hold_in_long_matches_on_many_seeds() {
    let figures = Vec::from_iter((1..=10).map(|seed| eight_play(seed, "minutes=5")));
    println!("{figures:?}");
    assert!(figures.iter().all(|&(error, down, up)| error < 0.5 && down <= 4000 && up <= 2000));
}

#[test]
#[ignore = "takes a minute"]
fn the_budgets_hold_for_teams_and_flags_on_every_map() {
    let maps = ["valley", "market", "viaduct", "sidings", "citadel"];
    let matches = ["teams", "flag"].into_iter().flat_map(|rules| maps.map(|map| (rules, map)));
    let figures = Vec::from_iter(matches.map(|(rules, map)| {
        (rules, map, eight_play(1, &format!("rules={rules} map={map} minutes=3 captures=10")))
    }));
    println!("{figures:?}");
    assert!(
        figures.iter().all(|&(.., (error, down, up))| error < 0.5 && down <= 4000 && up <= 2000)
    );
}

#[test]
fn a_teams_win_is_each_of_its_players_and_the_lobby_keeps_a_tally() {
    let mut harness = Harness::<Arena>::playing(3, Faults::default(), |config| {
        set(config, "Rules", "Teams");
        set(config, "Kills", "1");
    });
    autopilot(&mut harness.clients[0]);
    harness.until(|harness| harness.clients[2].session().results.is_some());
    harness.run(1);
    let session = harness.clients[2].session();
    let wins = Vec::from_iter(session.lobby.everybody().map(|(_, person)| person.wins));
    assert_eq!(session.results.as_ref().unwrap().winner(), Some("Blue team"));
    assert_eq!((wins, session.lobby.bot_wins), (vec![1, 0, 1], 0));
}

#[test]
fn a_change_of_the_bots_applies_at_once() {
    let mut harness = Harness::<Arena>::playing(1, Faults::default(), |_| {});
    for (setting, tanks) in [("bots=3", 4), ("bots=fill", 1), ("players=6", 6)] {
        harness.command(&format!("set {setting}")).unwrap();
        harness.run(2);
        assert_eq!(harness.clients[0].game().tanks().count(), tanks);
        assert!(harness.log.contains(&format!("This match has {setting}")));
    }
}

#[test]
fn a_late_joiner_takes_a_bots_place_and_sees_the_burnt_trees() {
    let mut harness =
        Harness::<Arena>::new(Faults::default(), |config| set(config, "Minutes", "1"));
    harness.join(credentials("First")).unwrap();
    harness.run(50);
    harness.join(credentials("Late")).unwrap();
    harness.until(|harness| harness.clients[0].session().results.is_some());
    harness.run(5);
    let [first, late] = [0, 1].map(|client| harness.clients[client].game());
    assert!(first.forest().burnt().iter().any(|&trees| trees != 0));
    assert_eq!(late.forest().burnt(), first.forest().burnt());
    assert_eq!(late.tanks().count(), 8);

    harness.until(|harness| harness.clients.iter().all(|client| client.game.is_none()));
    harness.clients.iter().for_each(|client| client.session().request(Request::Ready(true)));
    let waited =
        harness.until(|harness| harness.clients.iter().all(|client| client.game.is_some()));
    assert!(waited < 1.0, "a rematch starts once all ask for it");
    assert_eq!(harness.clients[1].session().round.as_ref().unwrap().setup.seed, 2);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes a minute, and must run alone"]
fn memory_is_flat_over_an_hour_of_matches() {
    let mut harness = Harness::<Arena>::playing(8, LOSSY, |_| {});
    harness.clients.iter_mut().for_each(autopilot);
    let mut ten_minutes = || {
        for _ in 0..600 {
            harness.run(1);
            harness.log.clear();
            harness
                .relay
                .routes
                .iter_mut()
                .for_each(|route| (route.recording, route.replies) = Default::default());
            harness
                .clients
                .iter()
                .for_each(|client| client.session().request(Request::Ready(true)));
        }
        harness.until(|harness| harness.clients.iter().all(|client| client.game.is_some()));
        assert!(harness.failures().is_empty());
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next();
        peak.unwrap().parse::<u32>().unwrap()
    };
    let kilobytes = [(); 6].map(|()| ten_minutes());
    println!("the server and its eight clients peaked at {kilobytes:?} KB");
    assert!(kilobytes[5] < kilobytes[1] + 1024);
}
