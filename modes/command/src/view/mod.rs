//! A war, seen from a camera that flies over it.

mod camera;
mod effects;
mod forces;
mod models;
mod picking;
mod portraits;
#[cfg(test)]
mod tests;

pub use camera::{Camera, CameraInput, pose_over, viewpoint};
pub use picking::{focus, pick_ground, pick_target};

use crate::rules::War;
use anyhow::Result;
use content::Assets;
use effects::CommandEffects;
use forces::Forces;
use glam::{Vec3, vec3};
use image::RgbaImage;
use level::terrain::TimeOfDay;
use models::Models;
use raster::{Frame, Texture};
use render::camera::Viewpoint;
use render::terrain::Landscape;
use render::{FrameParams, LightSource, Options, SEAT_COLOURS, SceneRenderer};
use sim::multiplayer::Seat;

const FLOODLIGHT: Vec3 = vec3(1.3, 1.1, 0.75);

/// Command's visual state, which follows the rules and never affects them.
pub struct CommandScene {
    landscape: Landscape,
    forces: Forces,
    effects: CommandEffects,
    renderer: SceneRenderer,
}

impl CommandScene {
    pub fn new(assets: &Assets, war: &War) -> Result<Self> {
        let (renderer, hour) = (SceneRenderer::new(assets)?, war.options().hour);
        let (atlas, terrain, forest) = (renderer.atlas(), war.terrain(), war.forest());
        Ok(Self {
            landscape: Landscape::new(assets, atlas, terrain, forest, hour, f32::MAX)?,
            forces: Forces::new(Models::load(assets)?, war),
            effects: CommandEffects::new(war.seed(), assets.quality()),
            renderer,
        })
    }

    pub fn minimap(&self) -> &Texture {
        self.landscape.minimap()
    }

    /// A picture of each kind of unit, in a row.
    pub fn portraits(&self, assets: &Assets, seat: Option<Seat>) -> Result<RgbaImage> {
        portraits::portraits(&self.forces.models, seat, assets.quality())
    }

    /// Follows the war's last tick, for a camera at `eye`.
    pub fn tick(&mut self, war: &War, eye: Vec3) {
        self.landscape.tick(war.forest());
        self.forces.tick(war);
        self.effects.tick(war, &self.forces, eye);
    }

    /// Adds the world for each eye. Trees fade where they would hide `subject`.
    pub fn draw(
        &mut self,
        war: &War,
        viewpoint: Viewpoint,
        subject: Option<Vec3>,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) {
        let scene = self.landscape.scene(war.terrain(), viewpoint, options, params);
        let lights = &mut self.renderer.lights;
        self.landscape.collect_lights(war.forest(), lights);
        self.effects.system.collect_lights(&scene, lights);
        let is_night = war.options().hour == TimeOfDay::Night;
        for site in
            war.sites().iter().filter(|it| is_night && it.stands() && !it.kind.is_structure())
        {
            let color =
                site.owner.map_or(FLOODLIGHT, |seat| FLOODLIGHT.lerp(SEAT_COLOURS[seat], 0.3));
            let lamp = site.position + Vec3::Y * (3.2 * site.half_size().y);
            lights.add(LightSource::point(lamp, color, 80.0 + site.territory() / 2.0));
        }
        self.renderer.draw(frame, &scene, |context| {
            self.landscape.draw(context, war.forest(), subject);
            self.forces.draw(war, context, &self.landscape);
            self.effects.draw(war, context);
        });
    }
}
