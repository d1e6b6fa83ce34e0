//! The building and its furniture, ready to draw.

use super::light_effects::shadow;
use super::rooms::{self, CEILING, MaterialId};
use crate::art::{SchoolArt, TextureId};
use crate::rules::Building;
use content::Quality;
use glam::Vec3;
use level::light::{Baker, Probes, Sources};
use raster::{Blend, Lighting, Material};
use render::maze::{PROBE_SPACING, room_bounds};
use render::{Chunk, RenderContext, upright};
use sim::rng::Rng;

/// The emboss shift under grazing light, in texels of a texture at full size.
const EMBOSS_SHIFT: f32 = 2.6;
/// In metres from the eye. Furniture that is farther off has no shadow.
const SHADOW_RANGE: f32 = 18.0;
/// Between the texels of its lightmaps, in metres: at low, medium and high quality.
const TEXELS: [f32; 3] = [1.6, 0.8, 0.8];

pub struct Interior {
    pub probes: Probes,
    rooms: Vec<Chunk<MaterialId>>,
    /// For each [`TextureId`]: flat, then embossed.
    textures: Vec<[Material; 2]>,
    window: Material,
    moonlight: Material,
}

impl Interior {
    pub fn new(
        building: &Building,
        art: &SchoolArt,
        light: &Sources,
        seed: u64,
        quality: Quality,
    ) -> Self {
        let (mut rng, mut baker) = (Rng::new(seed, 72), Baker::new(&building.world, light));
        let rooms = Vec::from_iter(building.maze.cells().map(|cell| {
            rooms::build(building, cell, &mut rng).bake(
                room_bounds(cell, CEILING),
                &baker,
                quality.pick(TEXELS),
            )
        }));
        let probes = baker.bake_probes(PROBE_SPACING).clone();
        let shrunk = art.textures[TextureId::Bricks as usize].size().0.min(256) as f32 / 256.0;
        let textures = art.textures.iter().map(|texture| {
            [0.0, EMBOSS_SHIFT * shrunk].map(|emboss| {
                let mut material = Material::textured(texture).with_lighting(Lighting::Surface);
                material.emboss = emboss;
                material
            })
        });
        let mut moonlight = Material::textured(&art.moonlight).with_blend(Blend::Add);
        (moonlight.decal, moonlight.two_sided) = (true, true);
        let window = Material::textured(&art.window);
        Self { probes, rooms, textures: textures.collect(), window, moonlight }
    }

    pub fn draw(&self, context: &mut RenderContext, building: &Building, art: &SchoolArt) {
        let variant = usize::from(context.options.bump);
        let material = |id| match id {
            MaterialId::Lit(texture) => &self.textures[texture as usize][variant],
            MaterialId::Window => &self.window,
            MaterialId::Moonlight => &self.moonlight,
        };
        self.rooms.iter().for_each(|room| room.draw(context, Vec3::ZERO, |id| Some(material(id))));
        for item in &building.furniture {
            let room = self.rooms[building.maze.index(building.maze.cell_at(item.position))].bounds;
            if !context.visibility.may_see(room) {
                continue;
            }
            let transform = upright(item.position, item.yaw);
            context.draw_model(
                &context.instance(art.furniture(item.kind), transform).with_shadow(true),
            );
            if context.distance_to(item.position) < SHADOW_RANGE {
                shadow(context, item.position, 3.0 * item.kind.radius());
            }
        }
    }
}
