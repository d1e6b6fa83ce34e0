//! What watchers, impostors and forgers of addresses can and cannot do.

use super::harness::{Harness, credentials, with_password};
use super::relay::{Faults, loopback};
use fuzz::test_game::TestGame;
use net::limits::{GUESS_RATE, MAX_DATAGRAM_BYTES, TICK};
use net::secure::{Initiator, Responder};
use net::server::Listener;
use net::wire::cleartext::{HandshakePacket, Listing, Query, ServerInfo, Step};
use net::{ConnectionError, Connector, Password, PlayerKey};
use panzerjaeger::ONLINE_MODES;
use std::collections::HashSet;
use std::net::UdpSocket;

fn server_with(password: &str) -> Harness<TestGame> {
    Harness::new(Faults::default(), |config| config.password = Password::new(password))
}

fn waiting_at(socket: &UdpSocket) -> Vec<Vec<u8>> {
    let mut buffer = [0; MAX_DATAGRAM_BYTES];
    std::iter::from_fn(|| socket.recv(&mut buffer).ok().map(|length| buffer[..length].into()))
        .collect()
}

#[test]
fn no_text_shows_and_no_key_or_nonce_is_used_twice_with_or_without_a_password() {
    for password in ["", "open sesame"] {
        let mut harness = server_with(password);
        let same = with_password("Wilhelmina", password);
        for _ in 0..2 {
            let client = harness.join(same.clone()).unwrap();
            harness.clients[client].session().say("attack at dawn");
            let _beating = harness.clients[client].client.as_mut().unwrap().heartbeat();
            harness.run(3);
            assert!(harness.clients[client].heard().contains(&"Wilhelmina: attack at dawn".into()));
            harness.clients[client].leave();
        }
        let mut bodies = HashSet::new();
        for datagrams in harness.relay.routes.iter().flat_map(|it| [&it.recording, &it.replies]) {
            let text = String::from_utf8_lossy(&datagrams.concat()).into_owned();
            assert!(["Wilhelmina", "dawn", "sesame"].iter().all(|word| !text.contains(word)));
            let (mut nonces, mut sealed) = (HashSet::new(), datagrams.clone());
            sealed.retain(|datagram| datagram[0] != 0xff);
            // The same key and nonce would give much the same bytes, as the two visits are alike.
            assert!(
                sealed
                    .iter()
                    .all(|it| nonces.insert(&it[..4]) && bodies.insert(it[4..10].to_vec()))
            );
            assert!(sealed.len() > 30);
        }
    }
}

#[test]
fn a_watcher_who_knows_the_password_cannot_speak_for_a_player() {
    let mut harness = server_with("known");
    for name in ["Victim", "Watcher"] {
        harness.join(with_password(name, "known")).unwrap();
    }
    harness.run(5);
    // What the watcher can seal goes out from the victim's address, and the server's to the victim.
    harness.relay.routes[1].is_cut = true;
    harness.clients[1].session().say("forged");
    harness.clients[0].is_frozen = true;
    harness.run(1);
    harness.clients[1].leave();
    harness.tick();
    for datagram in harness.relay.routes[1].recording.clone() {
        harness.relay.routes[0].socket.send_to(&datagram, harness.relay.server).unwrap();
        harness.tick();
    }
    assert_eq!(harness.log.last().unwrap(), "Watcher joined");
}

#[test]
fn a_recording_played_from_any_address_at_any_time_gets_no_more_than_it_sent() {
    for password in ["", "key"] {
        let mut harness = server_with(password);
        harness.join(with_password("Once", password)).unwrap();
        harness.run(1);
        harness.clients[0].leave();
        harness.run(1);
        let (logged, route) = (harness.log.clone(), harness.relay.routes.remove(0));
        assert_eq!(logged.last().unwrap(), "Once left");
        for socket in [&route.socket, &loopback()].repeat(4) {
            for datagram in &route.recording {
                socket.send_to(datagram, harness.relay.server).unwrap();
                harness.tick();
                assert!(waiting_at(socket).concat().len() <= datagram.len());
            }
            harness.run(4);
            assert!(waiting_at(socket).is_empty());
        }
        assert_eq!(harness.log, logged);
    }
}

#[test]
fn a_handshake_cannot_be_moved_to_another_address_at_any_step() {
    for steps_from_own_address in 1..=3 {
        let (mut harness, attacker, victim) = (server_with(""), loopback(), loopback());
        let mut exchange = |step, datagram: Vec<u8>| {
            let socket = if step <= steps_from_own_address { &attacker } else { &victim };
            socket.send_to(&datagram, harness.relay.server).unwrap();
            harness.run(1);
            waiting_at(socket).into_iter().next()
        };
        let query @ Query { nonce } = Query { nonce: 7 };
        let info = query.read_reply(&exchange(1, query.write()).unwrap()).unwrap().unwrap();
        let (initiator, first) = Initiator::start(&Password::default(), &PlayerKey::generate());
        let packet = |step: Step| HandshakePacket { nonce, step }.write();
        let answered = exchange(2, packet(Step::Initiate(info.cookie, &first))).and_then(|reply| {
            let Step::Respond(second) = HandshakePacket::read(&reply)?.step else { return None };
            let (mut channel, _, third) = initiator.finish(second, &[0, 0, 0])?;
            exchange(3, packet(Step::Finish(&third)))?;
            assert_eq!(exchange(4, channel.seal(&[0], &mut [0; 99])?.into()), None);
            Some(())
        });
        assert_eq!(answered.is_some(), steps_from_own_address == 3);
        assert!(waiting_at(&victim).is_empty());
    }
}

#[test]
fn the_longest_listing_fits_a_query_and_only_the_local_network_gets_it() {
    let (mut listener, query) =
        (Listener::new(Password::default(), "test"), Query { nonce: u64::MAX });
    let listing =
        Listing {
            id: u64::MAX, name: "𝄞".repeat(16), mode: "m".repeat(16), ..Listing::default()
        };
    let mut ask = |from: &str, datagram: &[u8]| {
        let (mut reply, buffer) = (Vec::new(), &mut [0; MAX_DATAGRAM_BYTES]);
        let transmit = &mut |_, datagram: &[u8]| reply.extend(datagram);
        listener.receive((from.parse().unwrap(), datagram), buffer, || listing.clone(), transmit);
        assert!(reply.len() <= datagram.len());
        query.read_reply(&reply).map(|info| info.unwrap().listing.is_some())
    };
    let askers = ["192.168.1.2:1", "[fe80::2]:1", "203.0.113.7:1", "[2001:db8::1]:1"];
    assert_eq!(askers.map(|from| ask(from, &query.write())), [true, true, false, false].map(Some));
    assert_eq!(ask(askers[0], &query.write()[..40]), None);
}

#[test]
fn guesses_are_slowed_and_the_right_password_still_gets_in() {
    let mut harness = server_with("right");
    for guess in 0..GUESS_RATE.burst + 5 {
        let refusal = harness.join(with_password("Thief", &guess.to_string()));
        assert_eq!(refusal, Err(ConnectionError::WrongPassword));
    }
    assert!(harness.now > 5 * GUESS_RATE.period);
    harness.join(with_password("Owner", "right")).unwrap();
    let start = harness.now;
    assert!((0..7).all(|_| harness.join(with_password("Friend", "right")).is_ok()));
    assert!(harness.now - start < GUESS_RATE.period, "the right one is not counted as a guess");
}

#[test]
fn a_client_with_a_password_refuses_a_server_that_has_none() {
    let mut harness = server_with("");
    assert_eq!(harness.join(with_password("Ada", "secret")), Err(ConnectionError::NoPassword));
    assert!(harness.log.is_empty());
    harness.join(credentials("Ada")).unwrap();
}

#[test]
fn an_impostor_gets_one_guess_and_is_reported() {
    for sends_junk in [false, true] {
        let (impostor, mut finishes) = (loopback(), HashSet::new());
        let (address, ada) = (impostor.local_addr().unwrap(), with_password("Ada", "secret"));
        let mut connector = Connector::new(&[address], &ada, ONLINE_MODES).unwrap();
        let mut answer = |datagram: &[u8]| {
            let info = ServerInfo { has_password: true, cookie: [0; 16], listing: None };
            let Some(HandshakePacket { nonce, step }) = HandshakePacket::read(datagram) else {
                return Query::read(datagram).map(|query| query.write_reply(&info));
            };
            let Step::Initiate(_, first) = step else {
                finishes.insert(datagram.to_vec());
                return Some(if sends_junk {
                    vec![0; 40]
                } else {
                    Query { nonce }.write_reply(&info)
                });
            };
            let (_, second) = Responder::start(&Password::new("guess"), first, b"arena")?;
            Some(HandshakePacket { nonce, step: Step::Respond(&second) }.write())
        };
        let error = (0..2000).find_map(|tick| {
            let mut buffer = [0; MAX_DATAGRAM_BYTES];
            while let Ok((length, client)) = impostor.recv_from(&mut buffer) {
                for reply in [(); 2].map(|()| answer(&buffer[..length])).into_iter().flatten() {
                    impostor.send_to(&reply, client).unwrap();
                }
            }
            connector.poll(TICK * tick).err()
        });
        assert_eq!((error, finishes.len()), (Some(ConnectionError::Unproven), 1));
    }
}

#[test]
fn a_flood_of_queries_keeps_nobody_out() {
    let (mut harness, flooder) = (server_with(""), loopback());
    let client = harness.start_joining(credentials("Ada"));
    for nonce in 0..60 {
        (0..50).for_each(|_| drop(flooder.send_to(&Query { nonce }.write(), harness.relay.server)));
        harness.tick();
    }
    assert_eq!(harness.clients[client].session().slot, Some(0));
}

#[test]
fn the_first_release_is_told_this_version() {
    let (mut harness, old_client) = (server_with(""), loopback());
    let mut question = b"\xffPJ?\x07\x00".to_vec();
    question.resize(160, 0);
    old_client.send_to(&question, harness.relay.server).unwrap();
    harness.tick();
    let answer = waiting_at(&old_client).remove(0);
    let (nonce, version): (u64, &str) =
        postcard::from_bytes(answer.strip_prefix(b"\xffPJ!").unwrap()).unwrap();
    assert!(nonce == 7 && version.starts_with(env!("CARGO_PKG_VERSION")) && version != "0.1.0-1");
}
