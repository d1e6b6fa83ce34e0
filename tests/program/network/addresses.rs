//! IPv4 and IPv6, and names with several addresses.

use super::harness::{Harness, credentials};
use super::relay::{Faults, loopback};
use fuzz::test_game::TestGame;
use net::{ConnectionError, Connector};

#[test]
fn the_next_address_is_tried_when_one_does_not_answer_and_only_one_is_joined() {
    let mut harness = Harness::<TestGame>::new(Faults::default(), |_| {});
    let silent = [loopback(), loopback()];
    let [first, second] = silent.each_ref().map(|socket| socket.local_addr().unwrap());
    let all = [first, second, harness.relay.address(), harness.relay.server];
    let connector =
        |addresses| Connector::new(addresses, &credentials("Ada"), Harness::<TestGame>::KNOWN);
    let [mut reachable, mut unreachable] = [&all[..], &all[..2]].map(|it| connector(it).unwrap());
    let mut joined = None;
    let error = (0..600).find_map(|_| {
        harness.tick();
        joined = reachable.poll(harness.now).unwrap().map(|it| (it, harness.now)).or(joined.take());
        unreachable.poll(harness.now).err()
    });
    let (client, time) = joined.unwrap();
    assert!(client.server() == all[2] && time.as_secs_f32() < 1.0);
    assert_eq!(harness.log.iter().filter(|line| line.contains("joined")).count(), 1);
    assert_eq!(error, Some(ConnectionError::NoAnswer(vec![first, second])));
}
