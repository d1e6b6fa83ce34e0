//! Tracker modules: IT, XM, S3M and MOD.

use super::decoder::Outlet;
use anyhow::{Result, anyhow, ensure};
use std::fs::File;
use std::io::Read;
use xmrs::core::fixed::units::Amplification;
use xmrs::prelude::Module;
use xmrsplayer::prelude::XmrsPlayer;

/// A module is held in memory whole.
const MAX_MEGABYTES: u64 = 32;
/// Some modules jump about for ever.
const MAX_MINUTES: usize = 30;
/// A quarter, because the player clips what is over full scale, as a busy module is.
const AMPLIFICATION: Amplification = Amplification::from_raw_q4_12(0x1000 / 4);
const GAIN: f32 = 1.5 / 32768.0;

pub fn decode(file: File, outlet: &Outlet) -> Result<()> {
    let module = load(file)?;
    outlet.entitle(&module.name);
    let rate = outlet.rate;
    let mut player = XmrsPlayer::new(&module, rate, 0);
    player.set_max_loop_count(1);
    player.set_amplification(AMPLIFICATION);
    let mut frames = std::iter::from_fn(|| player.sample(true))
        .map(|(left, right)| [left, right].map(|value| f32::from(value) * GAIN))
        .take(MAX_MINUTES * 60 * rate as usize)
        .peekable();
    while frames.peek().is_some() {
        outlet.push(rate, frames.by_ref().take(1024))?;
    }
    Ok(())
}

fn load(mut file: File) -> Result<Module> {
    ensure!(file.metadata()?.len() <= MAX_MEGABYTES << 20, "it is over {MAX_MEGABYTES} MB");
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Module::load(&bytes).map_err(|_| anyhow!("it is not IT, XM, S3M or MOD, or is damaged"))
}
