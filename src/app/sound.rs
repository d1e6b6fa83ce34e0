//! Effects, music and the device, as the main loop sees them.

use super::output;
use anyhow::{Context, Result};
use audio::music::{self, MusicPlayer, Piece};
use audio::{Bank, Device, DeviceChange, Effect, Fidelity, Mixer, Soundscape, Volumes};
use content::Assets;
use std::path::Path;

const NO_DEVICE: &str = "No sound device: playing in silence";

pub struct Sound {
    scape: Soundscape,
    music: MusicPlayer,
    device: Option<Device>,
    /// Whether the player has been told that there is no device.
    is_known_silent: bool,
}

impl Sound {
    /// Plays on the default device, whenever there is one. It starts with both volumes at nothing.
    pub fn open(assets: &Assets, music_folder: Option<&Path>) -> Result<Self> {
        let (sound, mixer) = Self::with_mixer(assets, music_folder)?;
        let device = Device::open(mixer).context("cannot start the thread for sound")?;
        Ok(Self { device: Some(device), ..sound })
    }

    /// Takes the place of `old`, without telling the player again what that did.
    pub fn after(self, old: &Self) -> Self {
        Self { is_known_silent: old.is_known_silent, ..self }
    }

    /// Uses no device: the caller pulls from the mixer.
    pub fn with_mixer(assets: &Assets, music_folder: Option<&Path>) -> Result<(Self, Mixer)> {
        let fidelity = Fidelity::of(assets.quality());
        let (music, mut playback) = music::open(assets, fidelity.rate, music_folder)?;
        let (mixer, scape) =
            Mixer::new(fidelity, Bank::load(assets)?, move |out| playback.fill(out));
        Ok((Self { scape, music, device: None, is_known_silent: false }, mixer))
    }

    /// Takes one tick of a world.
    pub fn tick_world(&mut self, describe: impl FnOnce(&mut Soundscape)) {
        self.scape.tick(describe);
    }

    /// For a world that ticks by itself.
    pub fn scape(&mut self) -> &mut Soundscape {
        &mut self.scape
    }

    /// Ends the sounds of a world that will tick no more.
    pub fn leave_world(&mut self) {
        self.scape.leave_world();
    }

    /// Plays a sound of the menus, even while paused.
    pub fn cue(&mut self, effect: Effect) {
        self.scape.cue(effect);
    }

    /// Call this every frame, with 0 for a switch that is off. Music at 0 keeps its place.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.scape.set_volumes(volumes);
    }

    /// Call this every frame. The sounds of the world keep their places.
    pub fn set_paused(&mut self, paused: bool) {
        self.scape.set_paused(paused);
    }

    /// Does nothing if that piece is the one last asked for.
    pub fn play_music(&mut self, piece: Piece) {
        self.music.play(piece);
    }

    pub fn next_track(&mut self) {
        self.music.next();
    }

    pub fn previous_track(&mut self) {
        self.music.previous();
    }

    /// Something new to show the player. A missing device is told to the terminal as well.
    pub fn notice(&mut self) -> Option<String> {
        match self.device.as_ref().and_then(Device::change) {
            Some(DeviceChange::Missing) if self.is_known_silent => None,
            Some(DeviceChange::Missing) => {
                self.is_known_silent = true;
                output::print_error(&NO_DEVICE.to_lowercase());
                Some(NO_DEVICE.into())
            }
            Some(DeviceChange::Back) => {
                self.is_known_silent = false;
                Some("Sound is back".into())
            }
            None => self.music.notice(),
        }
    }
}
