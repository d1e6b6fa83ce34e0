//! The options of `panzer view`.

use crate::app::options::MAX_FRAMES;
use clap::Args;
use client::within;
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct ViewOptions {
    /// A .glb, .gltf, .3ds, .obj or .map file
    pub file: PathBuf,
    /// Show the model alone in its own colours, on black and with no light
    #[arg(long)]
    pub unlit: bool,
    /// Show the edges of its triangles
    #[arg(long)]
    pub wireframe: bool,
    /// Stop after this many frames
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_FRAMES))]
    pub frames: Option<u32>,
}
