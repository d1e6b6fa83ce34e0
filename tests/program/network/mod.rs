//! The network, on real sockets. Nothing here leaves the loopback or a namespace of its own.

mod addresses;
mod admin;
mod arena;
mod harness;
mod hostile;
mod lobby;
#[cfg(target_os = "linux")]
mod processes;
mod rejoin;
mod relay;
mod security;
mod snapshots;
