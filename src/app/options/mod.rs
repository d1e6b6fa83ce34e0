//! The options that every command takes.

mod join;
mod play;

pub use join::JoinOptions;
pub use play::PlayOptions;

use crate::app::output;
use crate::app::store::Store;
use anyhow::{Context, Result};
use clap::Args;
use client::settings::{
    BAND_PIXELS, DISTANCE_INCHES, FRAME_CAPS, INCH, SCREEN_INCHES, STEREO_DEPTH, sizes,
};
use client::{Settings, within};
use content::{Assets, Quality, Replacements};
use glam::UVec2;
use raster::{Backend, Renderer};
use render::{Culling, Stereo, StereoMode};
use std::num::NonZero;
use std::path::PathBuf;

const HEADLESS_SIZE: UVec2 = UVec2::new(640, 480);
pub const MAX_FRAMES: u32 = 100_000;
const MAX_THREADS: usize = 256;
const BACK_ENDS: [&str; 6] = ["auto", "scalar", "sse2", "avx2", "avx512", "neon"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Switch {
    On,
    Off,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Picture")]
pub struct Options {
    /// Size of the picture drawn [default: the window's, or 640x480 without one]
    #[arg(long, global = true, value_name = "WxH", value_parser = sizes::parse)]
    pub size: Option<UVec2>,
    /// Texture filtering and detail [default: high]
    #[arg(long, global = true, value_enum)]
    quality: Option<Quality>,
    /// The instruction set to draw with
    #[arg(long, global = true, value_name = "NAME", default_value = "auto", value_parser = BACK_ENDS)]
    simd: String,
    /// Threads that draw, the caller included [default: one for each processor]
    #[arg(long, global = true, value_name = "N", value_parser = within(1..=MAX_THREADS))]
    threads: Option<usize>,
    /// Fill the monitor
    #[arg(long, global = true, overrides_with = "window")]
    fullscreen: bool,
    /// Use a window
    #[arg(long, global = true, overrides_with = "fullscreen")]
    window: bool,
    /// The most frames a second in a window [default: the monitor's rate]
    #[arg(long, global = true, value_name = "N", value_parser = within(FRAME_CAPS))]
    frame_cap: Option<u32>,
    /// Emboss bump mapping [default: on]
    #[arg(long, global = true, value_enum)]
    bump: Option<Switch>,
    /// Culling changes the time, never the picture
    #[arg(long, global = true, value_enum, default_value = "on")]
    culling: Switch,
    /// Files here replace the built-in ones of the same name [default for play: `assets` beside the settings]
    #[arg(long, global = true, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// Where settings.toml, saved games and records live [default: the system's usual folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub config_dir: Option<PathBuf>,
    #[command(flatten)]
    stereo: StereoOptions,

    /// Open no window
    #[arg(long, global = true, help_heading = "Output")]
    pub headless: bool,
    /// Save the last frame
    #[arg(long, global = true, value_name = "FILE.png", help_heading = "Output")]
    pub screenshot: Option<PathBuf>,
    /// End standard output with one line of JSON
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Stereo")]
struct StereoOptions {
    /// How the two eyes share the picture
    #[arg(long, global = true, value_name = "MODE", value_enum)]
    stereo: Option<StereoMode>,
    /// Give each eye the other's place
    #[arg(long, global = true)]
    swap_eyes: bool,
    /// From 0 (flat) to 1 (the most that eyes can fuse) [default: 0.4]
    #[arg(long, global = true, value_name = "X", value_parser = within(STEREO_DEPTH))]
    stereo_depth: Option<f32>,
    /// The screen's diagonal [default: 21]
    #[arg(long, global = true, value_name = "INCHES", value_parser = within(SCREEN_INCHES))]
    screen_size: Option<f32>,
    /// From the viewer to the screen [default: 24]
    #[arg(long, global = true, value_name = "INCHES", value_parser = within(DISTANCE_INCHES))]
    screen_distance: Option<f32>,
    /// Black between the halves, for sync-doubling hardware
    #[arg(long, global = true, value_name = "PIXELS", value_parser = within(BAND_PIXELS))]
    blank_band: Option<u32>,
}

impl StereoOptions {
    fn equipment(&self, usual: Stereo) -> Stereo {
        let metres = |inches: Option<f32>| inches.map(|inches| inches * INCH);
        Stereo {
            mode: self.stereo.unwrap_or(usual.mode),
            swap: self.swap_eyes || usual.swap,
            depth: self.stereo_depth.unwrap_or(usual.depth),
            screen_diagonal: metres(self.screen_size).unwrap_or(usual.screen_diagonal),
            screen_distance: metres(self.screen_distance).unwrap_or(usual.screen_distance),
            blank_band: self.blank_band.unwrap_or(usual.blank_band),
        }
    }
}

impl Options {
    /// Changes the settings that were given, and leaves the others.
    pub fn adjust(&self, settings: &mut Settings) {
        settings.fullscreen = (settings.fullscreen || self.fullscreen) && !self.window;
        settings.size = self.size.or(settings.size);
        settings.frame_cap = self.frame_cap.or(settings.frame_cap);
        let picture = &mut settings.picture;
        picture.quality = self.quality.unwrap_or(picture.quality);
        picture.bump = self.bump.map_or(picture.bump, |bump| bump == Switch::On);
        picture.culling = if self.culling == Switch::On { Culling::Portals } else { Culling::Off };
        picture.stereo = self.stereo.equipment(picture.stereo);
    }

    /// For the commands that ignore what is saved.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        self.adjust(&mut settings);
        settings
    }

    pub fn sets_size_or_quality(&self) -> bool {
        self.size.is_some() || self.quality.is_some()
    }

    pub fn quality(&self) -> Quality {
        self.quality.unwrap_or_default()
    }

    pub fn assets(&self) -> Result<Assets> {
        Ok(Assets::new(self.assets.as_deref(), self.quality())?.warning_with(output::warn))
    }

    /// Without `--assets`, the folder `assets` beside the settings serves, if there is one.
    pub fn assets_for_play(&self, quality: Quality, store: &Store) -> Result<Assets> {
        match store.folder().filter(|_| self.assets.is_none()) {
            Some(folder) => {
                let replacements = Replacements::in_folder(&folder.join("assets"));
                Ok(Assets::with(replacements, quality).warning_with(output::warn))
            }
            None => Ok(self.assets()?.at(quality)),
        }
    }

    /// For compiled maps.
    pub fn cache_folder(&self) -> Option<PathBuf> {
        self.config_dir.as_ref().map(|it| it.join("cache")).or_else(files::disk::cache_folder)
    }

    pub fn headless_size(&self) -> UVec2 {
        self.size.unwrap_or(HEADLESS_SIZE)
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(processors)
    }

    pub fn backend(&self) -> Result<Backend> {
        if self.simd == "auto" {
            return Ok(Backend::best());
        }
        Backend::available().find(|backend| backend.name() == self.simd).with_context(|| {
            let names: Vec<_> = Backend::available().map(Backend::name).collect();
            format!("this processor has no {}; give --simd one of {}", self.simd, names.join(", "))
        })
    }

    pub fn renderer(&self) -> Result<Renderer> {
        super::timing::timed_renderer(self.backend()?, self.threads())
    }
}

pub fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}
