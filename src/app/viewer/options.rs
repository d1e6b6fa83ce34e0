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
    /// Begin here in a map: in the editor's units, and degrees from east and above level
    #[arg(long, value_name = "X,Y,Z,YAW,PITCH", value_parser = five_numbers, allow_hyphen_values = true)]
    pub eye: Option<[f32; 5]>,
    /// Stop after this many frames
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_FRAMES))]
    pub frames: Option<u32>,
}

fn five_numbers(text: &str) -> Result<[f32; 5], &'static str> {
    let number = |text: &str| text.trim().parse::<f32>().ok().filter(|it| it.abs() <= 1e6);
    let numbers = text.split(',').map(number).collect::<Option<Vec<_>>>();
    numbers.and_then(|it| it.try_into().ok()).ok_or("give five numbers, such as 0,-256,64,90,0")
}
