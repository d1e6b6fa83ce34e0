//! Clients and datagrams that do not play fair.

use super::herd::Herd;
use super::packets;
use super::relay::{Faults, loopback};
use super::rig::{Rig, ticket};
use panzerjaeger::net::Request;
use panzerjaeger::net::limits::{LONGEST_CHAT, STRANGER_RATE};
use panzerjaeger::net::wire::greeting::Question;
use panzerjaeger::sim::dice::Dice;

/// Small numbers are the likelier, as they are in what is really sent.
pub fn junk(dice: &mut Dice, length: i32) -> Vec<u8> {
    (0..length).map(|_| (dice.whole(0, 255) >> (3 * dice.whole(0, 2))) as u8).collect()
}

#[test]
fn the_decoders_survive_seeded_junk() {
    let mut dice = Dice::new(1, 0);
    for target in (0..=u8::MAX).cycle().take(600) {
        let mut data = vec![target];
        for _ in 0..20 {
            let length = dice.whole(0, 90) >> dice.whole(0, 4);
            data.extend([dice.whole(0, 255) as u8, length as u8]);
            data.extend(junk(&mut dice, length));
        }
        packets::feed(&data);
    }
}

#[test]
fn junk_and_replays_from_a_clients_own_address_harm_nobody_else() {
    let mut rig = Rig::<Herd>::playing(2, Faults::default(), |_| {});
    rig.guests[1].session().say("once");
    rig.run(1);
    rig.guests[0].hands = Box::new(|_| Some(10));
    let (mut dice, before) = (Dice::new(2, 0), rig.guests[0].session().snapshots);
    // First few enough to reach the decoders, and then a flood.
    for count in [1; 600].into_iter().chain([40; 300]) {
        for _ in 0..count {
            let route = &rig.relay.routes[1];
            let datagram = match dice.whole(0, 3) {
                0 => dice.pick(&route.recording).unwrap().clone(),
                1 => [&[dice.whole(0, 255) as u8], &[0xff; 30][..dice.whole(0, 30) as usize]]
                    .concat(),
                size => junk(&mut dice, 30_i32.pow(size as u32 - 1) * 2),
            };
            route.socket.send_to(&datagram, rig.relay.server).unwrap();
        }
        rig.tick();
    }
    rig.run(1);
    assert_eq!(rig.guests[0].session().snapshots - before, 12 * 16);
    assert_eq!(rig.guests[0].session().errors.percentile(1.0), Some(0.0));
    assert_eq!(rig.log.iter().filter(|line| line.ends_with("once")).count(), 1);
    assert!(rig.failures().is_empty());
}

#[test]
fn a_recording_of_a_visit_does_not_get_past_the_password() {
    let mut rig = Rig::<Herd>::new(Faults::default(), |config| config.password = "key".into());
    let mut ticket = ticket("Once");
    ticket.password = "key".into();
    rig.join(ticket).unwrap();
    rig.run(1);
    rig.guests.clear();
    rig.run(1);
    let logged = rig.log.clone();
    assert_eq!(logged.last().unwrap(), "Once left");
    for datagram in rig.relay.routes[0].recording.clone() {
        rig.relay.routes[0].socket.send_to(&datagram, rig.relay.server).unwrap();
        rig.tick();
    }
    assert_eq!(rig.log, logged);
}

#[test]
fn a_flood_of_questions_gets_few_answers() {
    let mut rig = Rig::<Herd>::new(Faults::default(), |_| {});
    let (socket, question, mut answers) =
        (loopback(), Question { nonce: 1, proof: None }.write(), 0);
    for _ in 0..120 {
        (0..30).for_each(|_| drop(socket.send_to(&question, rig.relay.server)));
        rig.tick();
        answers += std::iter::from_fn(|| socket.recv(&mut [0; 200]).ok()).count() as u32;
    }
    assert!(answers.abs_diff(STRANGER_RATE.burst + 2 * STRANGER_RATE.per_second) <= 2, "{answers}");
}

#[test]
fn a_client_whose_clock_races_moves_no_faster() {
    let mut rig = Rig::<Herd>::playing(2, Faults::default(), |_| {});
    rig.run(1);
    rig.guests[1].hands = Box::new(|game| {
        (0..9).for_each(|_| game.tick(Some(i8::MAX)));
        Some(i8::MAX)
    });
    rig.run(3);
    let farthest = rig.guests[0].game().dots[&1][0];
    assert!((100..=100 * (3 * 60 + 30)).contains(&farthest), "{farthest}");
}

#[test]
fn chat_from_all_sides_does_not_push_a_slow_client_out() {
    let mut rig = Rig::<Herd>::playing(8, Faults::default(), |_| {});
    rig.guests[0].is_frozen = true;
    let long = "𝄞".repeat(LONGEST_CHAT);
    for _ in 0..12 {
        rig.guests[1..].iter().for_each(|guest| guest.session().ask(Request::Chat(&long)));
        rig.run(1);
    }
    rig.guests[0].is_frozen = false;
    rig.run(3);
    assert!(rig.failures().is_empty() && rig.log.len() > 70);
}
