//! A model with its levels of detail.

use super::assets::Assets;
use super::built_in;
use super::formats::LoadOptions;
use super::model::Model;
use super::quality::Quality;
use anyhow::{Context, Result, ensure};

/// The distances, in radii of the model, past which the next coarser level is drawn.
const COARSER_PAST_RADII: [f32; 2] = [9.0, 22.0];

/// The scenes of one file, finest first. There is at least one.
#[derive(Clone, Debug)]
pub struct LodModel {
    levels: Vec<Model>,
}

impl LodModel {
    /// `parts` are those that the game looks for. A player's file that lacks any gets empty ones.
    pub fn load(assets: &Assets, name: &str, parts: &[&str]) -> Result<Self> {
        let texture = |image, sampler: raster::Sampler| {
            assets.surface(&assets.quality().resize_for_model(image), sampler.wrap)
        };
        let options = LoadOptions { unlit: false, texture: &texture, warn: &assets.warn };
        let levels = Model::scenes_from_bytes(&built_in::bytes(name)?, &options)
            .with_context(|| format!("cannot load {name}"))?;
        for part in parts {
            let present = levels.iter().all(|level| level.part(part).is_some());
            ensure!(present, "every scene of {name} needs a node named {part:?}");
        }
        match assets.replacement(name) {
            Some(path) => Ok(Self { levels: levels[0].replaced_by(&path, parts, &options)? }),
            None => Ok(Self { levels }),
        }
    }

    /// At low quality, with the second level in place of the finest, which would show only at arm's length.
    pub fn reduced_for(mut self, quality: Quality) -> Self {
        self.levels[0] = self.in_hand(quality).clone();
        self
    }

    pub fn levels(&self) -> &[Model] {
        &self.levels
    }

    pub fn finest(&self) -> &Model {
        &self.levels[0]
    }

    /// The level to draw for something that is always close.
    pub fn in_hand(&self, quality: Quality) -> &Model {
        &self.levels[usize::from(quality == Quality::Low).min(self.levels.len() - 1)]
    }

    /// The level to break into pieces.
    pub fn for_wreck(&self, quality: Quality) -> &Model {
        &self.levels[if quality == Quality::Low { self.levels.len() - 1 } else { 0 }]
    }

    /// The level to draw from `distance` metres away. A part's index may differ between levels.
    pub fn at_distance(&self, distance: f32, quality: Quality) -> &Model {
        let radii = distance / (self.finest().bounds.radius() * quality.lod_distance_scale());
        let level = COARSER_PAST_RADII.iter().filter(|&&limit| radii > limit).count();
        &self.levels[level.min(self.levels.len() - 1)]
    }
}
