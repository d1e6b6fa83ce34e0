//! The building and its furniture, ready to draw.

use super::rooms::{self, CEILING, Skin};
use super::shadow;
use crate::art::{Covering, SchoolArt};
use crate::rules::Building;
use content::Bounds;
use glam::Mat4;
use raster::{Blend, Lighting, Material, Mesh};
use render::maze::room_bounds;
use render::stage::{Figure, Stage, placed};
use sim::dice::Dice;

/// The emboss shift under grazing light, in texels of a texture at full size.
const RELIEF: f32 = 2.2;
/// In metres from the eye. Furniture that is farther off has no shadow.
const SHADOW_RANGE: f32 = 18.0;

pub struct Interior {
    rooms: Vec<(Bounds, Vec<(Skin, Mesh)>)>,
    /// For each [`Covering`]: flat, then embossed.
    coverings: Vec<[Material; 2]>,
    window: Material,
    moonlight: Material,
}

impl Interior {
    pub fn new(building: &Building, art: &SchoolArt, seed: u64) -> Self {
        let mut dice = Dice::new(seed, 72);
        let rooms = building
            .maze
            .cells()
            .map(|cell| (room_bounds(cell, CEILING), rooms::build(building, cell, &mut dice)));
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

    pub fn draw(&self, stage: &mut Stage, building: &Building, art: &SchoolArt) {
        for (bounds, meshes) in self.rooms.iter().filter(|room| stage.sight.keeps(room.0)) {
            let lights = stage.lights_at(bounds.center());
            for (skin, mesh) in meshes {
                let material = match *skin {
                    Skin::Lit(covering) => {
                        &self.coverings[covering as usize][usize::from(stage.options.bump)]
                    }
                    Skin::Window => &self.window,
                    Skin::Moonlight => &self.moonlight,
                };
                stage.view.mesh(mesh, material, Mat4::IDENTITY).lights(lights);
            }
        }
        for thing in &building.furniture {
            if !stage
                .sight
                .keeps(self.rooms[building.maze.index(building.maze.cell_at(thing.position))].0)
            {
                continue;
            }
            let model = stage.detail(art.furniture(thing.kind), thing.position);
            stage.figure(&Figure::new(model, placed(thing.position, thing.yaw)));
            if thing.position.distance(stage.viewpoint) < SHADOW_RANGE {
                shadow(stage, thing.position, 3.0 * thing.kind.radius());
            }
        }
    }
}
