//! Loads the game's files, built in or replaced by the player's: textures, models and raw bytes.

mod assets;
mod built_in;
mod folder;
mod formats;
mod kind;
mod level_art;
mod lod_model;
mod model;
mod name;
pub mod pixels;
mod quality;
mod replacements;
mod sprites;
mod terrain_art;
#[cfg(test)]
mod tests;

pub use assets::Assets;
pub use formats::LoadOptions;
pub use kind::{Kind, MODULE_ENDINGS, SOUND_ENDINGS, has_ending};
pub use level_art::{LevelArt, Theme, Weather};
pub use lod_model::LodModel;
pub use model::{Model, ModelCamera, Part, Surface};
pub use quality::Quality;
pub use replacements::Replacements;
pub use sim::Bounds;
pub use sprites::{SpriteAtlas, SpriteId};
pub use terrain_art::{Soil, TREE_CELLS, TerrainArt};
