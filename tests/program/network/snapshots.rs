//! Snapshots, prediction and orders, with a game whose changes overflow a snapshot.

use super::harness::Harness;
use super::relay::{Faults, LOSSY};
use fuzz::test_game::{DOTS, MOVING_TICKS, TestGame, digest, importance};
use sim::Simulation;
use sim::multiplayer::{Key, MAX_PLAYERS, NetGame, Setup};

#[test]
fn every_replica_converges_on_the_servers_state_within_the_budget() {
    let mut harness = Harness::<TestGame>::playing(3, Faults { loss: 0.3, ..LOSSY }, |_| {});
    harness.run(MOVING_TICKS / 60 + 8);
    let mut truth = TestGame::new(&Setup::default());
    (0..MOVING_TICKS).for_each(|_| truth.tick(&[None; MAX_PLAYERS]));
    assert!(truth.dots.len() < DOTS.into());
    for (client, route) in harness.clients.iter().zip(&harness.relay.routes) {
        assert_eq!(client.game().dots, truth.dots);
        assert!((3000..=TestGame::BYTES_PER_SECOND * 21 / 20).contains(&route.received.peak()));
    }
}

#[test]
fn what_matters_more_is_sent_more_often_and_nothing_starves() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    harness.run(12);
    let updates = &harness.clients[0].game().updates;
    let (urgent, other): (Key, Key) = (DOTS / 5, DOTS / 2);
    assert_eq!(importance(urgent), 4.0 * importance(other));
    assert!(updates[&urgent] > 2 * updates[&other], "{updates:?}");
    assert!((urgent..DOTS - 13).all(|key| updates[&key] >= 6), "{updates:?}");
    assert!((120..=180).contains(&updates[&0]), "10 to 15 snapshots a second: {}", updates[&0]);
}

#[test]
fn the_players_own_entity_responds_at_once_and_matches_the_server() {
    let mut harness = Harness::<TestGame>::playing(2, LOSSY, |_| {});
    harness.run(10);
    harness.clients[0].input = Box::new(|_| Some(20));
    harness.tick();
    assert!(harness.clients[0].game().shown[&0][1] > 0.0);

    let mut ticks = 0;
    harness.clients[0].input = Box::new(move |_| {
        ticks += 1;
        Some((ticks / 20 % 5 * 10 - 20) as i8)
    });
    harness.run(40);
    let errors = &harness.clients[0].session().errors;
    assert!(errors.count() > 400 && errors.percentile(0.95) < Some(0.01));
}

#[test]
fn inputs_that_never_arrive_show_as_errors_of_prediction() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    harness.run(2);
    harness.clients[0].input = Box::new(|_| Some(20));
    harness.relay.routes[0].is_cut = true;
    harness.run(1);
    harness.relay.routes[0].is_cut = false;
    harness.run(1);
    assert!(harness.clients[0].session().errors.percentile(1.0) > Some(5.0));
}

#[test]
fn a_correction_is_smoothed_and_decays() {
    let mut harness = Harness::<TestGame>::playing(2, LOSSY, |_| {});
    harness.run(MOVING_TICKS / 60 + 2);
    // The other hears of this half a second late, by which time it has gone six metres.
    harness.clients[0].input = Box::new(|_| Some(20));
    let (mut longest_step, mut largest_offset) = (0.0_f32, 0.0_f32);
    let offset = |game: &TestGame| (game.pose(0).unwrap().position.x - game.shown[&0][1]).abs();
    for _ in 0..180 {
        let last = harness.clients[1].game().shown[&0][1];
        harness.tick();
        let [before, now] = harness.clients[1].game().shown[&0];
        assert_eq!(before, last);
        longest_step = longest_step.max((now - before).abs());
        largest_offset = largest_offset.max(offset(harness.clients[1].game()));
    }
    assert!(largest_offset > 3.0 && longest_step < largest_offset / 4.0);
    assert!(offset(harness.clients[1].game()) < 0.3);
}

#[test]
fn orders_and_headlines_arrive_once_and_in_order_and_only_for_their_sender() {
    let mut harness = Harness::<TestGame>::playing(2, Faults { loss: 0.3, ..LOSSY }, |_| {});
    (1..=100).for_each(|order| harness.clients[1].game.as_mut().unwrap().order(order));
    harness.run(25);
    let dots = &harness.clients[0].game().dots;
    assert_eq!([dots[&0][2], dots[&1][2]], [0, (1..=100).fold(0, digest)]);
    let mut heard = harness.clients[0].heard();
    heard.retain(|line| line.starts_with("Order"));
    assert_eq!(heard, Vec::from_iter((1..=10).map(|n| format!("Order {n}0"))));
}

#[test]
fn a_client_that_was_stopped_for_a_while_finds_its_place_again() {
    let mut harness = Harness::<TestGame>::playing(2, LOSSY, |_| {});
    harness.run(3);
    harness.clients[0].is_frozen = true;
    harness.run(6);
    harness.clients[0].is_frozen = false;
    harness.run(2);
    harness.clients[0].input = Box::new(|_| Some(10));
    harness.run(1);
    harness.clients[0].input = Box::new(|_| None);
    harness.run(6);
    assert!((550..650).contains(&harness.clients[1].game().dots[&0][0]));
}
