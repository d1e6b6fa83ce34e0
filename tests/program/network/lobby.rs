//! Getting in, being refused, the lobby, the chat and discovery.

use super::herd::Herd;
use super::relay::{BAD, Faults, loopback};
use super::rig::{Rig, ticket};
use panzerjaeger::net::limits::{COUNTDOWN_SECONDS, LONGEST_CHAT, SILENCE, TICK};
use panzerjaeger::net::wire::Farewell;
use panzerjaeger::net::wire::greeting::Question;
use panzerjaeger::net::{Failure, Finder, Joining, RULES, Request, Stage, Terms, Ticket};
use panzerjaeger::sim::multiplayer::Occupant;
use std::net::Ipv4Addr;

fn hosted(guests: usize) -> Rig<Herd> {
    let mut rig = Rig::new(Faults::default(), |config| config.host_key = Some(7));
    for n in 0..=guests {
        let mut ticket = ticket("Jo");
        ticket.hello.host_key = Some(7 + n as u64);
        rig.join(ticket).unwrap();
    }
    rig
}

#[test]
fn a_missing_password_a_wrong_one_and_a_full_server_are_told_apart() {
    let mut rig = Rig::<Herd>::new(BAD, |config| {
        (config.password, config.terms.seats) = ("Grüße".into(), 1);
    });
    let mut knock = |password: &str| rig.join(Ticket { password: password.into(), ..ticket("A") });
    assert_eq!(knock(""), Err(Failure::NeedsPassword));
    assert_eq!(knock("grüße"), Err(Failure::WrongPassword));
    assert!(knock("Grüße").is_ok());
    assert_eq!(knock("Grüße"), Err(Failure::Dismissed(Farewell::Full)));
}

#[test]
fn a_seat_is_kept_for_the_host() {
    let mut rig =
        Rig::<Herd>::new(BAD, |config| (config.host_key, config.terms.seats) = (Some(7), 1));
    assert_eq!(rig.join(ticket("Early")), Err(Failure::Dismissed(Farewell::Full)));
}

#[test]
fn another_version_and_silence_are_told_apart() {
    for version in [Some("9.9\x1b"), None] {
        let server = loopback();
        let address = server.local_addr().unwrap();
        let mut joining = Joining::new(address, Ticket::default(), RULES).unwrap();
        let failure = (0..).find_map(|tick| {
            let mut buffer = [0; 200];
            if let (Ok((length, client)), Some(version)) = (server.recv_from(&mut buffer), version)
            {
                let nonce = Question::read(&buffer[..length]).unwrap().nonce;
                let body = postcard::to_slice(&(nonce, version, "all else differs"), &mut buffer);
                server.send_to(&[&b"\xffPJ!"[..], body.unwrap()].concat(), client).unwrap();
            }
            joining.poll(TICK * tick).err()
        });
        let expected =
            version.map_or(Failure::NoAnswer(address), |_| Failure::OtherVersion("9.9".into()));
        assert_eq!(failure, Some(expected));
    }
}

#[test]
fn only_the_host_sets_the_terms_and_nobody_loses_a_seat_by_them() {
    let mut rig = hosted(2);
    let terms = |seats, mood| Terms { seats, bots: Some(200), options: [mood; 6] };
    rig.guests[0].session().ask(Request::Terms(terms(1, 1)));
    rig.run(1);
    rig.guests[1].session().ask(Request::Terms(terms(8, 0)));
    rig.guests[1].session().ask(Request::Pick(9));
    rig.guests[2].session().ask(Request::Pick(1));
    rig.run(1);
    let lobby = rig.guests[2].session().lobby.clone();
    assert_eq!(lobby.terms, Terms { seats: 3, bots: Some(7), options: [1, 0, 0, 0, 0, 0] });
    let people: Vec<_> = lobby.people.iter().flatten().map(|it| (&*it.name, it.pick)).collect();
    assert_eq!((lobby.host, people), (Some(0), vec![("Jo", 0), ("Jo 2", 0), ("Jo 3", 1)]));
    assert_eq!(rig.join(ticket("Late")), Err(Failure::Dismissed(Farewell::Full)));
}

#[test]
fn a_match_waits_for_the_host_and_for_others_only_so_long() {
    let mut rig = hosted(2);
    rig.guests[1].session().ask(Request::Ready(true));
    rig.run(2 * COUNTDOWN_SECONDS);
    assert_eq!(rig.guests[1].session().lobby.stage, Stage::Waiting);
    rig.guests[0].session().ask(Request::Ready(true));
    let waited = rig.until(|rig| rig.guests[2].game.is_some());
    assert_eq!(waited.round(), COUNTDOWN_SECONDS as f32);
    let seats = rig.guests[2].session().round.as_ref().unwrap().setup.seats;
    assert_eq!(seats[2..4], [Occupant::Person { pick: 0 }, Occupant::Bot]);

    let late = rig.join(ticket("Late")).unwrap();
    rig.run(2);
    assert!(rig.guests[late].game.is_none());
    assert_eq!(rig.guests[late].session().lobby.stage, Stage::Playing);
}

#[test]
fn a_client_that_leaves_or_vanishes_holds_nobody_up() {
    let mut rig = Rig::<Herd>::playing(3, Faults { delay: 0.05, ..Faults::default() }, |_| {});
    rig.relay.routes[1].is_cut = true;
    rig.guests.pop();
    let (before, seconds) = (rig.guests[0].session().snapshots, SILENCE.as_secs() + 2);
    rig.run(seconds as u32);
    assert_eq!(rig.guests[0].session().snapshots - before, 12 * seconds);
    assert!(rig.guests[0].heard().ends_with(&["P2 left".into(), "P1 lost the connection".into()]));
    assert_eq!(rig.failures(), [&Failure::Lost]);
    assert!((100..=150).contains(&rig.guests[0].session().pings[0]));
}

#[test]
fn names_and_chat_are_cut_cleaned_and_rationed() {
    let mut rig = Rig::<Herd>::new(BAD, |_| {});
    rig.join(ticket("Listener")).unwrap();
    rig.join(ticket("\x1b[2JЖанна\n with a long name")).unwrap();
    rig.guests[1].session().ask(Request::Chat(&format!("a\r\n\x07b{}", "é".repeat(300))));
    rig.run(8);
    let said = format!("[2JЖанна with a: a b{}", "é".repeat(LONGEST_CHAT - 3));
    assert_eq!(rig.guests[0].heard().last(), Some(&said));
    (0..50).for_each(|_| rig.guests[1].session().ask(Request::Taunt(255)));
    rig.run(8);
    let taunts = rig.guests[0].heard().iter().filter(|line| line.ends_with("Well fought.")).count();
    assert!((4..=7).contains(&taunts), "{taunts}");
    assert!(!rig.log.concat().contains(char::is_control));
}

#[test]
fn a_game_is_found_while_it_is_there() {
    let mut rig = hosted(1);
    let targets = vec![rig.relay.server, rig.relay.address()];
    let mut finder = Finder::asking(Ipv4Addr::LOCALHOST, targets).unwrap();
    for _ in 0..10 {
        finder.poll(rig.now);
        rig.tick();
    }
    let [found] = finder.poll(rig.now) else { panic!("one game, though at two addresses") };
    let game = found.listing.as_ref().unwrap();
    assert_eq!((&*game.name, &*game.mode, game.people, game.seats), ("Rig", "herd", 2, 8));
    assert!(finder.poll(rig.now + SILENCE).is_empty());
}

#[test]
fn a_heartbeat_keeps_the_seat_of_a_client_that_is_loading() {
    let mut rig = Rig::<Herd>::playing(2, Faults::default(), |_| {});
    let most_of_the_silence = SILENCE.as_secs() as u32 * 2 / 3;
    rig.guests.iter_mut().for_each(|guest| guest.is_frozen = true);
    rig.run(most_of_the_silence);
    let sent = rig.relay.routes[0].recording.len();
    let _alive = rig.guests[0].client.as_mut().unwrap().heartbeat();
    while rig.relay.routes[0].recording.len() == sent {
        std::thread::yield_now();
        rig.relay.pump(rig.now);
    }
    rig.run(most_of_the_silence);
    let lost: Vec<_> = rig.log.iter().filter(|line| line.contains("lost")).collect();
    assert_eq!(lost, ["P1 lost the connection"]);
}
