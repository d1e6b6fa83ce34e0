//! The building and its furniture, ready to draw.

use super::light_effects::shadow;
use super::rooms::{self, CEILING, MaterialId};
use crate::art::{SchoolArt, TextureId};
use crate::rules::Building;
use content::Bounds;
use glam::Mat4;
use raster::{Blend, Lighting, Material, Mesh};
use render::maze::room_bounds;
use render::{RenderContext, upright};
use sim::rng::Rng;

/// The emboss shift under grazing light, in texels of a texture at full size.
const EMBOSS_SHIFT: f32 = 2.6;
/// In metres from the eye. Furniture that is farther off has no shadow.
const SHADOW_RANGE: f32 = 18.0;

pub struct Interior {
    rooms: Vec<(Bounds, Vec<(MaterialId, Mesh)>)>,
    /// For each [`TextureId`]: flat, then embossed.
    textures: Vec<[Material; 2]>,
    window: Material,
    moonlight: Material,
}

impl Interior {
    pub fn new(building: &Building, art: &SchoolArt, seed: u64) -> Self {
        let mut rng = Rng::new(seed, 72);
        let rooms = building
            .maze
            .cells()
            .map(|cell| (room_bounds(cell, CEILING), rooms::build(building, cell, &mut rng)));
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
        Self { rooms: rooms.collect(), textures: textures.collect(), window, moonlight }
    }

    pub fn draw(&self, context: &mut RenderContext, building: &Building, art: &SchoolArt) {
        for (bounds, meshes) in
            self.rooms.iter().filter(|room| context.visibility.should_draw(room.0))
        {
            let lights = context.lights_at(bounds.center());
            for (id, mesh) in meshes {
                let material = match *id {
                    MaterialId::Lit(texture_id) => {
                        &self.textures[texture_id as usize][usize::from(context.options.bump)]
                    }
                    MaterialId::Window => &self.window,
                    MaterialId::Moonlight => &self.moonlight,
                };
                context.view.mesh(mesh, material, Mat4::IDENTITY).lights(lights);
            }
        }
        for item in &building.furniture {
            let (room, _) = self.rooms[building.maze.index(building.maze.cell_at(item.position))];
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
