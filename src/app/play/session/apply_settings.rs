//! Keeps the window, the art, the sound and `settings.toml` in step with the settings.

use super::{Session, State};
use crate::app::cutscene::Cutscene;
use crate::app::screen::Pace;
use crate::app::sound::Sound;
use crate::app::store::Store;
use anyhow::Result;
use audio::music::Piece;
use audio::{Effect, Volumes};
use content::{Assets, Quality};
use ui::menu::Cue;

pub fn open_sound(assets: &Assets, store: &Store) -> Result<Sound> {
    Sound::open(assets, store.make_subfolder("music").as_deref())
}

impl Session<'_> {
    pub(super) fn apply_settings(&mut self) -> Result<()> {
        self.screen.apply(&mut self.profile.settings)?;
        if self.profile.settings.picture.quality != self.assets.quality() {
            self.reload()?;
        }
        if !self.menus.is_adjusting(self.screen.window.input()) {
            self.save_settings();
        }
        Ok(())
    }

    pub(super) fn save_settings(&mut self) {
        if self.profile != self.saved_profile {
            self.store.save_profile(&self.saved_profile, &self.profile);
            self.saved_profile.clone_from(&self.profile);
            self.stale = true;
        }
    }

    pub(super) fn update_sound(&mut self) {
        let settings = &self.profile.settings;
        let volume = |on: bool, volume: f32| if on { volume } else { 0.0 };
        // Music plays on in the menus, where its volume is set, but not once the player has left.
        let unattended =
            !self.screen.window.is_visible() || !self.focused && self.pace() == Pace::Idle;
        self.sound.set_volumes(Volumes {
            effects: volume(settings.sound_effects, settings.effects_volume),
            music: volume(settings.music && !unattended, settings.music_volume),
        });
        let (piece, paused) = match &self.state {
            State::Intro(_) => (Piece::Intro, false),
            State::Game(run, _) => (run.mode.piece(), !self.is_playing()),
            _ => (Piece::Menu, false),
        };
        self.sound.play_music(piece);
        self.sound.set_paused(paused || unattended);
        if let Some(cue) = self.menus.take_cue() {
            self.sound.cue(match cue {
                Cue::Move => Effect::MenuMove,
                Cue::Accept => Effect::MenuSelect,
                Cue::Adjust => Effect::MenuAdjust,
                Cue::Back => Effect::MenuBack,
            });
        }
    }

    fn reload(&mut self) -> Result<()> {
        let _alive = self.heartbeat();
        let (old, new) = (self.assets.quality(), self.profile.settings.picture.quality);
        self.assets = self.assets.at(new);
        // Only low quality has a sound of its own, and opening another restarts the music.
        if old == Quality::Low || new == Quality::Low {
            self.sound = open_sound(&self.assets, &self.store)?.after(&self.sound);
        }
        match &mut self.state {
            State::Menu(backdrop, _) => *backdrop = Cutscene::backdrop(&self.assets)?,
            State::Game(run, _) => run.mode.reload(&self.assets)?,
            State::Empty | State::Intro(_) | State::Film(_) => {}
        }
        Ok(())
    }
}
