//! Tracker modules: IT, XM, S3M and MOD.

use super::output::{Decoded, Output};
use anyhow::{Result, anyhow};
use files::disk::read_within;
use std::path::Path;
use xmrs::core::fixed::units::Amplification;
use xmrs::prelude::Module;
use xmrsplayer::prelude::XmrsPlayer;

/// A module is held in memory whole.
const MAX_BYTES: usize = 32 << 20;
/// Some modules jump about for ever.
const MAX_MINUTES: usize = 30;
/// A quarter, because the player clips what is over full scale, as a busy module is.
const AMPLIFICATION: Amplification = Amplification::from_raw_q4_12(0x1000 / 4);
const GAIN: f32 = 3.0 / 32768.0;

pub fn decode(path: &Path, rate: u32, output: &mut Output) -> Result<()> {
    let module = Module::load(&read_within(path, MAX_BYTES)?)
        .map_err(|_| anyhow!("it is not IT, XM, S3M or MOD, or is damaged"))?;
    output.send(Decoded::Title(module.name.clone()))?;
    let mut player = XmrsPlayer::new(&module, rate, 0);
    player.set_max_loop_count(1);
    player.set_amplification(AMPLIFICATION);
    let mut frames = std::iter::from_fn(|| player.sample(true))
        .map(|(left, right)| [left, right].map(|value| f32::from(value) * GAIN))
        .take(MAX_MINUTES * 60 * rate as usize)
        .peekable();
    while frames.peek().is_some() {
        output.send(Decoded::Frames { rate, frames: frames.by_ref().take(1024).collect() })?;
    }
    Ok(())
}
