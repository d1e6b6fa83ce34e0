//! The network, on real sockets. Nothing here leaves the loopback or a namespace of its own.

mod arena;
#[path = "../../fuzz/herd.rs"]
mod herd;
mod hostile;
mod lobby;
#[path = "../../fuzz/packets.rs"]
mod packets;
#[cfg(target_os = "linux")]
mod processes;
mod relay;
mod rig;
mod snapshots;
