//! A chart of runs. It is laid out once, as shapes, which are then written as PNG or SVG.

mod figure;
mod layout;
mod png;
mod svg;

use super::lineup::Lineup;
use crate::app::output;
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub enum ChartFile {
    Png(PathBuf),
    Svg(PathBuf),
}

impl ChartFile {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "png" => Ok(Self::Png(path)),
            Some(ending) if ending == "svg" => Ok(Self::Svg(path)),
            _ => Err("its name must end in .png or .svg"),
        }
    }

    pub fn save(&self, lineup: &Lineup) -> Result<()> {
        let figure = layout::lay_out(lineup);
        let (path, bytes) = match self {
            Self::Png(path) => (path, png::encode(&figure)?),
            Self::Svg(path) => (path, svg::Svg(&figure).to_string().into_bytes()),
        };
        output::save(path, &bytes)
            .with_context(|| format!("cannot save the chart as {}", path.display()))
    }
}
