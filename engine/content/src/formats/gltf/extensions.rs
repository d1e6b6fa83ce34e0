//! What each of glTF's extensions means for a file: it is read, left out, or cause for refusal.

use super::schema::Document;
use crate::formats::limits::shortened;
use crate::formats::sources::ModelFiles;
use anyhow::{Result, bail, ensure};

pub const WEBP: &str = "EXT_texture_webp";

const READ: [&str; 9] = [
    "EXT_mesh_gpu_instancing",
    WEBP,
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
];

const AS_PLAIN_MESH: &str = "export it again with compression turned off";
const AS_PLAIN_IMAGES: &str = "export it again with PNG, JPEG or WebP textures";

/// Those that hide the data, with what they do and the remedy.
const COMPRESSIONS: [(&str, &str, &str); 6] = [
    ("KHR_draco_mesh_compression", "meshes are compressed with Draco", AS_PLAIN_MESH),
    ("EXT_meshopt_compression", "meshes are compressed with meshopt", AS_PLAIN_MESH),
    ("KHR_meshopt_compression", "meshes are compressed with meshopt", AS_PLAIN_MESH),
    ("KHR_texture_basisu", "textures are KTX2", AS_PLAIN_IMAGES),
    ("EXT_texture_avif", "textures are AVIF", AS_PLAIN_IMAGES),
    ("MSFT_texture_dds", "textures are DDS", AS_PLAIN_IMAGES),
];

/// An extension with one of these words in its name adds to a model that is whole without it.
const ADDITIONS: [&str; 14] = [
    "materials",
    "lights",
    "animation",
    "audio",
    "interactivity",
    "selectability",
    "hoverability",
    "physics",
    "shapes",
    "xmp",
    "metadata",
    "features",
    "lod",
    "packing",
];

pub fn check(document: &Document, files: &ModelFiles) -> Result<()> {
    let Document { extensions_required: required, extensions_used: used, .. } = document;
    refuse_compression(required)?;
    let is_unread = |name: &&String| !READ.contains(&name.as_str());
    for name in required.iter().filter(is_unread) {
        ensure!(
            name.split('_').any(|word| ADDITIONS.contains(&word)),
            "it needs the extension {}, which is not read; export it again without that",
            shortened(name)
        );
    }
    // Compression that is not required comes with the same data in plain form, so nothing is lost.
    let is_lost = |name: &&String| COMPRESSIONS.iter().all(|(known, ..)| known != name);
    for name in required.iter().chain(used).filter(is_unread).filter(is_lost) {
        files.leave_out(name);
    }
    Ok(())
}

/// Fails if any of these extensions hides data.
pub fn refuse_compression<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<()> {
    for name in names {
        if let Some((_, effect, remedy)) = COMPRESSIONS.iter().find(|(known, ..)| known == name) {
            bail!("its {effect} ({name}), which is not read; {remedy}");
        }
    }
    Ok(())
}
