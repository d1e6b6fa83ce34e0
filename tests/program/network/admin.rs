//! Kicks, bans and changes of the settings.

use super::harness::{Harness, credentials};
use super::relay::Faults;
use fuzz::test_game::TestGame;
use net::server::BanList;
use net::{Credentials, DisconnectReason, PlayerKey, Request};
use std::fs;
use std::path::Path;

fn server_in(folder: &Path) -> Harness<TestGame> {
    Harness::new(Faults::default(), |config| config.bans = BanList::open(Some(folder)).unwrap())
}

#[test]
fn a_kicked_player_is_told_why_and_can_rejoin_only_as_a_newcomer() {
    let mut harness = Harness::<TestGame>::playing(3, Faults::default(), |_| {});
    assert_eq!(harness.command("kick P9"), Err("nobody here is \"P9\"".into()));
    harness.command("\u{feff}KICK  p1\r\n").unwrap();
    harness.command("kick #3").unwrap();
    harness.run(1);
    assert_eq!(harness.failures(), [&DisconnectReason::Kicked.into(); 2]);
    assert!(
        harness.clients[0].heard().ends_with(&["P1 was kicked".into(), "P2 was kicked".into()])
    );
    let again = harness.join(harness.clients[1].credentials.clone()).unwrap();
    harness.run(1);
    assert!(harness.clients[again].game.as_ref().unwrap().is_watched());
}

#[test]
fn a_ban_holds_for_the_key_and_for_the_address_across_a_restart_until_it_is_lifted() {
    let (folder, mallory) = (tempfile::tempdir().unwrap(), credentials("Mallory"));
    let banned = Err(DisconnectReason::Banned.into());
    let mut harness = server_in(folder.path());
    for credentials in [credentials("Housemate"), mallory.clone()] {
        harness.join(credentials).unwrap();
    }
    harness.command("ban Mallory").unwrap();
    harness.run(1);
    assert_eq!(harness.failures(), [&DisconnectReason::Banned.into()]);
    harness.clients[0].is_frozen = true;
    harness.join(harness.clients[0].credentials.clone()).expect("a seat that is held stays open");

    let bans = BanList::open(Some(folder.path())).unwrap();
    assert!(bans.covers(mallory.key.id(), "2001:db8::1".parse().unwrap()));
    let mut harness = server_in(folder.path());
    assert_eq!(harness.join(mallory.clone()), banned);
    assert_eq!(harness.join(credentials("Disguised")), banned);
    harness.command("unban mallory").unwrap();
    harness.join(mallory.clone()).unwrap();
    server_in(folder.path()).join(mallory).unwrap();
}

#[test]
fn a_ban_removes_every_connection_with_that_key() {
    let (folder, mallory) = (tempfile::tempdir().unwrap(), credentials("Mallory"));
    let mut harness = server_in(folder.path());
    for credentials in [Credentials::new("Alias", mallory.key.clone()), mallory] {
        harness.join(credentials).unwrap();
    }
    harness.command("ban Mallory").unwrap();
    harness.run(1);
    assert_eq!(harness.failures(), [&DisconnectReason::Banned.into(); 2]);
}

#[test]
fn no_command_removes_the_host() {
    let host = credentials("Host");
    let mut harness =
        Harness::<TestGame>::new(Faults::default(), |it| it.host = Some(host.key.id()));
    for credentials in [host, credentials("#1")] {
        harness.join(credentials).unwrap();
    }
    assert!(harness.command("kick #1").is_err() && harness.command("ban Host").is_err());
    let unsaved = harness.command("ban 127.0.0.0/8").unwrap_err();
    assert!(unsaved.contains("no folder"), "{unsaved}");
    harness.run(1);
    assert_eq!([0, 1].map(|client| harness.clients[client].failure.is_some()), [false, true]);
}

#[test]
fn the_stored_bans_open_however_they_were_saved_and_an_edit_keeps_the_rest() {
    let (folder, stranger) = (tempfile::tempdir().unwrap(), PlayerKey::generate().id());
    let (path, stored) = (folder.path().join("bans.toml"), include_str!("../../stored/bans.toml"));
    let utf16 = format!("\u{feff}{stored}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{}", stored.replace('\n', "\r\n")).into(), utf16, stored.into()]
    {
        fs::write::<_, Vec<u8>>(&path, bytes).unwrap();
        let bans = BanList::open(Some(folder.path())).unwrap();
        let covers = |ip: &str| bans.covers(stranger, ip.parse().unwrap());
        assert!(
            ["203.0.113.7", "::ffff:203.0.113.7", "2001:db8:1:2:f::f", "198.51.100.9"].map(covers)
                == [true; 4]
        );
        assert!(["203.0.113.8", "2001:db8:1:3::1"].map(covers) == [false; 2]);
        assert_eq!(bans.entries()[0].player.unwrap().0[..2], [0x8f, 0x40]);
    }
    let [mut one, mut other] = [(); 2].map(|()| server_in(folder.path()));
    one.command("ban 10.0.0.1").unwrap();
    other.command("ban 10.0.0.2").unwrap();
    one.command("unban 10.0.0.1").unwrap();
    let added = "\n[[ban]]\naddress = \"10.0.0.2/32\"\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{stored}{added}"));
}

#[test]
fn a_file_of_bans_that_is_broken_or_newer_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bans.toml");
    fs::write(&path, "[[ban]]\naddress = \"10.0.0\"\n").unwrap();
    let error = format!("{:#}", BanList::open(Some(folder.path())).err().unwrap());
    assert!(error.ends_with("line 2: \"10.0.0\" is not an address"), "{error}");

    fs::write(&path, "version = 2\n").unwrap();
    let mut harness = server_in(folder.path());
    assert!(harness.command("ban 127.0.0.1").unwrap_err().contains("newer version"));
    assert_eq!(harness.join(credentials("Ada")), Err(DisconnectReason::Banned.into()));
    assert_eq!(fs::read_to_string(&path).unwrap(), "version = 2\n");
}

#[test]
fn settings_change_for_the_next_match_and_mistakes_are_explained() {
    let mut harness = Harness::<TestGame>::playing(2, Faults::default(), |_| {});
    for (line, words) in [
        ("set mood=c", "use A, B"),
        ("set weather=fog", "there is Mood"),
        ("set players=1", "use 2 to 8"),
        ("set bots", "use 0 to 7"),
        ("ban", "needs more"),
        ("unban #1", "no ban"),
        ("dance", "no command"),
    ] {
        assert!(harness.command(line).unwrap_err().contains(words), "{line}");
    }
    for line in ["set Mood = b", "set bots 3"] {
        harness.command(line).unwrap();
    }
    harness.run(1);
    assert_eq!(harness.clients[0].session().round.as_ref().unwrap().setup.options[0], 0);
    harness.clients.iter_mut().for_each(|client| client.leave());
    harness.run(1);
    let next = harness.join(Credentials::new("Next", PlayerKey::generate())).unwrap();
    harness.clients[next].session().request(Request::Ready(true));
    harness.until(|harness| harness.clients[next].game.is_some());
    let setup = harness.clients[next].session().round.as_ref().unwrap().setup;
    let sides = setup.seats.iter().filter(|&&seat| seat != Default::default()).count();
    assert_eq!((setup.options[0], sides), (1, 4));
}
