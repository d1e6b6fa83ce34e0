//! Fuzzes the network's handshake and decoders.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fuzz::feed(data));
