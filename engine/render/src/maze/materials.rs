//! The materials of a maze's walls and floors.

use crate::grain::Grain;
use content::{LevelArt, Quality, Surface};
use level::maze::CELL_SIZE;
use raster::{Blend, Lighting, Material, Mesh};

/// The emboss shift under grazing light, in metres.
pub(crate) const EMBOSS_SHIFT: f32 = 0.05;
/// The width of one wall texture, in metres.
pub const PANEL: f32 = CELL_SIZE / 2.0;

/// Which of a level's textures a surface has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialId {
    Wall(usize),
    Pillar,
    Cap,
    Rubble,
    Ground,
    Yard,
    /// Of a gallery or a ramp: the ground's, but never polished.
    Deck,
}

impl MaterialId {
    fn index(self) -> usize {
        match self {
            Self::Pillar => 0,
            Self::Cap => 1,
            Self::Rubble => 2,
            Self::Ground | Self::Deck => 3,
            Self::Yard => 4,
            Self::Wall(variant) => 5 + variant,
        }
    }
}

/// A material for each [`MaterialId`]: flat, embossed, polished, and lit at its vertices.
pub struct Materials([[Material; 4]; 9]);

impl Materials {
    pub fn new(art: &LevelArt) -> Self {
        let [plain, second, third, striking] = &art.walls;
        let (wall, trim, floor) = (PANEL, LevelArt::TRIM_SPAN, LevelArt::GROUND_SPAN);
        let textures_and_heights = [
            (&art.pillar, wall),
            (&art.cap, trim),
            (&art.rubble, trim),
            (&art.ground, floor),
            (&art.yard, floor),
            (plain, wall),
            (second, wall),
            (third, wall),
            (striking, wall),
        ];
        let mut materials = textures_and_heights.map(|(texture, metres)| {
            let flat = Material::textured(texture).with_lighting(Lighting::Surface);
            let mut embossed = flat.clone();
            embossed.emboss = EMBOSS_SHIFT * texture.size().1 as f32 / metres;
            let polished = flat.clone().with_blend(Blend::Alpha);
            let vertex_lit = flat.clone().with_lighting(Lighting::Vertex);
            [flat, embossed, polished, vertex_lit]
        });
        if art.quality >= Quality::High {
            let grain = Grain::new();
            for (index, variants) in materials.iter_mut().enumerate() {
                let is_floor =
                    [MaterialId::Ground, MaterialId::Yard].iter().any(|it| it.index() == index);
                for material in &mut variants[..2] {
                    material.specular = art.gloss[usize::from(is_floor)];
                    if !is_floor {
                        grain.apply(material);
                    }
                }
            }
        }
        if art.quality == Quality::Low {
            // Copings are thin and many, so they are lit per vertex.
            let cap = Material::textured(&art.cap).with_lighting(Lighting::Vertex);
            materials[MaterialId::Cap.index()][..2].fill(cap);
        }
        Self(materials)
    }

    pub fn material(&self, id: MaterialId, bump: bool) -> &Material {
        &self.0[id.index()][usize::from(bump)]
    }

    pub fn polished(&self, id: MaterialId) -> &Material {
        &self.0[id.index()][2]
    }

    pub fn vertex_lit(&self, id: MaterialId) -> &Material {
        &self.0[id.index()][3]
    }

    /// For debris, which is small enough to be lit per vertex.
    pub fn surface(&self, (id, mesh): (MaterialId, Mesh)) -> Surface {
        Surface { mesh, material: self.vertex_lit(id).clone(), is_extra_pass: false }
    }
}

pub type Meshes = Vec<(MaterialId, Mesh)>;
