//! Loads a [`Model`] from glTF, GLB, 3DS or OBJ. `docs/models.md` says what is read of each.

mod assembly;
mod files;
mod fitting;
mod gltf;
mod limits;
mod obj;
mod paints;
mod sketch;
mod smoothing;
mod studio;
#[cfg(test)]
mod tests;

use super::folder::read_file;
use super::model::Model;
use super::pixels::Bitmap;
use super::text;
use anyhow::{Context, Result};
use files::Neighbours;
use gltf::Scenes;
use paints::Painter;
use raster::{Sampler, Texture};
use std::path::Path;

/// Of the files that can stand in for one another, in order of preference.
pub const MODEL_ENDINGS: [&str; 4] = ["glb", "gltf", "3ds", "obj"];
pub const IMAGE_ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];

/// How a file's materials are to be made.
pub struct Finish<'a> {
    /// Whether every material ignores light, and not just those that the file marks so.
    pub unlit: bool,
    /// Makes the texture for an image and the sampler that the file asks for.
    pub texture: &'a dyn Fn(Bitmap, Sampler) -> Result<Texture>,
    /// Is told of each fault that the model loads in spite of.
    pub warn: &'a dyn Fn(&str),
}

impl Model {
    /// The default scene of a file, which may refer to others beside it.
    pub fn open(path: &Path, finish: &Finish) -> Result<Model> {
        Ok(load(path, None, finish)?.remove(0))
    }

    /// One model for each scene of a GLB file that refers to no others. There is at least one.
    pub(super) fn scenes_from_bytes(bytes: &[u8], finish: &Finish) -> Result<Vec<Model>> {
        gltf::read(bytes, Scenes::All, &Neighbours::new(None, finish.warn), finish)
    }

    /// Each scene of a player's file, with every part that this model has. It warns if any of
    /// `expected` had to be added.
    pub(super) fn replaced_by(
        &self,
        path: &Path,
        expected: &[&str],
        finish: &Finish,
    ) -> Result<Vec<Model>> {
        let warn = |warning: &str| (finish.warn)(&format!("{}: {warning}", path.display()));
        let mut scenes = load(path, Some(self), &Finish { warn: &warn, ..*finish })?;
        let added: Vec<_> = scenes.iter_mut().flat_map(|it| fitting::complete(it, self)).collect();
        let lacking = expected.iter().copied().filter(|name| added.iter().any(|it| it == name));
        let lacking = Vec::from_iter(lacking).join(", ");
        if !lacking.is_empty() {
            warn(&format!("it has no part named {lacking}"));
        }
        Ok(scenes)
    }
}

fn load(path: &Path, original: Option<&Model>, finish: &Finish) -> Result<Vec<Model>> {
    let neighbours = Neighbours::new(path.parent(), finish.warn);
    let read = || {
        let bytes = read_file(path, limits::MAX_FILE_BYTES)?;
        let mut sketch = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("3ds") => studio::read(&bytes)?,
            Some("obj") => obj::read(&bytes, &neighbours)?,
            _ => {
                let scenes = if original.is_some() { Scenes::All } else { Scenes::Default };
                return gltf::read(&bytes, scenes, &neighbours, finish);
            }
        };
        if let Some(original) = original {
            fitting::fit(&mut sketch, original);
        }
        Ok(vec![assembly::assemble(sketch, Painter::new(&neighbours, finish))?])
    };
    read().with_context(|| format!("cannot load {}", path.display()))
}
