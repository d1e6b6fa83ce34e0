//! Fuzzes the network's handshake and decoders. The tests run the same code on seeded junk.

#![no_main]
#![allow(dead_code, unused_imports)]

extern crate self as panzerjaeger;

#[path = "../../../src/disk.rs"]
mod disk;
mod feed;
mod handshake;
mod herd;
#[path = "../../../src/net/mod.rs"]
mod net;
mod session;
#[path = "../../../src/sim/mod.rs"]
mod sim;

#[path = "../../../src/content"]
mod content {
    pub mod text;
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| feed::feed(data));
