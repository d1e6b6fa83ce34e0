//! Loads a [`Model`] from glTF, GLB, 3DS or OBJ. `docs/models.md` says what is read of each.

mod assembly;
mod blob;
mod composite;
mod fitting;
mod gltf;
mod limits;
mod obj;
mod origin;
mod raw;
mod raw_materials;
mod shading;
mod smoothing;
mod sources;
mod studio;
#[cfg(test)]
mod tests;
mod textures;

use super::model::Model;
use super::pixels::Bitmap;
use anyhow::{Context, Result};
use blob::Blob;
use gltf::Scenes;
use raster::{Sampler, Texture};
use sources::ModelFiles;
use std::path::Path;

/// Of the files that can stand in for one another, in order of preference.
pub const MODEL_ENDINGS: [&str; 4] = ["glb", "gltf", "3ds", "obj"];
pub const IMAGE_ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "tga", "bmp", "gif"];

/// How a file's materials are to be made.
pub struct LoadOptions<'a> {
    /// Whether to show the stored colours alone: no light, no emission and no conversion to sRGB.
    pub unlit: bool,
    /// Makes the texture for an image and the sampler that the file asks for.
    pub texture: &'a dyn Fn(Bitmap, Sampler) -> Result<Texture>,
    /// Is told of each fault that the model loads in spite of.
    pub warn: &'a dyn Fn(&str),
}

impl Model {
    /// The default scene of a file, which may refer to others beside it.
    pub fn open(path: &Path, options: &LoadOptions) -> Result<Model> {
        Ok(load(path, None, options)?.remove(0))
    }

    /// One model for each scene of a GLB file that refers to no others. There is at least one.
    pub fn scenes_from_bytes(bytes: &[u8], options: &LoadOptions) -> Result<Vec<Model>> {
        let files = ModelFiles::new(None, options.warn);
        gltf::read(&Blob::Memory(bytes), Scenes::All, &files, options).inspect(|_| files.finish())
    }

    /// Each scene of a player's file, with every part that this model has. It warns if any of
    /// `expected` had to be added.
    pub(super) fn replaced_by(
        &self,
        path: &Path,
        expected: &[&str],
        options: &LoadOptions,
    ) -> Result<Vec<Model>> {
        let warn = |warning: &str| (options.warn)(&format!("{}: {warning}", path.display()));
        let mut scenes = load(path, Some(self), &LoadOptions { warn: &warn, ..*options })?;
        let added: Vec<_> = scenes.iter_mut().flat_map(|it| fitting::complete(it, self)).collect();
        let lacking = expected.iter().copied().filter(|name| added.iter().any(|it| it == name));
        let lacking = Vec::from_iter(lacking).join(", ");
        if !lacking.is_empty() {
            warn(&format!("it has no part named {lacking}"));
        }
        Ok(scenes)
    }
}

fn load(path: &Path, original: Option<&Model>, options: &LoadOptions) -> Result<Vec<Model>> {
    let files = ModelFiles::new(path.parent(), options.warn);
    let read = || {
        let file = Blob::file(path)?;
        let mut raw = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("3ds") => studio::read(&file.read()?)?,
            Some("obj") => obj::read(&file.read_for_decoding()?, &files)?,
            _ => {
                let scenes = if original.is_some() { Scenes::All } else { Scenes::Default };
                return gltf::read(&file, scenes, &files, options);
            }
        };
        if let Some(original) = original {
            fitting::fit(&mut raw, original);
        }
        Ok(vec![assembly::assemble(raw, &files, options)?])
    };
    let models = read().with_context(|| format!("cannot load {}", path.display()))?;
    files.finish();
    Ok(models)
}
