//! The bench's scenes, played a frame at a time.

use super::skirmish::{self, Skirmish};
use super::soundtrack::Soundtrack;
use super::synthetic::{Load, Synthetic};
use crate::MODES;
use anyhow::{Context, Result};
use client::controls::{Keymap, Preset};
use client::{BenchScene, FrameInfo, Mode, Registration, Settings};
use content::{Assets, Quality};
use glam::UVec2;
use raster::{Frame, Sampler, Wrap};
use sim::{TICK, TICKS_PER_SECOND};

const SYNTHETIC_FRAMES: u32 = 120;
/// In a frame at 30 frames a second.
const TICKS_IN_A_FULL_FRAME: u32 = 2;

pub fn scene_names() -> impl Iterator<Item = &'static str> {
    let played = game_scenes().map(|(_, scene)| scene.name);
    played.chain([skirmish::NAME]).chain(Load::ALL.map(Load::name))
}

fn game_scenes() -> impl Iterator<Item = (&'static Registration, &'static BenchScene)> {
    MODES.iter().flat_map(|mode| mode.bench_scenes.iter().map(move |scene| (mode, scene)))
}

enum Subject {
    Game(Box<dyn Mode>),
    Skirmish(Box<Skirmish>),
    Synthetic(Synthetic),
}

/// One scene, whose frames are a tick apart and the same on every run.
pub struct SceneRunner {
    subject: Subject,
    settings: Settings,
    size: UVec2,
    frame: Frame,
    ticks: u32,
    length: u32,
    layers: u32,
    soundtrack: Option<Soundtrack>,
}

impl SceneRunner {
    /// `name` is one of [`scene_names`]. Those that no mode plays heed only the quality of `assets`.
    pub fn open(
        name: &str,
        assets: &Assets,
        picture: render::Options,
        size: UVec2,
    ) -> Result<Self> {
        let settings = Settings { picture, ..Settings::default() };
        let runner = |subject, length, layers| {
            let (mut frame, soundtrack) = (Frame::new(), None);
            frame.draft = assets.quality() == Quality::Low;
            frame.antialias = assets.quality() == Quality::Ultra;
            Ok(Self { subject, settings, size, frame, ticks: 0, length, layers, soundtrack })
        };
        let sampler = Sampler::new(assets.quality().filter(), Wrap::Repeat);
        if name == skirmish::NAME {
            let scene = Skirmish::new(assets.quality().for_surface(sampler))?;
            return runner(
                Subject::Skirmish(scene.into()),
                skirmish::SECONDS * TICKS_PER_SECOND,
                1,
            );
        }
        if let Some(load) = Load::ALL.into_iter().find(|load| load.name() == name) {
            let scene = Synthetic::new(load, sampler)?;
            return runner(Subject::Synthetic(scene), SYNTHETIC_FRAMES, load.layers());
        }
        let (registration, scene) = game_scenes()
            .find(|(_, scene)| scene.name == name)
            .with_context(|| format!("there is no bench scene named {name}"))?;
        let mut mode = (scene.start)(assets)?;
        mode.label_keys(Keymap::new(Preset::default(), registration.actions));
        runner(Subject::Game(mode), scene.ticks, 1)
    }

    /// The scene as it is played at 30 frames a second: with two ticks to a frame, and with sound.
    pub fn in_full(self, assets: &Assets) -> Result<Self> {
        Ok(Self { soundtrack: Some(Soundtrack::new(assets)?), ..self })
    }

    pub fn resized(self, size: UVec2) -> Self {
        Self { size, ..self }
    }

    /// How many frames the scene lasts.
    pub fn length(&self) -> u32 {
        self.length / self.ticks_in_a_frame()
    }

    fn ticks_in_a_frame(&self) -> u32 {
        if self.soundtrack.is_some() { TICKS_IN_A_FULL_FRAME } else { 1 }
    }

    /// How many times the scene sets out to shade each pixel.
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// Runs the simulation for one frame.
    pub fn advance(&mut self) -> Result<()> {
        for _ in 0..self.ticks_in_a_frame() {
            self.ticks += 1;
            if let Subject::Game(mode) = &mut self.subject {
                mode.tick()?;
                if let Some(soundtrack) = &mut self.soundtrack {
                    soundtrack.tick_world(&mut **mode);
                }
            }
        }
        Ok(())
    }

    /// Mixes the frame's sound, if the scene is [in full](Self::in_full).
    pub fn mix(&mut self) {
        if let Some(soundtrack) = &mut self.soundtrack {
            soundtrack.mix_until(self.ticks);
        }
    }

    /// Culls the scene as it now stands, and adds its HUD.
    pub fn compose(&mut self) -> &mut Frame {
        match &mut self.subject {
            Subject::Game(mode) => {
                mode.compose(&mut self.frame, FrameInfo::at_last_tick(self.size), &self.settings);
            }
            Subject::Skirmish(scene) => {
                scene.compose(&mut self.frame, self.size, self.ticks as f32 * TICK);
            }
            Subject::Synthetic(scene) => {
                scene.compose(&mut self.frame, self.size, self.ticks as f32 * TICK);
            }
        }
        &mut self.frame
    }
}
