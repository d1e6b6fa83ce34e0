//! Fuzzes the network's decoders. The tests run the same code on seeded junk.

#![no_main]
#![allow(dead_code, unused_imports)]

extern crate self as panzerjaeger;

mod herd;
#[path = "../../../src/net/mod.rs"]
mod net;
mod packets;
#[path = "../../../src/sim/mod.rs"]
mod sim;

libfuzzer_sys::fuzz_target!(|data: &[u8]| packets::feed(data));
