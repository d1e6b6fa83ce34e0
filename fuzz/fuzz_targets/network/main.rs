//! Fuzzes the network's handshake and decoders. The tests run the same code on seeded junk.

#![no_main]
#![allow(dead_code, unused_imports)]

mod feed;
mod handshake;
mod test_game;
mod session;

libfuzzer_sys::fuzz_target!(|data: &[u8]| feed::feed(data));
