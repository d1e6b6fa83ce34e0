//! Sound effects and music.
//!
//! The game's thread describes what can be heard to a [`Soundscape`]. A queue carries that to the
//! [`Mixer`], which a [`Device`] pulls from on the audio thread. Each mode turns its own events
//! into sounds.

mod block;
mod clip;
pub mod decode;
mod device;
mod effect;
mod fidelity;
mod footsteps;
mod limiter;
mod message;
mod mixer;
pub mod music;
pub mod recorder;
mod soundscape;
mod spatial;
#[cfg(test)]
mod tests;
mod voice;

pub use block::BLOCK;
pub use clip::Bank;
pub use device::{Device, DeviceChange};
pub use effect::Effect;
pub use fidelity::Fidelity;
pub use footsteps::Footsteps;
pub use message::Volumes;
pub use mixer::Mixer;
pub use soundscape::Soundscape;
pub use spatial::{Acoustics, Falloff, Listener, Source};
