//! Bakes a map's light.

use crate::compiled::{Chunk, Face, Map};
use level::light::{Atlas, Baker, Chart, Probes, REMOTE_SCALE, Sources};
use miniz_oxide::{deflate, inflate};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Bounds;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Between probes, in texels.
const PROBE_SPACING: f32 = 4.0;
/// The share of the time that each pass over the probes takes.
const PROBE_SHARE: f32 = 0.1;
const COMPRESSION_LEVEL: u8 = 6;

#[derive(Debug, Serialize, Deserialize)]
pub struct Lighting {
    /// For each chunk. They are kept deflated, since they are read only to make lightmaps.
    atlases: Vec<Vec<u8>>,
    pub probes: Probes,
}

impl Lighting {
    /// `progress` is told the share that is done, and tells whether to go on.
    pub fn bake(map: &Map, progress: &(dyn Fn(f32) -> bool + Sync)) -> Option<Self> {
        let mut baker = Baker::new(&map.level, &map.sources);
        baker.bake_probes(PROBE_SPACING * map.texel);
        progress(PROBE_SHARE).then_some(())?;
        let probes = baker.bake_probes(PROBE_SPACING * map.texel).clone();
        let done = AtomicUsize::new(0);
        let atlas = |chunk: &Chunk| {
            let share = done.fetch_add(1, Ordering::Relaxed) as f32 / map.chunks.len() as f32;
            progress(2.0 * PROBE_SHARE + (1.0 - 2.0 * PROBE_SHARE) * share).then_some(())?;
            let lit =
                chunk.faces.iter().filter(|face| map.surfaces[face.surface].look.has_lightmap());
            let is_remote =
                |face: &Face| map.level.is_remote(Bounds::around(face.corners.iter().copied()));
            let charts = lit.map(|face| {
                Chart::new(
                    face.corners.clone(),
                    face.normal,
                    map.texel * if is_remote(face) { REMOTE_SCALE } else { 1.0 },
                )
            });
            let bytes = postcard::to_allocvec(&baker.bake_atlas(&Vec::from_iter(charts))).ok()?;
            Some(deflate::compress_to_vec(&bytes, COMPRESSION_LEVEL))
        };
        let atlases = map.chunks.par_iter().with_max_len(1).map(atlas).collect::<Option<_>>()?;
        Some(Self { atlases, probes })
    }

    /// Its charts are those of the chunk's faces that have a lightmap, in order.
    pub fn atlas(&self, chunk: usize) -> Atlas {
        let bytes = inflate::decompress_to_vec(&self.atlases[chunk]).expect("baking deflated it");
        postcard::from_bytes(&bytes).expect("baking encoded it")
    }

    /// What a map is shown in until its own light is baked.
    pub fn stand_in() -> Sources {
        crate::compile::even()
    }
}
