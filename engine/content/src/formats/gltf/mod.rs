//! Loads a [`Model`] from glTF or GLB.
//!
//! It goes from cheap to costly, so that a file past a limit is refused soon: the JSON, the images'
//! headers, the textures, and last the buffers and meshes, whose memory decoding can then borrow.

mod accessor;
mod container;
mod extensions;
mod material;
mod mesh;
mod scene;
mod schema;
mod survey;
mod topology;
mod vertices;

use super::LoadOptions;
use super::blob::Blob;
use super::limits::{Budget, MAX_DEFORMATIONS, MAX_MEMORY};
use super::shading::Shading;
use super::sources::ModelFiles;
use super::textures::Textures;
use crate::model::Model;
use accessor::Accessors;
use anyhow::{Result, ensure};
use container::Container;
use material::MaterialReader;
use mesh::MeshReader;
use scene::SceneReader;
use std::collections::BTreeMap;
use survey::Survey;

#[derive(Clone, Copy)]
pub enum Scenes {
    Default,
    All,
}

/// Gives at least one model.
pub fn read(
    file: &Blob,
    wanted: Scenes,
    files: &ModelFiles,
    options: &LoadOptions,
) -> Result<Vec<Model>> {
    let mut container = Container::open(file)?;
    container.document.add_nodes_if_none();
    let document = &container.document;
    extensions::check(document, files)?;
    let survey = Survey::new(document, wanted, files)?;
    let buffers = container.buffers(files)?;
    let (held, needed) = (container.memory(), buffers.memory() + survey.memory());
    ensure!(
        held + needed <= MAX_MEMORY,
        "it may take over {} MB of memory; join its parts, or give it fewer triangles",
        MAX_MEMORY / 1_000_000
    );
    if !document.animations.is_empty() {
        files.leave_out("animation");
    }

    let mut textures = Textures::new();
    let mut reader = MaterialReader {
        buffers: &buffers,
        textures: &mut textures,
        files,
        unlit: options.unlit,
        reads_emission: survey.has_room_for_emission(),
        images: BTreeMap::new(),
    };
    let (default, mut specs) = (schema::Material::default(), Vec::new());
    for &index in &survey.materials {
        specs.push((index, reader.read(index.map_or(&default, |it| &document.materials[it.0]))?));
    }
    specs.iter().for_each(|(_, spec)| spec.request_textures(&mut textures));
    textures.make(held, needed, files, options)?;
    // The built-in models blend only what is never solid.
    let writes_depth = !options.unlit && !files.is_built_in();
    let materials = specs.into_iter().map(|(index, spec)| {
        let shading = Shading::new(&spec, &textures, writes_depth);
        (index, (spec, shading))
    });

    let deformations =
        Budget::new(MAX_DEFORMATIONS, "morph offsets, sets of joints and sparse values");
    let materials = materials.collect();
    let mut scenes = SceneReader::new(MeshReader {
        accessors: Accessors { buffers: &buffers, deformations },
        materials: &materials,
        files,
        converts_to_srgb: !options.unlit,
    });
    survey.scenes.iter().map(|scene| scenes.read(scene)).collect()
}
