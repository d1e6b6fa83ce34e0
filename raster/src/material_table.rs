//! A view's materials, numbered so that draws are quick to compare.

use crate::material::Material;
use crate::mip_chain::MipChain;
use crate::texture::Texture;
use std::ops::Index;
use std::sync::Arc;

const SLOT_BITS: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MaterialId(u32);

/// What a material's textures held when it was added.
#[derive(Debug)]
pub struct Images {
    pub texture: Option<Arc<MipChain>>,
    pub detail: Option<Arc<MipChain>>,
}

#[derive(Debug)]
pub struct MaterialTable {
    entries: Vec<(Material, Images)>,
    /// The latest entry for each hash. A miss only costs a second entry.
    recent: [MaterialId; 1 << SLOT_BITS],
}

impl MaterialTable {
    pub fn new() -> Self {
        Self { entries: Vec::with_capacity(2 << SLOT_BITS), recent: [MaterialId::default(); _] }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn add(&mut self, material: &Material) -> MaterialId {
        let address = material.texture.as_ref().map_or(0, Texture::address) as u32;
        let hash = (address ^ material.lighting as u32).wrapping_mul(0x9e37_79b1);
        let id = &mut self.recent[(hash >> (u32::BITS - SLOT_BITS)) as usize];
        if self.entries.get(id.0 as usize).is_none_or(|(known, _)| known != material) {
            *id = MaterialId(self.entries.len() as u32);
            let [texture, detail] =
                [&material.texture, &material.detail].map(|it| it.as_ref().map(Texture::image));
            self.entries.push((material.clone(), Images { texture, detail }));
        }
        *id
    }

    #[cfg(feature = "inspect")]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Material> {
        self.entries.iter_mut().map(|(material, _)| material)
    }

    pub fn images(&self, id: MaterialId) -> &Images {
        &self.entries[id.0 as usize].1
    }

    /// The least alpha that it can give a texel.
    pub fn min_alpha(&self, id: MaterialId) -> f32 {
        match (&self[id].shader, &self.images(id).texture) {
            (Some(_), _) => 0.0,
            (None, texture) => texture.as_ref().map_or(1.0, |texture| texture.min_alpha),
        }
    }

    pub fn has_shader(&self) -> bool {
        self.entries.iter().any(|(material, _)| material.shader.is_some())
    }
}

impl Index<MaterialId> for MaterialTable {
    type Output = Material;

    fn index(&self, id: MaterialId) -> &Material {
        &self.entries[id.0 as usize].0
    }
}
