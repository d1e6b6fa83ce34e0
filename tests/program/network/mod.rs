//! The network, on real sockets. Nothing here leaves the loopback or a namespace of its own.

mod arena;
#[path = "../../../fuzz/fuzz_targets/network/herd.rs"]
mod herd;
mod hostile;
mod lobby;
#[path = "../../../fuzz/fuzz_targets/network/packets.rs"]
mod packets;
#[cfg(target_os = "linux")]
mod processes;
mod relay;
mod rig;
mod snapshots;
