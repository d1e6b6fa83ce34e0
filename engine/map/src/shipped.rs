//! The compiled form in which the game's own maps are shipped, as `NAME.level` beside `NAME.map`.
//! It is built with the program, so it needs no version.

use crate::compiled::Map;
use crate::lighting::Lighting;
use crate::loader::Loaded;
use anyhow::{Context, Result, anyhow};
use glam::UVec2;
use miniz_oxide::{deflate, inflate};

const COMPRESSION_LEVEL: u8 = 9;

type TextureSizes = Vec<(String, UVec2)>;

/// The path of a map's compiled form.
pub fn path_of(map: &str) -> String {
    map.replace(".map", ".level")
}

/// Whether `bytes` hold what a map now compiles to. Its light is taken on trust, as baking is slow.
pub fn is_current(bytes: &[u8], loaded: &Loaded) -> bool {
    let encoded = |map: &Map| postcard::to_allocvec(map).ok();
    decode(bytes).is_ok_and(|(_, map, _)| encoded(&map) == encoded(&loaded.map))
}

/// It must have been baked.
pub fn encode(Loaded { map, textures, lighting, .. }: &Loaded) -> Result<Vec<u8>> {
    let names = Vec::from_iter(textures.0.iter().map(|it| (&it.name, it.size)));
    let lighting = lighting.as_deref().context("it has no light")?;
    Ok(deflate::compress_to_vec(
        &postcard::to_allocvec(&(names, &**map, lighting))?,
        COMPRESSION_LEVEL,
    ))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<(TextureSizes, Map, Lighting)> {
    let bytes = inflate::decompress_to_vec(bytes).map_err(|error| anyhow!("{error}"))?;
    Ok(postcard::from_bytes(&bytes)?)
}
