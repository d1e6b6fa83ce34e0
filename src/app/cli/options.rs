//! The options that every command takes.

use super::values::{size, within};
use crate::content::Quality;
use anyhow::{Context, Result};
use clap::Args;
use glam::UVec2;
use raster::{Backend, Renderer};
use std::num::NonZero;
use std::path::PathBuf;

const HEADLESS_SIZE: UVec2 = UVec2::new(640, 480);
const MAX_THREADS: usize = 256;
const BACK_ENDS: [&str; 6] = ["auto", "scalar", "sse2", "avx2", "avx512", "neon"];

#[derive(Debug, Args)]
#[command(next_help_heading = "Picture")]
pub struct Options {
    /// Size of the picture drawn [default: the window's, or 640x480 without one]
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// Texture filtering and detail
    #[arg(long, global = true, value_enum, default_value_t)]
    pub quality: Quality,
    /// The instruction set to draw with
    #[arg(long, global = true, value_name = "NAME", default_value = "auto", value_parser = BACK_ENDS)]
    simd: String,
    /// Threads that draw, the caller included [default: one for each processor]
    #[arg(long, global = true, value_name = "N", value_parser = within(1..=MAX_THREADS))]
    threads: Option<usize>,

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

impl Options {
    pub fn headless_size(&self) -> UVec2 {
        self.size.unwrap_or(HEADLESS_SIZE)
    }

    pub fn threads(&self) -> usize {
        let processors = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.unwrap_or_else(|| processors().min(MAX_THREADS))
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
        Ok(Renderer::new(self.backend()?, self.threads())?)
    }
}
