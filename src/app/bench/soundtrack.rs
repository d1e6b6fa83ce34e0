//! A scene's sound and music, mixed inline instead of on a device's thread.

use crate::app::sound::Sound;
use anyhow::Result;
use audio::{BLOCK, Mixer, Volumes};
use client::Mode;
use content::Assets;
use sim::TICKS_PER_SECOND;

pub struct Soundtrack {
    sound: Sound,
    mixer: Mixer,
    block: [[f32; 2]; BLOCK],
    blocks_mixed: u64,
}

impl Soundtrack {
    pub fn new(assets: &Assets) -> Result<Self> {
        let (mut sound, mixer) = Sound::with_mixer(assets, None)?;
        sound.set_volumes(Volumes { effects: 1.0, music: 1.0 });
        Ok(Self { sound, mixer, block: [[0.0; 2]; BLOCK], blocks_mixed: 0 })
    }

    /// Takes in the tick that `mode` has just run.
    pub fn tick_world(&mut self, mode: &mut dyn Mode) {
        self.sound.play_music(mode.piece());
        self.sound.tick_world(|scape| mode.sound(scape));
    }

    /// Mixes on until `ticks` have been played since the start.
    pub fn mix_until(&mut self, ticks: u32) {
        let frames = u64::from(ticks) * u64::from(self.mixer.rate()) / u64::from(TICKS_PER_SECOND);
        while self.blocks_mixed * (BLOCK as u64) < frames {
            self.mixer.mix(std::hint::black_box(&mut self.block));
            self.blocks_mixed += 1;
        }
    }
}
