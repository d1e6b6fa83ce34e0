//! The network, on real sockets. Nothing here leaves the loopback or a namespace of its own.

mod addresses;
mod admin;
mod arena;
#[path = "../../../fuzz/fuzz_targets/network/feed.rs"]
mod feed;
#[path = "../../../fuzz/fuzz_targets/network/handshake.rs"]
mod handshake;
mod harness;
mod hostile;
mod lobby;
#[cfg(target_os = "linux")]
mod processes;
mod rejoin;
mod relay;
mod security;
#[path = "../../../fuzz/fuzz_targets/network/session.rs"]
mod session;
mod snapshots;
#[path = "../../../fuzz/fuzz_targets/network/test_game.rs"]
mod test_game;
