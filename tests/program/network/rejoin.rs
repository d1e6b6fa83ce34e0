//! Getting a seat back after a crash or a dropped connection, and watching a match.

use super::arena::{autopilot, set};
use super::harness::{Harness, credentials};
use super::relay::{Faults, LOSSY};
use arena::rules::Arena;
use command::rules::War;
use fuzz::test_game::TestGame;
use net::limits::{MAX_SPECTATORS, SEAT_HOLD_TIME, TIMEOUT};
use net::{ConnectionError, Credentials, DisconnectReason, Phase, Request};
use sim::multiplayer::{MAX_PLAYERS, NetGame};

const FULL: Result<usize, ConnectionError> =
    Err(ConnectionError::Disconnected(DisconnectReason::Full));
const PAST_THE_TIMEOUT: u32 = TIMEOUT.as_secs() as u32 + 2;

fn spectator(name: &str) -> Credentials {
    let mut credentials = credentials(name);
    credentials.hello.spectates = true;
    credentials
}

/// Joins with the credentials of an earlier client, and waits for some snapshots.
fn rejoin<G: NetGame>(harness: &mut Harness<G>, earlier: usize) -> usize {
    let (start, credentials) = (harness.now, harness.clients[earlier].credentials.clone());
    let client = harness.join(credentials).unwrap();
    assert!((harness.now - start).as_secs_f32() < 2.5, "{:?}", harness.now - start);
    harness.run(2);
    let game = harness.clients[client].game.as_ref().unwrap();
    assert!(!game.is_watched());
    assert_eq!((game.seat(), game.name(game.seat())), (1, "P1"));
    client
}

#[test]
fn a_crashed_player_has_the_same_seat_and_score_at_once_and_nobody_else_can_take_them() {
    let mut harness = Harness::<Arena>::playing(2, LOSSY, |config| {
        config.settings.bots = Some(6);
        set(config, "Kills", "50");
    });
    let mut player = 1;
    for seconds_away in [0, PAST_THE_TIMEOUT + 20] {
        autopilot(&mut harness.clients[player]);
        harness.until(|harness| harness.clients[0].game().score(1).kills > 0);
        harness.clients[player].is_frozen = true;
        let before = harness.clients[0].game().score(1);
        harness.run(seconds_away);
        if seconds_away > 0 {
            assert_eq!(harness.join(credentials("P1")), FULL);
            assert_eq!(harness.clients[0].session().lobby.state_of(1), "Away");
        }
        player = rejoin(&mut harness, player);
        let after = harness.clients[player].game().score(1);
        assert!(after.kills >= before.kills && after.deaths >= before.deaths, "{after:?}");
        assert_eq!(harness.clients[0].session().lobby.state_of(1), "Playing");
        harness.until(|harness| harness.clients[player].game().living(1).is_some());
    }
}

#[test]
fn a_tank_whose_player_is_away_can_be_destroyed_only_once() {
    let mut harness = Harness::<Arena>::playing(1, Faults::default(), |config| {
        config.settings.bots = Some(7);
        set(config, "Kills", "50");
    });
    let watcher = harness.join(spectator("Eye")).unwrap();
    harness.clients[0].is_frozen = true;
    harness.run(PAST_THE_TIMEOUT);
    harness.until(|harness| harness.clients[watcher].game().living(0).is_none());
    let deaths = harness.clients[watcher].game().score(0).deaths;
    harness.run(20);
    let arena = harness.clients[watcher].game();
    assert!(
        arena.verdict().is_none() && arena.living(0).is_none() && arena.score(0).deaths == deaths
    );
}

#[test]
fn a_player_gets_the_army_back_after_a_crash_a_timeout_or_leaving() {
    let mut harness = Harness::<War>::playing(2, LOSSY, |_| {});
    harness.run(3);
    let army = harness.clients[1].game().army(1);
    harness.clients[1].is_frozen = true;
    let mut player = rejoin(&mut harness, 1);
    assert!(harness.clients[player].game().army(1) == army && !army.is_empty());

    harness.relay.routes[player].is_cut = true;
    harness.run(PAST_THE_TIMEOUT + 5);
    assert_eq!(harness.clients[player].failure, Some(ConnectionError::Lost));
    harness.relay.routes[player].is_cut = false;
    harness.clients[player].leave();
    player = rejoin(&mut harness, player);
    assert!(harness.clients[player].game().army(1).len() > army.len(), "a bot stood in");

    harness.clients[player].leave();
    harness.run(1);
    player = rejoin(&mut harness, player);
    let war = harness.clients[player].game();
    let (funds, units) = (war.funds(1), war.army(1).len());
    harness.run(15);
    let war = harness.clients[player].game();
    assert!(war.funds(1) > funds && war.army(1).len() <= units, "no bot spends for it now");
}

#[test]
fn a_name_takes_no_seat_even_on_a_server_with_room() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    harness.command("set players=3").unwrap();
    harness.clients[1].is_frozen = true;
    harness.run(PAST_THE_TIMEOUT);
    let impostor = harness.join(credentials("P1")).unwrap();
    harness.run(1);
    let session = harness.clients[impostor].session();
    assert_eq!(
        (session.slot, session.played, &*session.me().unwrap().name),
        (Some(2), None, "P1 2")
    );
    drop(session);
    rejoin(&mut harness, 1);
}

#[test]
fn two_copies_of_the_game_with_one_key_are_two_players_and_each_gets_its_own_seat_back() {
    let mut harness = Harness::<TestGame>::new(LOSSY, |_| {});
    let first = credentials("P0");
    for name in ["P0", "P1", "P1"] {
        let client = harness.join(Credentials::new(name, first.key.clone())).unwrap();
        assert_eq!(harness.clients[client].session().slot, Some(client));
        harness.clients[client].session().request(Request::Ready(true));
    }
    harness.until(|harness| harness.clients[1].game.is_some());
    harness.clients[..2].iter_mut().for_each(|client| client.is_frozen = true);
    rejoin(&mut harness, 1);
    harness.clients[1].is_frozen = false;
    harness.run(1);
    assert_eq!(harness.failures(), [&DisconnectReason::Replaced.into()]);
}

#[test]
fn a_seat_is_held_only_so_long() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    harness.clients.iter_mut().for_each(|client| client.is_frozen = true);
    let waited = harness.until(|harness| harness.log.last().unwrap() == "The match is over");
    assert_eq!(waited.round(), SEAT_HOLD_TIME.as_secs_f32());
    harness.join(credentials("New")).unwrap();
}

#[test]
fn no_seat_is_held_for_a_key_that_is_not_stored() {
    let mut harness = Harness::<Arena>::new(Faults::default(), |config| config.settings.seats = 1);
    let mut script = credentials("Script");
    script.hello.is_transient = true;
    harness.join(script).unwrap();
    harness.clients[0].is_frozen = true;
    harness.run(PAST_THE_TIMEOUT);
    harness.join(credentials("Next")).unwrap();
}

#[test]
fn a_spectator_needs_no_seat_and_follows_any_side_of_the_arena() {
    let mut harness = Harness::<Arena>::playing(1, LOSSY, |config| {
        config.settings.bots = Some(2);
        set(config, "Minutes", "1");
    });
    autopilot(&mut harness.clients[0]);
    let eye = harness.join(spectator("Eye")).unwrap();
    for (step, seat) in [(1, 6), (1, 7), (1, 0), (-1, 7)] {
        harness.run(2);
        harness.clients[eye].session().follow_next(step);
        harness.run(2);
        assert_eq!(harness.clients[eye].game.as_ref().unwrap().seat(), seat);
        let [seen, played] =
            [eye, 0].map(|it| harness.clients[it].game().tank(seat).unwrap().craft.position);
        assert!(seen.distance(played) < 30.0, "{seen} {played}");
    }
    harness.until(|harness| harness.clients[eye].session().results.is_some());
    harness.run(2);
    let [seen, played] = [eye, 0].map(|it| harness.clients[it].session().scores);
    assert!(seen == played && seen.iter().any(|score| score.kills > 0));
    assert!(harness.relay.routes[eye].received.peak() <= Arena::BYTES_PER_SECOND);

    harness.until(|harness| harness.clients[0].game.is_none());
    harness.clients[0].session().request(Request::Ready(true));
    let waited = harness.until(|harness| harness.clients[eye].game.is_some());
    assert!(waited < 2.0, "nobody waits for a spectator");
}

#[test]
fn a_latecomer_watches_the_war_and_only_a_watcher_can_follow_another_side() {
    let mut harness = Harness::<War>::new(Faults::default(), |config| config.settings.seats = 3);
    harness.join(credentials("First")).unwrap();
    harness.clients[0].session().request(Request::Ready(true));
    harness.until(|harness| harness.clients[0].game.is_some());
    harness.run(20);
    let late = harness.join(credentials("Late")).unwrap();
    harness.run(3);
    let [first, seen] = [0, late].map(|it| harness.clients[it].game());
    assert!(seen.army(2) == first.army(2) && seen.army(0) == first.army(0) && seen.funds(0) > 0);
    let game = harness.clients[late].game.as_ref().unwrap();
    assert!(game.is_watched() && game.name(1) != "Late");

    harness.clients[late].session().follow_next(-1);
    harness.clients[0].session().request(Request::Follow(2));
    harness.until(|harness| harness.clients[late].game().funds(2) > 0);
    harness.run(1);
    assert_eq!([harness.clients[late].game().funds(0), harness.clients[0].game().funds(2)], [0, 0]);

    harness.clients[0].leave();
    harness.until(|harness| harness.clients[late].session().lobby.phase == Phase::Waiting);
    harness.clients[late].session().request(Request::Ready(true));
    // The seats have closed up.
    harness.until(|harness| harness.clients[late].session().played == Some(0));
}

#[test]
fn a_watchers_inputs_and_orders_move_nothing() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    harness.command("set players=3").unwrap();
    for credentials in [credentials("Late"), spectator("Eye")] {
        let watcher = harness.join(credentials).unwrap();
        harness.run(1);
        harness.clients[watcher].input = Box::new(|game| {
            game.order(1);
            Some(50)
        });
    }
    harness.run(3);
    assert!((0..MAX_PLAYERS as u16).all(|key| harness.clients[0].game().dots[&key] == [0; 3]));
}

#[test]
fn a_full_lobby_with_the_longest_names_fits_and_one_more_is_refused() {
    let mut harness = Harness::<TestGame>::new(Faults::default(), |config| config.seed = u64::MAX);
    for number in 0..(MAX_PLAYERS + MAX_SPECTATORS) as u32 {
        let name = char::from_u32(0x1d400 + number).unwrap().to_string().repeat(16);
        let is_player = number < MAX_PLAYERS as u32;
        harness.join(if is_player { credentials(&name) } else { spectator(&name) }).unwrap();
    }
    assert_eq!(harness.join(spectator("Extra")), Err(DisconnectReason::TooManySpectators.into()));
    harness.clients[..MAX_PLAYERS].iter().for_each(|it| it.session().request(Request::Ready(true)));
    harness.until(|harness| harness.clients[..16].iter().all(|client| client.game.is_some()));
    assert_eq!(harness.clients[15].session().lobby.everybody().count(), 16);
}
