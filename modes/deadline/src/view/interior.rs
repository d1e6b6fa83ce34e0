//! The building and its furniture, ready to draw.

use super::rooms::{self, CEILING, MaterialId};
use super::shadow;
use crate::art::{Covering, SchoolArt};
use crate::rules::Building;
use content::Bounds;
use glam::Mat4;
use raster::{Blend, Lighting, Material, Mesh};
use render::context::{ModelInstance, RenderContext, upright};
use render::maze::room_bounds;
use sim::rng::Rng;

/// The emboss shift under grazing light, in texels of a texture at full size.
const RELIEF: f32 = 2.2;
/// In metres from the eye. Furniture that is farther off has no shadow.
const SHADOW_RANGE: f32 = 18.0;

pub struct Interior {
    rooms: Vec<(Bounds, Vec<(MaterialId, Mesh)>)>,
    /// For each [`Covering`]: flat, then embossed.
    coverings: Vec<[Material; 2]>,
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
        let shrunk = art.coverings[Covering::Bricks as usize].size().0.min(256) as f32 / 256.0;
        let coverings = art.coverings.iter().map(|texture| {
            [0.0, RELIEF * shrunk].map(|emboss| {
                let mut material = Material::textured(texture).with_lighting(Lighting::Surface);
                material.emboss = emboss;
                material
            })
        });
        let mut moonlight = Material::textured(&art.moonlight).with_blend(Blend::Add);
        (moonlight.decal, moonlight.two_sided) = (true, true);
        let window = Material::textured(&art.window);
        Self { rooms: rooms.collect(), coverings: coverings.collect(), window, moonlight }
    }

    pub fn draw(&self, context: &mut RenderContext, building: &Building, art: &SchoolArt) {
        for (bounds, meshes) in
            self.rooms.iter().filter(|room| context.visibility.should_draw(room.0))
        {
            let lights = context.lights_at(bounds.center());
            for (skin, mesh) in meshes {
                let material = match *skin {
                    MaterialId::Lit(covering) => {
                        &self.coverings[covering as usize][usize::from(context.options.bump)]
                    }
                    MaterialId::Window => &self.window,
                    MaterialId::Moonlight => &self.moonlight,
                };
                context.view.mesh(mesh, material, Mat4::IDENTITY).lights(lights);
            }
        }
        for thing in &building.furniture {
            if !context.visibility.should_draw(
                self.rooms[building.maze.index(building.maze.cell_at(thing.position))].0,
            ) {
                continue;
            }
            let model = context.detail(art.furniture(thing.kind), thing.position);
            context.draw_model(&ModelInstance::new(model, upright(thing.position, thing.yaw)));
            if thing.position.distance(context.viewpoint) < SHADOW_RANGE {
                shadow(context, thing.position, 3.0 * thing.kind.radius());
            }
        }
    }
}
