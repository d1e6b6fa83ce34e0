//! Malformed datagrams and cheating clients.

use super::harness::Harness;
use super::relay::Faults;
use fuzz::feed;
use fuzz::test_game::TestGame;
use net::Request;
use net::limits::MAX_CHAT_CHARS;
use sim::rng::Rng;

/// Small numbers are the likelier, as they are in what is really sent.
pub fn junk(rng: &mut Rng, length: i32) -> Vec<u8> {
    (0..length).map(|_| (rng.int(0, 255) >> (3 * rng.int(0, 2))) as u8).collect()
}

#[test]
fn the_handshake_and_the_decoders_survive_seeded_junk() {
    let mut rng = Rng::new(1, 0);
    for target in (0..=u8::MAX).cycle().take(600) {
        let mut data = vec![target];
        for _ in 0..20 {
            let length = rng.int(0, 90) >> rng.int(0, 4);
            data.extend([rng.int(0, 255) as u8, length as u8]);
            data.extend(junk(&mut rng, length));
        }
        feed(&data);
    }
}

#[test]
fn junk_and_replays_from_a_clients_own_address_harm_neither_it_nor_anybody_else() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    harness.clients[1].session().say("once");
    harness.run(1);
    harness.clients.iter_mut().for_each(|client| client.input = Box::new(|_| Some(10)));
    let (mut rng, before) = (Rng::new(2, 0), harness.clients[0].session().snapshots);
    // First few enough to reach the decoders, and then a flood.
    for count in [1; 600].into_iter().chain([40; 300]) {
        for _ in 0..count {
            let route = &harness.relay.routes[1];
            let datagram = match rng.int(0, 3) {
                0 => rng.pick(&route.recording).unwrap().clone(),
                1 => [&[rng.int(0, 255) as u8], &[0xff; 30][..rng.int(0, 30) as usize]].concat(),
                size => junk(&mut rng, 30_i32.pow(size as u32 - 1) * 2),
            };
            route.socket.send_to(&datagram, harness.relay.server).unwrap();
        }
        harness.tick();
    }
    harness.run(1);
    assert_eq!(harness.clients[0].session().snapshots - before, 12 * 16);
    assert!(harness.clients.iter().all(|it| it.session().errors.percentile(1.0) == Some(0.0)));
    assert_eq!(harness.log.iter().filter(|line| line.ends_with("once")).count(), 1);
    assert!(harness.failures().is_empty());
}

#[test]
fn a_client_whose_clock_races_moves_no_faster() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    harness.run(1);
    harness.clients[1].input = Box::new(|game| {
        (0..9).for_each(|_| game.tick(Some(i8::MAX)));
        Some(i8::MAX)
    });
    harness.run(3);
    let farthest = harness.clients[0].game().dots[&1][0];
    assert!((100..=100 * (3 * 60 + 30)).contains(&farthest), "{farthest}");
}

#[test]
fn chat_from_all_sides_does_not_push_a_slow_client_out() {
    let mut harness = Harness::<TestGame>::playing(8, Faults::default(), |_| {});
    harness.clients[0].is_frozen = true;
    let long = "𝄞".repeat(MAX_CHAT_CHARS);
    for _ in 0..12 {
        harness.clients[1..]
            .iter()
            .for_each(|client| client.session().request(Request::Chat(&long)));
        harness.run(1);
    }
    harness.clients[0].is_frozen = false;
    harness.run(3);
    assert!(harness.failures().is_empty() && harness.log.len() > 70);
}
