//! A war, seen from a camera that flies over it.

mod camera;
mod effects;
mod forces;
mod portraits;
mod props;
#[cfg(test)]
mod tests;

pub use camera::{Camera, CameraInput, Pose, Viewpoint};

use crate::rules::War;
use anyhow::Result;
use content::Assets;
use effects::Effects;
use forces::Forces;
use glam::{Vec3, vec3};
use image::RgbaImage;
use level::terrain::TimeOfDay;
use props::Props;
use raster::{Frame, Texture};
use render::lights::LightSource;
use render::terrain::{Landscape, Take};
use render::{FrameParams, Options, SEAT_COLOURS};
use sim::multiplayer::Seat;

const FLOODLIGHT: Vec3 = vec3(1.3, 1.1, 0.75);

/// Everything about a war's picture that the rules do not care about.
pub struct CommandScene {
    landscape: Landscape,
    forces: Forces,
    effects: Effects,
}

impl CommandScene {
    pub fn new(assets: &Assets, war: &War) -> Result<Self> {
        Ok(Self {
            landscape: Landscape::new(
                assets,
                war.terrain(),
                war.forest(),
                war.options().hour,
                f32::MAX,
            )?,
            forces: Forces::new(Props::load(assets)?, war),
            effects: Effects::new(war.seed(), assets.quality()),
        })
    }

    pub fn chart(&self) -> &Texture {
        self.landscape.chart()
    }

    /// A picture of each kind of unit, in a row.
    pub fn portraits(&self, assets: &Assets, seat: Option<Seat>) -> Result<RgbaImage> {
        portraits::portraits(&self.forces.props, seat, assets.quality())
    }

    /// Follows the war's last tick, for a camera at `eye`.
    pub fn tick(&mut self, war: &War, eye: Vec3) {
        self.landscape.tick(war.forest());
        self.forces.tick(war);
        self.effects.tick(war, &self.forces, eye);
    }

    /// Adds the world for each eye.
    pub fn draw(
        &mut self,
        war: &War,
        viewpoint: &Viewpoint,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) {
        let (terrain, forest) = (war.terrain(), war.forest());
        let lights = self.landscape.light_up(forest);
        self.effects.collect_lights(lights, params.fraction, options.flashes);
        for site in
            war.sites().iter().filter(|it| it.stands() && war.options().hour == TimeOfDay::Night)
        {
            let colour =
                site.owner.map_or(FLOODLIGHT, |seat| FLOODLIGHT.lerp(SEAT_COLOURS[seat], 0.3));
            let lamp = site.position + Vec3::Y * (3.2 * site.half_size().y);
            lights.add(LightSource::point(lamp, colour, 80.0 + site.territory() / 2.0));
        }
        let &Viewpoint { lens, subject, subject_distance, .. } = viewpoint;
        let take = Take { terrain, forest, options, params, lens, subject, subject_distance };
        self.landscape.draw(&take, frame, |context, scenery| {
            self.forces.draw(war, context, scenery);
            self.effects.draw(war, context);
        });
    }
}
