//! Getting in, being refused, the lobby, the chat and discovery.

use super::harness::{Harness, credentials, with_password};
use super::relay::{Faults, LOSSY, loopback};
use fuzz::test_game::TestGame;
use net::limits::{COUNTDOWN_SECONDS, MAX_CHAT_CHARS, TICK, TIMEOUT};
use net::wire::cleartext::Query;
use net::{
    ConnectionError, Connector, DisconnectReason, Discovery, MatchSettings, Password, Phase,
    Request,
};
use panzerjaeger::ONLINE_MODES;
use sim::multiplayer::Occupant;
use std::net::Ipv4Addr;

fn hosted(clients: usize) -> Harness<TestGame> {
    let all = Vec::from_iter((0..=clients).map(|_| credentials("Jo")));
    let mut harness = Harness::new(Faults::default(), |config| config.host = Some(all[0].key.id()));
    for credentials in all {
        harness.join(credentials).unwrap();
    }
    harness
}

#[test]
fn a_missing_password_a_wrong_one_and_a_full_server_are_told_apart() {
    let mut harness = Harness::<TestGame>::new(LOSSY, |config| {
        (config.password, config.settings.seats) = (Password::new("Grüße"), 1);
    });
    let mut join = |password: &str| harness.join(with_password("A", password));
    assert_eq!(join(""), Err(ConnectionError::NeedsPassword));
    assert_eq!(join("grüße"), Err(ConnectionError::WrongPassword));
    assert!(join("Grüße").is_ok());
    assert_eq!(join("Grüße"), Err(DisconnectReason::Full.into()));
}

#[test]
fn a_match_begins_with_no_gap_where_somebody_has_left() {
    let mut harness = hosted(2);
    harness.clients[1].leave();
    harness.until(|harness| harness.clients[0].session().lobby.player_count() == 2);
    [0, 2].into_iter().for_each(|it| harness.clients[it].session().request(Request::Ready(true)));
    harness.until(|harness| harness.clients[2].session().lobby.phase == Phase::Playing);
    let session = harness.clients[2].session();
    assert_eq!((session.slot, &*session.me().unwrap().name), (Some(1), "Jo 3"));
    assert!(matches!(session.lobby.sides[1], Occupant::Person { .. }));
}

#[test]
fn a_seat_is_kept_for_the_host() {
    let mut harness = Harness::<TestGame>::new(LOSSY, |config| {
        (config.host, config.settings.seats) = (Some(credentials("Host").key.id()), 1)
    });
    assert_eq!(harness.join(credentials("Early")), Err(DisconnectReason::Full.into()));
}

#[test]
fn another_version_and_silence_are_told_apart() {
    for version in [Some("9.9\x1b"), None] {
        let server = loopback();
        let address = server.local_addr().unwrap();
        let mut connector = Connector::new(&[address], &credentials(""), ONLINE_MODES).unwrap();
        let failure = (0..).find_map(|tick| {
            let mut buffer = [0; 200];
            if let (Ok((length, client)), Some(version)) = (server.recv_from(&mut buffer), version)
            {
                let nonce = Query::read(&buffer[..length]).unwrap().nonce;
                let body = postcard::to_slice(&(nonce, version, "all else differs"), &mut buffer);
                server.send_to(&[&b"\xffPJ!"[..], body.unwrap()].concat(), client).unwrap();
            }
            connector.poll(TICK * tick).err()
        });
        let expected = version.map_or(ConnectionError::NoAnswer(vec![address]), |_| {
            ConnectionError::OtherVersion("9.9".into())
        });
        assert_eq!(failure, Some(expected));
    }
}

#[test]
fn only_the_host_changes_the_settings_and_nobody_loses_a_seat_by_them() {
    let mut harness = hosted(2);
    let settings = |seats, mood| MatchSettings { seats, bots: Some(200), options: [mood; _] };
    harness.clients[0].session().request(Request::Settings(settings(1, 1)));
    harness.run(1);
    harness.clients[1].session().request(Request::Settings(settings(8, 0)));
    harness.clients[1].session().request(Request::Pick(9));
    harness.clients[2].session().request(Request::Pick(1));
    harness.run(1);
    let lobby = harness.clients[2].session().lobby.clone();
    assert_eq!(
        lobby.settings,
        MatchSettings { seats: 3, bots: Some(7), options: [1, 0, 0, 0, 0, 0, 0, 0] }
    );
    let people: Vec<_> = lobby.people.iter().flatten().map(|it| (&*it.name, it.pick)).collect();
    assert_eq!((lobby.host, people), (Some(0), vec![("Jo", 0), ("Jo 2", 0), ("Jo 3", 1)]));
    assert_eq!(harness.join(credentials("Late")), Err(DisconnectReason::Full.into()));
}

#[test]
fn a_match_waits_for_the_host_and_for_others_only_so_long() {
    let mut harness = hosted(2);
    harness.clients[1].session().request(Request::Ready(true));
    harness.run(2 * COUNTDOWN_SECONDS);
    assert_eq!(harness.clients[1].session().lobby.phase, Phase::Waiting);
    harness.clients[0].session().request(Request::Ready(true));
    let waited = harness.until(|harness| harness.clients[2].game.is_some());
    assert_eq!(waited.round(), COUNTDOWN_SECONDS as f32);
    let seats = harness.clients[2].session().round.as_ref().unwrap().setup.seats;
    assert_eq!(seats[2..4], [Occupant::Person { pick: 0 }, Occupant::Bot]);

    let late = harness.join(credentials("Late")).unwrap();
    harness.run(2);
    assert!(harness.clients[late].game.as_ref().unwrap().is_watched());
    assert_eq!(harness.clients[late].session().lobby.phase, Phase::Playing);
}

#[test]
fn a_client_that_leaves_or_vanishes_holds_nobody_up() {
    let mut harness =
        Harness::<TestGame>::playing(3, Faults { delay: 0.05, ..Faults::default() }, |_| {});
    harness.relay.routes[1].is_cut = true;
    harness.clients.pop();
    let (before, seconds) = (harness.clients[0].session().snapshots, TIMEOUT.as_secs() + 2);
    harness.run(seconds as u32);
    assert_eq!(harness.clients[0].session().snapshots - before, 12 * seconds);
    assert!(
        harness.clients[0].heard().ends_with(&["P2 left".into(), "P1 lost the connection".into()])
    );
    assert_eq!(harness.failures(), [&ConnectionError::Lost]);
    assert!((100..=150).contains(&harness.clients[0].session().pings[0]));
}

#[test]
fn names_and_chat_are_truncated_cleaned_and_rate_limited() {
    let mut harness = Harness::<TestGame>::new(LOSSY, |_| {});
    harness.join(credentials("Listener")).unwrap();
    harness.join(credentials("\x1b[2JЖанна\n with a long name")).unwrap();
    harness.clients[1].session().request(Request::Chat(&format!("a\r\n\x07b{}", "é".repeat(300))));
    harness.run(8);
    let said = format!("[2JЖанна with a: a b{}", "é".repeat(MAX_CHAT_CHARS - 3));
    assert_eq!(harness.clients[0].heard().last(), Some(&said));
    (0..50).for_each(|_| harness.clients[1].session().request(Request::Taunt(255)));
    harness.run(8);
    let taunts =
        harness.clients[0].heard().iter().filter(|line| line.ends_with("Well fought.")).count();
    assert!((4..=7).contains(&taunts), "{taunts}");
    assert!(!harness.log.concat().contains(char::is_control));
    for reserved in ["server", "Anvil"] {
        let client = harness.join(credentials(reserved)).unwrap();
        assert_eq!(harness.clients[client].session().me().unwrap().name, format!("{reserved} 2"));
    }
}

#[test]
fn a_game_is_found_while_it_is_there() {
    let mut harness = hosted(1);
    let targets = vec![harness.relay.server, harness.relay.address()];
    let mut discovery = Discovery::new(Ipv4Addr::LOCALHOST.into(), targets).unwrap();
    for _ in 0..10 {
        discovery.poll(harness.now);
        harness.tick();
    }
    let [found] = discovery.poll(harness.now) else { panic!("one game, though at two addresses") };
    let game = found.listing.as_ref().unwrap();
    assert_eq!((&*game.name, &*game.mode, game.people, game.seats), ("Test", "test", 2, 8));
    assert!(discovery.poll(harness.now + TIMEOUT).is_empty());
}

#[test]
fn a_heartbeat_keeps_the_seat_of_a_client_that_is_loading() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    let most_of_the_silence = TIMEOUT.as_secs() as u32 * 2 / 3;
    harness.clients.iter_mut().for_each(|client| client.is_frozen = true);
    harness.run(most_of_the_silence);
    let sent = harness.relay.routes[0].recording.len();
    let _alive = harness.clients[0].client.as_mut().unwrap().heartbeat();
    while harness.relay.routes[0].recording.len() == sent {
        std::thread::yield_now();
        harness.relay.pump(harness.now);
    }
    harness.run(most_of_the_silence);
    let lost: Vec<_> = harness.log.iter().filter(|line| line.contains("lost")).collect();
    assert_eq!(lost, ["P1 lost the connection"]);
}
